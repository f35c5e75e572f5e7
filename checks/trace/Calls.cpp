// Which calls are followed, and how.

#include "trace/Interpreter.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace forkjoin {
namespace {

/// Two activations show how a recursion's arguments change.
constexpr unsigned MaxActivations = 2;
/// Accessors and constructors are followed anywhere, to learn what they alias.
constexpr uint32_t SmallFunction = 64, SmallConstructor = 400;
/// A function that forks is traced by itself as well, so its callers only add
/// context, and distant ones little.
constexpr unsigned MaxForkingCalls = 4;
constexpr unsigned MaxExpansions = 12, MaxCheapExpansions = 400;
constexpr unsigned MaxOverrides = 16, MaxTaskDepth = 5;
/// Budgets, in nodes run. Past them, a call counts as unknown code.
constexpr uint32_t WorkPerTask = 12'000, WorkPerCallee = 30'000;
constexpr uint32_t WorkOnContext = 60'000, WorkOnAccessors = 200'000;

FunctionId functionOf(TermRef Function) {
  return {static_cast<uint32_t>(Function->Value >> 32),
          static_cast<uint32_t>(Function->Value)};
}

} // namespace

void Interpreter::run(FunctionId Root) {
  const Function &Defined = Linked.function(Root);
  StartsInMain = Defined.has(IsMain);
  RootUnit = Root.Unit;
  Arguments Given;
  const FileFacts &Facts = Linked.units()[Root.Unit];
  for (const Node *Parameter : parametersOf(Root))
    Given.push_back(
        {Make.symbol(Facts.Strings[Parameter->Name]), Argument::AsDeclared});
  enter(Root, Make.symbol("this"), Given, {Root.Unit, Defined.Where});
}

llvm::SmallVector<const Node *, 4>
Interpreter::parametersOf(FunctionId Callee) const {
  llvm::SmallVector<const Node *, 4> Parameters;
  const Function &Defined = Linked.function(Callee);
  if (Defined.Body == NoId)
    return Parameters;
  const FileFacts &Facts = Linked.units()[Callee.Unit];
  for (const NodeId Id : Facts.operandsOf(Facts.Nodes[Defined.Body])
                             .take_front(Defined.NumParameters))
    Parameters.push_back(&Facts.Nodes[Id]);
  return Parameters;
}

llvm::ArrayRef<TermRef> Interpreter::valuesOf(const Arguments &Given) {
  return Make.keep<TermRef>(llvm::map_to_vector<4>(
      Given, [](const Argument &One) { return withoutLength(One.Given); }));
}

TermRef Interpreter::evalCall(const Node &Step) {
  Arguments Given;
  llvm::SmallVector<TermRef, 4> Exposed;
  for (unsigned Index = 0; Index < Step.NumOperands; ++Index) {
    const Node &Operand = operand(Step, Index);
    const llvm::SaveAndRestore Passing(NamingSubject,
                                       NamingSubject && Index == 0);
    const bool Clobbers = Operand.Kind == Op::Clobber;
    Given.push_back({Clobbers ? evalOperand(Operand, 0) : eval(Operand),
                     Argument::AsDeclared});
    // What consumes a temporary handle answers for its task.
    if (Index == 0 && Given[0].Given->has(FromTemporary) &&
        !Step.has(IsImplicit))
      for (const PendingTask Entry : Now.Pending)
        Entry.Which->IsAwaited |= Entry.Which->Holder == Given[0].Given;
    if (Clobbers)
      Exposed.push_back(withoutLength(Given.back().Given));
  }
  if (!Now.Live || Given.empty())
    return nullptr;
  const TermRef Receiver = Given.front().Given;
  Given.erase(Given.begin());
  const auto Source = [&](llvm::ArrayRef<const Node *>) { return Given; };
  const llvm::SaveAndRestore Calling(NamingSubject, false);

  if (Step.Kind == Op::CallValue) {
    if (const TermRef Result = invoke(Receiver, Source, place(Step)))
      return Result;
  } else if (const TermRef Result =
                 callAny({Active->Id.Unit, static_cast<uint32_t>(Step.Value)},
                         Step.has(Dispatches), Receiver, Source, place(Step))) {
    return Result;
  }

  for (auto [Index, One] : llvm::enumerate(Given))
    if (Step.Kind == Op::Call && operand(Step, Index + 1).Fills == Slot::Passed)
      presumeRead(One.Given, place(Step));
  Event &Unknown = record(EventKind::UnknownCall, place(Step), Receiver);
  if (Step.Kind == Op::Call)
    Unknown.Name = text(Active->Facts->Functions[Step.Value].Name);
  Unknown.Arguments = valuesOf(Given);
  if (Step.Kind == Op::Call &&
      Active->Facts->Functions[Step.Value].has(IsLibrary))
    Unknown.Flags = InLibrary;
  else // It may wait for any task whose handle it can reach.
    takePending([&](const Task &Other) {
      const TermRef Owner = Other.Holder ? Other.Holder : Other.Subject;
      const bool IsGivenAnything = !Receiver->isConstant(0) || !Given.empty();
      return !Other.IsDirective && Other.Kind == TaskKind::Fork && Owner &&
             !rootOf(Owner)->isLocal() &&
             (IsGivenAnything || Owner->has(FromGlobal));
    });
  for (const TermRef Address : Exposed)
    clobber(Address);
  return nullptr;
}

