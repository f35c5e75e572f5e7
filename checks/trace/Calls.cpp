#include "trace/Calls.h"
#include "facts/Limits.h"
#include "symbolic/AccessPath.h"
#include "trace/Interpreter.h"
#include "trace/Replay.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace forkjoin {

llvm::ArrayRef<TermRef> Calls::valuesOf(const Arguments &Given) {
  return Make.keep<TermRef>(llvm::map_to_vector<4>(
      Given, [](const Argument &One) { return withoutLength(One.Given); }));
}

TermRef Calls::evalCall(const Node &Step) {
  const bool MakesOrDestroys =
      Step.Kind == Op::Call &&
      (Step.has(IsImplicit) ||
       Linked.function(functionNamedBy(Step)).has(IsConstructor));
  Arguments Given;
  llvm::SmallVector<TermRef, 4> Exposed;
  for (unsigned Index = 0; Index < Step.NumOperands; ++Index) {
    const bool Clobbers = operand(Step, Index).Kind == Op::Clobber;
    const Node &Operand =
        Clobbers ? operand(operand(Step, Index), 0) : operand(Step, Index);
    Given.push_back({Index == 0 && MakesOrDestroys ? Run.Values.name(Operand)
                                                   : eval(Operand),
                     Argument::AsDeclared});
    if (Clobbers)
      Exposed.push_back(withoutLength(Given.back().Given));
  }
  if (!Now.Live || Given.empty())
    return nullptr;
  if ((Step.Kind == Op::CallValue || Step.has(Dispatches) ||
       Linked.function(functionNamedBy(Step)).has(IsCallOperator)) &&
      Run.Pool.leavesOut(place(Step)))
    return nullptr;
  const TermRef Receiver = Given.front().Given;
  Given.erase(Given.begin());
  // What consumes a temporary handle answers for its task.
  if (Receiver->has(FromTemporary) && !Step.has(IsImplicit))
    for (const PendingTask Entry : Now.Pending)
      Entry.Which->Held.IsAwaited |= Entry.Which->Held.Holder == Receiver;

  if (const TermRef Result =
          Step.Kind == Op::CallValue
              ? Run.Callable.callValue(Receiver, Given, place(Step))
              : Run.Targets.callAny(
                    functionNamedBy(Step), Step.has(Dispatches), Receiver,
                    [&](Parameters) { return Given; }, place(Step)))
    return Result;
  const TermRef Result = callOutOfSight(Step, Receiver, Given);
  for (const TermRef Address : Exposed)
    Run.Data.clobber(Address);
  return Result;
}

TermRef Calls::callOutOfSight(const Node &Step, TermRef This,
                              const Arguments &Given) {
  const bool IsNamed = Step.Kind == Op::Call;
  for (auto [Index, One] : llvm::enumerate(Given))
    if (IsNamed && operand(Step, Index + 1).Fills == Slot::Passed)
      Run.Data.presumeRead(One.Given, place(Step));
  Event &Unknown = record(EventKind::UnknownCall, place(Step), This);
  Unknown.Arguments = valuesOf(Given);
  if (IsNamed)
    Unknown.Name = Linked.nameOf(functionNamedBy(Step));
  if (IsNamed && Linked.function(functionNamedBy(Step)).has(IsLibrary))
    Unknown.Flags = InLibrary;
  else
    Run.Handle.mayJoinUnseen(This, Unknown.Arguments);
  const bool IsPerWorker = llvm::any_of(
      Given, [](const Argument &One) { return One.Given->has(FromWorker); });
  return Make.symbol({}, IsPerWorker ? FromNowhere : FromHelper);
}

TermRef Calls::callTrusted(FunctionId Callee, TermRef This, Place Where) {
  Event &Called = record(EventKind::UnknownCall, Where, This);
  Called.Name = Linked.nameOf(Callee);
  Called.Flags = InLibrary;
  return Make.symbol();
}

Event &Calls::postpone(TermRef Callable, TermRef This, const Arguments &Given,
                       Place Where) {
  const auto Values = Make.keep<TermRef>(llvm::map_to_vector<4>(
      Given, [](const Argument &One) { return One.Given; }));
  Event &Left = record(EventKind::UnknownCall, Where, This);
  Left.Value = Callable;
  Left.Arguments = Values;
  Left.Flags = Postponed;
  if (Callable->is(TermKind::Function))
    Left.Name = Linked.nameOf(functionOf(Callable));
  return Left;
}

TermRef Calls::call(FunctionId Callee, TermRef This, ArgumentSource Source,
                    Place Where) {
  const Function &Defined = Linked.function(Callee);
  const Arguments Given = Source(Linked.parametersOf(Callee));
  Out.Reached[Callee.key()] |= WasOffered;
  if (Defined.has(IsNonblocking))
    return callTrusted(Callee, This, Where);
  if (Defined.has(RunsOnWorker))
    return Make.symbol();
  if (const PoolEntry *Entry = Run.Policy.Graph.pools().entryOf(Callee))
    return Run.Pool.handOver(Callee, *Entry, This, bind(Callee, Given, Where),
                             Where);
  if (!Defined.has(IsThreadSafe)) {
    Run.Pool.noteCall(Callee, This, Given, Where);
    const TermRef Result = approach(Callee, This, Given, Where);
    Run.Pool.noteReturn(Callee, This, Given, Result, Where);
    return Result;
  }
  // It may still block, but it is trusted not to race.
  inScope(ScopeKind::Trusted, Where,
          [&] { approach(Callee, This, Given, Where); });
  return Make.symbol();
}

