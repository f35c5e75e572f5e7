#include "symbolic/Term.h"
#include "facts/Limits.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/xxhash.h"

namespace forkjoin {
namespace {

/// A sum that is being built.
struct Addends {
  int64_t Constant = 0;
  llvm::SmallVector<std::pair<TermRef, int64_t>, 6> Parts;
  bool Overflowed = false;

  int64_t mulAdd(int64_t A, int64_t B, int64_t C) {
    const std::optional<int64_t> Result = forkjoin::mulAdd(A, B, C);
    Overflowed |= !Result;
    return Result.value_or(0);
  }

  void add(TermRef Part, int64_t Factor) {
    Part = withoutLength(Part);
    if (Part->is(TermKind::Constant) || Part->is(TermKind::Sum)) {
      Constant = mulAdd(Part->Value, Factor, Constant);
      for (auto [Inner, InnerFactor] : llvm::zip(Part->Operands, Part->Factors))
        add(Inner, mulAdd(Factor, InnerFactor, 0));
      return;
    }
    // As base + index, two pointers into one array have a known distance.
    if (Part->is(TermKind::Element)) {
      add(Part->operand(0), Factor);
      add(Part->operand(1), Factor);
      return;
    }
    for (auto &[Seen, SeenFactor] : Parts)
      if (Seen == Part) {
        SeenFactor = mulAdd(Factor, 1, SeenFactor);
        return;
      }
    Parts.emplace_back(Part, Factor);
  }
};

TermKind kindOf(Op Operation) {
  switch (Operation) {
  case Op::Divide:
    return TermKind::Quotient;
  case Op::Remainder:
    return TermKind::Remainder;
  case Op::BitAnd:
    return TermKind::BitAnd;
  case Op::Minimum:
    return TermKind::Minimum;
  case Op::Maximum:
    return TermKind::Maximum;
  default:
    return TermKind::Opaque;
  }
}

} // namespace

TermRef rootOf(TermRef Address) {
  while (Address->is(TermKind::Field) || Address->is(TermKind::Element))
    Address = Address->operand(0);
  return Address;
}

bool liesWithin(TermRef Address, TermRef Whole) {
  while (Address != Whole &&
         (Address->is(TermKind::Field) || Address->is(TermKind::Element)))
    Address = Address->operand(0);
  return Address == Whole;
}

TermRef withoutFields(TermRef Address) {
  while (Address->is(TermKind::Field))
    Address = Address->operand(0);
  return Address;
}

TermRef containerOf(TermRef Address) {
  for (TermRef Part = Address;
       Part->is(TermKind::Field) || Part->is(TermKind::Element);
       Part = Part->operand(0))
    if (Part->is(TermKind::Element))
      Address = Part->operand(0);
  return Address;
}

llvm::StringRef memberOf(TermRef Value) {
  if (Value->is(TermKind::Initial) && Value->operand(0)->is(TermKind::Field))
    return Value->operand(0)->Name;
  return Value->is(TermKind::Member) ? Value->Name : "";
}

bool mentions(TermRef Whole, TermRef Part) {
  if (Whole == Part)
    return true;
  return Whole->Id > Part->Id && Whole->Size <= limit::TermSize &&
         llvm::any_of(Whole->Operands,
                      [&](TermRef Inner) { return mentions(Inner, Part); });
}

std::optional<bool> truthOf(TermRef Condition) {
  if (Condition->is(TermKind::Constant))
    return Condition->Value != 0;
  if (Condition->isAddress() || Condition->is(TermKind::Function) ||
      Condition->is(TermKind::Callable))
    return true;
  return std::nullopt;
}

std::optional<int64_t> fold(TermKind Operation, int64_t Left, int64_t Right) {
  const bool CanDivide = Right != 0 && (Right != -1 || Left != INT64_MIN);
  switch (Operation) {
  case TermKind::Product:
    return mulAdd(Left, Right, 0);
  case TermKind::Quotient:
    return CanDivide ? std::optional(Left / Right) : std::nullopt;
  case TermKind::Remainder:
    return CanDivide ? std::optional(Left % Right) : std::nullopt;
  case TermKind::BitAnd:
    return Left & Right;
  case TermKind::Minimum:
    return std::min(Left, Right);
  case TermKind::Maximum:
    return std::max(Left, Right);
  default:
    return std::nullopt;
  }
}

bool Terms::ByContent::isEqual(Entry Left, Entry Right) {
  const TermRef A = Left.Content, B = Right.Content;
  if (Left.Hash != Right.Hash || !A || !B)
    return Left.Hash == Right.Hash && A == B;
  return A->Kind == B->Kind && A->Value == B->Value &&
         A->Operands == B->Operands && A->Name == B->Name &&
         A->Factors == B->Factors;
}

Term *Terms::leaf(TermKind Kind, llvm::StringRef Name, unsigned From) {
  Term *Made = new (Arena) Term;
  Made->Kind = Kind;
  Made->Name = Name;
  Made->Origins = From;
  Made->Id = ++Count;
  Made->Born = advance();
  return Made;
}

TermRef Terms::intern(Term Wanted) {
  uint64_t Hash =
      llvm::xxh3_64bits(Wanted.Name) + static_cast<uint64_t>(Wanted.Kind);
  const auto Mix = [&](uint64_t Part) {
    Hash = llvm::rotl((Hash ^ Part) * 0x9e3779b97f4a7c15, 29);
  };
  Mix(Wanted.Value);
  for (const TermRef Operand : Wanted.Operands)
    Mix(Operand->Id);
  const auto Short = static_cast<unsigned>(Hash ^ Hash >> 32);
  if (auto Found = Known.find({&Wanted, Short}); Found != Known.end())
    return Found->Content;
  for (const TermRef Operand : Wanted.Operands) {
    Wanted.Size = std::min(Wanted.Size + Operand->Size, limit::TermSize + 1);
    Wanted.Born = std::max(Wanted.Born, Operand->Born);
    Wanted.Origins |= Operand->Origins;
  }
  // Nothing walks into an aggregate, and a closure may be large.
  const bool IsAggregate =
      Wanted.Kind >= TermKind::Object && Wanted.Kind <= TermKind::Fill;
  if (Wanted.Size > limit::TermSize && !IsAggregate)
    return symbol({}, FromLimit);
  Wanted.Id = ++Count;
  Wanted.Operands = keep(Wanted.Operands);
  Wanted.Factors = keep(Wanted.Factors);
  return Known.insert({new (Arena) Term(Wanted), Short}).first->Content;
}

TermRef Terms::constant(int64_t Value) {
  return make(TermKind::Constant, {}, {}, Value);
}

TermRef Terms::symbol(llvm::StringRef Name, unsigned From) {
  return leaf(TermKind::Symbol, Name, From);
}

TermRef Terms::variable(llvm::StringRef Name, Place Where, unsigned From) {
  Term *Made = leaf(TermKind::Variable, Name, From);
  Made->Where = Where;
  return Made;
}

TermRef Terms::global(llvm::StringRef Name, int64_t Number, Place Where,
                      unsigned From) {
  Term Wanted;
  Wanted.Kind = TermKind::Variable;
  Wanted.Origins = From | FromGlobal;
  Wanted.Name = Name;
  Wanted.Value = Number;
  Wanted.Where = Where;
  return intern(Wanted);
}

TermRef Terms::another(const Term &Other, bool KeepsAge) {
  if (Other.has(FromWorkerCount))
    return workerCount();
  Term *Made = leaf(Other.Kind, Other.Name, Other.Origins);
  Made->Where = Other.Where;
  if (KeepsAge)
    Made->Born = Other.Born;
  return Made;
}

TermRef Terms::rebuild(const Term &Other, llvm::ArrayRef<TermRef> Operands) {
  assert(!Other.isUnique() && Operands.size() == Other.Operands.size());
  switch (Other.Kind) {
  case TermKind::Variable:
    return global(Other.Name, Other.Value, Other.Where, Other.Origins);
  case TermKind::Field:
    return field(Operands[0], Other.Name, Other.Owner);
  case TermKind::Element:
    return element(Operands[0], Operands[1], Other.Value);
  case TermKind::Member:
    return member(Operands[0], Other.Name);
  case TermKind::Sum: {
    TermRef Total = constant(Other.Value);
    for (auto [Part, Factor] : llvm::zip(Operands, Other.Factors))
      Total = add(Total, Part, Factor);
    return Total;
  }
  case TermKind::Product:
    return multiply(Operands[0], Operands[1]);
  case TermKind::Quotient:
  case TermKind::Remainder:
  case TermKind::BitAnd:
  case TermKind::Minimum:
  case TermKind::Maximum:
    return folded(Other.Kind, Operands[0], Operands[1]);
  case TermKind::Positive:
    return less(constant(0), Operands[0]);
  case TermKind::Not:
    return negate(Operands[0]);
  case TermKind::Choice:
    return choice(Operands[0], Operands[1], Operands[2]);
  default:
    return Other.is(TermKind::Opaque) && Other.Name == member::Size
               ? lengthOf(Operands[0])
               : make(Other.Kind, Operands, Other.Name, Other.Value);
  }
}

TermRef Terms::substitute(TermRef Whole,
                          llvm::function_ref<TermRef(TermRef)> Replacement) {
  llvm::SmallDenseMap<TermRef, TermRef, 16> Done;
  const auto Visit = [&](auto &Self, TermRef Part) -> TermRef {
    if (const TermRef Known = Done.lookup(Part))
      return Known;
    TermRef Result = Replacement(Part);
    if (!Result) {
      llvm::SmallVector<TermRef, 4> Operands;
      for (const TermRef Operand : Part->Operands)
        Operands.push_back(Self(Self, Operand));
      Result =
          Part->Operands.equals(Operands) ? Part : rebuild(*Part, Operands);
    }
    return Done[Part] = Result;
  };
  return Visit(Visit, Whole);
}

TermRef Terms::workerCount() {
  if (!Workers) {
    Term *Made = leaf(TermKind::Symbol, {}, FromWorkerCount);
    Made->Born = 0;
    Workers = Made;
  }
  return Workers;
}

TermRef Terms::make(TermKind Kind, llvm::ArrayRef<TermRef> Operands,
                    llvm::StringRef Name, int64_t Value) {
  Term Wanted;
  Wanted.Kind = Kind;
  Wanted.Operands = Operands;
  Wanted.Name = Name;
  Wanted.Value = Value;
  return intern(Wanted);
}

TermRef Terms::field(TermRef Object, llvm::StringRef Name,
                     llvm::StringRef Owner) {
  const TermRef Made = make(TermKind::Field, withoutLength(Object), Name);
  if (!Owner.empty())
    Made->Owner = Owner;
  return Made;
}

TermRef Terms::element(TermRef Base, TermRef Index, int64_t Bytes) {
  Base = withoutLength(Base);
  if (Base->is(TermKind::Element)) {
    if (Bytes != 0 && Base->Value != 0 && Bytes != Base->Value)
      return make(TermKind::Opaque, {Base, Index}, "cast", Bytes);
    Index = add(Base->operand(1), Index);
    Bytes = std::max(Bytes, Base->Value);
    Base = Base->operand(0);
  }
  const bool IsArray =
      Base->is(TermKind::Field) && Base->Name == member::Elements;
  if (Index->isConstant(0) && !IsArray)
    return Base;
  return make(TermKind::Element, {Base, Index}, {}, Bytes);
}

TermRef Terms::member(TermRef Value, llvm::StringRef Name) {
  while (Value->is(TermKind::Object)) {
    for (const TermRef Part : Value->Operands)
      if (Part->is(TermKind::Init) && Part->Name == Name)
        return Part->operand(0);
    if (Value->Operands.empty() || Value->Operands.back()->is(TermKind::Init))
      return symbol(Name);
    Value = Value->Operands.back();
  }
  if (Value->is(TermKind::Choice) && Value->operand(1)->is(TermKind::Object))
    return choice(Value->operand(0), member(Value->operand(1), Name),
                  member(Value->operand(2), Name));
  if (Value->is(TermKind::Initial))
    return make(TermKind::Initial, field(Value->operand(0), Name));
  return make(TermKind::Member, Value, Name);
}

TermRef Terms::lengthOf(TermRef View) {
  if (View->isConstant(0))
    return View;
  return View->is(TermKind::View) ? View->operand(1)
                                  : make(TermKind::Opaque, View, member::Size);
}

TermRef Terms::add(TermRef Left, TermRef Right, int64_t RightFactor) {
  Addends Total;
  Total.add(Left, 1);
  Total.add(Right, RightFactor);
  if (Total.Overflowed)
    return symbol();
  llvm::erase_if(Total.Parts, [](auto Part) { return Part.second == 0; });
  if (Total.Parts.empty())
    return constant(Total.Constant);
  if (Total.Constant == 0 && Total.Parts.size() == 1 &&
      Total.Parts[0].second == 1)
    return Total.Parts[0].first;
  llvm::sort(Total.Parts,
             [](auto A, auto B) { return A.first->Id < B.first->Id; });
  const auto Operands = llvm::to_vector<6>(llvm::make_first_range(Total.Parts));
  const auto Factors = llvm::to_vector<6>(llvm::make_second_range(Total.Parts));
  Term Wanted;
  Wanted.Kind = TermKind::Sum;
  Wanted.Value = Total.Constant;
  Wanted.Operands = Operands;
  Wanted.Factors = Factors;
  return intern(Wanted);
}

TermRef Terms::multiply(TermRef Left, TermRef Right) {
  if (Left->is(TermKind::Constant))
    return add(constant(0), Right, Left->Value);
  if (Right->is(TermKind::Constant))
    return add(constant(0), Left, Right->Value);
  if (Right->Id < Left->Id)
    std::swap(Left, Right);
  return make(TermKind::Product, {Left, Right});
}

TermRef Terms::binary(Op Operation, TermRef Left, TermRef Right) {
  switch (Operation) {
  case Op::Add:
    return add(Left, Right);
  case Op::Subtract:
    return subtract(Left, Right);
  case Op::Multiply:
    return multiply(Left, Right);
  case Op::Less:
    return less(Left, Right);
  case Op::Equal:
    return equal(Left, Right);
  default:
    break;
  }
  const TermKind Kind = kindOf(Operation);
  if (Kind == TermKind::Opaque)
    return make(Kind, {Left, Right, symbol()});
  return folded(Kind, Left, Right);
}

TermRef Terms::equal(TermRef Left, TermRef Right) {
  if (Left->is(TermKind::Constant))
    std::swap(Left, Right);
  // A value that is one of a few constants equals no other.
  if (Left->is(TermKind::Choice) && Right->is(TermKind::Constant) &&
      Left->operand(1)->is(TermKind::Constant) &&
      (Left->operand(2)->is(TermKind::Constant) || !Right->isConstant(0)))
    return choice(Left->operand(0), equal(Left->operand(1), Right),
                  equal(Left->operand(2), Right));
  if (Right->isConstant(0))
    return negate(Left);
  return negate(Left->Id < Right->Id ? subtract(Right, Left)
                                     : subtract(Left, Right));
}

TermRef Terms::folded(TermKind Kind, TermRef Left, TermRef Right) {
  if (Kind == TermKind::Quotient && Right->isConstant(1))
    return Left;
  if (Left->is(TermKind::Constant) && Right->is(TermKind::Constant))
    if (const auto Folded = fold(Kind, Left->Value, Right->Value))
      return constant(*Folded);
  return make(Kind, {Left, Right});
}

TermRef Terms::less(TermRef Left, TermRef Right) {
  const TermRef Gap = subtract(Right, Left);
  if (Gap->is(TermKind::Constant))
    return constant(Gap->Value > 0);
  return make(TermKind::Positive, Gap);
}

TermRef Terms::negate(TermRef Condition) {
  if (const std::optional<bool> Truth = truthOf(Condition))
    return constant(!*Truth);
  return make(TermKind::Not, Condition);
}

TermRef Terms::choice(TermRef Condition, TermRef Then, TermRef Else) {
  if (const std::optional<bool> Truth = truthOf(Condition))
    return *Truth ? Then : Else;
  if (Then == Else)
    return Then;
  return make(TermKind::Choice, {Condition, Then, Else});
}

} // namespace forkjoin
