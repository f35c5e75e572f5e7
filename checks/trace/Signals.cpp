#include "trace/Signals.h"
#include "symbolic/AccessPath.h"
#include "symbolic/Arithmetic.h"
#include "trace/Interpreter.h"

namespace forkjoin {

static bool isRemainder(TermRef Value) {
  return Value->is(TermKind::Remainder) ||
         (Value->is(TermKind::Sum) &&
          llvm::any_of(Value->Operands, isRemainder));
}

/// As in 'old & bit', but not 'count & 1023'.
static bool picksOneBit(TermRef Value) {
  return Value->is(TermKind::BitAnd) &&
         (!Value->operand(1)->is(TermKind::Constant) ||
          llvm::isPowerOf2_64(Value->operand(1)->Value));
}

static Success winnerAfterStoring(TermRef Stored) {
  return Stored && Stored->isConstant(0) ? Success::Nonzero : Success::Zero;
}

TermRef Signals::observe(TermRef Object, uint32_t Read) {
  const TermRef Seen = Make.symbol({}, FromAtomicLoad);
  Out.Observed[Seen] = {Object, Read};
  Loaded.insert(Object);
  return Seen;
}

TermRef Signals::claim(TermRef Object, uint32_t Update, TermRef Stored) {
  const TermRef Seen = Make.symbol({}, FromClaim);
  Out.Observed[Seen] = {Object, Update};
  Claims[Seen] = {Object, winnerAfterStoring(Stored)};
  return Seen;
}

TermRef Signals::atomic(const LibraryCall &Call) {
  const Role Does = Call.Means.Does;
  const TermRef Object =
      Call[Slot::Subject] ? Call[Slot::Subject] : Make.symbol();
  // The value that is stored comes last, before any memory order.
  const auto Given = Call.all(Slot::Passed);
  TermRef Stored = Given.empty() ? nullptr : Given.back();
  for (auto [Operand, Value] : Call.Operands)
    if (Given.empty() && Does == Role::AtomicStore && !Stored &&
        Operand->Fills == Slot::Other && Operand->Kind != Op::Constant)
      Stored = Value->isLocal() ? Mem.load(Value) : Value;
  Event &Done = record(EventKind::Atomic, Call.Where, Object);
  Done.Flags = Call.Means.has(IsGuessed) ? Guessed : 0;
  if (Does == Role::AtomicLoad)
    return Done.Value = observe(Object, Done.Index);
  Done.Flags |= Updates | (Does == Role::AtomicStore ? Stores : 0);
  if (Does == Role::AtomicClaim && Call.At->has(NoWait))
    Done.Flags |= Discards;
  Done.Value = Stored;
  const uint32_t Update = Done.Index;
  Run.Lock.releaseWon(Object);
  if (Does == Role::AtomicStore)
    return nullptr;
  // A compare-exchange writes what it expected.
  for (auto [Operand, Value] : Call.Operands)
    if (Operand->Fills != Slot::Subject && Value->isLocal())
      Mem.forget(Value);
  const TermRef Seen = claim(Object, Update, Stored);
  if (Does != Role::CompareExchange) {
    // Which answer of an unfamiliar operation means a win cannot be told.
    if (Call.Means.has(IsGuessed) ||
        (!Stored && Call.Means.Succeeds == Success::Nonzero))
      Claims[Seen].Wins = Success::Unknown;
    return Seen;
  }
  Claims[Seen].Wins = Success::Nonzero;
  // Replacing what it has read with something new is an update, which any
  // number of runs make in turn.
  if (Loaded.contains(Object) && !(Stored && Stored->is(TermKind::Constant)))
    Claims.erase(Seen);
  return Seen;
}

/// When this task took its newest lock; 0 if it holds none, or has \p Address
/// to itself.
Tick Signals::newestOwnLock(TermRef Address) const {
  const Task *const Owner = Here->InTask;
  if (Owner && AccessPath(Address).Root->variesSince(Owner->PrivateFrom))
    return 0;
  if (!Owner && Now.Pending.empty() && rootOf(Address)->isLocal())
    return 0;
  Tick Newest = 0;
  for (const HeldLock &One : Now.Locks)
    if (One.mayBeHeld() && (!Owner || One.Taken > Owner->Body->Start))
      Newest = std::max(Newest, One.Taken);
  return Newest;
}

void Signals::noteReadUnderLock(Event &Read) {
  const Tick Taken = newestOwnLock(Read.Subject);
  if (Taken == 0)
    return;
  // Whatever was known before the lock was taken, another run may have changed.
  if (Read.Value->is(TermKind::Constant) &&
      Mem.lastWrite(Read.Subject) < Taken) {
    TermRef &Found = FoundUnderLock[{Read.Subject, Taken}];
    if (!Found)
      Found = Make.symbol();
    Read.Value = Found;
  }
  if (!Read.Value->is(TermKind::Constant) && !Read.Value->isArithmetic() &&
      !Read.Value->isAddress())
    Out.Observed[Read.Value] = {Read.Subject, Read.Index};
}

TermRef Signals::noteUpdateUnderLock(TermRef Address, TermRef Old,
                                     TermRef Operand) {
  const Tick Taken = newestOwnLock(Address);
  if (Taken == 0 || !Operand->isConstant(1))
    return Old;
  if (Mem.lastWrite(Address) < Taken && !Old->is(TermKind::Symbol) &&
      !Old->is(TermKind::Initial))
    Old = Make.symbol();
  if (Old->isArithmetic() || Old->is(TermKind::Constant))
    return Old;
  Out.Observed[Old] = {Address, static_cast<uint32_t>(Out.Events.size())};
  Exchanged.push_back({Old, {Address, Success::Zero}});
  return Old;
}

void Signals::noteExchangeUnderLock(TermRef Address, TermRef Stored) {
  const Tick Taken = Now.Locks.empty() ? 0 : newestOwnLock(Address);
  if (Taken == 0)
    return;
  TermRef Old = FoundUnderLock.lookup({Address, Taken});
  if (!Old)
    Old = Mem.load(Address);
  Run.Lock.releaseWon(Address);
  if (Out.Observed.contains(Old))
    Exchanged.push_back({Old, {Address, winnerAfterStoring(Stored)}});
}

void Signals::noteUnlock() {
  Claims.insert(Exchanged.begin(), Exchanged.end());
  Exchanged.clear();
}

/// Whether only one run can pass this test. Comparing a ticket with a limit
/// lets many through.
bool Signals::isWin(TermRef Condition, bool Holds, TermRef Seen,
                    const Claim &Made) {
  if (Made.Wins == Success::Unknown)
    return !isRemainder(Condition) && !marginOf(Make, Condition);
  if (Made.Wins == Success::Nonzero)
    return allowsSuccess(Seen, Success::Nonzero, Condition, Holds) == true &&
           allowsSuccess(Seen, Success::Zero, Condition, Holds) == false;
  if (const TermRef Zero = equationOf(Condition, Holds))
    return factorOf(Zero, Seen) != 0 || picksOneBit(Zero);
  const TermRef Margin = marginOf(Make, Condition, Holds);
  if (!Margin)
    return false;
  if (factorOf(Margin, Seen) < 0)
    return atomsOf(Margin).size() == 1 && std::abs(constantPartOf(Margin)) <= 2;
  // The last of as many as there are runs has arrived.
  const Task *const Owner = Here->InTask;
  if (factorOf(Margin, Seen) == 0 || !Owner ||
      (Here->InLoop && Here->InLoop->Start > Owner->Body->Start))
    return false;
  return Margin->has(FromWorkerCount) ||
         llvm::any_of(atomsOf(Margin), [&](TermRef Atom) {
           const Scope *Starter = Owner->Body->InLoop;
           return Atom != Seen &&
                  (llvm::is_contained(Owner->copies().Extents, Atom) ||
                   (Starter && mentions(Starter->Condition, Atom)));
         });
}

void Signals::passAll(llvm::ArrayRef<Passage> Gates) {
  llvm::SmallVector<Passage, 4> Passed(Now.Passed);
  for (Passage Gate : Gates) {
    if (Gate.When == 0)
      Gate.When = Make.advance();
    // The newer of two that are alike says all that the older one did.
    llvm::erase_if(Passed, [&](const Passage &Old) {
      return Old.Object == Gate.Object && Old.Is == Gate.Is &&
             Old.Is != Passage::Barrier && Old.Where == Gate.Where;
    });
    Passed.push_back(Gate);
  }
  // To forget one is to order less, so nothing passes unseen for it.
  size_t Excess = Passed.size() - std::min(Passed.size(), limit::Passages);
  llvm::erase_if(Passed, [&](const Passage &Old) {
    const bool Goes = Excess > 0 && Old.Is != Passage::Barrier;
    Excess -= Goes;
    return Goes;
  });
  Now.Passed = Make.keep<Passage>(Passed);
}

/// A container that was read as a whole answers through a pure function.
TermRef Signals::observationIn(TermRef Atom) const {
  if (Out.Observed.contains(Atom))
    return Atom;
  for (const TermRef Operand : Atom->Operands)
    if (Atom->is(TermKind::Opaque) && Out.Observed.contains(Operand))
      return Operand;
  return nullptr;
}

bool Signals::isObserved(TermRef Condition) const {
  return !Out.Observed.empty() &&
         llvm::any_of(atomsOf(Condition),
                      [&](TermRef Atom) { return observationIn(Atom); });
}

void Signals::learn(TermRef Condition, bool Holds, Place Where) {
  if (Out.Observed.empty())
    return;
  for (const TermRef Atom : atomsOf(Condition)) {
    const TermRef Seen = observationIn(Atom);
    if (!Seen)
      continue;
    if (const auto Made = Claims.find(Seen);
        Made != Claims.end() && isWin(Condition, Holds, Seen, Made->second))
      Run.Lock.hold({.Address = Made->second.Object,
                     .IsGuessed = true,
                     .IsWon = true,
                     .Where = Where});
    // Every so many runs pass a test of a remainder, in no order.
    if (!isRemainder(Condition))
      pass({.Is = Passage::Tested,
            .Holds = Holds,
            .Object = Out.Observed[Seen].Object,
            .Seen = Seen,
            .Condition = Condition,
            .Where = Where});
  }
}

/// A claim that ends a loop is a ticket or a retry, and no wait.
bool Signals::turnTestsIntoWaits(Flow &Path, Tick Start) {
  llvm::SmallVector<Passage, 4> Passed;
  bool HasWaited = false;
  for (Passage Gate : Path.Passed) {
    if (Gate.When > Start && Gate.Is == Passage::Tested) {
      if (Gate.Seen->has(FromClaim))
        continue;
      Gate.Is = Passage::Waited;
      HasWaited = true;
    }
    Passed.push_back(Gate);
  }
  // Once the condition is known, it is what counts, and not the bell.
  if (HasWaited)
    llvm::erase_if(Passed, [&](const Passage &Gate) {
      return Gate.When > Start && Gate.Is == Passage::Waited && !Gate.Seen;
    });
  Path.Passed = Make.keep<Passage>(Passed);
  return HasWaited && Path.Live;
}

bool Signals::waitUntil(TermRef Condition, Place Where) {
  if (!Condition || !Now.Live)
    return false;
  const Tick Start = Make.advance();
  Run.Branch.learn(Condition, true, Where);
  return turnTestsIntoWaits(Now, Start);
}

void Signals::forgetTestsSince(Tick Start) {
  const auto Stays = [&](const Passage &Gate) {
    return Gate.When < Start || Gate.Is != Passage::Tested;
  };
  if (!llvm::all_of(Now.Passed, Stays))
    Now.Passed = Make.keep<Passage>(
        llvm::to_vector<4>(llvm::make_filter_range(Now.Passed, Stays)));
}

/// The loop writes nothing that it shares, so what it reads must end it.
bool Signals::awaitPlainFlags(const Scope &Loop, TermRef Test) {
  const auto Iteration = llvm::ArrayRef(Out.Events).drop_front(Loop.FirstEvent);
  const auto IsShared = [&](const Event &Step) {
    return !Step.Subject->variesSince(Loop.Start) &&
           !(Step.Subject->isLocal() && Step.task() &&
             Step.Subject->variesSince(Step.task()->PrivateFrom));
  };
  if (llvm::any_of(Iteration, [&](const Event &Step) {
        return Step.is(EventKind::Write) && IsShared(Step);
      }))
    return false;
  bool Looks = false;
  for (const Event &Step : Iteration)
    // To compare a position with a container's end is to walk it.
    if (Step.is(EventKind::Read) && IsShared(Step) &&
        (Step.Subject->Name != member::Size || atomsOf(Test).size() < 2)) {
      pass({.Object = Step.Subject, .Where = Loop.Where});
      Looks = true;
    }
  return Looks;
}

/// What is read under a lock cannot change while the loop keeps that lock.
bool Signals::staysUnderLock(const Scope &Loop) const {
  const Tick TaskStart = Here->InTask ? Here->InTask->Body->Start : 0;
  return llvm::any_of(Now.Locks,
                      [&](const HeldLock &One) {
                        return One.mayBeHeld() && One.Taken > TaskStart &&
                               One.Taken < Loop.Start;
                      }) &&
         llvm::all_of(llvm::drop_begin(Out.Events, Loop.FirstEvent),
                      [](const Event &Inner) {
                        return (Inner.isAccess() && !Inner.IsIndivisible) ||
                               Inner.is(EventKind::Loop) ||
                               Inner.is(EventKind::Call) ||
                               Inner.is(EventKind::Jump);
                      });
}

void Signals::leaveLoop(const Scope &Loop, TermRef Test, Flow &Broken) {
  const bool IsSteady = !Test->variesSince(Loop.Start);
  if (mentions(Test, Loop.Counter) || !(IsSteady || isObserved(Test)) ||
      staysUnderLock(Loop))
    return forgetTestsSince(Loop.Start);
  bool HasWaited = turnTestsIntoWaits(Now, Loop.Start);
  HasWaited |= turnTestsIntoWaits(Broken, Loop.Start);
  if (!HasWaited && IsSteady && Now.Live && State.isConcurrent())
    HasWaited = awaitPlainFlags(Loop, Test);
  const bool IsIdle = llvm::none_of(
      llvm::drop_begin(Out.Events, Loop.FirstEvent), [](const Event &Inner) {
        return Inner.is(EventKind::Write) || Inner.has(Updates) ||
               Inner.is(EventKind::Block) || Inner.is(EventKind::Fork) ||
               Inner.is(EventKind::Join) ||
               (Inner.is(EventKind::UnknownCall) && !Inner.has(InLibrary));
      });
  if (HasWaited && IsIdle)
    record(EventKind::Spin, Loop.Where);
}

llvm::ArrayRef<Passage> Signals::withWaitsOf(llvm::ArrayRef<Passage> Own,
                                             llvm::ArrayRef<Passage> Other) {
  llvm::SmallVector<Passage, 4> Both(Own);
  for (const Passage &One : Other)
    if (One.Is == Passage::Waited && !One.Seen && !One.IsAttempt &&
        llvm::none_of(
            Own, [&](const Passage &Known) { return Known.When == One.When; }))
      Both.push_back(One);
  return Make.keep<Passage>(Both);
}

/// A test counts if it was passed on both paths. A wait that one path had no
/// need of counts all the same.
llvm::ArrayRef<Passage> Signals::merge(llvm::ArrayRef<Passage> Left,
                                       llvm::ArrayRef<Passage> Right) {
  if (Left.size() == Right.size() &&
      (Left.empty() || Left.data() == Right.data()))
    return Left;
  const auto IsIn = [](llvm::ArrayRef<Passage> All, const Passage &One) {
    return llvm::any_of(All, [&](const Passage &Other) {
      return Other.When == One.When ||
             (Other.Object == One.Object && Other.Is == One.Is &&
              Other.Where == One.Where && One.Is == Passage::Waited);
    });
  };
  const auto Stays = [](const Passage &One) {
    return One.Is != Passage::Tested && !One.IsAttempt;
  };
  llvm::SmallVector<Passage, 4> Merged;
  for (const Passage &One : Left)
    if (Stays(One) || IsIn(Right, One))
      Merged.push_back(One);
  for (const Passage &One : Right)
    if (Stays(One) && !IsIn(Left, One))
      Merged.push_back(One);
  return Make.keep<Passage>(Merged);
}

} // namespace forkjoin
