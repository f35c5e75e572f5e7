#include "symbolic/Memory.h"
#include "symbolic/Arithmetic.h"

namespace forkjoin {

TermRef Memory::around(TermRef Address) {
  if (Address->is(TermKind::Field))
    return Address->operand(0);
  if (!Address->is(TermKind::Element))
    return nullptr;
  const TermRef Base = Address->operand(0);
  return Base->is(TermKind::Field) && Base->Name == member::Elements
             ? Base
             : Make.field(Base, member::Elements);
}

Memory::Cell Memory::resolve(TermRef Address) {
  const Cell Own = Cells.lookup(Address);
  const TermRef Outer = around(Address);
  if (!Outer)
    return Own;
  const Cell Whole = resolve(Outer);
  if (Whole.Written <= Own.Written)
    return Own;
  if (Address->is(TermKind::Field))
    return {Make.member(Whole.Value, Address->Name), Whole.Written};
  return {elementOf(Whole.Value, Address->operand(1)), Whole.Written};
}

TermRef Memory::elementOf(TermRef Array, TermRef Index) {
  const auto Picked = [&](TermRef From) {
    return Make.make(TermKind::Opaque, {From, Index}, member::Elements);
  };
  if (!Array->is(TermKind::Fill))
    return Picked(Array);
  const TermRef Position = Array->operand(0);
  const auto Start = static_cast<Tick>(Array->Value);
  return Make.substitute(Array->operand(1), [&](TermRef Part) -> TermRef {
    if (!Part->variesSince(Start))
      return Part;
    if (!Part->isUnique())
      return nullptr;
    if (factorOf(Position, Part) == 1 && isCounter(Part))
      return Make.subtract(Index, Make.subtract(Position, Part));
    return Picked(isCounter(Part) ? positionFor(Part) : Part);
  });
}

TermRef Memory::positionFor(TermRef Counter) {
  TermRef &Position = Positions[Counter];
  if (!Position) {
    Term Like = *Counter;
    Like.Origins = FromPosition;
    Position = Make.another(Like, /*KeepsAge=*/true);
  }
  return Position;
}

TermRef Memory::withNewerFields(TermRef Address, Cell Whole) {
  auto Found = Fields.find(Address);
  if (Found == Fields.end())
    return nullptr;
  llvm::SmallVector<TermRef, 8> Parts;
  for (const TermRef Field : Found->second) {
    const Cell Own = resolve(Field);
    TermRef Value = withNewerFields(Field, Own);
    if (!Value && Own.Written > Whole.Written)
      Value = Own.Value;
    if (Value)
      Parts.push_back(Make.make(TermKind::Init, Value, Field->Name));
  }
  if (Parts.empty())
    return nullptr;
  Parts.push_back(Whole.Value ? Whole.Value
                              : Make.make(TermKind::Initial, Address));
  return Make.make(TermKind::Object, Parts);
}

TermRef Memory::load(TermRef Address) {
  const Cell Whole = resolve(Address);
  if (const TermRef Assembled = withNewerFields(Address, Whole))
    return Assembled;
  return Whole.Value ? Whole.Value : Make.make(TermKind::Initial, Address);
}

Tick Memory::lastWrite(TermRef Address) {
  Tick Last = 0;
  for (; Address; Address = around(Address))
    Last = std::max(Last, Cells.lookup(Address).Written);
  return Last;
}

void Memory::put(TermRef Address, TermRef Value) {
  Cell &Target = Cells[Address];
  Log.emplace_back(Address, Target);
  Target = {Value, Make.advance()};
}

void Memory::store(TermRef Address, TermRef Value) {
  // An index that is not constant may name any other element too.
  if (Address->is(TermKind::Element) &&
      !Address->operand(1)->is(TermKind::Constant))
    put(around(Address), Make.symbol());
  put(Address, Value);
  for (; Address->is(TermKind::Field) && Address->Name != member::Elements;
       Address = Address->operand(0))
    Fields[Address->operand(0)].insert(Address);
}

void Memory::undo(Mark To) {
  for (; Log.size() > To; Log.pop_back())
    Cells[Log.back().first] = Log.back().second;
}

llvm::SmallSetVector<TermRef, 8> Memory::writtenSince(Mark From, Tick Start) {
  llvm::SmallSetVector<TermRef, 8> Written;
  for (Mark At = From; At < Log.size(); ++At) {
    TermRef Address = Log[At].first;
    if (rootOf(Address)->variesSince(Start))
      continue;
    while (Address && Address->variesSince(Start))
      Address = around(Address);
    if (Address)
      Written.insert(Address);
  }
  return Written;
}

} // namespace forkjoin
