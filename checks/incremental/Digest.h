// Hashes plain data field by field, so that a new field cannot be forgotten.

#ifndef FORKJOIN_INCREMENTAL_DIGEST_H
#define FORKJOIN_INCREMENTAL_DIGEST_H

#include "facts/Program.h"
#include "facts/Serialize.h"
#include "rules/Checks.h"
#include "llvm/Support/xxhash.h"

namespace forkjoin {

class Digest {
public:
  /// A place or a function counts by the digest of its unit, not the number.
  explicit Digest(llvm::ArrayRef<uint64_t> Units = {}) : Units(Units) {}

  template <class T> void operator()(const T &Value) {
    if constexpr (encoding::Number<T>) {
      add(static_cast<uint64_t>(Value));
    } else if constexpr (std::is_convertible_v<T, llvm::StringRef>) {
      add(llvm::xxh3_64bits(llvm::StringRef(Value)));
    } else if constexpr (encoding::Sequence<T>) {
      add(Value.size());
      for (const auto &Item : Value)
        (*this)(Item);
    } else if constexpr (requires { *Value; }) {
      add(static_cast<bool>(Value));
      if (Value)
        (*this)(*Value);
    } else {
      encoding::forEachField(Value, *this);
    }
  }
  void operator()(const Check *Which) { (*this)(Which->Name); }
  void operator()(Place Where) {
    with(Where ? Units[Where.Unit] : 0, Where.Id);
  }
  void operator()(FunctionId Id) { with(Id ? Units[Id.Unit] : 0, Id.Index); }

  template <class... T> Digest &with(const T &...Values) {
    ((*this)(Values), ...);
    return *this;
  }

  uint64_t result() const {
    return llvm::xxh3_64bits({reinterpret_cast<const uint8_t *>(Words.data()),
                              Words.size_in_bytes()});
  }

private:
  static constexpr size_t BlockWords = 128;

  void add(uint64_t Word) {
    if (Words.size() == BlockWords)
      Words = {result()};
    Words.push_back(Word);
  }

  llvm::ArrayRef<uint64_t> Units;
  llvm::SmallVector<uint64_t, BlockWords> Words;
};

template <class... T> uint64_t digestOf(const T &...Values) {
  return Digest().with(Values...).result();
}

} // namespace forkjoin

#endif // FORKJOIN_INCREMENTAL_DIGEST_H
