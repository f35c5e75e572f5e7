// Expressions, reads and writes.

#include "trace/Arithmetic.h"
#include "trace/Interpreter.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace forkjoin {
namespace {

constexpr uint32_t MaxWork = 3'000'000;
constexpr uint32_t MaxNesting = 30'000;

unsigned accessFlags(const Node &Step) {
  return (Step.has(IsPacked) ? Packed : 0) |
         (Step.has(IsFloating) ? Floating : 0);
}

} // namespace

Event &Interpreter::record(EventKind Kind, Place Where, TermRef Subject) {
  Event &Added = Out.Events.emplace_back();
  Added.Kind = Kind;
  Added.Index = Out.Events.size() - 1;
  Added.Where = Where ? Where : Here->Where;
  Added.In = Here;
  Added.State = Now;
  Added.Subject = Subject;
  Added.IsIndivisible = Here->isInside(ScopeKind::Atomic);
  return Added;
}

TermRef Interpreter::eval(const Node &Step) {
  if (++Work > MaxWork || Nesting > MaxNesting)
    Out.Complete = false;
  if (!Out.Complete)
    Now.Live = false;
  if (!Now.Live)
    return Make.symbol();
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  const TermRef Value = dispatch(Step);
  return Value ? Value : Make.symbol();
}

TermRef Interpreter::evalOperand(const Node &Parent, unsigned Index) {
  return Index < Parent.NumOperands ? eval(operand(Parent, Index))
                                    : Make.symbol();
}

llvm::SmallVector<TermRef, 4> Interpreter::evalOperands(const Node &Parent) {
  llvm::SmallVector<TermRef, 4> Values;
  for (unsigned Index = 0; Index < Parent.NumOperands; ++Index)
    Values.push_back(evalOperand(Parent, Index));
  return Values;
}

TermRef Interpreter::dispatch(const Node &Step) {
  switch (Step.Kind) {
  case Op::Unknown:
    return evalUnknown(Step);
  case Op::Constant:
    return Make.constant(Step.Value);
  case Op::Null:
    return Make.constant(0);
  case Op::Local: {
    TermRef &Address = Active->Variables[Step.Value];
    if (!Address)
      Address = Make.variable({}, place(Step));
    noteUse(Address, /*Copied=*/false);
    return Address;
  }
  case Op::Global:
    return evalGlobal(Step);
  case Op::ThreadLocal:
  case Op::Allocate:
    evalOperands(Step);
    return Make.variable({}, place(Step), FromHeap);
  case Op::This:
    return Active->This;
  case Op::Field:
    return Make.field(evalOperand(Step, 0), text(Step.Name));
  case Op::Element: {
    const TermRef Base = evalOperand(Step, 0);
    return Make.element(Base, evalOperand(Step, 1), Step.Value);
  }
  case Op::View: {
    const TermRef Pointer = evalAddress(Step);
    return Make.make(TermKind::View, {Pointer, evalOperand(Step, 1)});
  }
  case Op::Size:
    return Make.lengthOf(evalOperand(Step, 0));
  case Op::Load:
    return read(evalAddress(Step), place(Step), accessFlags(Step));
  case Op::Peek:
    return peek(evalAddress(Step));
  case Op::Member:
    return Make.member(evalOperand(Step, 0), text(Step.Name));
  case Op::Object:
    return evalObject(Step);
  case Op::Function:
    Known[{Active->Id.Unit, static_cast<uint32_t>(Step.Value)}].Offered = true;
    return Make.make(TermKind::Function, {}, {},
                     int64_t{Active->Id.Unit} << 32 | Step.Value);
  case Op::Callable:
    return Make.make(TermKind::Callable, evalOperands(Step), {},
                     Step.Flags & (ByAddress | Dispatches));
  case Op::Bound:
    return evalBound(Step);
  case Op::Stream: {
    const TermRef Stream = evalOperand(Step, 0);
    Streams[Stream] = static_cast<StreamKind>(Step.Value);
    return Stream;
  }
  case Op::Not:
    return Make.negate(evalOperand(Step, 0));
  case Op::Add:
  case Op::Subtract:
  case Op::Multiply:
  case Op::Divide:
  case Op::Remainder:
  case Op::BitAnd:
  case Op::Minimum:
  case Op::Maximum:
  case Op::Less:
  case Op::Equal:
    return evalArithmetic(Step);
  case Op::Declare:
    return declare(Step);
  case Op::Store:
    return evalStore(Step);
  case Op::Update:
    return evalUpdate(Step);
  case Op::Mutate:
    return evalMutate(Step);
  case Op::Clobber: {
    const TermRef Address = evalAddress(Step);
    clobber(Address);
    return Address;
  }
  case Op::Call:
  case Op::CallValue:
    return evalCall(Step);
  case Op::Library:
    return evalLibrary(Step);
  case Op::Directive:
    evalDirective(Step);
    return nullptr;
  case Op::Block:
    return evalBlock(Step);
  case Op::Scope:
    return evalScope(Step);
  case Op::If:
    return branch(
        evalOperand(Step, 0), place(Step), [&] { return evalOperand(Step, 1); },
        [&] { return evalOperand(Step, 2); });
  case Op::Loop:
    evalLoop(Step);
    return nullptr;
  case Op::Switch:
    evalSwitch(Step);
    return nullptr;
  case Op::Try:
    evalTry(Step);
    return nullptr;
  case Op::Return:
    evalReturn(Step);
    return nullptr;
  case Op::Break:
    jump(Active->Breaks, place(Step));
    return nullptr;
  case Op::Continue:
    jump(Active->Continues, place(Step));
    return nullptr;
  case Op::Goto:
    Active->Gotos.FirstAlive = Alive.size();
    jump(&Active->Gotos, place(Step));
    return nullptr;
  case Op::Throw:
  case Op::Exit:
    evalOperands(Step);
    if (Now.Live)
      record(Step.Kind == Op::Throw ? EventKind::Throw : EventKind::Exit,
             place(Step))
          .Name = text(Step.Name);
    Now.Live = false;
    return nullptr;
  case Op::Free:
  case Op::Init:
  case Op::Label:
  case Op::Parameter:
  case Op::Induction:
  case Op::Case:
    // Their parents give these a meaning.
    return evalBlock(Step);
  }
  return nullptr;
}

