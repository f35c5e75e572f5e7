#include "trace/Callables.h"
#include "symbolic/AccessPath.h"
#include "trace/Interpreter.h"

namespace forkjoin {

/// Such as std::bind's _1.
static bool isPlaceholder(TermRef Value) {
  return Value->is(TermKind::Initial) && Value->operand(0)->has(FromGlobal) &&
         Value->operand(0)->Name.starts_with("_");
}

TermRef Callables::evalBound(const Node &Step) {
  auto Parts = Run.Values.evalOperands(Step);
  // A copy of an object must not be taken for a pointer to it.
  for (auto [Index, Each] : llvm::enumerate(Parts))
    if (operand(Step, Index).Fills == Slot::Passed &&
        operand(Step, Index).has(IsObject) && !Each->is(TermKind::Object) &&
        !isPlaceholder(Each))
      Each = Make.make(TermKind::Object, Each);
  return Make.make(TermKind::Bound, Parts);
}

TermRef Callables::invokeBound(TermRef Bound, Place Where) {
  return invoke(
      Bound->operand(0),
      [&](Parameters Wanted) {
        Arguments Given;
        for (const TermRef Value : Bound->Operands.drop_front())
          Given.push_back(
              {isPlaceholder(Value) ? Make.symbol() : Value, Argument::Value});
        for (auto [One, Parameter] :
             llvm::zip(llvm::reverse(Given), llvm::reverse(Wanted)))
          if (Parameter->has(IsReference) && One.Given->isAddress())
            One.Is = Argument::Address;
        return Given;
      },
      Where);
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
    return invokeBound(Callable, Where);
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
  if (!isKnown(Callable))
    State.noteGap({Gap::UnknownCallable, Where},
                  AccessPath(Callable).Root->has(FromCaller));
  else if (storedAt(Callable).empty())
    State.noteAnswer(Where);
  return invoke(Callable, [&](Parameters) { return Given; }, Where);
}

} // namespace forkjoin