TermRef Calls::approach(FunctionId Callee, TermRef This, const Arguments &Given,
                        Place Where) {
  const Function &Defined = Linked.function(Callee);
  const Approach Chosen = Run.Policy.choose(Callee, State);
  // A wrapper is met again inside its own tasks without being a recursion.
  const bool Recurs = OnStack.lookup(Callee.key()) >=
                      limit::Activations +
                          (Defined.has(TakesCallable) || Defined.has(IsLambda));
  if (Chosen == Approach::Follow && !Recurs)
    return enter(Callee, This, bind(Callee, Given, Where), Where);
  Out.Reached[Callee.key()] |= WasPassedOver;
  if (Recurs) {
    record(EventKind::Recursion, Where);
    summariseDeeperCalls(Callee, This, Given, Where);
  } else if (Chosen == Approach::Postpone) {
    Arguments Bound;
    for (const TermRef Value : bind(Callee, Given, Where))
      Bound.push_back({Value, Argument::AsDeclared});
    postpone(Make.function(Callee), This, Bound, Where);
  } else {
    Event &Skipped = record(EventKind::UnknownCall, Where, This);
    Skipped.Name = Linked.nameOf(Callee);
    Skipped.Arguments = valuesOf(Given);
    if (Chosen == Approach::Summarise && isTooDeep(Callee))
      State.noteGap({Gap::VastRecursion, Linked.placeOf(Here->InCall->Callee)});
    else if (Chosen == Approach::Summarise &&
             (State.hasRetracedEnough() ||
              (Out.Events.size() > limit::ReplayedEvents &&
               isGuessedAgain(Callee, This, Given))))
      State.noteGap({Gap::TooManySteps, Where});
    else if (Chosen == Approach::Summarise && !isRepeat(Callee, This, Given))
      return summarise(Callee, This, Given, Where);
  }
  return expose(Callee, This, Given);
}

/// The same for calls that meet the same shared objects under the same locks.
uint64_t Calls::kindOfCall(FunctionId Callee, TermRef This,
                           const Arguments &Given, Tick PrivateFrom) const {
  const auto IsShared = [&](TermRef Value) {
    return Value && !Value->isArithmetic() && !Value->is(TermKind::Constant) &&
           !AccessPath(withoutLength(Value)).Root->variesSince(PrivateFrom);
  };
  llvm::hash_code Kind =
      llvm::hash_combine(Callee.key(), Now.mayHoldLock(), IsShared(This));
  for (const Argument &One : Given)
    Kind = llvm::hash_combine(Kind, IsShared(One.Given));
  return Kind >> 2;
}

bool Calls::isGuessedAgain(FunctionId Callee, TermRef This,
                           const Arguments &Given) {
  const Task *const Owner = Here->InTask;
  return !Applied.insert(
      {Owner ? Owner->Body : nullptr,
       2 * kindOfCall(Callee, This, Given, Owner ? Owner->PrivateFrom : 0) +
           1});
}

bool Calls::isTooDeep(FunctionId Callee) const {
  const CallGraph &Graph = Run.Policy.Graph;
  if (Graph[Callee].IsVast && State.hasGuessedEnough())
    return true;
  unsigned Depth = 0;
  for (const Scope *Call = Here->InCall;
       Graph[Callee].IsVast && Call && Call->InTask == Here->InTask &&
       Call->outerCall();
       Call = Call->outerCall())
    Depth += Graph[Call->Callee].IsVast;
  return Depth >= limit::DepthInVastRecursion;
}

/// A recursion among summaries, or a guess inside a guess, has reached its
/// fixed point once the task makes only the same kinds of call.
bool Calls::isRepeat(FunctionId Callee, TermRef This, const Arguments &Given) {
  const bool IsGuessing = Here->isInside(ScopeKind::SecondGuess);
  const bool IsRecursing =
      Here->isInside(ScopeKind::Summary) && Run.Policy.Graph[Callee].IsTangled;
  if (!IsGuessing && !IsRecursing)
    return false;
  const Task *const Owner = Here->InTask;
  return !Applied.insert(
      {Owner ? Owner->Body : nullptr,
       2 * kindOfCall(Callee, This, Given, Owner ? Owner->PrivateFrom : 0)});
}

TermRef Calls::summarise(FunctionId Callee, TermRef This,
                         const Arguments &Given, Place Where) {
  const auto Values = bind(Callee, Given, Where);
  Scope &Applying = State.open(ScopeKind::Summary, Where);
  ++OnStack[Callee.key()];
  const TermRef Result = Replay(Run, State, Run.Policy.summaryOf(Callee))
                             .apply(Callee, This, Values, Where);
  --OnStack[Callee.key()];
  State.close(Applying);
  return Result;
}

