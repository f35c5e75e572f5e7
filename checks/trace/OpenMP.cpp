// OpenMP's constructs, whose bodies run in the frame that they are written in.

#include "trace/Arithmetic.h"
#include "trace/Interpreter.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace forkjoin {
namespace {

/// Unless two list items plainly differ, they may name the same storage.
bool mayBeSame(TermRef Left, TermRef Right) {
  if (Left == Right || Left->isConstant(0) || Right->isConstant(0))
    return true;
  if (rootOf(Left) != rootOf(Right))
    return !rootOf(Left)->is(TermKind::Variable) &&
           !rootOf(Right)->is(TermKind::Variable);
  const auto IsFixed = [](TermRef Address) {
    return Address->is(TermKind::Element) &&
           Address->operand(1)->is(TermKind::Constant);
  };
  return !(IsFixed(Left) && IsFixed(Right) &&
           Left->operand(0) == Right->operand(0)) &&
         !(Left->is(TermKind::Field) && Right->is(TermKind::Field) &&
           Left->Name != Right->Name);
}

bool anyMayBeSame(llvm::ArrayRef<TermRef> Left, llvm::ArrayRef<TermRef> Right) {
  return llvm::any_of(Left, [&](TermRef One) {
    return llvm::any_of(Right,
                        [&](TermRef Other) { return mayBeSame(One, Other); });
  });
}

bool dependsOn(llvm::ArrayRef<TermRef> In, llvm::ArrayRef<TermRef> Out,
               const Task &Earlier) {
  return anyMayBeSame(In, Earlier.DependsOut) ||
         anyMayBeSame(Out, Earlier.DependsOut) ||
         anyMayBeSame(Out, Earlier.DependsIn);
}

/// The task that an OpenMP task is a child of. A worksharing loop is none.
const Task *generatorOf(const Task *Inner) {
  return Inner && Inner->Kind == TaskKind::Worksharing ? Inner->Parent : Inner;
}

} // namespace

llvm::SmallVector<const Node *, 4> Interpreter::clauses(const Node &Directive,
                                                        Slot Wanted) const {
  llvm::SmallVector<const Node *, 4> Found;
  for (unsigned Index = 0; Index < Directive.NumOperands; ++Index)
    if (operand(Directive, Index).Fills == Wanted)
      Found.push_back(&operand(Directive, Index));
  return Found;
}

const Node *Interpreter::clause(const Node &Directive, Slot Wanted) const {
  const auto Found = clauses(Directive, Wanted);
  return Found.empty() ? nullptr : Found.front();
}

TermRef Interpreter::evalClause(const Node &Directive, Slot Wanted) {
  const Node *Found = clause(Directive, Wanted);
  return Found ? eval(*Found) : nullptr;
}

const Task *Interpreter::enclosingTeam() const {
  const Task *At = Here->InTask;
  while (At && At->Kind != TaskKind::Team)
    At = At->IsDirective ? At->Parent : nullptr;
  return At;
}

llvm::SmallVector<TermRef, 4> Interpreter::capture(const Node &Directive) {
  llvm::SmallVector<TermRef, 4> Values;
  const size_t FirstEvent = Out.Events.size();
  for (const Node *Copy : clauses(Directive, Slot::Capture))
    Values.push_back(Copy->has(Initialises) ? Make.symbol()
                                            : evalOperand(*Copy, 0));
  for (Event &Read : llvm::drop_begin(Out.Events, FirstEvent))
    Read.Flags |= CopiesIn;
  return Values;
}

void Interpreter::bindCounters(const Node &Directive, Task &Loop) {
  for (auto [Variable, First, Test, Step] : llvm::zip(
           clauses(Directive, Slot::Counter), clauses(Directive, Slot::First),
           clauses(Directive, Slot::Test), clauses(Directive, Slot::Step))) {
    const TermRef From = eval(*First), Stride = eval(*Step);
    const TermRef Counter = Make.symbol({}, FromCounter);
    Mem.store(eval(*Variable),
              stepped(From, Make.multiply(Counter, Stride), Step->Value));
    const TermRef Condition = boundOf(eval(*Test), Counter);
    Scope &Bound = open(ScopeKind::Guard, Loop.Where);
    Bound.Counter = Counter;
    Bound.Condition = Condition;
    Bound.IsAssertion = true;
    Loop.Counters.push_back(Counter);
    // What is left of the test without the counter stands for the extent.
    const TermRef Margin = marginOf(Make, Condition);
    TermRef Gap = Margin ? Margin : Condition;
    for (auto [Part, Factor] : llvm::zip(Gap->Operands, Gap->Factors))
      if (mentions(Part, Counter)) {
        Gap = Make.add(Gap, Part, -Factor);
        break;
      }
    Loop.Extents.push_back(Gap);
  }
}

