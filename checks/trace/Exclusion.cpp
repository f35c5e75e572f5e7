#include "trace/Exclusion.h"
#include "llvm/ADT/STLExtras.h"

namespace forkjoin {
namespace {

/// A task does not own the locks that its parent held when it started.
Tick ownLocksFrom(const Event &Access, const Task &Cause) {
  if (Cause.contains(Access))
    return Cause.Body->Start;
  Tick Start = 0;
  for (const Task *At = Access.task(); At && !Cause.isWithin(*At);
       At = At->Parent)
    Start = At->Body->Start;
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

/// A construct reads a variable for its private copies before it writes back.
bool copiesInAndOut(const Event &Read, const Event &Write) {
  return Read.is(EventKind::Read) && Read.has(CopiesIn) &&
         Write.In->isInside(ScopeKind::Atomic);
}

} // namespace

bool followsHandshake(const Event &Later, Tick Start) {
  return llvm::any_of(Later.State.Locks, [&](const HeldLock &One) {
    return One.How == HeldLock::Handshake && One.Taken >= Start;
  });
}

bool excludeEachOther(const Event &First, const Event &Second,
                      const Task &Cause, Tick PrivateFrom) {
  if ((First.In->isInside(ScopeKind::Atomic) &&
       Second.In->isInside(ScopeKind::Atomic)) ||
      copiesInAndOut(First, Second) || copiesInAndOut(Second, First))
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
          mayBeOneLock(Left.Address, Right.Address, PrivateFrom))
        return true;
  return false;
}

} // namespace forkjoin