/// Unknown code looks at what it is given by reference, but at no part that can
/// be named. Only a change to the whole object conflicts with that.
void Interpreter::presumeRead(TermRef Address, Place Where) {
  if (Now.Live && (Here->InTask || !Now.Pending.empty()))
    record(EventKind::Read, Where, Make.field(Address, member::Size)).Flags =
        Guessed;
}

/// Unknown code may wait for the tasks whose handles lie at \p Address.
void Interpreter::handOver(TermRef Address) {
  for (Task *Handed : takePending([&](const Task &Other) {
         return (Other.Subject && liesWithin(Other.Subject, Address)) ||
                (Other.Holder && liesWithin(Other.Holder, Address));
       }))
    Handed->Escaped = true;
}

void Interpreter::clobber(TermRef Address) {
  if (Address->is(TermKind::Constant))
    return;
  handOver(Address);
  Mem.forget(Address->is(TermKind::Element) ? Mem.around(Address) : Address);
}

TermRef Interpreter::callTrusted(FunctionId Callee, TermRef This, Place Where) {
  Event &Called = record(EventKind::UnknownCall, Where, This);
  Called.Name = Linked.nameOf(Callee);
  Called.Flags = InLibrary;
  return Make.symbol();
}

TermRef Interpreter::callAny(FunctionId Callee, bool Dispatches, TermRef This,
                             ArgumentSource Source, Place Where) {
  if (!Dispatches) {
    if (Linked.function(Callee).has(IsThreadSafe) ||
        Linked.function(Callee).has(IsNonblocking)) {
      if (!Linked.definitionOf(Callee))
        return callTrusted(Callee, This, Where);
    }
    const FunctionId Defined = Linked.definitionOf(Callee);
    return Defined ? call(Defined, This, Source, Where) : nullptr;
  }
  auto Reached = Linked.overridesOf(Callee);
  for (const FunctionId One : Reached)
    Known[One].Offered = true;
  const TermRef Type = Mem.load(Make.field(This, member::Type));
  if (Type->is(TermKind::Symbol) && !Type->Name.empty() &&
      Type->Name != member::Type) {
    const auto *Exact = llvm::find_if(Reached, [&](FunctionId One) {
      return Linked.units()[One.Unit].Strings[Linked.function(One).Class] ==
             Type->Name;
    });
    if (Exact != Reached.end())
      return call(*Exact, This, Source, Where);
    if (Reached.size() > 1)
      return nullptr;
  }
  // A guess inside a guess is seldom a path that the program takes.
  if (Reached.empty() ||
      Reached.size() > (InGuessedOverride ? 1 : MaxOverrides))
    return nullptr;
  const llvm::SaveAndRestore Guessing(InGuessedOverride,
                                      InGuessedOverride ||
                                          (Reached.size() > 1 && Here->InTask));
  // Guards on the object's type keep two overrides from racing on one object.
  const std::function<TermRef(size_t)> From = [&](size_t Index) -> TermRef {
    const auto One = [&] { return call(Reached[Index], This, Source, Where); };
    if (Index + 1 == Reached.size())
      return One();
    return branch(
        Make.make(TermKind::Opaque, This, member::Type, Reached[Index].key()),
        Where, One, [&] { return From(Index + 1); });
  };
  const Scope *const Around = Here;
  const Flow Before = Now;
  const TermRef Result = From(0);
  Here = Around;
  // An override that is out of sight need not throw, or return that constant.
  if (!Now.Live && Out.Complete && Out.Events.back().is(EventKind::Throw)) {
    Out.Events.back().Kind = EventKind::UnknownCall;
    Now = Before;
  }
  return Result && !Result->is(TermKind::Constant) ? Result : Make.symbol();
}