void Interpreter::noteReductions(const Node &Directive, Task &Owner) {
  Owner.Partials.clear();
  for (const Node *Finish : clauses(Directive, Slot::Finish))
    if (Finish->Kind == Op::Update)
      Owner.Partials.emplace_back(evalOperand(operand(*Finish, 1), 0),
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
  const TermRef Result = declare(operand(*Combiner, 0), Made.Left);
  Made.Defined = Result->Where;
  declare(operand(*Combiner, 1), Made.Right);
  evalOperand(*Combiner, 2);
  Made.Result = Mem.load(Result);
  Owner.Reduces = Made;
}

void Interpreter::runRegion(const Node &Directive,
                            llvm::ArrayRef<TermRef> Captured, Task *Owner) {
  const Scope *const Around = Here;
  const size_t FirstAlive = Alive.size(), FirstLost = Lost.size();
  for (auto [Copy, Value] :
       llvm::zip(clauses(Directive, Slot::Capture), Captured))
    declare(*Copy, Value);
  for (const Node *Setup : clauses(Directive, Slot::Setup))
    eval(*Setup);
  if (Owner)
    noteReductions(Directive, *Owner);
  const bool IsLoop = Owner && Owner->isLoop();
  if (IsLoop)
    bindCounters(Directive, *Owner);
  Target Continues;
  Continues.FirstAlive = Alive.size();
  {
    const llvm::SaveAndRestore InBody(Active->Continues,
                                      IsLoop ? &Continues : Active->Continues);
    evalClause(Directive, Slot::Body);
  }
  arrive(Continues, FirstLost);
  Here = Around;
  if (const auto Finishes = clauses(Directive, Slot::Finish); !Finishes.empty())
    inScope(ScopeKind::Atomic, Directive, [&] {
      for (const Node *Finish : Finishes)
        eval(*Finish);
    });
  // The construct's own copies last until its tasks are done.
  Alive.resize(FirstAlive);
}

void Interpreter::barrier(const Node &Step) {
  const Task *const Team = enclosingTeam();
  Event &Joined = join(place(Step), [&](const Task &One) {
    return One.IsDirective && (!Team || One.isWithin(*Team));
  });
  Joined.Flags |= Implicit | Barrier;
  Joined.Name = text(Step.Name);
  Now.Phase = ++Phases;
}

void Interpreter::ompParallel(const Node &Step) {
  const TermRef Enabled = evalClause(Step, Slot::Enabled);
  const auto Captured = capture(Step);
  Task &Team =
      newTask(TaskKind::Team, Step, Active->Facts->Meanings[Step.Value]);
  Team.Enabled = Enabled;
  Team.IsSerial = Enabled && decide(Enabled) == false;
  runTask(Team, Step, [&] {
    Now.Phase = ++Phases;
    // Only a region that has several threads is of interest.
    const Scope *const Own = Here;
    if (Enabled && !decide(Enabled).has_value())
      assume(Enabled, true, Team.Where);
    for (const Scope *Guard = Here; Guard != Own; Guard = Guard->Parent)
      const_cast<Scope *>(Guard)->IsAssertion = true;
    runRegion(Step, Captured, &Team);
    if (Now.Live)
      barrier(Step);
  });
  addPending(Team, /*Running=*/true);
  Event &Joined =
      join(place(Step), [&](const Task &One) { return One.isWithin(Team); });
  Joined.Flags = Implicit;
  Joined.Name = Team.Name;
}

void Interpreter::ompLoop(const Node &Step, TaskKind Kind) {
  const TermRef Enabled = evalClause(Step, Slot::Enabled);
  const TermRef Grain = evalClause(Step, Slot::Grain);
  const auto Captured = capture(Step);
  const Task *const Team = enclosingTeam();
  Task &Loop = newTask(Kind, Step, Active->Facts->Meanings[Step.Value]);
  Loop.Grain = Grain;
  Loop.StaticSchedule = Step.has(StaticSchedule);
  Loop.Orphaned = !Team && Kind == TaskKind::Worksharing;
  Loop.IsSerial =
      (Team && Team->IsSerial) || (Enabled && decide(Enabled) == false);
  runTask(Loop, Step, [&] { runRegion(Step, Captured, &Loop); });
  if (Kind == TaskKind::Worksharing) {
    if (!Step.has(NoWait))
      barrier(Step);
    return;
  }
  addPending(Loop, /*Running=*/true);
  if (!Step.has(NoWait))
    join(place(Step), [&](const Task &One) {
      return One.isWithin(Loop);
    }).Flags |= Implicit;
}

void Interpreter::ompTask(const Node &Step) {
  const TermRef Enabled = evalClause(Step, Slot::Enabled);
  const TermRef Cutoff = evalClause(Step, Slot::Cutoff);
  llvm::SmallVector<TermRef, 0> In, Written;
  for (const Node *Item : clauses(Step, Slot::DependsIn))
    In.push_back(eval(*Item));
  for (const Node *Item : clauses(Step, Slot::DependsOut))
    Written.push_back(eval(*Item));
  const auto Captured = capture(Step);
  const Task *const Team = enclosingTeam();
  const bool IsDeferred = !(Enabled && decide(Enabled) == false);
  Task &Forked = newTask(IsDeferred ? TaskKind::Fork : TaskKind::Invoked, Step,
                         Active->Facts->Meanings[Step.Value]);
  Forked.Enabled = Enabled;
  Forked.Cutoff = Cutoff;
  // Outside any region, the program's first thread is a team by itself.
  Forked.IsSerial = Team ? Team->IsSerial : StartsInMain;
  for (const PendingTask Entry : Now.Pending)
    if (generatorOf(Entry.Which->Parent) == generatorOf(Forked.Parent) &&
        dependsOn(In, Written, *Entry.Which))
      Forked.After.push_back(Entry.Which);
  Forked.DependsIn = std::move(In);
  Forked.DependsOut = std::move(Written);

  const auto Earlier = takePending([&](const Task &One) {
    return !Forked.After.empty() && Forked.comesAfter(One);
  });
  runTask(Forked, Step, [&] { runRegion(Step, Captured); });
  if (!IsDeferred)
    return;
  for (Task *One : Earlier)
    addPending(*One, /*Running=*/true);
  addPending(Forked, /*Running=*/true);
}

/// Whether a copy of \p Forked may wait for one from an earlier iteration.
bool Interpreter::dependencesMayOrder(const Task &Forked,
                                      const Scope &Loop) const {
  const auto HasDependences = [](const Task &One) {
    return !One.DependsIn.empty() || !One.DependsOut.empty();
  };
  if (!HasDependences(Forked))
    return false;
  for (const Task *Other : llvm::reverse(Out.Tasks))
    if (Other->Body->Start < Loop.Start)
      break;
    else if (Other != &Forked && HasDependences(*Other))
      return true;
  const auto IsOwn = [&](TermRef Item) {
    return Item->is(TermKind::Element) &&
           !Item->operand(0)->variesSince(Loop.Start) &&
           factorOf(Item->operand(1), Loop.Counter) != 0 &&
           llvm::all_of(atomsOf(Item->operand(1)),
                        [&](TermRef Atom) {
                          return Atom == Loop.Counter ||
                                 !Atom->variesSince(Loop.Start);
                        }) &&
           llvm::all_of(
               llvm::concat<const TermRef>(Forked.DependsIn, Forked.DependsOut),
               [&](TermRef Other) {
                 return Other == Item ||
                        (rootOf(Other) != rootOf(Item) &&
                         !rootOf(Other)->variesSince(Loop.Start));
               });
  };
  return !llvm::all_of(Forked.DependsOut, IsOwn);
}

void Interpreter::ompTaskWait(const Node &Step) {
  llvm::SmallVector<TermRef, 2> In, Written;
  for (const Node *Item : clauses(Step, Slot::DependsIn))
    In.push_back(eval(*Item));
  for (const Node *Item : clauses(Step, Slot::DependsOut))
    Written.push_back(eval(*Item));
  const bool WaitsForAll = In.empty() && Written.empty();
  Task Waiter;
  for (const PendingTask Entry : Now.Pending)
    if (Entry.Which->IsDirective &&
        generatorOf(Entry.Which->Parent) == generatorOf(Here->InTask) &&
        (WaitsForAll || dependsOn(In, Written, *Entry.Which)))
      Waiter.After.push_back(Entry.Which);
  Event &Joined = join(place(Step),
                       [&](const Task &One) { return Waiter.comesAfter(One); });
  Joined.Name = text(Step.Name);
  Joined.Flags = WaitsForAll ? 0 : Implicit;
}

void Interpreter::ompOneThread(const Node &Step, ScopeKind Kind) {
  const Memory::Mark From = Mem.mark();
  const Flow Before = Now;
  const TermRef Filter = evalClause(Step, Slot::Subject);
  Scope &Own = open(Filter ? ScopeKind::Single : Kind, place(Step));
  Own.Name = text(Step.Name);
  if (Filter)
    assume(Make.binary(Op::Equal, workerIndex(), Filter), true, Own.Where);
  runRegion(Step, capture(Step));
  close(Own);
  if (!Now.Live)
    Now = Before;
  // The other threads did not run it.
  for (const TermRef Address : Mem.writtenSince(From, Own.Start))
    Mem.forget(Address);
}

void Interpreter::ompExclusive(const Node &Step, TermRef Lock) {
  lock({.Address = Lock, .Where = place(Step)});
  runRegion(Step, {});
  unlock(Lock);
}

void Interpreter::evalDirective(const Node &Step) {
  const auto Named = [&](llvm::StringRef Name) {
    TermRef &Lock = GlobalsByKey[Name];
    if (!Lock)
      Lock = Make.global(Name, {});
    return Lock;
  };
  const auto Kind =
      static_cast<Construct>(clause(Step, Slot::Construct)->Value);
  switch (Kind) {
  case Construct::Parallel:
    return ompParallel(Step);
  case Construct::Loop:
    return ompLoop(Step, TaskKind::Worksharing);
  case Construct::TaskLoop:
    return ompLoop(Step, TaskKind::Loop);
  case Construct::Task:
    return ompTask(Step);
  case Construct::TaskWait:
    return ompTaskWait(Step);
  case Construct::TaskGroup: {
    const Tick Start = Make.advance();
    runRegion(Step, {});
    join(place(Step), [&](const Task &One) {
      return One.IsDirective && One.Body->Start > Start;
    }).Name = text(Step.Name);
    return;
  }
  case Construct::Sections:
  case Construct::Single:
    if (Kind == Construct::Single)
      ompOneThread(Step, ScopeKind::Single);
    else
      runRegion(Step, capture(Step));
    if (!Step.has(NoWait))
      barrier(Step);
    return;
  case Construct::Section:
    return ompOneThread(Step, ScopeKind::Single);
  case Construct::Master:
    return ompOneThread(Step, ScopeKind::Master);
  case Construct::Barrier:
    return barrier(Step);
  case Construct::Critical: {
    const TermRef Lock = evalClause(Step, Slot::Subject);
    return ompExclusive(Step, Lock ? Lock : Named("omp critical"));
  }
  case Construct::Ordered:
    // With depend clauses it has no body, and orders the rest of the iteration.
    if (!clause(Step, Slot::Body) || clause(Step, Slot::Body)->NumOperands == 0)
      return shakeHands(place(Step));
    return ompExclusive(Step, Named("omp ordered"));
  case Construct::Atomic: {
    const Memory::Mark From = Mem.mark();
    const Tick Start = Make.advance();
    const TermRef Result = evalClause(Step, Slot::Subject);
    const size_t FirstEvent = Out.Events.size();
    inScope(ScopeKind::Atomic, Step, [&] { runRegion(Step, {}); });
    for (Event &Access : llvm::drop_begin(Out.Events, FirstEvent))
      Access.IsIndivisible &= Access.Subject != Result;
    // What it reads or captures, another thread decides.
    for (const TermRef Address : Mem.writtenSince(From, Start))
      Mem.store(Address, Make.symbol({}, FromClaim));
    return;
  }
  case Construct::Opaque:
    return;
  }
}

} // namespace forkjoin
