#include "trace/Accesses.h"
#include "facts/Limits.h"
#include "model/Conventions.h"
#include "symbolic/Arithmetic.h"
#include "trace/Interpreter.h"

namespace forkjoin {

static unsigned accessFlags(const Node &Step) {
  return (Step.has(IsPacked) ? Packed : 0) |
         (Step.has(IsFloating) ? Floating : 0);
}

TermRef Accesses::peek(TermRef Address) {
  Run.Loop.noteRead(Address);
  return Mem.load(Address);
}

TermRef Accesses::read(TermRef Address, Place Where, unsigned Flags) {
  const TermRef Value = peek(Address);
  if (!Now.Live)
    return Value;
  Event &Read = record(EventKind::Read, Where, Address);
  Read.Flags = Flags;
  Read.Value = Value;
  if (!Now.Locks.empty())
    Run.Signal.noteReadUnderLock(Read);
  return Read.Value;
}

TermRef Accesses::load(TermRef Address, const Node &Step) {
  return read(Address, place(Step), accessFlags(Step));
}

void Accesses::assign(TermRef Address, TermRef Value) {
  Mem.store(Address, Value);
  Run.Handle.noteHandles(Address, Value);
  Run.Filled.noteStore(Address);
}

Event &Accesses::write(TermRef Address, TermRef Value, Place Where,
                       unsigned Flags) {
  assign(Address, Value);
  Event &Written = record(EventKind::Write, Where, Address);
  Written.Value = Value;
  Written.Flags = Flags;
  return Written;
}

void Accesses::free(TermRef Pointer, Place Where) {
  if (!Now.Live || Pointer->is(TermKind::Constant))
    return;
  if (Pointer->is(TermKind::Variable) && !Now.Pending.empty())
    Run.Handle.die(Pointer, Where);
  Event &Freed = record(EventKind::Write, Where, Pointer);
  Freed.Value = Make.symbol();
  Freed.Flags = Frees;
}

void Accesses::clobber(TermRef Address) {
  if (Address->is(TermKind::Constant))
    return;
  Run.Handle.handOver(Address);
  Mem.forget(Address->is(TermKind::Element) ? Mem.around(Address) : Address);
}

/// Unknown code looks at what it is given by reference, but at no part that can
/// be named. Only a change to the whole object conflicts with that.
void Accesses::presumeRead(TermRef Address, Place Where) {
  if (Now.Live && State.isConcurrent())
    record(EventKind::Read, Where, Make.field(Address, member::Size)).Flags =
        Guessed;
}

/// As in an update, another iteration may have changed an element since.
TermRef Accesses::withoutStaleValue(TermRef Address, TermRef Value) {
  if (!Address->is(TermKind::Element) ||
      Mem.lastWrite(Address) >= Here->RepeatStart)
    return Value;
  const TermRef Old = Mem.load(Address);
  if (factorOf(Value, Old) == 1)
    return Make.add(Make.subtract(Value, Old), Make.symbol());
  if (!Value->is(TermKind::Sum) && llvm::is_contained(Value->Operands, Old))
    return Make.make(Value->Kind,
                     {Make.symbol(), Value->operand(Value->operand(0) == Old)});
  return Value;
}

/// A store that is wider than its element writes the next ones too. One that
/// keeps some old bits expects to reach the next record, whatever the stride.
void Accesses::spill(TermRef Address, const Node &Step, bool KeepsBits) {
  const auto WriteAt = [&](TermRef Distance) {
    write(Make.element(Address, Distance, Address->Value), Make.symbol(),
          place(Step), 0);
  };
  const TermRef Index = Address->operand(1);
  if (!Index->is(TermKind::Product)) {
    const int64_t Covered = Step.Value / Address->Value;
    for (int64_t Next = 1; Next < std::min(Covered, limit::StoreWidth); ++Next)
      WriteAt(Make.constant(Next));
  } else if (KeepsBits) {
    WriteAt(*std::ranges::min_element(Index->Operands, {}, [](TermRef Factor) {
      return std::pair(memberOf(Factor).empty(), Factor->Born);
    }));
  }
}

/// The sum does not hold the old value as it was, as with a random generator.
static bool scrambles(TermRef New, TermRef Old) {
  if (!Old || !New->is(TermKind::Sum) || Old->is(TermKind::Constant))
    return false;
  return llvm::any_of(
      Old->is(TermKind::Sum) ? Old->Operands : llvm::ArrayRef(Old),
      [&](TermRef Part) { return factorOf(New, Part) != factorOf(Old, Part); });
}

bool Accesses::wasFoundUnset(TermRef Address) {
  const Scope *const Test = Here->InCondition;
  if (!Test || Test->Kind != ScopeKind::Guard || Test->IsAssertion ||
      Test->InCall != Here->InCall)
    return false;
  const TermRef Zero = equationOf(Test->Condition, Test->Holds);
  return Zero && !Zero->is(TermKind::Constant) && Zero == Mem.load(Address);
}

TermRef Accesses::evalStore(const Node &Step) {
  const size_t FirstEvent = Out.Events.size();
  const TermRef Value = evalOperand(Step, 1);
  if (Step.has(Initialises)) {
    const TermRef Address = withoutLength(Run.Values.name(operand(Step, 0)));
    assign(Address, Value);
    return Address;
  }
  const TermRef Address = evalAddress(Step);
  if (!Now.Live)
    return Address;
  // 'x = x + 1' is an update too.
  const auto Since = llvm::ArrayRef(Out.Events).drop_front(FirstEvent);
  const Event *const Look = llvm::find_if(Since, [&](const Event &Earlier) {
    return Earlier.is(EventKind::Read) && Earlier.Subject == Address;
  });
  const bool ReadsOld = Look != Since.end();
  const bool UsesOld = accumulates(Value) && ReadsOld;
  const unsigned Flags =
      accessFlags(Step) | (UsesOld ? Updates : 0) |
      (UsesOld && scrambles(Value, Look->Value) ? Scrambles : 0) |
      (wasFoundUnset(Address) ? FindsUnset : 0);
  if (Address->is(TermKind::Element) && Address->Value > 0 &&
      Step.Value > Address->Value && Here->InTask)
    spill(Address, Step, ReadsOld);
  Run.Handle.dropHandlesIn(Address, place(Step));
  if (Value->is(TermKind::Constant))
    Run.Signal.noteExchangeUnderLock(Address, Value);
  write(Address, UsesOld ? withoutStaleValue(Address, Value) : Value,
        place(Step), Flags)
      .Name = text(Step.Name);
  return Address;
}

TermRef Accesses::evalUpdate(const Node &Step) {
  const TermRef Operand = evalOperand(Step, 1);
  const TermRef Address = evalAddress(Step);
  if (!Now.Live)
    return nullptr;
  // Another iteration may have updated it since it was last stored.
  const bool IsStale = Mem.lastWrite(Address) < Here->RepeatStart;
  TermRef Old = IsStale ? Make.symbol() : Mem.load(Address);
  if (!Now.Locks.empty())
    Old = Run.Signal.noteUpdateUnderLock(Address, Old, Operand);
  const auto Operation = static_cast<Op>(Step.Value);
  TermRef New = nullptr;
  if (Step.NumOperands > 2)
    New = Make.element(Old,
                       Operation == Op::Subtract
                           ? Make.subtract(Make.constant(0), Operand)
                           : Operand,
                       operand(Step, 2).Value);
  else if (Operation == Op::Divide && Step.has(IsFloating))
    New = Make.make(TermKind::Opaque, {Old, Operand}, pure::FloatingQuotient);
  else
    New = Make.binary(Operation, Old, Operand);
  write(Address, New, place(Step), accessFlags(Step) | Updates).Applies =
      Operation;
  return Step.has(ReturnsOld) ? Old : Address;
}

/// A test has shown that the map has the key, and it has not changed since.
bool Accesses::wasFoundIn(TermRef Map, TermRef Key) {
  const TermRef Keys = peek(Make.field(Map, member::Size));
  const TermRef At = Make.element(Make.field(Map, member::Elements), Key, 0);
  for (const Scope *Test = Here->InCondition; Test;
       Test = Test->outerCondition()) {
    if (!Test->Condition || Test->Counter)
      continue;
    for (const TermRef Atom : atomsOf(Test->Condition)) {
      if (!Atom->is(TermKind::Opaque) || Atom->Operands.empty() ||
          Atom->Operands.back() != Keys)
        continue;
      if (Atom->Name == pure::End) {
        const TermRef Distance = equationOf(Test->Condition, !Test->Holds);
        if (Distance == Make.subtract(Atom, At) ||
            Distance == Make.subtract(At, Atom))
          return true;
      } else if (convention::looksForKey(Atom->Name) &&
                 Atom->operand(0) == Key) {
        const auto IfAbsent = evaluate(Test->Condition, [&](TermRef Part) {
          return Part == Atom ? std::optional<int64_t>(0) : std::nullopt;
        });
        if (IfAbsent && (*IfAbsent != 0) != Test->Holds)
          return true;
      }
    }
  }
  return false;
}

TermRef Accesses::evalMutate(const Node &Step) {
  TermRef Added = nullptr;
  for (unsigned Index = 1; Index < Step.NumOperands; ++Index)
    Added = evalOperand(Step, Index);
  const TermRef Address = evalAddress(Step);
  if (!Now.Live)
    return nullptr;
  if ((Step.Value & AddsKey) && wasFoundIn(Address, Added)) {
    read(Make.field(Address, member::Size), place(Step));
    return Address;
  }
  if (Step.Value & Unshares) {
    if (!Mem.load(Make.field(Address, member::IsCopy))->isConstant(1))
      return Address;
    // Every task may be the first, so each still finds the elements shared.
    if (Here->InTask) {
      Event &Copies = record(EventKind::Write, place(Step), Address);
      Copies.Value = Make.symbol();
      Copies.Flags = Mutates | Relocates;
      Copies.Name = text(Step.Name);
      return Address;
    }
  }
  if (Step.Value & DestroysElements)
    Run.Handle.dropHandlesIn(Address, place(Step));
  write(Address, Make.symbol(), place(Step),
        Mutates | (Step.Value & MayMoveElements ? Relocates : 0) |
            (Step.Value & ReservesRoom ? Reserves : 0) |
            (Step.Value & AddsElements ? Appends : 0))
      .Name = text(Step.Name);
  if (Added && (Step.Value & AddsElements))
    assign(
        Make.element(Make.field(Address, member::Elements), Make.symbol(), 0),
        Added);
  return Address;
}

} // namespace forkjoin