/// A base case may lie below the activations that were followed. The numbers
/// that change on the way down may then be anything.
void Calls::summariseDeeperCalls(FunctionId Callee, TermRef This,
                                 Arguments Given, Place Where) {
  const Scope *Outer = Here->InCall;
  while (Outer && Outer->Callee != Callee)
    Outer = Outer->outerCall();
  if (!Outer || !Here->InTask || Run.Policy.postponesGuesses() ||
      Here->isInside(ScopeKind::Summary) ||
      Run.Policy.Graph[Callee].causes(MayFork) ||
      isGuessedAgain(Callee, This, Given))
    return;
  for (auto [One, Before] : llvm::zip(Given, Outer->Arguments))
    if (One.Given != Before &&
        (One.Given->is(TermKind::Constant) || One.Given->isArithmetic()))
      One.Given = Make.symbol();
  const Flow Start = Now;
  summarise(Callee, This, Given, Where);
  Now = Start;
}

/// Only locals: forgetting a shared object would hide the rest of its uses.
TermRef Calls::expose(FunctionId Callee, TermRef This, const Arguments &Given) {
  const auto Forget = [&](TermRef Address) {
    if (!Address || Linked.function(Callee).has(IsLambda))
      return;
    if (Address->isAddress() && rootOf(Address)->isLocal() &&
        (!Here->InTask || Address->variesSince(Here->InTask->PrivateFrom)))
      Mem.forget(Address->is(TermKind::Element) ? Mem.around(Address)
                                                : Address);
    else if (const TermRef Array = Make.field(Address, member::Elements);
             Mem.load(Array)->is(TermKind::Fill))
      Mem.forget(Array);
  };
  Forget(This);
  for (const Argument &One : Given)
    Forget(One.Given);
  return Make.symbol();
}

llvm::SmallVector<TermRef, 4> Calls::bind(FunctionId Callee,
                                          const Arguments &Given, Place Where) {
  llvm::SmallVector<TermRef, 4> Values;
  for (auto [Index, Parameter] : llvm::enumerate(Linked.parametersOf(Callee))) {
    const Argument One =
        Index < Given.size() ? Given[Index] : Argument{Make.symbol()};
    if (One.Is == Argument::Value && Parameter->has(IsReference))
      Values.push_back(Run.Locals.temporary(One.Given));
    else if (One.Is == Argument::Address && !Parameter->has(IsReference))
      Values.push_back(Run.Data.read(One.Given, Where));
    else
      Values.push_back(One.Given);
  }
  return Values;
}

TermRef Calls::enter(FunctionId Callee, TermRef This,
                     llvm::ArrayRef<TermRef> Values, Place Where) {
  const Function &Defined = Linked.function(Callee);
  const llvm::SaveAndRestore Retracing(
      State.RetracedFrom,
      Run.Policy.retraces(Callee, State) ? Make.advance() : State.RetracedFrom);
  Scope &Own = State.open(ScopeKind::Call, Where);
  Own.Callee = Callee;
  Own.Receiver = This;
  Own.Name = Linked.nameOf(Callee);
  Own.Arguments = Make.keep<TermRef>(Values);
  record(EventKind::Call, Where, This);
  Frame Entered;
  Entered.Id = Callee;
  Entered.Facts = &Linked.units()[Callee.Unit];
  Entered.Own = &Own;
  Entered.This = This ? This : Make.symbol();
  Entered.Variables.resize(Defined.NumVariables);
  Entered.Returns = Entered.Gotos = Run.Jump.newTarget();
  const llvm::SaveAndRestore Inside(Active, &Entered);
  const size_t FirstLost = Run.Jump.mark();
  ++OnStack[Callee.key()];
  Out.Reached[Callee.key()] |= WasEntered;

  const Node &Body = Entered.Facts->Nodes[Defined.Body];
  const auto RunBody = [&] {
    for (unsigned Index = 0; Index < Defined.NumParameters; ++Index)
      Run.Locals.declare(operand(Body, Index),
                         Index < Values.size() ? Values[Index] : Make.symbol());
    Node Rest = Body;
    Rest.FirstOperand += Defined.NumParameters;
    Rest.NumOperands -= Defined.NumParameters;
    Run.Jump.evalBlock(Rest);
    Run.Locals.endLives(Entered.Returns.FirstAlive, {});
    Run.Locals.forget(Entered.Returns.FirstAlive);
    Run.Jump.arrive(Entered.Returns, FirstLost);
  };
  if (Defined.has(RunsOnWorker))
    Run.Fork.runCoroutine(Body, RunBody);
  else
    RunBody();

  --OnStack[Callee.key()];
  Run.Jump.forget(FirstLost);
  State.close(Own);
  if (Entered.Results.empty())
    return Run.Values.Nothing;
  TermRef Result = Entered.Results.pop_back_val().second;
  for (auto [Condition, Value] : llvm::reverse(Entered.Results))
    Result = Make.choice(Condition, Value, Result);
  return Result;
}

} // namespace forkjoin
