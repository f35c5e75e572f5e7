#include "trace/OpenMP.h"
#include "symbolic/Arithmetic.h"
#include "trace/Dependences.h"
#include "trace/Interpreter.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace forkjoin {
namespace {

/// The task that an OpenMP task is a child of. A worksharing loop is none.
const Task *generatorOf(const Task *Inner) {
  return Inner && Inner->Kind == TaskKind::Worksharing ? Inner->Parent : Inner;
}

} // namespace

llvm::SmallVector<const Node *, 4> OpenMP::clauses(const Node &Directive,
                                                   Slot Wanted) const {
  llvm::SmallVector<const Node *, 4> Found;
  for (unsigned Index = 0; Index < Directive.NumOperands; ++Index)
    if (operand(Directive, Index).Fills == Wanted)
      Found.push_back(&operand(Directive, Index));
  return Found;
}

const Node *OpenMP::clause(const Node &Directive, Slot Wanted) const {
  const auto Found = clauses(Directive, Wanted);
  return Found.empty() ? nullptr : Found.front();
}

TermRef OpenMP::evalClause(const Node &Directive, Slot Wanted) {
  const Node *Found = clause(Directive, Wanted);
  return Found ? eval(*Found) : nullptr;
}

TaskClauses OpenMP::evalDependences(const Node &Directive) {
  TaskClauses Found;
  for (const Node *Item : clauses(Directive, Slot::DependsIn))
    Found.DependsIn.push_back(eval(*Item));
  for (const Node *Item : clauses(Directive, Slot::DependsOut))
    Found.DependsOut.push_back(eval(*Item));
  for (const Node *Item : clauses(Directive, Slot::DependsInSet))
    Found.DependsInSet.push_back(eval(*Item));
  return Found;
}

Task &OpenMP::newTask(TaskKind Kind, const Node &Step) {
  return Run.Fork.newTask(Kind, Step, Active->Facts->Meanings[Step.Value]);
}

llvm::SmallVector<TermRef, 4> OpenMP::capture(const Node &Directive) {
  llvm::SmallVector<TermRef, 4> Values;
  const size_t FirstEvent = Out.Events.size();
  for (const Node *Copy : clauses(Directive, Slot::Capture))
    Values.push_back(Copy->has(Initialises) ? Make.symbol()
                                            : evalOperand(*Copy, 0));
  for (Event &Read : llvm::drop_begin(Out.Events, FirstEvent))
    Read.Flags |= CopiesIn;
  return Values;
}

void OpenMP::bindCounters(const Node &Directive, Task &Loop) {
  for (auto [Variable, First, Test, Step] : llvm::zip(
           clauses(Directive, Slot::Counter), clauses(Directive, Slot::First),
           clauses(Directive, Slot::Test), clauses(Directive, Slot::Step))) {
    const TermRef From = eval(*First), Stride = eval(*Step);
    const TermRef Counter = Make.symbol({}, FromCounter);
    Mem.store(
        eval(*Variable),
        Run.Loop.stepped(From, Make.multiply(Counter, Stride), Step->Value));
    const TermRef Condition = Run.Loop.boundOf(eval(*Test), Counter);
    Scope &Bound = State.open(ScopeKind::Guard, Loop.Where);
    Bound.Counter = Counter;
    Bound.Condition = Condition;
    Bound.IsAssertion = true;
    Loop.Copies->Counters.push_back(Counter);
    // What is left of the test without the counter stands for the extent.
    const TermRef Margin = marginOf(Make, Condition);
    TermRef Extent = Margin ? Margin : Condition;
    for (auto [Addend, Factor] : llvm::zip(Extent->Operands, Extent->Factors))
      if (mentions(Addend, Counter)) {
        Extent = Make.add(Extent, Addend, -Factor);
        break;
      }
    Loop.Copies->Extents.push_back(Extent);
  }
}

