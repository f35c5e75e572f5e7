// What a function's variables, and the objects that it makes, may hold.

#ifndef FORKJOIN_POOLS_LOCALS_H
#define FORKJOIN_POOLS_LOCALS_H

#include "facts/Limits.h"
#include "pools/Path.h"
#include "llvm/ADT/STLExtras.h"

namespace forkjoin::pools {

/// Returns whether \p Item is new, and there was room for it.
template <class List, class T> bool addTo(List &Items, const T &Item) {
  if (Items.size() >= limit::FlowEntries || llvm::is_contained(Items, Item))
    return false;
  Items.push_back(Item);
  return true;
}

inline void unite(Paths &Into, llvm::ArrayRef<Path> More) {
  for (const Path &One : More)
    if (Into.size() < limit::FlowPaths)
      addTo(Into, One);
}

class Locals {
public:
  static Path variable(uint64_t Number) { return {Number, Path::Local}; }

  /// \p Address is rooted in a local or an input.
  void store(const Path &Address, const Path &Value);
  /// The result of taking \p Steps from each of \p Start.
  Paths follow(llvm::ArrayRef<Path> Start,
               llvm::ArrayRef<MemberId> Steps) const;
  /// What \p Values are, with each local replaced by what it is a copy of.
  Paths resolve(llvm::ArrayRef<Path> Values) const;
  /// The same, and wrapped, all that they have inside.
  Paths carriedBy(llvm::ArrayRef<Path> Values) const;

  /// Some local that had been read has been given a new value since.
  bool IsStale = false;

private:
  struct Held {
    /// The member that it is in; Contents for the object as a whole.
    MemberId In;
    Path Value;
    bool operator==(const Held &) const = default;
  };
  struct Object {
    llvm::SmallVector<Held, 1> Parts;
    bool WasRead = false;
  };

  llvm::ArrayRef<Held> partsOf(const Path &Root) const;
  void load(const Path &Address, Paths &Found, unsigned Copies) const;
  Paths gather(llvm::ArrayRef<Path> Values, bool WithParts) const;

  mutable llvm::SmallDenseMap<std::pair<uint8_t, uint64_t>, Object, 16> Objects;
};

} // namespace forkjoin::pools

#endif // FORKJOIN_POOLS_LOCALS_H