bool Interpreter::addsContext(FunctionId Callee, bool IsCheap, bool IsWrapper) {
  const Function &Defined = Linked.function(Callee);
  const Summary &About = Known[Callee];
  if (!About.Forks)
    return Defined.has(IsLambda) ||
           (Work < WorkOnAccessors &&
            (IsCheap || (!Now.Locks.empty() && ForkingCalls < 2)));
  const bool IsAffordable = Work < WorkOnContext && About.Spent < WorkPerCallee;
  if (IsWrapper           ? IsAffordable || ForkingCalls == 0
      : ForkingCalls == 0 ? IsAffordable || Defined.has(OnlyCalledHere)
                          : IsAffordable && ForkingCalls < MaxForkingCalls)
    return true;
  // A trace from nearer by knows what the callee is given.
  if (Here->InCall->outerCall())
    for (const Scope *Call = Here->InCall; Call->outerCall();
         Call = Call->outerCall())
      Known[Call->Callee].CutShort |= Call->outerCall()->outerCall() == nullptr;
  return false;
}

bool Interpreter::shouldFollow(FunctionId Callee) {
  const Function &Defined = Linked.function(Callee);
  Summary &About = Known[Callee];
  if (std::exchange(About.SpentFor, RootUnit) != RootUnit)
    About.Spent = 0;
  const bool IsCheap =
      About.Size <=
      (Defined.has(IsConstructor) ? SmallConstructor : SmallFunction);
  const bool IsWrapper = Defined.has(IsLambda) || Defined.has(TakesCallable);
  const Task *Outermost = Here->InTask;
  unsigned TaskDepth = Outermost != nullptr;
  for (; Outermost && Outermost->Parent; ++TaskDepth)
    Outermost = Outermost->Parent;
  if (!Outermost && Now.Pending.empty()) {
    if (!addsContext(Callee, IsCheap, IsWrapper))
      return false;
  } else {
    // The more a task has cost, the nearer to its own code the trace stays.
    const uint32_t Cost =
        Outermost ? Work - Here->InTask->WorkAtStart : Work / 4;
    const unsigned Depth = Here->InCall->Depth -
                           (Outermost ? Here->InTask->From->InCall->Depth : 0);
    if ((Cost > WorkPerTask && Depth > 3) ||
        (Cost > 4 * WorkPerTask && Depth > 1) ||
        (Outermost && Work - Outermost->WorkAtStart > 16 * WorkPerTask &&
         Depth > 0) ||
        (About.Forks && Depth > 0 && TaskDepth > MaxTaskDepth) ||
        (Depth > 2 &&
         (About.Forks ? About.Spent > WorkPerCallee
                      : !IsCheap && About.Spent > 4 * WorkPerCallee)) ||
        (About.Forks && !Outermost && ForkingCalls > 2 * MaxForkingCalls))
      return false;
  }
  return ++Expansions[{Outermost, Callee.key()}] <=
         ((IsCheap && !About.Forks) || IsWrapper ? MaxCheapExpansions
                                                 : MaxExpansions);
}