void OpenMP::noteReductions(const Node &Directive, Task &Owner) {
  Owner.Copies->Partials.clear();
  for (const Node *Finish : clauses(Directive, Slot::Finish))
    if (Finish->Kind == Op::Update)
      Owner.Copies->Partials.emplace_back(evalOperand(operand(*Finish, 1), 0),
                                          static_cast<Op>(Finish->Value));
  // Only the first of a directive's own combiners is judged.
  const Node *const Combiner = clause(Directive, Slot::Combine);
  if (!Combiner || !Now.Live)
    return;
  Reduction Made;
  Made.Where = place(*Combiner);
  Made.Left = Make.symbol();
  Made.Right = Make.symbol();
  if (const Node *Identity = clause(Directive, Slot::Identity);
      Identity && clauses(Directive, Slot::Combine).size() == 1) {
    Made.Identity = eval(*Identity);
    Made.IdentityWhere = place(*Identity);
  }
  const TermRef Result = Run.Locals.declare(operand(*Combiner, 0), Made.Left);
  Made.Defined = Result->Where;
  Run.Locals.declare(operand(*Combiner, 1), Made.Right);
  evalOperand(*Combiner, 2);
  Made.Result = Mem.load(Result);
  Owner.Copies->Reduces = Made;
}

void OpenMP::runRegion(const Node &Directive, llvm::ArrayRef<TermRef> Captured,
                       Task *Owner) {
  const Scope *const Around = Here;
  const size_t FirstAlive = Run.Locals.mark(), FirstLost = Run.Jump.mark();
  for (auto [Copy, Value] :
       llvm::zip(clauses(Directive, Slot::Capture), Captured))
    Run.Locals.declare(*Copy, Value);
  for (const Node *Setup : clauses(Directive, Slot::Setup))
    eval(*Setup);
  if (Owner)
    noteReductions(Directive, *Owner);
  const bool IsLoop = Owner && Owner->isLoop();
  if (IsLoop)
    bindCounters(Directive, *Owner);
  Target Continues = Run.Jump.newTarget();
  {
    const llvm::SaveAndRestore InBody(Active->Continues,
                                      IsLoop ? &Continues : Active->Continues);
    evalClause(Directive, Slot::Body);
  }
  Run.Jump.arrive(Continues, FirstLost);
  Here = Around;
  const size_t FirstEvent = Out.Events.size();
  for (const Node *Finish : clauses(Directive, Slot::Finish))
    eval(*Finish);
  for (Event &Access : llvm::drop_begin(Out.Events, FirstEvent))
    Access.IsIndivisible = true;
  // The construct's own copies last until its tasks are done.
  Run.Locals.forget(FirstAlive);
}

void OpenMP::barrier(const Node &Step) {
  const Task *const Team = State.enclosingTeam();
  Event &Joined = Run.Handle.join(place(Step), [&](const Task &One) {
    return One.IsDirective && (!Team || One.isWithin(*Team));
  });
  Joined.Flags |= Implicit | Barrier;
  Joined.Name = text(Step.Name);
  Now.Phase = ++Phases;
}

const Task *OpenMP::enclosingLeague() const {
  const Task *At = Here->InTask;
  while (At && !At->copies().PerTeam)
    At = At->Parent;
  return At;
}

TermRef OpenMP::teamIndex() {
  const Task *const League = enclosingLeague();
  return League ? League->Worker : Make.symbol({}, FromWorker);
}

TermRef OpenMP::lockOfTeam(TermRef Lock, const Meaning &Means) {
  const Task *const League = enclosingLeague();
  return League && League->Library == text(Run.Roles.runtimeOf(Means).Name)
             ? Make.element(League->copies().PerTeam, Lock, 0)
             : Lock;
}

/// Whatever a final task starts runs at once.
bool OpenMP::isInFinalTask() const {
  for (const Task *At = Here->InTask;
       At && At->IsDirective && At->Kind != TaskKind::Team; At = At->Parent)
    if (const TermRef Final = At->clauses().Cutoff;
        Final && State.decide(Final) == true)
      return true;
  return false;
}

