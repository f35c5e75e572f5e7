// Saves and loads plain data, such as FileFacts.
//
// The encoding follows the order of a struct's fields, so a new field needs no
// code here, and only the build that wrote the bytes can read them.

#ifndef FORKJOIN_FACTS_SERIALIZE_H
#define FORKJOIN_FACTS_SERIALIZE_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <type_traits>

namespace forkjoin {
namespace encoding {

struct AnyField {
  template <class T> operator T() const;
};

template <class T, class... Fields> constexpr size_t countFields() {
  if constexpr (requires { T{Fields{}..., AnyField{}}; })
    return countFields<T, Fields..., AnyField>();
  else
    return sizeof...(Fields);
}

template <class T, class Visitor> void forEachField(T &Value, Visitor &Visit) {
  constexpr size_t Count = countFields<std::remove_const_t<T>>();
  static_assert(Count >= 1 && Count <= 16, "add a case below");
  auto VisitAll = [&](auto &...Fields) { (Visit(Fields), ...); };
#define FORKJOIN_FIELDS(Number, ...)                                           \
  if constexpr (Count == Number) {                                             \
    auto &[__VA_ARGS__] = Value;                                               \
    VisitAll(__VA_ARGS__);                                                     \
  }
  FORKJOIN_FIELDS(1, A)
  FORKJOIN_FIELDS(2, A, B)
  FORKJOIN_FIELDS(3, A, B, C)
  FORKJOIN_FIELDS(4, A, B, C, D)
  FORKJOIN_FIELDS(5, A, B, C, D, E)
  FORKJOIN_FIELDS(6, A, B, C, D, E, F)
  FORKJOIN_FIELDS(7, A, B, C, D, E, F, G)
  FORKJOIN_FIELDS(8, A, B, C, D, E, F, G, H)
  FORKJOIN_FIELDS(9, A, B, C, D, E, F, G, H, I)
  FORKJOIN_FIELDS(10, A, B, C, D, E, F, G, H, I, J)
  FORKJOIN_FIELDS(11, A, B, C, D, E, F, G, H, I, J, K)
  FORKJOIN_FIELDS(12, A, B, C, D, E, F, G, H, I, J, K, L)
  FORKJOIN_FIELDS(13, A, B, C, D, E, F, G, H, I, J, K, L, M)
  FORKJOIN_FIELDS(14, A, B, C, D, E, F, G, H, I, J, K, L, M, N)
  FORKJOIN_FIELDS(15, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O)
  FORKJOIN_FIELDS(16, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P)
#undef FORKJOIN_FIELDS
}

template <class T>
concept Number = std::is_integral_v<T> || std::is_enum_v<T>;
template <class T>
concept Sequence = requires(T Items) { Items.begin(); };
template <class T>
concept Resizable = requires(T Items) { Items.resize(0); };

class Writer {
public:
  template <class T> void operator()(const T &Value) {
    if constexpr (Number<T>) {
      writeNumber(static_cast<uint64_t>(Value));
    } else if constexpr (Sequence<T>) {
      if constexpr (Resizable<T>)
        writeNumber(Value.size());
      for (const auto &Item : Value)
        (*this)(Item);
    } else {
      forEachField(Value, *this);
    }
  }
  void operator()(const std::string &Text);

  /// What was written, compressed and with a checksum.
  std::string finish() const;

private:
  void writeNumber(uint64_t Value);

  std::string Bytes;
};

class Reader {
public:
  explicit Reader(llvm::StringRef Saved);

  template <class T> void operator()(T &Value) {
    if constexpr (Number<T>) {
      Value = static_cast<T>(readNumber());
    } else if constexpr (Sequence<T>) {
      if constexpr (Resizable<T>)
        Value.resize(readSize());
      for (auto &Item : Value)
        (*this)(Item);
    } else {
      forEachField(Value, *this);
    }
  }
  void operator()(std::string &Text);

  bool readEverything() const { return !Damaged && Next == Bytes.size(); }

private:
  uint64_t readNumber();
  size_t readSize();

  std::string Bytes;
  size_t Next = 0;
  bool Damaged = false;
};

} // namespace encoding

/// \p T is made of integers, enums, strings, vectors, arrays and aggregates.
template <class T> std::string save(const T &Value) {
  encoding::Writer Write;
  Write(Value);
  return Write.finish();
}

/// Nothing, if the bytes are damaged.
template <class T> std::optional<T> load(llvm::StringRef Saved) {
  encoding::Reader Read(Saved);
  T Value{};
  Read(Value);
  if (!Read.readEverything())
    return std::nullopt;
  return Value;
}

} // namespace forkjoin

#endif // FORKJOIN_FACTS_SERIALIZE_H