TermRef Interpreter::call(FunctionId Callee, TermRef This,
                          ArgumentSource Source, Place Where) {
  const Function &Defined = Linked.function(Callee);
  const Arguments Given = Source(parametersOf(Callee));
  Known[Callee].Offered = true;
  if (Defined.has(IsNonblocking))
    return callTrusted(Callee, This, Where);
  // A wrapper is met again inside its own tasks without being a recursion.
  const unsigned Limit = Defined.has(TakesCallable) || Defined.has(IsLambda)
                             ? MaxActivations + 1
                             : MaxActivations;
  if (OnStack.lookup(Callee.key()) >= Limit) {
    Known[Callee].Recursive = true;
    record(EventKind::Recursion, Where);
    return callUnknown(Callee, This, Given);
  }
  if (!shouldFollow(Callee)) {
    Event &Skipped = record(EventKind::UnknownCall, Where, This);
    Skipped.Name = Linked.nameOf(Callee);
    Skipped.Arguments = valuesOf(Given);
    return callUnknown(Callee, This, Given);
  }
  Known[Callee].Followed = true;
  const bool Counts = !Defined.has(IsLambda) && !Defined.has(TakesCallable);
  const llvm::SaveAndRestore Deeper(ForkingCalls, ForkingCalls + Counts);
  if (Defined.has(RunsOnWorker))
    return Make.symbol();
  if (!Defined.has(IsThreadSafe))
    return enter(Callee, This, Given, Where);
  // It may still block, but it is trusted not to race.
  Scope &Trusted = open(ScopeKind::Trusted, Where);
  enter(Callee, This, Given, Where);
  close(Trusted);
  return Make.symbol();
}

TermRef Interpreter::callUnknown(FunctionId Callee, TermRef This,
                                 const Arguments &Given) {
  // Only locals: forgetting a shared object would hide the rest of its uses.
  const auto Expose = [&](TermRef Address) {
    if (Address && Address->isAddress() && rootOf(Address)->isLocal() &&
        !Linked.function(Callee).has(IsLambda) &&
        (!Here->InTask || Address->variesSince(Here->InTask->PrivateFrom)))
      Mem.forget(Address->is(TermKind::Element) ? Mem.around(Address)
                                                : Address);
  };
  Expose(This);
  for (const Argument &One : Given)
    Expose(One.Given);
  return Make.symbol();
}

TermRef Interpreter::enter(FunctionId Callee, TermRef This,
                           const Arguments &Given, Place Where) {
  const Function &Defined = Linked.function(Callee);
  const auto Parameters = parametersOf(Callee);
  llvm::SmallVector<TermRef, 4> Values;
  for (auto [Index, Parameter] : llvm::enumerate(Parameters)) {
    const Argument One =
        Index < Given.size() ? Given[Index] : Argument{Make.symbol()};
    if (One.Is == Argument::Value && Parameter->has(IsReference))
      Values.push_back(temporary(One.Given));
    else if (One.Is == Argument::Address && !Parameter->has(IsReference))
      Values.push_back(read(One.Given, Where));
    else
      Values.push_back(One.Given);
  }

  Scope &Own = open(ScopeKind::Call, Where);
  Own.Callee = Callee;
  const Scope *const Caller = Own.outerCall();
  Own.Depth = Caller ? Caller->Depth + 1 : 0;
  const uint32_t WorkBefore = Work;
  Own.Name = Linked.nameOf(Callee);
  Own.Arguments = Make.keep<TermRef>(Values);
  record(EventKind::Call, Where, This);
  Frame Entered;
  Entered.Id = Callee;
  Entered.Facts = &Linked.units()[Callee.Unit];
  Entered.Own = &Own;
  Entered.This = This ? This : Make.symbol();
  Entered.Variables.resize(Defined.NumVariables);
  Entered.Returns.FirstAlive = Alive.size();
  const llvm::SaveAndRestore Inside(Active, &Entered);
  const size_t FirstLost = Lost.size();
  ++OnStack[Callee.key()];
  Known[Callee].Entered = true;

  const Node &Body = Entered.Facts->Nodes[Defined.Body];
  const auto Run = [&] {
    for (auto [Parameter, Value] : llvm::zip(Parameters, Values))
      declare(*Parameter, Value);
    Node Rest = Body;
    Rest.FirstOperand += Parameters.size();
    Rest.NumOperands -= Parameters.size();
    evalBlock(Rest);
    endLives(Entered.Returns.FirstAlive, {});
    Alive.resize(Entered.Returns.FirstAlive);
    arrive(Entered.Returns, FirstLost);
  };
  if (Defined.has(RunsOnWorker))
    runCoroutine(Body, Run);
  else
    Run();

  if (--OnStack[Callee.key()] == 0 && Caller)
    Known[Callee].Spent += Work - WorkBefore;
  Lost.resize(FirstLost);
  close(Own);
  if (Entered.Results.empty())
    return Nothing;
  TermRef Result = Entered.Results.pop_back_val().second;
  for (auto [Condition, Value] : llvm::reverse(Entered.Results))
    Result = Make.choice(Condition, Value, Result);
  return Result;
}