void OpenMP::parallel(const Node &Step, bool IsLeague) {
  const TermRef Enabled = evalClause(Step, Slot::Enabled);
  const auto Captured = capture(Step);
  Task &Team = newTask(TaskKind::Team, Step);
  Team.Enabled = Enabled;
  Team.IsSerial = Enabled && State.decide(Enabled) == false;
  Team.Copies->IsDistributed = std::exchange(Distributes, false);
  Run.Fork.runTask(Team, Step, [&] {
    if (IsLeague)
      Team.Copies->PerTeam = Run.Locals.temporary(Make.symbol());
    Now.Phase = ++Phases;
    // Only a region that has several threads is of interest.
    const Scope *const Own = Here;
    if (Enabled && !State.decide(Enabled).has_value())
      Run.Branch.assume(Enabled, true, Team.Where);
    for (const Scope *Guard = Here; Guard != Own; Guard = Guard->Parent)
      const_cast<Scope *>(Guard)->IsAssertion = true;
    runRegion(Step, Captured, &Team);
    if (Now.Live)
      barrier(Step);
  });
  Run.Fork.addPending(Team);
  Event &Joined = Run.Handle.join(
      place(Step), [&](const Task &One) { return One.isWithin(Team); });
  Joined.Flags = Implicit;
  Joined.Name = Team.Name;
}

void OpenMP::loop(const Node &Step, TaskKind Kind) {
  const TermRef Enabled = evalClause(Step, Slot::Enabled);
  const TermRef Grain = evalClause(Step, Slot::Grain);
  const auto Captured = capture(Step);
  const Task *const Team = State.enclosingTeam();
  Task &Loop = newTask(Kind, Step);
  Loop.Copies->Grain = Grain;
  Loop.Copies->StaticSchedule = Step.has(StaticSchedule);
  Loop.Copies->Orphaned = !Team && Kind == TaskKind::Worksharing;
  Loop.IsSerial = (Team && Team->IsSerial) ||
                  (Enabled && State.decide(Enabled) == false) ||
                  isInFinalTask();
  Run.Fork.runTask(Loop, Step, [&] {
    const llvm::SaveAndRestore Inside(SharedLoop, &Loop);
    Loop.Copies->TurnFrom = UINT32_MAX;
    runRegion(Step, Captured, &Loop);
  });
  if (Kind == TaskKind::Worksharing) {
    if (!Step.has(NoWait))
      barrier(Step);
    return;
  }
  Run.Fork.addPending(Loop);
  if (!Step.has(NoWait))
    Run.Handle
        .join(place(Step), [&](const Task &One) { return One.isWithin(Loop); })
        .Flags |= Implicit;
}

void OpenMP::task(const Node &Step) {
  const TermRef Enabled = evalClause(Step, Slot::Enabled);
  TaskClauses Given = evalDependences(Step);
  Given.Cutoff = evalClause(Step, Slot::Cutoff);
  const auto Captured = capture(Step);
  const Task *const Team = State.enclosingTeam();
  const bool IsDeferred =
      !(Enabled && State.decide(Enabled) == false) && !isInFinalTask();
  Task &Forked = newTask(IsDeferred ? TaskKind::Fork : TaskKind::Invoked, Step);
  Forked.Enabled = Enabled;
  // Outside any region, the program's first thread is a team by itself.
  Forked.IsSerial =
      Forked.Means.Does == Role::Offload ? false
      : Team                             ? Team->IsSerial
             : Linked.function(Out.Events.front().In->Callee).has(IsMain);
  for (const PendingTask Entry : Now.Pending)
    if (generatorOf(Entry.Which->Parent) == generatorOf(Forked.Parent) &&
        dependsOn(Given, Entry.Which->clauses()))
      Forked.After.push_back(Entry.Which);
  Forked.Clauses = std::move(Given);

  const auto Earlier = Run.Handle.takePending([&](const Task &One) {
    return !Forked.After.empty() && Forked.comesAfter(One);
  });
  Run.Fork.runTask(Forked, Step, [&] { runRegion(Step, Captured); });
  if (!IsDeferred)
    return;
  for (Task *One : Earlier)
    Run.Fork.addPending(*One);
  Run.Fork.addPending(Forked);
}

