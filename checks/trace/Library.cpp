#include "trace/Library.h"
#include "trace/Interpreter.h"

namespace forkjoin {

const Runtime &LibraryRoles::runtimeOf(const Meaning &Means) const {
  static const Runtime None;
  return Means.Runtime < Active->Facts->Runtimes.size()
             ? Active->Facts->Runtimes[Means.Runtime]
             : None;
}

TermRef LibraryRoles::evalLibrary(const Node &Step) {
  LibraryCall Call{&Step, Active->Facts->Meanings[Step.Value], place(Step),
                   text(Step.Name)};
  if (Call.Means.Does == Role::CallsOnce && Step.has(IsStatic)) {
    inScope(ScopeKind::Once, Call.Where,
            [&] { Run.Values.evalOperands(Step); });
    return nullptr;
  }
  const bool NamesAll =
      Call.Means.Does == Role::Precedes || Call.Means.Does == Role::Succeeds;
  for (unsigned Index = 0; Index < Step.NumOperands; ++Index) {
    const Node &Operand = operand(Step, Index);
    Call.Operands.emplace_back(&Operand,
                               NamesAll || Operand.Fills == Slot::Subject
                                   ? Run.Values.name(Operand)
                                   : eval(Operand));
  }
  if (!Now.Live)
    return nullptr;
  if (Call.Means.Does >= Role::Lock && Call.Means.Does <= Role::Unlock)
    for (auto &[Operand, Value] : Call.Operands)
      if (Operand->Fills == Slot::Subject)
        Value = Run.Directives.lockOfTeam(Value, Call.Means);
  const TermRef Result =
      Call.Means.has(MakesPool) ? makePool(Call) : perform(Call);
  return Call.Means.has(ReturnsSubject) && Call[Slot::Subject]
             ? Call[Slot::Subject]
             : Result;
}

/// The size of a pool is kept if it has a single thread.
TermRef LibraryRoles::makePool(const LibraryCall &Call) {
  Event &Made = record(EventKind::MakePool, Call.Where);
  Made.Name = Call.Name;
  Made.Scheduler = text(runtimeOf(Call.Means).Scheduler);
  Made.Arguments = Make.keep<TermRef>(
      llvm::to_vector<4>(llvm::make_second_range(Call.Operands)));
  Made.Flags = (Call.At->has(IsStatic) ? Static : 0) |
               (Call.At->has(IsImplicit) ? Implicit : 0);
  if (Made.Arguments.empty() || !Made.Arguments[0]->isConstant(1))
    return nullptr;
  return Make.make(TermKind::Object,
                   Make.make(TermKind::Init, Make.constant(1), member::Size));
}

TermRef LibraryRoles::perform(const LibraryCall &Call) {
  const TermRef Subject = Call[Slot::Subject];
  switch (Call.Means.Does) {
  case Role::Fork:
  case Role::ForkThread:
  case Role::Offload:
  case Role::Continuation:
    return Call.Means.has(Dependent) ? Run.Graph.forkDependent(Call)
                                     : Run.Fork.fork(Call);
  case Role::Join:
    return Run.Wait.join(Call);
  case Role::RunAndJoin:
  case Role::RunInPool:
  case Role::InvokeAll:
    Run.Fork.invokeAll(Call);
    return nullptr;
  case Role::ParallelFor:
  case Role::ParallelFor2D:
  case Role::ParallelReduce:
    return Run.Parallel.loop(Call);
  case Role::Detach:
    Run.Handle.detach(Subject);
    return nullptr;
  case Role::Precedes:
  case Role::Succeeds:
  case Role::Orders:
    Run.Graph.order(Call);
    return nullptr;
  case Role::RunGraph:
    return Run.Graph.run(Call);
  case Role::Blocking:
  case Role::Barrier:
    return Run.Wait.block(Call);
  case Role::Signal:
    record(EventKind::Signal, Call.Where, Subject);
    return nullptr;
  case Role::Logs:
    record(EventKind::Log, Call.Where).Name = Call.Name;
    return nullptr;
  case Role::StreamIo:
    Run.Stream.transfer(Call);
    return Subject;
  case Role::CallsOnce:
    callOnce(Call);
    return nullptr;
  case Role::Calls:
  case Role::CallsUntilReady:
  case Role::ManagedBlock:
  case Role::Isolate:
    return callInPlace(Call);
  case Role::CallsForEach:
    callForEach(Call);
    return nullptr;
  case Role::Lock:
  case Role::LockShared:
  case Role::TryLock:
  case Role::TryLockShared:
    return Run.Lock.take(Call);
  case Role::Unlock:
    Run.Lock.release(Subject, Call.Means.has(IsGuessed));
    return nullptr;
  case Role::SetsUpLock:
    record(EventKind::SetUpLock, Call.Where, Subject);
    return nullptr;
  case Role::AtomicLoad:
  case Role::AtomicStore:
  case Role::AtomicClaim:
  case Role::CompareExchange:
    return Run.Signal.atomic(Call);
  case Role::Reads: {
    const TermRef Held = Run.Data.read(Subject, Call.Where);
    return Run.Handle.ownsAny(Subject)
               ? Make.constant(1)
               : Make.make(TermKind::Opaque, Held, Call.Name);
  }
  case Role::WorkerIndex:
    return workerIndex();
  case Role::WorkerCount:
    return Make.workerCount();
  case Role::TeamIndex:
    return Run.Directives.teamIndex();
  case Role::TeamSize:
    return Here->InTask ? Make.workerCount() : Make.symbol();
  case Role::InParallel:
    return State.enclosingTeam() ? Make.constant(1)
                                 : Make.symbol({}, FromInParallel);
  case Role::CommonPool:
    return Make.global(Call.Name, -1, {}, FromCommonPool);
  default:
    return nullptr;
  }
}

Arguments LibraryRoles::passedOn(const LibraryCall &Call) {
  Arguments Given;
  for (auto [Operand, Value] : Call.Operands)
    if (Operand->Fills == Slot::Passed && Operand->has(IsObject))
      Given.push_back({Run.Locals.temporary(Value), Argument::Address});
    else if (Operand->Fills == Slot::Passed)
      Given.push_back(
          {Value, Operand->has(IsView) ? Argument::Address : Argument::Value});
  return Given;
}

TermRef LibraryRoles::callBodies(const LibraryCall &Call) {
  TermRef Result = nullptr;
  for (const TermRef Body : Call.all(Slot::Body))
    Result = Run.Callable.invoke(
        Body, [&](Parameters) { return passedOn(Call); }, Call.Where);
  return Result;
}

/// Latecomers wait for the first caller, unless they can help it.
void LibraryRoles::callOnce(const LibraryCall &Call) {
  const TermRef Flag = Call[Slot::Subject];
  const bool Locks = Flag && !runtimeOf(Call.Means).Steals;
  if (Locks)
    Run.Lock.take({.Address = Flag, .Where = Call.Where});
  Scope &Once = State.open(ScopeKind::Once, Call.Where);
  Once.Receiver = Flag;
  callBodies(Call);
  State.close(Once);
  if (Locks)
    Run.Lock.release(Flag);
  if (Flag)
    Run.Signal.pass({.Is = Passage::Once, .Object = Flag, .Where = Call.Where});
}

TermRef LibraryRoles::callInPlace(const LibraryCall &Call) {
  const Role Does = Call.Means.Does;
  if (Does == Role::CallsUntilReady) {
    Run.Signal.waitUntil(callBodies(Call), Call.Where);
    return nullptr;
  }
  Scope &Inside = State.open(Does == Role::ManagedBlock ? ScopeKind::Managed
                             : Does == Role::Isolate    ? ScopeKind::Isolate
                                                        : ScopeKind::InPool,
                             Call.Where);
  if (Does == Role::Calls && Call[Slot::Pool])
    Inside.Pool = Call[Slot::Pool];
  const TermRef Result = callBodies(Call);
  State.close(Inside);
  return Does == Role::Calls && Call.Means.has(ReturnsHandle)
             ? Run.Wait.finishedHandle()
             : Result;
}

void LibraryRoles::callForEach(const LibraryCall &Call) {
  const Flow Before = Now;
  const TermRef First = Call[Slot::First], Last = Call[Slot::Last];
  Run.Loop.repeat(
      *Call.At,
      [&]() -> Scope & { return State.open(ScopeKind::Loop, Call.Where); },
      [&](Scope &Loop) {
        record(EventKind::Loop, Loop.Where).Flags = InLibrary;
        Loop.Counter = Make.symbol({}, FromCounter);
        if (First)
          Loop.Arguments = Make.keep<TermRef>(First);
        Loop.Condition =
            First && Last ? Make.less(Loop.Counter, Make.subtract(Last, First))
                          : Make.symbol();
        // Which element the algorithm hands over, and where, is its secret.
        for (const TermRef Body : Call.all(Slot::Body))
          if (!Run.Callable.invoke(
                  Body, [](Parameters) { return Arguments(); }, Loop.Where) &&
              First && First->is(TermKind::Element))
            Run.Handle.handOver(First->operand(0));
        if (Now.Live)
          Run.Loop.markCarried(Loop);
        else
          Now = Before;
      });
}

TermRef LibraryRoles::workerIndex() {
  const Task *Owner = Here->InTask;
  if (Owner && Owner->Kind == TaskKind::Worksharing && Owner->Parent &&
      !Owner->copies().Orphaned)
    Owner = Owner->Parent;
  return Owner ? Owner->Worker : Make.symbol({}, FromWorker);
}

} // namespace forkjoin