/// Remembers a closure that every iteration of a loop adds to one container.
void Interpreter::noteJob(TermRef Address, TermRef Value) {
  const Scope *Loop = Here->InLoop;
  if (!Value->is(TermKind::Callable) || !Address->is(TermKind::Element) ||
      !Value->operand(0)->is(TermKind::Object) || !Loop ||
      Here->InCondition != Loop ||
      Address->operand(0)->variesSince(Loop->Start))
    return;
  while (Loop->outerLoop())
    Loop = Loop->outerLoop();
  Jobs[Address->operand(0)] = {Value, Loop->Start};
}

/// One of the closures in such a container; null for any other address.
TermRef Interpreter::jobAt(TermRef Address) {
  if (!Address->is(TermKind::Element))
    return nullptr;
  const auto [Job, LoopStart] = Jobs.lookup(Address->operand(0));
  if (!Job)
    return nullptr;
  // Each job has its own copy of whatever changed from one to the next.
  auto Captures = llvm::to_vector<4>(Job->operand(0)->Operands);
  for (TermRef &Capture : Captures)
    if (Capture->variesSince(LoopStart))
      Capture = Make.make(TermKind::Init, Make.symbol(), Capture->Name);
  auto Parts = llvm::to_vector<2>(Job->Operands);
  Parts[0] = Make.make(TermKind::Object, Captures);
  return Make.make(TermKind::Callable, Parts, {}, Job->Value);
}

TermRef Interpreter::invoke(TermRef Callable, ArgumentSource Source,
                            Place Where) {
  using Parameters = llvm::ArrayRef<const Node *>;
  if (Callable->isAddress())
    Callable = Mem.load(Callable);
  switch (Callable->Kind) {
  case TermKind::Choice:
    return branch(
        Callable->operand(0), Where,
        [&] { return invoke(Callable->operand(1), Source, Where); },
        [&] { return invoke(Callable->operand(2), Source, Where); });
  case TermKind::Bound:
    return invoke(
        Callable->operand(0),
        [&](Parameters Wanted) {
          Arguments Given;
          for (const TermRef Value : Callable->Operands.drop_front())
            Given.push_back({isPlaceholder(Value) ? Make.symbol() : Value,
                             Argument::Value});
          for (auto [One, Parameter] :
               llvm::zip(llvm::reverse(Given), llvm::reverse(Wanted)))
            if (Parameter->has(IsReference) && One.Given->isAddress())
              One.Is = Argument::Address;
          return Given;
        },
        Where);
  case TermKind::Function: {
    const FunctionId Named = functionOf(Callable);
    const Function &Declared = Linked.function(Named);
    if (!Declared.has(IsMethod) || Declared.has(IsLambda))
      return callAny(Named, false, nullptr, Source, Where);
    const FunctionId Defined = Linked.definitionOf(Named);
    Arguments Given = Source(Defined ? parametersOf(Defined)
                                     : llvm::SmallVector<const Node *, 4>());
    if (Given.empty())
      return nullptr;
    const TermRef Receiver = Given.front().Given->is(TermKind::Object)
                                 ? temporary(Given.front().Given)
                                 : Given.front().Given;
    Given.erase(Given.begin());
    return callAny(
        Named, Declared.has(IsVirtual), Receiver,
        [&](Parameters) { return Given; }, Where);
  }
  case TermKind::Callable: {
    const TermRef This = Callable->Value & ByAddress
                             ? Callable->operand(0)
                             : temporary(Callable->operand(0));
    TermRef Result = nullptr;
    for (const TermRef Overload : Callable->Operands.drop_front())
      if (Overload->is(TermKind::Function))
        if (const TermRef One =
                callAny(functionOf(Overload), Callable->Value & Dispatches,
                        This, Source, Where))
          Result = One;
    return Result;
  }
  default:
    return nullptr;
  }
}

} // namespace forkjoin
