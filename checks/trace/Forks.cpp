#include "trace/Forks.h"
#include "facts/Limits.h"
#include "symbolic/AccessPath.h"
#include "trace/Interpreter.h"

namespace forkjoin {

Task &Forks::newTask(TaskKind Kind, const Node &Step, const Meaning &Means) {
  const Runtime &Owner = Run.Roles.runtimeOf(Means);
  TaskOrigin Origin{.Kind = Kind,
                    .Means = Means,
                    .Where = place(Step),
                    .Name = text(Step.Name),
                    .Library = text(Owner.Name),
                    .Scheduler = text(Owner.Scheduler),
                    .Words = {},
                    .Steals = Owner.Steals,
                    .IsDirective = Step.Kind == Op::Directive};
  for (unsigned Index = 0; Index < NumWords; ++Index)
    Origin.Words[Index] = text(Owner.Words[Index]);
  Task &Made = State.addTask(Origin);
  Made.Resolved = Made.IsDirective;
  return Made;
}

Task &Forks::newTask(TaskKind Kind, const LibraryCall &Call) {
  Task &Made = newTask(Kind, *Call.At, Call.Means);
  Made.Subject = Call[Slot::Subject];
  Made.Pool = Call[Slot::Pool];
  Made.NamesPool = Made.Pool != nullptr;
  if (!Made.Pool && (!Made.Parent || Made.Parent->Scheduler == Made.Scheduler ||
                     Made.Parent->Pool != Here->Pool))
    Made.Pool = Here->Pool;
  Made.HasOneWorker = Run.Pool.hasOneThread(Made.Pool);
  return Made;
}

/// Older tasks are let go, so that thousands of forks cost linear time.
void Forks::addPending(Task &Started, bool Running) {
  if (Now.Pending.size() > limit::RunningTasks)
    Out.Gaps.push_back(
        {{Gap::TooManyTasks, Started.Where}, Now.Pending[0].Which});
  llvm::SmallVector<PendingTask, 8> Pending(
      Now.Pending.take_back(limit::RunningTasks));
  Pending.push_back({&Started, Running});
  Now.Pending = Make.keep<PendingTask>(Pending);
}

void Forks::recordFork(Task &Started) {
  Event &Forked = record(EventKind::Fork, Started.Where, Started.Subject);
  Forked.Tasks = Make.keep<Task *>(&Started);
  Started.ForkEvent = Forked.Index;
}

Scope &Forks::openBody(Task &Started) {
  const Task *const Team =
      Started.Kind == TaskKind::Worksharing ? State.enclosingTeam() : nullptr;
  Scope &Own = State.open(ScopeKind::Task, Started.Where);
  Own.InTask = &Started;
  Own.Pool = Started.Pool;
  Started.Body = &Own;
  Started.PrivateFrom = Team ? Team->PrivateFrom : Own.Start;
  Started.Worker = Make.symbol({}, FromWorker);
  if (Started.Copies) {
    Started.Copies->Counters.clear();
    Started.Copies->Extents.clear();
  }
  return Own;
}

const Task &Forks::enterStandIn(Place Where) {
  TaskOrigin Origin;
  Origin.Kind = TaskKind::InPool;
  Origin.Where = Where;
  State.open(ScopeKind::InPool, Where);
  Task &StandIn = State.addTask(Origin);
  Scope &Own = openBody(StandIn);
  // Its callers may well repeat it.
  Own.RepeatStart = Own.Start;
  return StandIn;
}

void Forks::forkUnseen(const TaskOrigin &Origin, TermRef Enabled,
                       TermRef Pool) {
  Task &Started = State.addTask(Origin);
  Started.Resolved = true;
  Started.Enabled = Enabled;
  Started.IsSerial = Enabled && State.decide(Enabled) == false;
  Started.Pool = Pool;
  Started.Held.Joined = Started.Held.IsAwaited = true;
  Started.Held.JoinedIn = Here->InTask;
  recordFork(Started);
  State.close(openBody(Started));
}

/// Nothing is known of what the task has written, or when.
void Forks::runOnce(Task &Started, Procedure Body) {
  const Memory::Mark From = Mem.mark();
  Scope &Own = openBody(Started);
  Body();
  State.close(Own);
  const auto Written = Mem.writtenSince(From, Own.Start);
  Mem.undo(From);
  for (const TermRef Address : Written)
    Mem.forget(Address);
}

void Forks::runTask(Task &Started, const Node &Step, Procedure Body) {
  recordFork(Started);
  const Flow Before = Now;
  const size_t FirstReady = Run.Wait.mark(), FirstTask = Out.Tasks.size();
  const auto RunBody = [&] {
    Body();
    if (!Started.Resolved)
      State.noteGap({Gap::UnknownBody, Started.Where},
                    Started.Code &&
                        AccessPath(Started.Code).Root->has(FromCaller));
    else if (Started.Code)
      State.noteAnswer(Started.Where);
  };
  if (Started.isReplicated())
    Run.Loop.repeat(
        Step, [&]() -> Scope & { return openBody(Started); },
        [&](Scope &) { RunBody(); });
  else
    runOnce(Started, RunBody);
  Run.Wait.forget(FirstReady);
  Run.Graph.runGraphsOf(Started, FirstTask);

  const Flow After = Now;
  for (const PendingTask Entry : Before.Pending)
    if (After.Live && Entry.Started && !After.isRunning(*Entry.Which))
      Started.Awaits.push_back(Entry.Which);
  Now = Before;
  if (Started.Kind == TaskKind::InPool && After.Live) {
    Now.Pending = After.Pending;
    return;
  }
  for (const PendingTask Entry : After.Pending)
    if (After.Live && !Entry.Which->Held.Joined &&
        Entry.Which->Body->Start > Started.Body->Start)
      addPending(*Entry.Which, Entry.Started);
}

void Forks::runBody(Task &Started, TermRef Callable, ArgumentSource Source) {
  if (!Callable)
    return;
  Started.Code = Callable;
  if (Callable->is(TermKind::Callable)) {
    const TermRef Closure = Callable->Value & ByAddress
                                ? Mem.load(Callable->operand(0))
                                : Callable->operand(0);
    for (const TermRef Capture : Closure->Operands)
      if (Capture->is(TermKind::Init) && Capture->Value != 0)
        Started.Borrows.emplace_back(Capture->operand(0),
                                     Place::fromKey(Capture->Value));
  }
  const TermRef Result = Run.Callable.invoke(Callable, Source, Started.Where);
  Started.Resolved |= Result != nullptr;
  // A graph's task that returns a number is a condition: it picks a successor.
  if (Result && Started.InGraph && Result != Run.Values.Nothing)
    Started.InGraph->Chooses = true;
}

void Forks::runCoroutine(const Node &Body, Procedure RunBody) {
  Task &Started = newTask(TaskKind::InPool, Body,
                          {.Does = Role::Continuation, .Runtime = NoId});
  Started.Where = Here->Where;
  Started.Name = Here->Name;
  Started.IsCoroutine = Started.Resolved = true;
  runTask(Started, Body, RunBody);
}

void Forks::runForked(Task &Forked, const LibraryCall &Call) {
  if (Forked.isReplicated())
    Run.Parallel.addCounter(Forked, nullptr, FromCounter);
  runBody(Forked, Forked.Code,
          [&](Parameters) { return Run.Roles.passedOn(Call); });
  if (Forked.Resolved || !Call[Slot::Passed])
    return;
  for (auto [Operand, Value] : Call.Operands)
    if (Operand->Fills == Slot::Passed && Operand->has(IsView))
      Run.Data.presumeRead(Value, Call.Where);
  const auto Given = Run.Call.valuesOf(Run.Roles.passedOn(Call));
  record(EventKind::UnknownCall, Call.Where).Arguments = Given;
}

/// Work that is attached to a handle follows that handle's task.
bool Forks::continuesAnother(const LibraryCall &Call) {
  return Call.Means.Does == Role::Continuation ||
         (Call.Means.Does == Role::Offload &&
          llvm::any_of(Call.all(Slot::Other), [&](TermRef Receiver) {
            return Receiver->is(TermKind::Handle) ||
                   (Receiver->isAddress() &&
                    Mem.load(Receiver)->is(TermKind::Handle));
          }));
}

TermRef Forks::fork(const LibraryCall &Call) {
  const TermRef Copies = Call[Slot::Concurrency];
  const bool IsReplicated =
      Copies && Copies->is(TermKind::Constant) && !Copies->isConstant(1);
  const bool Returns =
      Call.Means.has(ReturnsHandle) || Call.Means.has(Constructs);
  const bool IsDiscarded = Call.At->has(NoWait);
  auto Bodies = Call.all(Slot::Body);
  if (Bodies.empty())
    Bodies.push_back(nullptr);
  const TermRef Handle = Make.make(TermKind::Handle, Make.symbol());
  const TermRef Status = !Returns && Call.Means.Succeeds == Success::Zero
                             ? Make.symbol()
                             : nullptr;
  for (const TermRef Body : Bodies) {
    Task &Forked =
        newTask(IsReplicated ? TaskKind::Loop : TaskKind::Fork, Call);
    Forked.Code = Body;
    Forked.Resolved = !Body && Forked.InGraph;
    Forked.Held.Handle = Handle;
    Forked.Held.Status = Status;
    Forked.Held.IsDropped = IsDiscarded && !Forked.InGraph;
    // A launch policy that is chosen at run time may keep the call serial.
    for (const TermRef Option : Call.all(Slot::Other))
      if (Option->is(TermKind::Choice))
        Forked.Enabled = Option;
    if (Forked.InGraph) {
      Forked.InGraph->IsSerialStage = Copies && Copies->isConstant(1);
      // Messages order a graph's nodes as well as edges do; and the handles of
      // several tasks made at once cannot be told apart.
      Forked.InGraph->OrderUnknown =
          Call.Means.has(Constructs) || Bodies.size() > 1 || !Forked.Subject;
    }
    const bool Continues = continuesAnother(Call);
    const auto Outside = Now.Pending;
    if (Continues)
      Now.Pending = {};
    runTask(Forked, *Call.At, [&] { runForked(Forked, Call); });
    if (Continues) {
      Now.Pending = Outside;
      Run.Handle.handOverTo(Forked);
      continue;
    }
    addPending(Forked, !Forked.InGraph);
    if (Forked.ownsThread() && Forked.Subject && !Returns &&
        Call.Means.Dropped == OnDrop::Detaches)
      Run.Data.assign(Forked.Subject, Handle);
  }
  if (Returns && IsDiscarded && Call.Means.Dropped == OnDrop::Waits)
    Run.Handle
        .join(
            Call.Where,
            [&](const Task &Dropped) { return Dropped.Held.Handle == Handle; })
        .Flags |= Implicit | Discards;
  return Returns && !(IsDiscarded && Call.Means.Dropped == OnDrop::Detaches)
             ? Handle
             : Status;
}

void Forks::invokeAll(const LibraryCall &Call) {
  const bool InPool = Call.Means.Does == Role::RunInPool;
  llvm::SmallVector<Task *, 4> Started;
  for (const TermRef Body : Call.all(Slot::Body)) {
    Task &One = newTask(InPool ? TaskKind::InPool : TaskKind::Invoked, Call);
    if (InPool && !One.NamesPool && One.Subject) {
      One.Pool = One.Subject;
      One.NamesPool = true;
    }
    runTask(One, *Call.At, [&] {
      runBody(One, Body, [&](Parameters) { return Run.Roles.passedOn(Call); });
    });
    addPending(One);
    Started.push_back(&One);
  }
  const TermRef Group =
      Call.Means.Does == Role::RunAndJoin ? Call[Slot::Subject] : nullptr;
  Event &Joined = Run.Handle.join(Call.Where, [&](const Task &Other) {
    return llvm::is_contained(Started, &Other) ||
           (Group && Run.Handle.owns(Group, Other));
  });
  Joined.Flags |= Implicit;
  Joined.Name = Call.Name;
}

} // namespace forkjoin
