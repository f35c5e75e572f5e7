#include "trace/Loops.h"
#include "facts/Limits.h"
#include "symbolic/Arithmetic.h"
#include "trace/Dependences.h"
#include "trace/Interpreter.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace forkjoin {

/// All that running a body changes.
struct Loops::Checkpoint {
  Flow State;
  Memory::Mark Stores;
  size_t Events, Tasks, Gaps, Reads, Lost, Ready, Filled, Called, Results;
  Target Returns, Gotos;
};

Loops::Checkpoint Loops::checkpoint() const {
  return {Now,
          Mem.mark(),
          Out.Events.size(),
          Out.Tasks.size(),
          Out.Gaps.size(),
          Reads.size(),
          Run.Jump.mark(),
          Run.Wait.mark(),
          Run.Filled.mark(),
          Run.Call.mark(),
          Active->Results.size(),
          Active->Returns,
          Active->Gotos};
}

void Loops::goBackTo(const Checkpoint &Before) {
  Now = Before.State;
  Mem.undo(Before.Stores);
  State.forgetEventsFrom(Before.Events);
  Out.Tasks.resize(Before.Tasks);
  Out.Gaps.resize(Before.Gaps);
  Reads.resize(Before.Reads);
  Run.Jump.forget(Before.Lost);
  Run.Wait.forget(Before.Ready);
  Run.Filled.forget(Before.Filled);
  Run.Call.forget(Before.Called);
  Active->Results.resize(Before.Results);
  Active->Returns = Before.Returns;
  Active->Gotos = Before.Gotos;
}

void Loops::noteRead(TermRef Address) {
  const Tick Start = Here ? Here->RepeatStart : 0;
  if (Start != 0 && !Address->variesSince(Start) &&
      Mem.lastWrite(Address) < Start)
    Reads.push_back(Address);
}

void Loops::forgetAssignedIn(const Node &Region) {
  auto [Entry, IsNew] = Assigned.try_emplace(&Region);
  llvm::SmallVector<const Node *, 32> Open;
  if (IsNew)
    Open.push_back(&Region);
  while (!Open.empty()) {
    const Node &Step = *Open.pop_back_val();
    for (unsigned Index = 0; Index < Step.NumOperands; ++Index)
      Open.push_back(&operand(Step, Index));
    const bool Writes = Step.Kind == Op::Store || Step.Kind == Op::Update ||
                        Step.Kind == Op::Mutate || Step.Kind == Op::Clobber;
    if (Writes && operand(Step, 0).Kind == Op::Local)
      Entry->second.insert(operand(Step, 0).Value);
  }
  for (const uint32_t Number : Entry->second)
    if (const TermRef Address = Active->Variables[Number])
      Mem.forget(Address);
}

/// As 'if (d < least) best = j' does, which yields a key as a helper would.
static bool picksIteration(TermRef Value, const Scope &Loop) {
  if (!Loop.Counter || !Value->is(TermKind::Choice) ||
      !Value->operand(2)->is(TermKind::Symbol))
    return false;
  const Atoms Picked = atomsOf(Value->operand(1));
  return Picked.size() == 1 && Picked[0] == Loop.Counter;
}

/// The first run assumes that memory keeps its value from before the loop. If
/// the body writes what it read on that assumption, it is run again without.
void Loops::repeat(const Node &Step, llvm::function_ref<Scope &()> Open,
                   llvm::function_ref<void(Scope &)> Body) {
  const Checkpoint Before = checkpoint();
  for (unsigned Attempt = 1;; ++Attempt) {
    Scope &Region = Open();
    Region.RepeatStart = Region.Start;
    for (const TermRef Address : Unstable[&Step])
      Mem.forget(Address);
    const Memory::Mark OfBody = Mem.mark();
    Body(Region);
    State.close(Region);

    auto Written = Mem.writtenSince(OfBody, Region.Start);
    for (const Jumps::LostWrites &Path : Run.Jump.lostSince(Before.Lost))
      for (const TermRef Address : Path.Addresses)
        if (!Address->variesSince(Region.Start))
          Written.insert(Address);
    bool Misled = false;
    for (const TermRef Read : llvm::drop_begin(Reads, Before.Reads))
      for (TermRef Whole = Read; Whole; Whole = Mem.around(Whole))
        if (Written.contains(Whole))
          Misled |= Unstable[&Step].insert(Whole);
    // Where no task is near, nothing that the loop did is looked at.
    const bool Matters = Region.InTask || !Before.State.Pending.empty() ||
                         Out.Tasks.size() > Before.Tasks;
    if (Misled && Matters &&
        Attempt < (State.isHurried() ? 2 : limit::RunsOfLoop)) {
      goBackTo(Before);
      continue;
    }
    // The next call of this function has other locals.
    Unstable[&Step].remove_if(
        [&](TermRef Address) { return !Written.contains(Address); });
    const auto Origins = llvm::map_to_vector<8>(Written, [&](TermRef Address) {
      return Address->isLocal() && picksIteration(Mem.load(Address), Region)
                 ? FromHelper
                 : FromLoop;
    });
    Mem.undo(Before.Stores);
    for (const auto [Address, From] : llvm::zip(Written, Origins))
      Mem.store(Address, Make.symbol({}, From));
    Run.Filled.leave(Region, Before.Filled);
    break;
  }
  if (Active->Returns.Jumps == Before.Returns.Jumps)
    Run.Jump.forget(Before.Lost);
  Reads.erase(std::remove_if(Reads.begin() + Before.Reads, Reads.end(),
                             [&](TermRef Read) {
                               return Read->variesSince(Here->RepeatStart);
                             }),
              Reads.end());
}