TermRef Interpreter::evalUnknown(const Node &Step) {
  const llvm::StringRef Name = text(Step.Name);
  if (Step.NumOperands == 0)
    return Make.symbol(Name);
  const auto Values = evalOperands(Step);

  if (Step.Where && Now.Live) {
    Event &Called = record(EventKind::UnknownCall, place(Step));
    Called.Name = Name;
    Called.Flags = InLibrary;
    Called.Arguments = Make.keep<TermRef>(Values);
  }
  return Make.make(TermKind::Opaque, Values, Name);
}

TermRef Interpreter::evalArithmetic(const Node &Step) {
  const TermRef Left = evalOperand(Step, 0), Right = evalOperand(Step, 1);
  if (Step.Kind == Op::Divide && Step.has(IsFloating))
    return Make.make(TermKind::Opaque, {Left, Right}, pure::FloatingQuotient);
  return Make.binary(Step.Kind, Left, Right);
}

TermRef Interpreter::evalObject(const Node &Step) {
  llvm::SmallVector<TermRef, 8> Parts;
  for (unsigned Index = 0; Index < Step.NumOperands; ++Index) {
    const Node &Part = operand(Step, Index);
    // Value keeps the place of a capture by reference, for Task::Borrows.
    const int64_t Borrowed =
        Part.has(IsReference) ? int64_t{Active->Id.Unit} << 32 | Part.Where : 0;
    Parts.push_back(Make.make(TermKind::Init, evalOperand(Part, 0),
                              text(Part.Name), Borrowed));
  }
  return Make.make(TermKind::Object, Parts);
}

TermRef Interpreter::evalBound(const Node &Step) {
  auto Parts = evalOperands(Step);
  // A copy of an object must not be taken for a pointer to it.
  for (auto [Index, Part] : llvm::enumerate(Parts))
    if (operand(Step, Index).Fills == Slot::Passed &&
        operand(Step, Index).has(IsObject) && !Part->is(TermKind::Object) &&
        !isPlaceholder(Part))
      Part = Make.make(TermKind::Object, Part);
  return Make.make(TermKind::Bound, Parts);
}

TermRef Interpreter::evalGlobal(const Node &Step) {
  const Global &Named = Active->Facts->Globals[Step.Value];
  TermRef &Address =
      Named.Key ? GlobalsByKey[text(Named.Key)] : GlobalsInFile[&Named];
  if (!Address)
    Address = Make.global(text(Named.Name), {Active->Id.Unit, Named.Where});
  return Address;
}