void OpenMP::taskWait(const Node &Step) {
  const TaskClauses Given = evalDependences(Step);
  const bool WaitsForAll = !Given.hasDependences();
  Task Waiter;
  for (const PendingTask Entry : Now.Pending)
    if (Entry.Which->IsDirective &&
        generatorOf(Entry.Which->Parent) == generatorOf(Here->InTask) &&
        (WaitsForAll || dependsOn(Given, Entry.Which->clauses())))
      Waiter.After.push_back(Entry.Which);
  Event &Joined = Run.Handle.join(
      place(Step), [&](const Task &One) { return Waiter.comesAfter(One); });
  Joined.Name = text(Step.Name);
  Joined.Flags = WaitsForAll ? 0 : Implicit;
}

void OpenMP::oneThread(const Node &Step, ScopeKind Kind) {
  const Memory::Mark From = Mem.mark();
  const Flow Before = Now;
  const TermRef Filter = evalClause(Step, Slot::Subject);
  Scope &Own = State.open(Filter ? ScopeKind::Single : Kind, place(Step));
  Own.Name = text(Step.Name);
  if (Filter)
    Run.Branch.assume(Make.binary(Op::Equal, Run.Roles.workerIndex(), Filter),
                      true, Own.Where);
  runRegion(Step, capture(Step));
  State.close(Own);
  if (!Now.Live)
    Now = Before;
  // The other threads did not run it.
  for (const TermRef Address : Mem.writtenSince(From, Own.Start))
    Mem.forget(Address);
}

void OpenMP::exclusive(const Node &Step, TermRef Lock) {
  Run.Lock.take({.Address = Lock, .Where = place(Step)});
  runRegion(Step, {});
  Run.Lock.release(Lock);
}

/// Only the target is atomic, not its subscripts or the operand.
void OpenMP::atomic(const Node &Step) {
  const TermRef Result = evalClause(Step, Slot::Subject);
  const size_t FirstEvent = Out.Events.size();
  inScope(ScopeKind::Atomic, place(Step), [&] { runRegion(Step, {}); });
  const auto Events = llvm::MutableArrayRef(Out.Events).drop_front(FirstEvent);
  const Event *Target = nullptr;
  TermRef Copied = nullptr;
  for (const Event &Write : Events)
    if (Write.is(EventKind::Write) && Write.In->InCall == Here->InCall) {
      if (Result && Write.Subject->Kind == Result->Kind &&
          containerOf(Write.Subject) == containerOf(Result) &&
          !Write.has(Updates))
        Copied = Write.Value;
      else
        Target = &Write;
    }
  for (const Event &Read : Events)
    if (!Target && Read.is(EventKind::Read) && Read.Value == Copied)
      Target = &Read;
  if (!Target)
    return;
  for (Event &Access : Events)
    Access.IsIndivisible = Access.Subject == Target->Subject;
  // What it reads or captures, another thread decides.
  const TermRef Object = Target->Subject;
  if (Target->is(EventKind::Write)) {
    Run.Lock.releaseWon(Object);
    Mem.store(Object, Make.symbol({}, FromClaim));
  }
  if (Result)
    Mem.store(Result,
              Target->is(EventKind::Read)
                  ? Run.Signal.observe(Object, Target->Index)
                  : Run.Signal.claim(Object, Target->Index, Target->Value));
}

