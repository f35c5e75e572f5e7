#include "trace/Callables.h"
#include "symbolic/AccessPath.h"
#include "trace/Interpreter.h"

namespace forkjoin {

/// A bound reference or placeholder is an Init, whose Value is the
/// placeholder's number. A copy of an object is an Object, so as not to be
/// taken for a pointer.
TermRef Callables::evalBound(const Node &Step) {
  auto Parts = Run.Values.evalOperands(Step);
  for (auto [Index, Each] : llvm::enumerate(Parts)) {
    const Node &Given = operand(Step, Index);
    if (Given.Fills == Slot::Counter)
      Each = Make.make(TermKind::Init, Each, {}, Given.Value);
    else if (Given.Fills == Slot::Passed && Given.has(IsView))
      Each = Make.make(TermKind::Init, Each);
    else if (Given.Fills == Slot::Passed && Given.has(IsObject) &&
             !Each->is(TermKind::Object))
      Each = Make.make(TermKind::Object, Each);
  }
  return Make.make(TermKind::Bound, Parts);
}

TermRef Callables::invokeBound(TermRef Bound, ArgumentSource Source,
                               Place Where) {
  const auto Values = Bound->Operands.drop_front();
  const auto Fill = [&](Parameters Wanted) {
    // A method's receiver is bound too, so the two lists agree at their ends.
    llvm::SmallVector<const Node *, 4> Open(Values.size());
    for (auto [Value, Parameter] :
         llvm::zip(llvm::reverse(Values), llvm::reverse(Wanted)))
      if (Value->is(TermKind::Init) && Value->Value > 0 &&
          Value->Value <= std::ssize(Open))
        Open[Value->Value - 1] = Parameter;
    Open.erase(llvm::find(Open, nullptr), Open.end());
    const Arguments Supplied = Open.empty() ? Arguments() : Source(Open);
    Arguments Given;
    for (const TermRef Value : Values) {
      if (!Value->is(TermKind::Init))
        Given.push_back({Value});
      else if (Value->Value == 0)
        Given.push_back({Value->operand(0), Argument::Address});
      else
        Given.push_back(Value->Value <= std::ssize(Supplied)
                            ? Supplied[Value->Value - 1]
                            : Argument{Make.symbol()});
    }
    return Given;
  };
  return invoke(Bound->operand(0), Fill, Where);
}

TermRef Callables::invokeFunction(FunctionId Named, ArgumentSource Source,
                                  Place Where) {
  const Function &Declared = Linked.function(Named);
  if (!Declared.has(IsMethod) || Declared.has(IsLambda))
    return Run.Targets.callAny(Named, false, nullptr, Source, Where);
  const Functions Defined = Linked.definitionsOf(Named);
  Arguments Given =
      Source(Linked.parametersOf(Defined.empty() ? Named : Defined.front()));
  if (Given.empty())
    return nullptr;
  const TermRef Receiver = Given.front().Given->is(TermKind::Object)
                               ? Run.Locals.temporary(Given.front().Given)
                               : Given.front().Given;
  Given.erase(Given.begin());
  return Run.Targets.callAny(
      Named, Declared.has(IsVirtual), Receiver,
      [&](Parameters) { return Given; }, Where);
}

/// The functions that the member behind \p Callable is ever given.
llvm::ArrayRef<FunctionId> Callables::storedAt(TermRef Callable) const {
  if (!Callable->is(TermKind::Initial) ||
      !Callable->operand(0)->is(TermKind::Field))
    return {};
  return Run.Policy.Graph.storedIn(Callable->operand(0)->Owner,
                                   Callable->operand(0)->Name);
}

TermRef Callables::invoke(TermRef Callable, ArgumentSource Source,
                          Place Where) {
  if (Callable->isAddress())
    Callable = Mem.load(Callable);
  switch (Callable->Kind) {
  case TermKind::Choice:
    return Run.Branch.branch(
        Callable->operand(0), Where,
        [&] { return invoke(Callable->operand(1), Source, Where); },
        [&] { return invoke(Callable->operand(2), Source, Where); });
  case TermKind::Bound:
    return invokeBound(Callable, Source, Where);
  case TermKind::Function:
    return invokeFunction(functionOf(Callable), Source, Where);
  case TermKind::Callable: {
    const TermRef This = Callable->Value & ByAddress
                             ? Callable->operand(0)
                             : Run.Locals.temporary(Callable->operand(0));
    TermRef Result = nullptr;
    for (const TermRef Overload : Callable->Operands.drop_front())
      if (Overload->is(TermKind::Function))
        if (const TermRef One = Run.Targets.callAny(
                functionOf(Overload), Callable->Value & Dispatches, This,
                Source, Where))
          Result = One;
    return Result;
  }
  default:
    if (Run.Policy.postponesGuesses())
      return nullptr;
    Functions Bodies;
    llvm::copy_if(
        storedAt(Callable), std::back_inserter(Bodies),
        [&](FunctionId Id) { return Linked.function(Id).Body != NoId; });
    return Bodies.empty()
               ? nullptr
               : Run.Targets.guess(Bodies, Callable, nullptr, Source, Where);
  }
}

/// It is null or names a function, though perhaps one with no body in sight.
bool Callables::isKnown(TermRef Callable) const {
  switch (Callable->Kind) {
  case TermKind::Choice:
    return isKnown(Callable->operand(1)) && isKnown(Callable->operand(2));
  case TermKind::Bound:
    return isKnown(Callable->operand(0));
  case TermKind::Constant:
  case TermKind::Function:
  case TermKind::Callable:
    return true;
  default:
    return !Run.Policy.postponesGuesses() && !storedAt(Callable).empty();
  }
}

TermRef Callables::callValue(TermRef Callable, const Arguments &Given,
                             Place Where) {
  if (Callable->isAddress())
    Callable = Mem.load(Callable);
  if (!isKnown(Callable) && Run.Policy.postponesGuesses()) {
    Run.Call.postpone(Callable, nullptr, Given, Where);
    return nullptr;
  }
  if (!isKnown(Callable) && Run.Pool.explains(Where) == false)
    State.noteGap({Gap::UnknownPool, Where});
  else if (!isKnown(Callable))
    State.noteGap({Gap::UnknownCallable, Where},
                  AccessPath(Callable).Root->has(FromCaller));
  else if (storedAt(Callable).empty())
    State.noteAnswer(Where);
  return invoke(Callable, [&](Parameters) { return Given; }, Where);
}

} // namespace forkjoin
