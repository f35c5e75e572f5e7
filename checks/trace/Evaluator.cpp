#include "trace/Evaluator.h"
#include "facts/Limits.h"
#include "trace/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

namespace forkjoin {

TermRef Evaluator::eval(const Node &Step) {
  if (Out.Complete && (++State.Work + Out.Events.size() > limit::Steps ||
                       Nesting > limit::Nesting)) {
    Out.Complete = false;
    State.noteGap({Gap::TooManySteps, place(Step)});
  }
  if (!Out.Complete)
    Now.Live = false;
  if (!Now.Live)
    return Make.symbol();
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  const TermRef Value = dispatch(Step);
  return Value ? Value : Make.symbol();
}

TermRef Evaluator::name(const Node &Step) {
  if (!Now.Live)
    return Make.symbol();
  const auto Inner = [&] { return name(operand(Step, 0)); };
  switch (Step.Kind) {
  case Op::Local:
    return Run.Locals.addressOf(Step);
  case Op::Field:
    return fieldOf(Inner(), Step);
  case Op::Element: {
    const TermRef Base = Inner();
    return Make.element(Base, evalOperand(Step, 1), Step.Value);
  }
  case Op::Peek:
    return Run.Data.peek(withoutLength(Inner()));
  case Op::Load:
    return Run.Data.load(withoutLength(Inner()), Step);
  case Op::Block:
    if (Step.NumOperands == 0)
      break;
    for (unsigned Index = 0; Index + 1 < Step.NumOperands; ++Index)
      evalOperand(Step, Index);
    return name(operand(Step, Step.NumOperands - 1));
  default:
    break;
  }
  return eval(Step);
}

llvm::SmallVector<TermRef, 4> Evaluator::evalOperands(const Node &Parent) {
  llvm::SmallVector<TermRef, 4> Values;
  for (unsigned Index = 0; Index < Parent.NumOperands; ++Index)
    Values.push_back(evalOperand(Parent, Index));
  return Values;
}

TermRef Evaluator::dispatch(const Node &Step) {
  switch (Step.Kind) {
  case Op::Unknown:
    return evalUnknown(Step);
  case Op::Constant:
    return Make.constant(Step.Value);
  case Op::Null:
    return Make.constant(0);
  case Op::Local: {
    const TermRef Address = Run.Locals.addressOf(Step);
    Run.Handle.noteUse(Address, /*Copied=*/false);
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
    return fieldOf(evalOperand(Step, 0), Step);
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
  case Op::Peek: {
    const TermRef Address = evalAddress(Step);
    Run.Handle.noteUse(Address, /*Copied=*/true);
    return Step.Kind == Op::Load ? Run.Data.load(Address, Step)
                                 : Run.Data.peek(Address);
  }
  case Op::Member:
    return Make.member(evalOperand(Step, 0), text(Step.Name));
  case Op::Object:
    return evalObject(Step);
  case Op::Function:
    Out.Reached[functionNamedBy(Step).key()] |= WasOffered;
    return Make.function(functionNamedBy(Step));
  case Op::Callable:
    return Make.make(TermKind::Callable, evalOperands(Step), {},
                     Step.Flags & (ByAddress | Dispatches));
  case Op::Bound:
    return Run.Callable.evalBound(Step);
  case Op::Stream:
    return Run.Stream.evalStream(Step);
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
    return Run.Locals.declare(Step);
  case Op::Store:
    return Run.Data.evalStore(Step);
  case Op::Update:
    return Run.Data.evalUpdate(Step);
  case Op::Mutate:
    return Run.Data.evalMutate(Step);
  case Op::Free:
    Run.Data.free(evalAddress(Step), place(Step));
    return nullptr;
  case Op::Clobber: {
    const TermRef Address = evalAddress(Step);
    Run.Data.clobber(Address);
    return Address;
  }
  case Op::Call:
  case Op::CallValue:
    return Run.Call.evalCall(Step);
  case Op::Library:
    return Run.Roles.evalLibrary(Step);
  case Op::Directive:
    Run.Directives.evalDirective(Step);
    return nullptr;
  case Op::Scope:
    return Run.Locals.evalScope(Step);
  case Op::If:
    return Run.Branch.evalIf(Step);
  case Op::Loop:
    Run.Loop.evalLoop(Step);
    return nullptr;
  case Op::Switch:
    Run.Branch.evalSwitch(Step);
    return nullptr;
  case Op::Try:
    Run.Branch.evalTry(Step);
    return nullptr;
  case Op::Return:
  case Op::Break:
  case Op::Continue:
  case Op::Goto:
  case Op::Throw:
  case Op::Exit:
    Run.Jump.evalJump(Step);
    return nullptr;
  case Op::Block:
  // Their parents give these a meaning.
  case Op::Init:
  case Op::Label:
  case Op::Parameter:
  case Op::Induction:
  case Op::Case:
    return Run.Jump.evalBlock(Step);
  }
  return nullptr;
}

TermRef Evaluator::fieldOf(TermRef Object, const Node &Step) {
  return Make.field(Object, text(Step.Name), text(Step.Value));
}

TermRef Evaluator::evalUnknown(const Node &Step) {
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

TermRef Evaluator::evalGlobal(const Node &Step) {
  const Global &Named = Active->Facts->Globals[Step.Value];
  return Make.global(text(Named.Name),
                     Linked.numberOfGlobal(Active->Id.Unit, Step.Value),
                     {Active->Id.Unit, Named.Where});
}

TermRef Evaluator::evalArithmetic(const Node &Step) {
  const TermRef Left = evalOperand(Step, 0), Right = evalOperand(Step, 1);
  if (Step.Kind == Op::Divide && Step.has(IsFloating))
    return Make.make(TermKind::Opaque, {Left, Right}, pure::FloatingQuotient);
  return Make.binary(Step.Kind, Left, Right);
}

TermRef Evaluator::evalObject(const Node &Step) {
  llvm::SmallVector<TermRef, 8> Parts;
  for (unsigned Index = 0; Index < Step.NumOperands; ++Index) {
    const Node &Member = operand(Step, Index);
    // Value keeps the place of a capture by reference, for Task::Borrows.
    Parts.push_back(
        Make.make(TermKind::Init, evalOperand(Member, 0), text(Member.Name),
                  Member.has(IsReference) ? place(Member).key() : 0));
  }
  return Make.make(TermKind::Object, Parts);
}

} // namespace forkjoin
