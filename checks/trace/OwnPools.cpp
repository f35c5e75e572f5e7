#include "trace/OwnPools.h"
#include "model/Guesses.h"
#include "trace/Interpreter.h"

namespace forkjoin {

std::optional<bool> OwnPools::explains(Place Call) const {
  const Pools &Known = Run.Policy.Graph.pools();
  const std::optional<bool> Answer = Known.explains(Linked.locate(Call));
  if (!Answer || (Here->InTask && Here->InTask->ownsThread()))
    return Answer;
  // A thread may help with the work while it waits.
  for (const Scope *Around = Here->InCall; Around; Around = Around->outerCall())
    if (!Known.joinedBy(Around->Callee).empty())
      return Answer;
  return std::nullopt;
}

/// A pool's work is checked where it is handed over. A pipeline's stages would
/// seem to race with themselves.
bool OwnPools::leavesOut(Place Call) {
  if (!Here->InTask || !Here->InTask->ownsThread() ||
      !Run.Policy.Graph.pools().runsStages(Linked.locate(Call)))
    return explains(Call) == true;
  State.noteGap({Gap::UnknownOrder, Call});
  return true;
}

FunctionId OwnPools::root() const {
  const Scope *Outermost = Here->InCall;
  while (Outermost->outerCall())
    Outermost = Outermost->outerCall();
  return Outermost->Callee;
}

/// Only its callers' traces can tell whether the root is itself one of the
/// tasks that a single thread runs in turn.
bool OwnPools::mayBeOnWorker() const {
  const FunctionId Root = root();
  const CallGraph &Graph = Run.Policy.Graph;
  return !Here->InTask && Graph.isLight(Root) &&
         (!Graph[Root].HasAddressTaken ||
          Linked.function(Root).has(IsMethod)) &&
         llvm::any_of(Graph[Root].Callers,
                      [&](FunctionId Caller) { return Caller != Root; });
}

bool OwnPools::hasOneThread(TermRef Pool) {
  if (!Pool)
    return false;
  if (SingleThreaded.contains(Pool) ||
      Mem.load(Make.field(Pool, member::Size))->isConstant(1))
    return true;
  const TermRef Holder = Pool->is(TermKind::Initial) ? Pool->operand(0) : Pool;
  return (Holder->is(TermKind::Field) || Holder->isGlobal()) &&
         Run.Policy.Graph.pools().hasOneThread(Holder->Owner, Holder->Name);
}

/// Stands for a pool whose state is in globals.
TermRef OwnPools::poolOf(const InferredPool &Pool) {
  return Make.global(Pool.Name);
}

/// The copy that the pool takes of an argument.
TermRef OwnPools::valueOf(const Request &Asked, unsigned Parameter) {
  const TermRef Given = Asked.Values[Parameter];
  return Linked.parametersOf(Asked.Callee)[Parameter]->has(IsReference) &&
                 !Given->is(TermKind::Function) && !Given->is(TermKind::Choice)
             ? Run.Data.peek(withoutLength(Given))
             : Given;
}

/// The address of the object that an argument is, or points to.
TermRef OwnPools::objectOf(const Request &Asked, unsigned Parameter) {
  const ParameterType &Type = Linked.function(Asked.Callee).Takes[Parameter];
  if (Type.has(ParameterType::IsPointer))
    return withoutLength(valueOf(Asked, Parameter));
  return Linked.parametersOf(Asked.Callee)[Parameter]->has(IsReference)
             ? Asked.Values[Parameter]
             : Run.Locals.temporary(Asked.Values[Parameter]);
}

/// A reference to a pointer is read to get at the pointer.
bool OwnPools::isCopied(const Request &Asked, unsigned Parameter) const {
  return Asked.Entry.CopiesWork &&
         Asked.Entry.Calls.front().Target.Parameter == Parameter &&
         Linked.parametersOf(Asked.Callee)[Parameter]->has(IsReference) !=
             Linked.function(Asked.Callee)
                 .Takes[Parameter]
                 .has(ParameterType::IsPointer);
}

TermRef OwnPools::reach(const Request &Asked, const Operand &Source) {
  TermRef At = objectOf(Asked, Source.Parameter);
  if (isCopied(Asked, Source.Parameter))
    At = Run.Locals.temporary(Run.Data.peek(At));
  for (const auto &[Class, Name] : Source.Steps) {
    At = Name.empty() ? Run.Data.peek(At) : Make.field(At, Name, Class);
    if (At->is(TermKind::Object))
      At = Run.Locals.temporary(At);
  }
  return At;
}

TermRef OwnPools::codeOf(const Request &Asked, const WorkCall &Call) {
  if (Call.Method)
    return Make.make(TermKind::Callable,
                     {reach(Asked, Call.Target), Make.function(Call.Method)},
                     {}, ByAddress | (Call.Dispatches ? Dispatches : 0));
  if (!Call.Target.Steps.empty())
    return reach(Asked, Call.Target);
  const ParameterType &Type =
      Linked.function(Asked.Callee).Takes[Call.Target.Parameter];
  const bool IsPointer = Type.has(ParameterType::IsPointer);
  const TermRef Value = valueOf(Asked, Call.Target.Parameter);
  if (Type.Calls.empty())
    return IsPointer ? Run.Data.peek(Value) : Value;
  llvm::SmallVector<TermRef, 2> Parts{IsPointer ? reach(Asked, Call.Target)
                                                : Value};
  unsigned Flags = IsPointer ? ByAddress : 0;
  for (const uint32_t Index : Type.Calls) {
    const FunctionId Operator{Asked.Callee.Unit, Index};
    Parts.push_back(Make.function(Operator));
    Flags |= Linked.function(Operator).has(IsVirtual) ? Dispatches : 0;
  }
  // An object that is known only by its base cannot have been copied.
  if (Flags == Dispatches) {
    Parts[0] = objectOf(Asked, Call.Target.Parameter);
    Flags |= ByAddress;
  }
  return Make.make(TermKind::Callable, Parts, {}, Flags);
}

Argument OwnPools::argumentOf(const Request &Asked, const Operand &Source) {
  if (!Source.Steps.empty())
    return {reach(Asked, Source), Argument::AsDeclared};
  const ParameterType &Type =
      Linked.function(Asked.Callee).Takes[Source.Parameter];
  if (Type.has(ParameterType::IsArray))
    return {Make.element(
        Make.field(Asked.Values[Source.Parameter], member::Elements),
        Make.constant(0), 0)};
  const TermRef Value = valueOf(Asked, Source.Parameter);
  if (Type.has(ParameterType::IsObject))
    return {Run.Locals.temporary(Value), Argument::Address};
  return {Value, Type.has(ParameterType::IsReferenceWrapper) ? Argument::Address
                                                             : Argument::Value};
}

/// Numbers whose meaning cannot be told stay unknown.
void OwnPools::supplyIndices(const Request &Asked, Task &Loop,
                             Parameters Wanted, llvm::ArrayRef<unsigned> Open,
                             Arguments &Given) {
  const PoolEntry &Entry = Asked.Entry;
  const TermRef First =
      Entry.First ? valueOf(Asked, *Entry.First) : Make.constant(0);
  const TermRef Last = Entry.Last ? valueOf(Asked, *Entry.Last) : nullptr;
  const auto *End = llvm::find_if(Open, [&](unsigned Index) {
    return Wanted[Index]->has(EndsSpan) && llvm::is_contained(Open, Index - 1);
  });
  const bool GivesWorker = Linked.function(Asked.Callee)
                               .Takes[Entry.Calls.front().Target.Parameter]
                               .has(ParameterType::WantsWorker);
  if (End == Open.end() && Open.size() != (GivesWorker ? 2U : 1U)) {
    Run.Parallel.addCounter(Loop, nullptr, FromCounter);
    return;
  }
  for (const unsigned Index : Open)
    Given[Index] = {Loop.Worker};
  if (End == Open.end()) {
    Given[Open[0]] = {
        Make.add(First, Run.Parallel.addCounter(
                            Loop, Last ? Make.subtract(Last, First) : nullptr,
                            FromCounter))};
    return;
  }
  const auto [From, To] =
      Run.Parallel.chunkBounds(Loop, First, Last ? Last : Asked.Limit);
  Given[*End - 1] = {From};
  Given[*End] = {To};
}

Arguments OwnPools::argumentsOf(const Request &Asked, const WorkCall &Call,
                                Task &Started, Parameters Wanted) {
  Arguments Given;
  llvm::SmallVector<unsigned, 4> Open;
  for (const auto [Index, Source] : llvm::enumerate(Call.Arguments)) {
    // What the pool supplies comes from its own counting, and is no key.
    Given.push_back(
        Source ? argumentOf(Asked, *Source)
               : Argument{Make.symbol({}, FromLoop), Argument::AsDeclared});
    if (!Source && Index < Wanted.size() && Wanted[Index]->has(IsInteger) &&
        !Wanted[Index]->has(IsReference))
      Open.push_back(Index);
  }
  if (Started.isLoop() && Started.Copies->Counters.empty())
    supplyIndices(Asked, Started, Wanted, Open, Given);
  return Given;
}

/// Work that comes with a second callable, for when it is done, has been moved
/// off an event loop.
bool OwnPools::isForBlockingWork(const Request &Asked, TermRef Pool) const {
  const auto Callables = llvm::count_if(
      Linked.function(Asked.Callee).Takes, [](const ParameterType &Type) {
        return Type.has(ParameterType::IsCallable) &&
               !Type.has(ParameterType::IsInPack);
      });
  const TermRef Named = Pool->is(TermKind::Initial) ? Pool->operand(0) : Pool;
  return (Callables > 1 && !Asked.Entry.Waits) ||
         guess::isForBlockingWork(Named->Name) ||
         guess::isForBlockingWork(Linked.nameOf(Asked.Callee));
}

TermRef OwnPools::handOver(FunctionId Callee, const PoolEntry &Entry,
                           TermRef This, llvm::ArrayRef<TermRef> Values,
                           Place Where) {
  const Request Asked{Callee, Entry, Values, Make.symbol()};
  Out.Reached[Callee.key()] |= WasEntered;
  const Function &Called = Linked.function(Callee);
  const bool Returns = Called.has(ReturnsObject) && !Entry.Waits;
  TermRef Pool = poolOf(*Entry.Pool);
  if (Entry.Input && (This || *Entry.Input != 0))
    Pool = *Entry.Input == 0 ? This : objectOf(Asked, *Entry.Input - 1);
  if (Entry.Key && !hasOneThread(Pool))
    Pool = Make.element(Make.field(Pool, member::Elements),
                        valueOf(Asked, *Entry.Key), 0);
  const bool HasOneWorker =
      Entry.HasOneWorker || Entry.Key || hasOneThread(Pool) ||
      (Entry.Threads && Values[*Entry.Threads]->isConstant(1));

  TaskOrigin Origin;
  Origin.Kind = Entry.Does == Role::ParallelFor ? TaskKind::Loop
                : Entry.Waits                   ? TaskKind::InPool
                                                : TaskKind::Fork;
  Origin.Means.Does = HasOneWorker || isForBlockingWork(Asked, Pool)
                          ? Role::Offload
                          : Entry.Does;
  Origin.Means.Flags = Returns ? ReturnsHandle : 0;
  Origin.Where = Where;
  Origin.Name = Linked.nameOf(Callee);
  Origin.Library = "inferred";
  Origin.Scheduler = Entry.Pool->Name;
  Origin.Inferred = &Entry;
  Task &Started = State.addTask(Origin);
  Started.Pool = Pool;
  Started.NamesPool = true;
  Started.HasOneWorker = HasOneWorker;
  Started.IsSerial = HasOneWorker && mayBeOnWorker();
  Started.Subject = Returns ? nullptr : Pool;
  Started.Held.Handle = Make.make(TermKind::Handle, Make.symbol());
  if (const Operand &Target = Entry.Calls.front().Target;
      !Called.Takes[Target.Parameter].has(ParameterType::IsCallable))
    Objects[&Started] = objectOf(Asked, Target.Parameter);

  const size_t FirstGap = Out.Gaps.size();
  const Node &Body = Linked.units()[Callee.Unit].Nodes[Called.Body];
  Run.Fork.runTask(Started, Body, [&] {
    const Scope *const Own = Here;
    for (const WorkCall &Call : Entry.Calls) {
      std::optional<Arguments> Given;
      Run.Fork.runBody(Started, codeOf(Asked, Call), [&](Parameters Wanted) {
        if (!Given)
          Given = argumentsOf(Asked, Call, Started, Wanted);
        return *Given;
      });
    }
    Here = Own;
  });
  // What an entry passes down to another is seen where the first is called.
  if (Run.Policy.Graph.pools().entryOf(root())) {
    Started.Resolved = true;
    Out.Gaps.erase(std::remove_if(Out.Gaps.begin() + FirstGap, Out.Gaps.end(),
                                  std::mem_fn(&TaskGap::CallerMayKnow)),
                   Out.Gaps.end());
  }
  Run.Fork.addPending(Started);
  if (Entry.Waits) {
    Event &Joined = Run.Handle.join(
        Where, [&](const Task &Other) { return &Other == &Started; });
    Joined.Flags |= Implicit;
    Joined.Name = Origin.Name;
  }
  return Returns ? Started.Held.Handle : Make.symbol();
}

void OwnPools::noteReturn(FunctionId Callee, TermRef This,
                          const Arguments &Given, TermRef Result, Place Where) {
  const InferredPool *const Pool = Run.Policy.Graph.pools().madeBy(Callee);
  if (!Pool || !Now.Live)
    return;
  const TermRef Made = Linked.function(Callee).has(IsMethod) ? This : Result;
  const auto Wanted = Linked.parametersOf(Callee);
  const size_t Size = llvm::find_if(Wanted,
                                    [](const Node *Parameter) {
                                      return Parameter->has(IsInteger);
                                    }) -
                      Wanted.begin();
  if (Size >= Given.size() || Size == Wanted.size())
    return;
  const TermRef Threads = Given[Size].Given;
  if ((Wanted[Size]->has(IsReference) ? Mem.load(Threads) : Threads)
          ->isConstant(1))
    for (const TermRef Each : {Made, Given[0].Given, poolOf(*Pool)})
      SingleThreaded.insert(Each);
  if (!Linked.function(Callee).has(IsConstructor) ||
      Run.Policy.Graph.pools().madeBy(Active->Id))
    return;
  Event &Built = record(EventKind::MakePool, Where);
  Built.Name = Linked.nameOf(Callee).rsplit("::").first;
  Built.Scheduler = Pool->Name;
  Built.Arguments = Make.keep<TermRef>(Threads);
}

/// A wait that is given handles or task objects is for those. Any other is for
/// the whole pool, unless that is plainly another one.
void OwnPools::join(FunctionId Callee, TermRef This, const Arguments &Given,
                    Place Where) {
  const auto Joined = Run.Policy.Graph.pools().joinedBy(Callee);
  llvm::SmallVector<TermRef, 4> Named;
  if (Linked.function(Callee).has(IsMethod) && This)
    Named.push_back(This);
  for (const Argument &One : Given)
    Named.push_back(withoutLength(One.Given));
  const auto IsNamed = [&](const Task &One) {
    return One.Inferred && llvm::any_of(Named, [&](TermRef Subject) {
             return Subject == One.Held.Handle ||
                    Subject == Objects.lookup(&One) ||
                    (One.Held.Holder && liesWithin(One.Held.Holder, Subject) &&
                     !liesWithin(One.Pool, Subject)) ||
                    (Subject->isAddress() &&
                     Mem.load(Subject) == One.Held.Handle);
           });
  };
  const bool NamesTasks = llvm::any_of(
      Now.Pending, [&](PendingTask Entry) { return IsNamed(*Entry.Which); });
  if (!NamesTasks && Joined.empty())
    return;
  const auto IsInPool = [&](const Task &One) {
    if (!One.Inferred || !llvm::is_contained(Joined, One.Inferred->Pool))
      return false;
    const auto IsOtherPool = [&](TermRef Subject) {
      return !liesWithin(One.Pool, Subject) && Subject->isAddress() &&
             One.Pool->isAddress() && Subject == Named.front() &&
             Linked.nameOf(Callee).rsplit("::").first ==
                 One.Name.rsplit("::").first &&
             !Subject->is(TermKind::Element) &&
             Linked.function(Callee).has(IsMethod);
    };
    return llvm::none_of(Named, IsOtherPool);
  };
  Event &Waited = NamesTasks ? Run.Handle.join(Where, IsNamed)
                             : Run.Handle.join(Where, IsInPool);
  Waited.Name = Linked.nameOf(Callee);
  Waited.Subject = Named.empty() ? poolOf(*Joined.front()) : Named.front();
  const bool ByDestructor = Linked.function(Callee).has(IsDestructor);
  Waited.Flags |= ByDestructor ? Implicit : 0;
  for (Task *Finished : Waited.Tasks)
    Finished->Held.IsAwaited |= !ByDestructor;
}

void OwnPools::noteCall(FunctionId Callee, TermRef This, const Arguments &Given,
                        Place Where) {
  const CallGraph &Graph = Run.Policy.Graph;
  // A handle of the pool's own making waits in a method.
  if (!Graph.pools().joinedBy(Callee).empty() ||
      (Graph[Callee].causes(MayWait) && Given.empty()))
    join(Callee, This, Given, Where);
}

} // namespace forkjoin