/// The lanes run in the thread that meets them, so they are no task of the
/// trace's. The event of their loop keeps them.
void OpenMP::simd(const Node &Step) {
  const TermRef SafeLength = evalClause(Step, Slot::Grain);
  llvm::SmallVector<std::pair<TermRef, Op>, 0> PerLane;
  for (const Node *Item : clauses(Step, Slot::Passed))
    PerLane.emplace_back(withoutLength(eval(*Item)), Op::Unknown);
  const Scope *const Around = Here;
  const Tick Start = Make.advance();
  const size_t FirstEvent = Out.Events.size();
  evalClause(Step, Slot::Body);
  for (Event &Begins : llvm::drop_begin(Out.Events, FirstEvent)) {
    if (!Begins.is(EventKind::Loop) || Begins.In->InCall != Around->InCall)
      continue;
    Task &Lanes = newTask(TaskKind::Loop, Step);
    Out.Tasks.pop_back();
    Lanes.From = Around;
    Lanes.Body = Begins.In;
    Lanes.ForkEvent = Begins.Index;
    Lanes.PrivateFrom = Start;
    Lanes.Copies->Counters = {Begins.In->Counter};
    Lanes.Copies->Extents = {nullptr};
    Lanes.Copies->Grain = SafeLength;
    Lanes.Copies->Partials = std::move(PerLane);
    Begins.Tasks = Make.keep<Task *>(&Lanes);
    return;
  }
}

void OpenMP::ordered(const Node &Step) {
  const TermRef Turn = Make.global(text(Step.Name));
  const bool IsBlock = clause(Step, Slot::Body),
             Posts = IsBlock || Step.has(NoWait);
  // Which iteration is the earlier can be told only for a single counter.
  Replicas *const Space = SharedLoop && SharedLoop == Here->InTask &&
                                  !SharedLoop->Copies->Orphaned &&
                                  SharedLoop->Copies->Counters.size() == 1
                              ? &*SharedLoop->Copies
                              : nullptr;
  if (IsBlock || !Posts) {
    if (Space)
      Space->TurnFrom = std::min<uint32_t>(Space->TurnFrom, Out.Events.size());
    else
      Run.Signal.pass({.Object = Turn, .Where = place(Step)});
  }
  if (IsBlock)
    exclusive(Step, Turn);
  if (Posts && Space)
    Space->TurnUntil = Out.Events.size();
  else if (Posts)
    record(EventKind::Signal, place(Step), Turn);
}

void OpenMP::evalDirective(const Node &Step) {
  const auto Kind =
      static_cast<Construct>(clause(Step, Slot::Construct)->Value);
  switch (Kind) {
  case Construct::Parallel:
  case Construct::Teams:
    return parallel(Step, Kind == Construct::Teams);
  case Construct::Distribute:
    Distributes = true;
    evalClause(Step, Slot::Body);
    Distributes = false;
    return;
  case Construct::Simd:
    return simd(Step);
  case Construct::Loop:
    return loop(Step, TaskKind::Worksharing);
  case Construct::TaskLoop:
    return loop(Step, TaskKind::Loop);
  case Construct::Task:
    return task(Step);
  case Construct::TaskWait:
    return taskWait(Step);
  case Construct::TaskGroup: {
    const Tick Start = Make.advance();
    runRegion(Step, {});
    Run.Handle
        .join(place(Step),
              [&](const Task &One) {
                return One.IsDirective && One.Body->Start > Start;
              })
        .Name = text(Step.Name);
    return;
  }
  case Construct::Scope:
  case Construct::Sections:
  case Construct::Single:
    if (Kind == Construct::Single)
      oneThread(Step, ScopeKind::Single);
    else
      runRegion(Step, capture(Step));
    if (!Step.has(NoWait))
      barrier(Step);
    return;
  case Construct::Section:
    return oneThread(Step, ScopeKind::Section);
  case Construct::Master:
    return oneThread(Step, ScopeKind::Master);
  case Construct::Barrier:
    return barrier(Step);
  case Construct::Critical: {
    const TermRef Lock = evalClause(Step, Slot::Subject);
    return exclusive(Step,
                     lockOfTeam(Lock ? Lock : Make.global(text(Step.Name)),
                                Active->Facts->Meanings[Step.Value]));
  }
  case Construct::Ordered:
    return ordered(Step);
  case Construct::Atomic:
    return atomic(Step);
  }
}

} // namespace forkjoin
