#include "incremental/Packing.h"
#include "facts/Serialize.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/LEB128.h"

namespace forkjoin {
namespace {

template <class T, class Wanted>
concept Is = std::is_same_v<std::remove_const_t<T>, Wanted>;

/// The fields of a class with a base cannot be found, and must be listed.
template <class Base, class T, class Visitor, class... Fields>
void baseAndFields(T &Value, Visitor &Visit, Fields &...Own) {
  static_assert(encoding::countFields<std::remove_const_t<T>>() ==
                    1 + sizeof...(Own),
                "list the new field in forEachPart");
  std::conditional_t<std::is_const_v<T>, const Base, Base> &Inherited = Value;
  encoding::forEachField(Inherited, Visit);
  (Visit(Own), ...);
}

template <class T, class Visitor> void forEachPart(T &Value, Visitor &Visit) {
  if constexpr (Is<T, Candidate>) {
    baseAndFields<Finding>(Value, Visit, Value.Depth, Value.Routes,
                           Value.Guess);
  } else if constexpr (requires { Value.second; }) {
    Visit(Value.first);
    Visit(Value.second);
  } else {
    encoding::forEachField(Value, Visit);
  }
}

class Packer {
public:
  Packer(llvm::ArrayRef<uint64_t> Units, std::string &Bytes)
      : Units(Units), Out(Bytes) {}

  template <class T> void operator()(const T &Value) {
    if constexpr (encoding::Number<T>) {
      llvm::encodeULEB128(static_cast<uint64_t>(Value), Out);
    } else if constexpr (encoding::Sequence<T>) {
      (*this)(Value.size());
      for (const auto &Item : Value)
        (*this)(Item);
    } else {
      forEachPart(Value, *this);
    }
  }
  void operator()(const std::string &Text) {
    (*this)(Text.size());
    Out << Text;
  }
  void operator()(const Check *Which) { (*this)(Which - allChecks().data()); }
  void operator()(Place Where) {
    (*this)(Where.Id);
    writeUnit(Where.Unit);
  }
  void operator()(FunctionId Id) {
    (*this)(Id.Index);
    writeUnit(Id.Unit);
  }

private:
  /// A unit is named the first time, and counted after that.
  void writeUnit(uint32_t Unit) {
    const auto [Known, IsNew] = Named.try_emplace(Unit, Named.size());
    (*this)(Known->second);
    if (IsNew)
      (*this)(Unit == NoId ? 0 : Units[Unit]);
  }

  llvm::ArrayRef<uint64_t> Units;
  llvm::raw_string_ostream Out;
  llvm::SmallDenseMap<uint64_t, uint32_t, 16> Named;
};

class Unpacker {
public:
  Unpacker(const std::unordered_map<uint64_t, uint32_t> &Numbers,
           llvm::StringRef Bytes)
      : Numbers(Numbers), In(Bytes, /*IsLittleEndian=*/true, sizeof(void *)) {}

  template <class T> void operator()(T &Value) {
    if constexpr (encoding::Number<T>) {
      Value = static_cast<T>(In.getULEB128(At));
    } else if constexpr (encoding::Sequence<T>) {
      Value.clear();
      for (uint64_t Left = In.getULEB128(At); Left > 0 && At; --Left) {
        typename T::value_type Item{};
        (*this)(Item);
        Value.insert(Value.end(), std::move(Item));
      }
    } else {
      forEachPart(Value, *this);
    }
  }
  void operator()(std::string &Text) {
    Text = In.getBytes(At, In.getULEB128(At));
  }
  void operator()(const Check *&Which) {
    const uint64_t Number = In.getULEB128(At);
    IsStale |= Number >= allChecks().size();
    Which = IsStale ? nullptr : &allChecks()[Number];
  }
  void operator()(Place &Where) {
    (*this)(Where.Id);
    const uint32_t Unit = readUnit();
    // Nowhere is in unit 0, whichever that is.
    IsStale |= Where && Unit == NoId;
    Where.Unit = Unit == NoId ? 0 : Unit;
  }
  void operator()(FunctionId &Id) {
    (*this)(Id.Index);
    Id.Unit = readUnit();
    IsStale |= !Id && Id.Index != NoId;
  }

  bool readEverything() {
    return !llvm::errorToBool(At.takeError()) && In.eof(At) && !IsStale;
  }

private:
  uint32_t readUnit() {
    const uint64_t Count = In.getULEB128(At);
    if (Count < Named.size())
      return Named[Count];
    const auto Found = Numbers.find(In.getULEB128(At));
    return Named.emplace_back(Found == Numbers.end() ? NoId : Found->second);
  }

  const std::unordered_map<uint64_t, uint32_t> &Numbers;
  llvm::DataExtractor In;
  llvm::DataExtractor::Cursor At{0};
  llvm::SmallVector<uint32_t, 16> Named;
  bool IsStale = false;
};

} // namespace

Packing::Packing(llvm::ArrayRef<uint64_t> Units) : Units(Units) {
  for (const auto [Number, Sum] : llvm::enumerate(Units))
    Numbers.emplace(Sum, Number);
}

template <class T> std::string Packing::pack(const T &Value) const {
  std::string Bytes;
  Packer(Units, Bytes)(Value);
  return Bytes;
}

template <class T>
std::optional<T> Packing::unpack(llvm::StringRef Bytes) const {
  Unpacker Read(Numbers, Bytes);
  T Value;
  Read(Value);
  if (!Read.readEverything())
    return std::nullopt;
  return Value;
}

template std::string Packing::pack(const Review &) const;
template std::string Packing::pack(const RootReview &) const;
template std::optional<Review> Packing::unpack(llvm::StringRef) const;
template std::optional<RootReview> Packing::unpack(llvm::StringRef) const;

} // namespace forkjoin