TermRef Loops::stepped(TermRef First, TermRef Distance, int64_t ElementBytes) {
  return ElementBytes ? Make.element(First, Distance, ElementBytes)
                      : Make.add(First, Distance);
}

/// Turns 'i != end' into 'i < end', which still says so past the end.
TermRef Loops::boundOf(TermRef Condition, TermRef Counter) {
  TermRef Distance = Condition;
  if (Distance->is(TermKind::Not) && Distance->operand(0)->is(TermKind::Not))
    Distance = Distance->operand(0)->operand(0);
  const int64_t Factor =
      Distance->is(TermKind::Sum) ? factorOf(Distance, Counter) : 0;
  if (Factor == 0)
    return Condition;
  return Factor < 0 ? Make.less(Make.constant(0), Distance)
                    : Make.less(Distance, Make.constant(0));
}

void Loops::markCarried(const Scope &Loop) {
  const auto Events = llvm::ArrayRef(Out.Events).drop_front(Loop.FirstEvent);
  for (const PendingTask Entry : Now.Pending) {
    Task &Carried = *Entry.Which;
    if (Carried.Body->Start < Loop.Start ||
        Carried.Means.Does == Role::Continuation ||
        dependencesMayOrder(Out, Carried, Loop))
      continue;
    // A join before the fork may be for the previous iteration's task.
    const bool MayBeJoined = llvm::any_of(Events, [&](const Event &Earlier) {
      return Earlier.is(EventKind::Join) && !Earlier.has(Implicit) &&
             Earlier.task() == Loop.InTask && Earlier.Tasks.empty();
    });
    // Replacing a handle waits for the task that it held, or fails.
    const bool Replaces = Carried.Held.Holder && !Carried.Held.Detached &&
                          !Carried.Held.Holder->variesSince(Loop.Start) &&
                          !Carried.InGraph;
    if (!MayBeJoined && !Replaces && !Run.Handle.mayHaveWaitedFor(Carried))
      Carried.CarriedBy.push_back(&Loop);
  }
}

/// In 'while (!done) done = flag.load()', the body reads what the test is
/// about. Null for any other loop.
TermRef Loops::testAgain(const Node &Step, const Scope &Loop, TermRef Test) {
  const auto IsPlain = [&](auto &Self, const Node &Piece) -> bool {
    return (Piece.Kind <= Op::Not || Piece.Kind == Op::If) &&
           llvm::all_of(llvm::seq(Piece.NumOperands), [&](unsigned Index) {
             return Self(Self, operand(Piece, Index));
           });
  };
  const unsigned Shared = FromAtomicLoad | FromClaim | FromOutcome;
  if (!Now.Live || Test->has(Shared | FromCounter) ||
      !Test->variesSince(Loop.Start) || !IsPlain(IsPlain, operand(Step, 0)))
    return nullptr;
  const size_t FirstEvent = Out.Events.size();
  const TermRef Next = evalOperand(Step, 0);
  State.forgetEventsFrom(FirstEvent);
  return Next->has(Shared) || Run.Signal.isObserved(Next) ? Next : nullptr;
}

