// Turns results into bytes that stay good when other files come and go.

#ifndef FORKJOIN_INCREMENTAL_PACKING_H
#define FORKJOIN_INCREMENTAL_PACKING_H

#include "rules/RootReview.h"
#include <unordered_map>

namespace forkjoin {

/// Writes a unit as its digest, where a Program has its number.
class Packing {
public:
  /// No two of \p Units are equal.
  explicit Packing(llvm::ArrayRef<uint64_t> Units);

  /// For Review and RootReview.
  template <class T> std::string pack(const T &Value) const;
  /// Nothing, if it points into a unit that has changed.
  template <class T> std::optional<T> unpack(llvm::StringRef Bytes) const;

private:
  llvm::ArrayRef<uint64_t> Units;
  std::unordered_map<uint64_t, uint32_t> Numbers;
};

} // namespace forkjoin

#endif // FORKJOIN_INCREMENTAL_PACKING_H