TermRef Interpreter::evalStore(const Node &Step) {
  const size_t FirstEvent = Out.Events.size();
  TermRef Value = evalOperand(Step, 1);
  const TermRef Address = evalAddress(Step);
  if (Step.has(Initialises)) {
    assign(Address, Value);
    return Address;
  }
  // 'x = x + 1' is an update too.
  constexpr size_t Nearby = 32;
  const bool UsesOld =
      accumulates(Value) &&
      llvm::any_of(
          llvm::ArrayRef(Out.Events).drop_front(FirstEvent).take_front(Nearby),
          [&](const Event &Earlier) {
            return Earlier.is(EventKind::Read) && Earlier.Subject == Address;
          });
  if (!Now.Live)
    return Address;
  dropHandlesIn(Address, place(Step));
  if (Value->is(TermKind::Constant) && !Now.Locks.empty())
    noteClaim(Address, Mem.load(Address));
  // As in an update, another iteration may have changed an element since.
  if (UsesOld && Address->is(TermKind::Element) &&
      Mem.lastWrite(Address) < RepeatStart) {
    const TermRef Old = Mem.load(Address);
    if (factorOf(Value, Old) == 1)
      Value = Make.add(Make.subtract(Value, Old), Make.symbol());
    else if (!Value->is(TermKind::Sum) &&
             llvm::is_contained(Value->Operands, Old))
      Value =
          Make.make(Value->Kind,
                    {Make.symbol(), Value->operand(Value->operand(0) == Old)});
  }
  write(Address, Value, place(Step),
        accessFlags(Step) | (UsesOld ? Updates : 0));
  return Address;
}

TermRef Interpreter::evalUpdate(const Node &Step) {
  const TermRef Operand = evalOperand(Step, 1);
  const TermRef Address = evalAddress(Step);
  if (!Now.Live)
    return nullptr;
  // Another iteration may have updated it since it was last stored.
  const bool IsStale = Mem.lastWrite(Address) < RepeatStart;
  const TermRef Old = IsStale ? Make.symbol() : Mem.load(Address);
  const auto Operation = static_cast<Op>(Step.Value);
  if (Operand->isConstant(1))
    noteClaim(Address, Old);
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

TermRef Interpreter::evalMutate(const Node &Step) {
  for (unsigned Index = 1; Index < Step.NumOperands; ++Index)
    evalOperand(Step, Index);
  Task *const Stored = JustEscaped;
  const TermRef Address = evalAddress(Step);
  if (!Now.Live)
    return nullptr;
  if (Step.Value & DestroysElements)
    dropHandlesIn(Address, place(Step));
  write(Address, Make.symbol(), place(Step),
        Mutates | (Step.Value & MayMoveElements ? Relocates : 0) |
            (Step.Value & ReservesRoom ? Reserves : 0))
      .Name = text(Step.Name);
  if (Stored && Stored->Escaped)
    noteHandles(
        Make.element(Make.field(Address, member::Elements), Make.symbol(), 0),
        Stored->Handle);
  return Address;
}

TermRef Interpreter::peek(TermRef Address) {
  noteUse(Address, /*Copied=*/true);
  if (!Address->variesSince(RepeatStart) && RepeatStart != 0 &&
      Mem.lastWrite(Address) < RepeatStart)
    Reads.push_back(Address);
  const TermRef Value = Mem.load(Address);
  const TermRef Job = Value->is(TermKind::Callable) ? nullptr : jobAt(Address);
  return Job ? Job : Value;
}

TermRef Interpreter::read(TermRef Address, Place Where, unsigned Flags) {
  const TermRef Value = peek(Address);
  if (Now.Live) {
    Event &Read = record(EventKind::Read, Where, Address);
    Read.Flags = Flags;
    Read.Value = Value;
  }
  return Value;
}

void Interpreter::assign(TermRef Address, TermRef Value) {
  Mem.store(Address, Value);
  noteHandles(Address, Value);
  noteJob(Address, Value);
}

Event &Interpreter::write(TermRef Address, TermRef Value, Place Where,
                          unsigned Flags) {
  assign(Address, Value);
  Event &Written = record(EventKind::Write, Where, Address);
  Written.Value = Value;
  Written.Flags = Flags;
  return Written;
}

TermRef Interpreter::declare(const Node &Step, TermRef Value) {
  const TermRef Address =
      Make.variable(text(Step.Name), place(Step),
                    Step.has(IsImplicit) ? FromTemporary : FromNowhere);
  Active->Variables[Step.Value] = Address;
  if (Value || !Step.has(Initialises)) {
    assign(Address, Value ? Value : evalOperand(Step, 0));
  } else {
    Mem.forget(Address);
    const llvm::SaveAndRestore Constructing(NamingSubject, true);
    evalOperand(Step, 0);
  }
  if (!Step.has(IsReference))
    Alive.push_back(
        {Address, Step.NumOperands > 1 ? &operand(Step, 1) : nullptr});
  return Address;
}

TermRef Interpreter::temporary(TermRef Value) {
  const TermRef Address = Make.variable({}, {}, FromTemporary);
  Mem.store(Address, Value);
  return Address;
}

} // namespace forkjoin