void Loops::iterate(const Node &Step, Scope &Loop) {
  record(EventKind::Loop, place(Step));
  Loop.Counter = Make.symbol({}, FromCounter);
  Loop.Condition = Make.constant(1);
  forgetAssignedIn(Step);
  llvm::SmallVector<std::pair<const Node *, TermRef>, 2> Stepped;
  for (unsigned Index = 3; Index < Step.NumOperands; ++Index) {
    const Node &Induction = operand(Step, Index);
    const TermRef Address = evalOperand(Induction, 0);
    const TermRef Stride = evalOperand(Induction, 1);
    Mem.store(Address, Stride->variesSince(Loop.Start)
                           ? Make.symbol()
                           : stepped(Loop.Arguments[Index - 3],
                                     Make.multiply(Loop.Counter, Stride),
                                     Induction.Value));
    Stepped.emplace_back(&Induction, Address);
  }

  Target Breaks = Run.Jump.newTarget(), Continues = Breaks;
  const llvm::SaveAndRestore InLoop(Active->Breaks, &Breaks);
  const llvm::SaveAndRestore InBody(Active->Continues, &Continues);
  TermRef Test = nullptr;
  if (!Step.has(TestsLast)) {
    Test = evalOperand(Step, 0);
    Loop.Condition = boundOf(Test, Loop.Counter);
    const auto AtStart = [&](TermRef Atom) {
      return Atom == Loop.Counter ? std::optional<int64_t>(0) : std::nullopt;
    };
    if (evaluate(Test, AtStart) == 0)
      return;
  }
  Flow AtTest = Now;
  if (Test)
    Run.Branch.learn(Test, true, place(Step));
  const size_t FirstLost = Run.Jump.mark();
  evalOperand(Step, 1);
  Run.Jump.arrive(Continues, FirstLost);
  Here = &Loop;
  evalOperand(Step, 2);
  for (auto [Induction, Address] : Stepped)
    if (Now.Live)
      Run.Data.write(Address, Make.symbol(), place(*Induction),
                     Updates | Steps);
  if (!Test) {
    Test = evalOperand(Step, 0);
    AtTest = Now;
  } else if (const TermRef Next = testAgain(Step, Loop, Test)) {
    Test = Next;
    AtTest = Now;
  }
  if (Now.Live)
    markCarried(Loop);
  leave(Step, Loop, Test, AtTest, Breaks);
}

/// A loop is taken to run at least once, so that it does join what it joins.
void Loops::leave(const Node &Step, const Scope &Loop, TermRef Test,
                  const Flow &AtTest, const Target &Breaks) {
  const bool IsEndless = operand(Step, 0).Kind == Op::Constant
                             ? operand(Step, 0).Value != 0
                             : truthOf(Test) == true && Breaks.Jumps > 0;
  Flow Broken = Breaks.Arrived;
  if (IsEndless) {
    // The round that breaks out may follow one that waited.
    if (Now.Live && Broken.Live)
      Broken.Passed = Run.Signal.withWaitsOf(Broken.Passed, Now.Passed);
    Now.Live = false;
  } else {
    if (!Now.Live && !Breaks.Arrived.Live && !Step.has(TestsLast))
      Now = AtTest;
    // An attempt in the test is made again, and this time it ends the loop.
    if (Test->has(FromOutcome | FromClaim))
      Now.Locks = AtTest.Locks;
    Run.Signal.forgetTestsSince(Loop.Start);
    if (Now.Live)
      Run.Branch.learn(Test, false, place(Step));
  }
  Run.Signal.leaveLoop(Loop, Test, Broken);
  Now = Run.Branch.merge(Now, Broken, [&] { return Make.symbol(); });
}

/// do { ... } while (0) is no loop.
void Loops::evalOnce(const Node &Step) {
  const Scope *const Around = Here;
  const size_t FirstLost = Run.Jump.mark();
  Target Leaves = Run.Jump.newTarget();
  const llvm::SaveAndRestore Breaks(Active->Breaks, &Leaves);
  const llvm::SaveAndRestore Continues(Active->Continues, &Leaves);
  evalOperand(Step, 1);
  Run.Jump.arrive(Leaves, FirstLost);
  if (Leaves.Jumps > 0)
    Here = Around;
}

void Loops::evalLoop(const Node &Step) {
  if (const Node &Test = operand(Step, 0);
      Step.has(TestsLast) && Test.Kind == Op::Constant && Test.Value == 0)
    return evalOnce(Step);
  llvm::SmallVector<TermRef, 2> Firsts;
  for (unsigned Index = 3; Index < Step.NumOperands; ++Index)
    Firsts.push_back(Run.Data.peek(evalOperand(operand(Step, Index), 0)));
  repeat(
      Step,
      [&]() -> Scope & {
        Scope &Loop = State.open(ScopeKind::Loop, place(Step));
        Loop.Arguments = Make.keep<TermRef>(Firsts);
        return Loop;
      },
      [&](Scope &Loop) { iterate(Step, Loop); });
}

} // namespace forkjoin
