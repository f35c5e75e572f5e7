// Starting tasks, one at a time or as a graph.

#include "trace/Interpreter.h"
#include "llvm/ADT/STLExtras.h"

namespace forkjoin {
namespace {

/// Older tasks are let go, so that thousands of forks cost linear time.
constexpr size_t MaxPending = 96;

} // namespace

Task &Interpreter::newTask(TaskKind Kind, const Node &Step,
                           const Meaning &Means) {
  Task &Made = Out.OwnedTasks.emplace_back();
  Out.Tasks.push_back(&Made);
  Made.Kind = Kind;
  Made.Means = Means;
  Made.Where = place(Step);
  Made.Name = text(Step.Name);
  Made.IsDirective = Made.Resolved = Step.Kind == Op::Directive;
  if (Means.Runtime < Active->Facts->Runtimes.size()) {
    const Runtime &Owner = Active->Facts->Runtimes[Means.Runtime];
    Made.Library = text(Owner.Name);
    Made.Scheduler = text(Owner.Scheduler);
    Made.Steals = Owner.Steals;
    for (unsigned Index = 0; Index < NumWords; ++Index)
      Made.Words[Index] = text(Owner.Words[Index]);
  }
  Made.Parent = Here->InTask;
  Made.From = Here;
  return Made;
}

Task &Interpreter::newTask(TaskKind Kind, const LibraryCall &Call) {
  Task &Made = newTask(Kind, *Call.At, Call.Means);
  Made.Subject = Call[Slot::Subject];
  Made.Pool = Call[Slot::Pool];
  Made.NamesPool = Made.Pool != nullptr;
  if (!Made.Pool && (!Made.Parent || Made.Parent->Scheduler == Made.Scheduler ||
                     Made.Parent->Pool != Here->Pool))
    Made.Pool = Here->Pool;
  Made.HasOneWorker =
      Made.Pool && Mem.load(Make.field(Made.Pool, member::Size))->isConstant(1);
  return Made;
}

void Interpreter::addPending(Task &Started, bool Running) {
  llvm::SmallVector<PendingTask, 8> Pending(Now.Pending.take_back(MaxPending));
  Pending.push_back({&Started, Running});
  Now.Pending = Make.keep<PendingTask>(Pending);
}

void Interpreter::runTask(Task &Started, const Node &Step, Action Body) {
  Event &Forked = record(EventKind::Fork, Started.Where, Started.Subject);
  Forked.Tasks = Make.keep<Task *>(&Started);
  Started.ForkEvent = Forked.Index;

  const Flow Before = Now;
  const size_t FirstReady = Ready.size(), FirstTask = Out.Tasks.size();
  const Task *const Team =
      Started.Kind == TaskKind::Worksharing ? enclosingTeam() : nullptr;
  const auto Open = [&]() -> Scope & {
    Scope &Own = open(ScopeKind::Task, Started.Where);
    Own.InTask = &Started;
    Own.Pool = Started.Pool;
    Started.Body = &Own;
    Started.WorkAtStart = Work;
    Started.PrivateFrom = Team ? Team->PrivateFrom : Own.Start;
    Started.Worker = Make.symbol({}, FromWorker);
    Started.Counters.clear();
    Started.Extents.clear();
    return Own;
  };
  if (Started.isReplicated()) {
    repeat(Step, Open, [&](Scope &) { Body(); });
  } else {
    const Memory::Mark From = Mem.mark();
    Scope &Own = Open();
    Body();
    close(Own);
    const auto Written = Mem.writtenSince(From, Own.Start);
    Mem.undo(From);
    for (const TermRef Address : Written)
      Mem.forget(Address);
  }
  Ready.resize(FirstReady);

  // A graph that the library handed to the body runs as the body ends.
  for (Task *Inner : llvm::drop_begin(Out.Tasks, FirstTask))
    if (!Inner->Runs && Inner->Subject &&
        Inner->Subject->variesSince(Started.Body->Start) &&
        Inner->Subject->has(FromTemporary)) {
      Inner->Runs = Inner->Joined = true;
      Inner->RunEvent = Out.Events.size();
      Inner->Pool = Started.Pool;
    }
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
    if (After.Live && !Entry.Which->Joined &&
        Entry.Which->Body->Start > Started.Body->Start)
      addPending(*Entry.Which, Entry.Started);
}

void Interpreter::runBody(Task &Started, TermRef Callable,
                          ArgumentSource Source) {
  if (!Callable)
    return;
  if (Callable->is(TermKind::Callable)) {
    const TermRef Closure = Callable->Value & ByAddress
                                ? Mem.load(Callable->operand(0))
                                : Callable->operand(0);
    for (const TermRef Part : Closure->Operands)
      if (Part->is(TermKind::Init) && Part->Value != 0)
        Started.Borrows.emplace_back(
            Part->operand(0), Place{static_cast<uint32_t>(Part->Value >> 32),
                                    static_cast<uint32_t>(Part->Value)});
  }
  const TermRef Result = invoke(Callable, Source, Started.Where);
  Started.Resolved |= Result != nullptr;
  // A graph's task that returns a number is a condition: it picks a successor.
  if (Result && Started.Means.has(Deferred) && Result != Nothing)
    Started.Chooses = true;
}

void Interpreter::runCoroutine(const Node &Body, Action Run) {
  Meaning Means;
  Means.Does = Role::Continuation;
  Means.Runtime = NoId;
  Task &Started = newTask(TaskKind::InPool, Body, Means);
  Started.Where = Here->Where;
  Started.Name = Here->Name;
  Started.IsCoroutine = true;
  Started.Resolved = true;
  runTask(Started, Body, Run);
}

void Interpreter::passToUnknownBody(const LibraryCall &Call) {
  for (auto [Operand, Value] : Call.Operands)
    if (Operand->Fills == Slot::Passed && Operand->has(IsView))
      presumeRead(Value, place(*Call.At));
  record(EventKind::UnknownCall, place(*Call.At)).Arguments =
      valuesOf(passedOn(Call));
}

TermRef Interpreter::fork(const LibraryCall &Call) {
  const bool IsDeferred = Call.Means.has(Deferred);
  const TermRef Copies = Call[Slot::Concurrency];
  const bool IsReplicated =
      Copies && Copies->is(TermKind::Constant) && !Copies->isConstant(1);
  auto Bodies = Call.all(Slot::Body);
  if (Bodies.empty())
    Bodies.push_back(nullptr);
  const TermRef Handle = Make.make(TermKind::Handle, Make.symbol());
  for (const TermRef Body : Bodies) {
    Task &Forked =
        newTask(IsReplicated ? TaskKind::Loop : TaskKind::Fork, Call);
    Forked.Handle = Handle;
    Forked.Code = Body;
    Forked.Runs = !IsDeferred;
    Forked.Resolved = !Body && IsDeferred;
    // A launch policy that is chosen at run time may keep the call serial.
    for (const TermRef Option : Call.all(Slot::Other))
      if (Option->is(TermKind::Choice))
        Forked.Enabled = Option;
    Forked.IsSerialStage = Copies && Copies->isConstant(1);
    Forked.IsDropped = Call.At->has(NoWait) && !IsDeferred;
    // Messages order a graph's nodes as well as edges do; and the handles of
    // several tasks made at once cannot be told apart.
    Forked.OrderUnknown = IsDeferred && (Call.Means.has(Constructs) ||
                                         Bodies.size() > 1 || !Forked.Subject);
    // Work that is attached to a handle follows that handle's task.
    const bool Continues =
        Call.Means.Does == Role::Continuation ||
        (Call.Means.Does == Role::Offload &&
         llvm::any_of(Call.all(Slot::Other), [&](TermRef Receiver) {
           return Receiver->is(TermKind::Handle) ||
                  (Receiver->isAddress() &&
                   Mem.load(Receiver)->is(TermKind::Handle));
         }));
    const auto Outside = Now.Pending;
    if (Continues)
      Now.Pending = {};
    runTask(Forked, *Call.At, [&] {
      if (IsReplicated)
        addCounter(Forked, nullptr, FromCounter);
      runBody(Forked, Body,
              [&](llvm::ArrayRef<const Node *>) { return passedOn(Call); });
      if (!Forked.Resolved && Call[Slot::Passed])
        passToUnknownBody(Call);
    });
    if (Continues) {
      // Whatever waits for a continuation waits for what it follows.
      Now.Pending = Outside;
      for (Task *Followed : takePending([&](const Task &Earlier) {
             return Earlier.Library == Forked.Library ||
                    (Forked.Subject && owns(Forked.Subject, Earlier));
           }))
        Followed->IsAwaited = true;
      continue;
    }
    addPending(Forked, !IsDeferred);
    if (Forked.ownsThread() && Forked.Subject &&
        !Call.Means.has(ReturnsHandle) && !Call.Means.has(Constructs) &&
        Call.Means.Dropped == OnDrop::Detaches)
      assign(Forked.Subject, Handle);
  }
  const bool Returns =
      Call.Means.has(ReturnsHandle) || Call.Means.has(Constructs);
  if (Returns && Call.At->has(NoWait) && Call.Means.Dropped == OnDrop::Waits)
    join(place(*Call.At), [&](const Task &Dropped) {
      return Dropped.Handle == Handle;
    }).Flags |= Implicit | Discards;
  return Returns && !(Call.At->has(NoWait) &&
                      Call.Means.Dropped == OnDrop::Detaches)
             ? Handle
             : nullptr;
}

TermRef Interpreter::invokeAll(const LibraryCall &Call) {
  const bool InPool = Call.Means.Does == Role::RunInPool;
  llvm::SmallVector<Task *, 4> Started;
  for (const TermRef Body : Call.all(Slot::Body)) {
    Task &One = newTask(InPool ? TaskKind::InPool : TaskKind::Invoked, Call);
    if (InPool && !One.NamesPool && One.Subject) {
      One.Pool = One.Subject;
      One.NamesPool = true;
    }
    runTask(One, *Call.At, [&] {
      runBody(One, Body,
              [&](llvm::ArrayRef<const Node *>) { return passedOn(Call); });
    });
    addPending(One, /*Running=*/true);
    Started.push_back(&One);
  }
  const TermRef Group =
      Call.Means.Does == Role::RunAndJoin ? Call[Slot::Subject] : nullptr;
  Event &Joined = join(place(*Call.At), [&](const Task &Other) {
    return llvm::is_contained(Started, &Other) || (Group && owns(Group, Other));
  });
  Joined.Flags |= Implicit;
  Joined.Name = text(Call.At->Name);
  return nullptr;
}

void Interpreter::order(const LibraryCall &Call) {
  const auto Resolve = [&](TermRef Named) -> Task * {
    const TermRef Handle =
        Named->is(TermKind::Handle) ? Named : Mem.load(Named);
    for (const PendingTask Entry : llvm::reverse(Now.Pending))
      if (Entry.Which->Handle == Handle)
        return Entry.Which;
    return nullptr;
  };
  Task *const Subject =
      Call[Slot::Subject] ? Resolve(Call[Slot::Subject]) : nullptr;
  if (Call.Means.Does == Role::Orders && Subject) {
    Subject->OrderUnknown = true;
    return;
  }
  auto Others = Call.all(Slot::Passed);
  if (Others.empty())
    Others.push_back(Make.symbol());
  for (const TermRef Named : Others) {
    Task *const Other = Resolve(Named);
    if (Subject && Other && Subject != Other) {
      const bool SubjectFirst = Call.Means.Does == Role::Precedes;
      (SubjectFirst ? Other : Subject)
          ->After.push_back(SubjectFirst ? Subject : Other);
      continue;
    }
    // An edge from or to an unknown task may complete any path.
    for (const PendingTask Entry : Now.Pending)
      Entry.Which->OrderUnknown |= !Entry.Started;
  }
}

TermRef Interpreter::runGraph(const LibraryCall &Call) {
  const TermRef Graph = Call[Slot::Subject];
  const TermRef Run = Make.make(TermKind::Handle, Make.symbol());
  const bool IsMoved = Graph && Call.node(Slot::Subject)->has(IsMovedFrom);
  const llvm::StringRef Library =
      text(Active->Facts->Runtimes[Call.Means.Runtime].Name);
  const auto InGraph = [&](const Task &Other) {
    return Other.Means.has(Deferred) && Other.Subject == Graph &&
           Other.Library == Library;
  };
  llvm::SmallVector<PendingTask, 8> Pending(Now.Pending);
  for (PendingTask &Entry : Pending) {
    Task &Member = *Entry.Which;
    if (!InGraph(Member))
      continue;
    Entry.Started = Member.Runs = true;
    Member.RunHandle = Run;
    Member.RunEvent = Out.Events.size();
    Member.RunWhere = place(*Call.At);
    Member.Holder = nullptr;
    Member.GraphIsMoved = IsMoved;
    if (Call[Slot::Pool]) {
      Member.Pool = Call[Slot::Pool];
      Member.NamesPool = true;
    }
  }
  Now.Pending = Make.keep<PendingTask>(Pending);
  if (Call.Means.has(AlsoWaits)) {
    Event &Joined = join(place(*Call.At), InGraph);
    Joined.Flags |= Implicit;
    Joined.Name = text(Call.At->Name);
  }
  return Run;
}

} // namespace forkjoin
