#include "trace/Exclusion.h"
#include "trace/AccessPath.h"
#include "trace/Arithmetic.h"
#include "llvm/ADT/STLExtras.h"

namespace forkjoin {
namespace {

/// A parent's lock covers a task only against outsiders, and only if the parent
/// holds it until the join.
Tick ownLocksFrom(const Event &Access, const Task &Cause) {
  Tick Start = 0;
  for (const Task *At = Access.task();
       At && (At == &Cause || !Cause.isWithin(*At)); At = At->Parent) {
    Start = At->Body->Start;
    if (At->Kind == TaskKind::Fork && At->Joined && !At->JoinsUnderLock)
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
           Left->Name == Right->Name;
  return !rootOf(Left)->is(TermKind::Variable) ||
         !rootOf(Right)->is(TermKind::Variable);
}

/// Each iteration or thread takes a lock of its own, around an object that all
/// share.
bool isOneOfMany(TermRef Lock, const Event &Access, Tick PrivateFrom) {
  const Task *const Loop = Access.task();
  Lock = withoutFields(Lock);
  return Loop && !Access.Subject->variesSince(PrivateFrom) &&
         Lock->is(TermKind::Element) && Loop->Body->Start >= PrivateFrom &&
         (llvm::is_contained(Loop->Counters, Lock->operand(1)) ||
          isWorker(Lock->operand(1)));
}

/// A construct reads a variable for its private copies before it writes back.
bool copiesInAndOut(const Event &Read, const Event &Write) {
  return Read.is(EventKind::Read) && Read.has(CopiesIn) && Write.IsIndivisible;
}

} // namespace

bool followsHandshake(const Event &Later, Tick Start) {
  return llvm::any_of(Later.State.Locks, [&](const HeldLock &One) {
    // Each element has a winner of its own, and they share everything else.
    const bool HasManyWinners =
        One.Won && Later.has(Updates | Mutates) &&
        !Later.Subject->variesSince(Start) &&
        llvm::any_of(AccessPath(One.Won).Steps,
                     [&](const AccessPath::Step &Part) {
                       return Part.At && Part.At->variesSince(Start);
                     });
    return One.How == HeldLock::Handshake && One.Taken >= Start &&
           !HasManyWinners;
  });
}

bool initialisesOnce(const Trace &Run, const Event &Write, const Event &Read,
                     Tick PrivateFrom) {
  if (!Read.is(EventKind::Read) || Read.Index < Write.Index ||
      Read.task() != Write.task())
    return false;
  const auto TestsFlag = [&](const Scope &Test) {
    if (Test.Kind != ScopeKind::Guard || Test.FirstEvent == 0)
      return false;
    const Event &Look = Run.Events[Test.FirstEvent - 1];
    return Look.Subject && !Look.Subject->variesSince(PrivateFrom) &&
           (Look.is(EventKind::Atomic)
                ? Test.Condition->has(FromAtomicLoad)
                : Look.is(EventKind::Read) && Look.Value == Test.Condition &&
                      !Look.State.Locks.empty());
  };
  bool IsTestedUnderLock = false;
  for (const Scope *Test = Write.In->InCondition;
       Test && !Read.In->isWithin(*Test); Test = Test->outerCondition()) {
    const bool IsUnderLock =
        llvm::any_of(Write.State.Locks, [&](const HeldLock &One) {
          return One.How == HeldLock::Exclusive && One.Taken > PrivateFrom &&
                 One.Taken < Test->Start;
        });
    if (TestsFlag(*Test))
      IsTestedUnderLock |= IsUnderLock && !Test->Holds;
    else if (!IsUnderLock || IsTestedUnderLock)
      return false;
  }
  return IsTestedUnderLock;
}

bool excludeEachOther(const Event &First, const Event &Second,
                      const Task &Cause, Tick PrivateFrom) {
  if ((First.IsIndivisible && Second.IsIndivisible) ||
      copiesInAndOut(First, Second) || copiesInAndOut(Second, First))
    return true;
  // Unknown code may take the lock that the other side holds.
  if ((First.has(Guessed) && !Second.State.Locks.empty()) ||
      (Second.has(Guessed) && !First.State.Locks.empty()))
    return true;
  if (Cause.HasOneWorker && Second.task() && Second.task()->Pool == Cause.Pool)
    return true;
  const Tick Start = std::min(PrivateFrom, Cause.Body->Start);
  if (followsHandshake(First, Start) || followsHandshake(Second, Start))
    return true;
  const Tick FirstFrom = ownLocksFrom(First, Cause);
  const Tick SecondFrom = ownLocksFrom(Second, Cause);
  for (const HeldLock &Left : First.State.Locks)
    for (const HeldLock &Right : Second.State.Locks)
      if (Left.Address && Right.Address && Left.Taken >= FirstFrom &&
          Right.Taken >= SecondFrom &&
          (Left.How == HeldLock::Exclusive ||
           Right.How == HeldLock::Exclusive) &&
          mayBeOneLock(Left.Address, Right.Address, PrivateFrom) &&
          (Left.Address != Right.Address ||
           !isOneOfMany(Left.Address, First, PrivateFrom)))
        return true;
  return false;
}

} // namespace forkjoin
