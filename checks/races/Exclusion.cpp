#include "races/Exclusion.h"
#include "symbolic/AccessPath.h"
#include "symbolic/Arithmetic.h"

namespace forkjoin {
namespace {

/// A parent's lock covers a task only against outsiders, and only if the parent
/// holds it until the join.
Tick ownLocksFrom(const Event &Access, const Task &Cause) {
  Tick Start = 0;
  for (const Task *At = Access.task();
       At && (At == &Cause || !Cause.isWithin(*At)); At = At->Parent) {
    Start = At->Body->Start;
    if (At->Kind == TaskKind::Fork && At->Held.Joined &&
        !At->Held.JoinsUnderLock)
      break;
  }
  return Start;
}

bool mayBeOneLock(TermRef Left, TermRef Right, Tick PrivateFrom) {
  for (const TermRef Lock : {Left, Right})
    if (rootOf(Lock)->isLocal() && rootOf(Lock)->variesSince(PrivateFrom))
      return false;
  if (Left == Right || Left->variesSince(PrivateFrom) ||
      Right->variesSince(PrivateFrom))
    return true;
  if (rootOf(Left) == rootOf(Right))
    return !Left->is(TermKind::Field) || !Right->is(TermKind::Field) ||
           Left->Name == Right->Name || liesWithin(Left, Right) ||
           liesWithin(Right, Left);
  return !rootOf(Left)->is(TermKind::Variable) ||
         !rootOf(Right)->is(TermKind::Variable);
}

/// Each run picks a lock by its own key, around an object that all share. A
/// loop that is over may have taken every one of them.
bool isOneOfMany(const HeldLock &Lock, const Event &Access, Tick PrivateFrom) {
  if (Access.Subject->variesSince(PrivateFrom))
    return false;
  const Scope *Loop = Access.In->InLoop;
  while (Loop && Loop->Start > Lock.InLoop)
    Loop = Loop->outerLoop();
  if (Lock.InLoop > PrivateFrom && (!Loop || Loop->Start != Lock.InLoop))
    return false;
  return llvm::any_of(AccessPath(Lock.Address).Steps,
                      [&](const AccessPath::Step &Part) {
                        return Part.At && Part.At->variesSince(PrivateFrom) &&
                               Part.At->has(FromCounter | FromWorker);
                      });
}

/// A lock that some setting turns off is off when there is just one thread. One
/// that depends on an attempt, or on each run's own data, is not held.
bool protects(const HeldLock &Lock, const Event &Access, Tick From,
              Tick PrivateFrom) {
  const bool IsAMatterOfChance =
      Lock.If && Lock.If->variesSince(PrivateFrom) &&
      Lock.If->has(FromOutcome | FromCounter | FromWorker);
  return Lock.mayBeHeld() && Lock.Taken >= From && !IsAMatterOfChance &&
         !isOneOfMany(Lock, Access, PrivateFrom);
}

/// A construct reads a variable for its private copies before it writes back.
bool copiesInAndOut(const Event &Read, const Event &Write) {
  return Read.is(EventKind::Read) && Read.has(CopiesIn) && Write.IsIndivisible;
}

TermRef onceFlagOf(const Event &Access) {
  const Scope *Once = Access.In->InOneThread;
  while (Once && Once->Kind != ScopeKind::Once)
    Once = Once->Parent->InOneThread;
  return Once ? Once->Receiver : nullptr;
}

/// Two flags order nothing, unless one run has been through the other's.
bool runsOnce(const Event &First, const Event &Second) {
  if (!First.In->isInside(ScopeKind::Once) &&
      !Second.In->isInside(ScopeKind::Once))
    return false;
  const TermRef Left = onceFlagOf(First), Right = onceFlagOf(Second);
  const auto HasBeenThrough = [](const Event &Access, TermRef Flag) {
    return llvm::any_of(Access.State.Passed, [&](const Passage &Gate) {
      return Gate.Object == Flag;
    });
  };
  return !Left || !Right || mayBeOneLock(Left, Right, ~Tick{0}) ||
         HasBeenThrough(First, Right) || HasBeenThrough(Second, Left);
}

} // namespace

llvm::SmallVector<const HeldLock *, 2> ownLocksOf(const Event &Access) {
  const Task *Owner = Access.task();
  if (Owner && Owner->Kind == TaskKind::Worksharing && Owner->Parent)
    Owner = Owner->Parent;
  llvm::SmallVector<const HeldLock *, 2> Own;
  for (const HeldLock &Lock : Access.State.Locks)
    if (Lock.mayBeHeld() && !Lock.IsWon &&
        (!Owner || Lock.Taken > Owner->Body->Start))
      Own.push_back(&Lock);
  return Own;
}

MaybeExcuse exclusionOf(const Event &First, const Event &Second,
                        const Task &Cause, Tick PrivateFrom) {
  if (First.IsIndivisible && Second.IsIndivisible)
    return Excuse::Atomic;
  if (First.In->isInside(ScopeKind::Trusted) ||
      Second.In->isInside(ScopeKind::Trusted))
    return Excuse::ThreadSafe;
  if (runsOnce(First, Second))
    return Excuse::RunsOnce;
  if (copiesInAndOut(First, Second) || copiesInAndOut(Second, First))
    return Excuse::CopyInAndOut;
  if ((First.has(Guessed) && Second.State.mayHoldLock()) ||
      (Second.has(Guessed) && First.State.mayHoldLock()))
    return Excuse::UnseenLock;
  if (Cause.HasOneWorker && Second.task() &&
      Second.task()->Pool == Cause.Pool &&
      !Cause.Pool->variesSince(PrivateFrom))
    return Excuse::OneWorker;
  const Tick FirstFrom = ownLocksFrom(First, Cause);
  const Tick SecondFrom = ownLocksFrom(Second, Cause);
  for (const HeldLock &Left : First.State.Locks)
    for (const HeldLock &Right : Second.State.Locks)
      if ((Left.How == HeldLock::Exclusive ||
           Right.How == HeldLock::Exclusive) &&
          mayBeOneLock(Left.Address, Right.Address, PrivateFrom) &&
          protects(Left, First, FirstFrom, PrivateFrom) &&
          protects(Right, Second, SecondFrom, PrivateFrom))
        return Left.IsWon ? Excuse::WonRace : Excuse::CommonLock;
  return std::nullopt;
}

} // namespace forkjoin
