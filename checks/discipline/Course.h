// What the course of one function says about whether a use needs a lock.

#ifndef FORKJOIN_DISCIPLINE_COURSE_H
#define FORKJOIN_DISCIPLINE_COURSE_H

#include "summary/CallGraph.h"
#include "trace/Trace.h"

namespace forkjoin {

/// The bodies that a call which was not followed may run.
Functions targetsOf(const Event &Call, const CallGraph &Graph);
/// As opposed to a task that its parent's locks may cover.
inline bool isThread(const Task &Started) {
  return Started.Kind == TaskKind::Fork && !Started.IsDirective;
}

class Course {
public:
  Course(const Trace &Run, const Protection &AtEnd, const CallGraph &Graph);

  // Why a step that holds no lock needs none.

  /// It comes before the function's first thread, or after its join.
  bool isAlone(const Event &Step) const;
  /// A signal, a barrier or code that runs once orders it.
  static bool isOrdered(const Event &Step);
  /// It reads what another thread has announced, or left to it for its turn.
  static bool readsAfterWait(const Event &Step);
  /// The function has marked the object as busy, and later takes that back.
  bool hasClaim(const Event &Step) const;
  /// A call that is out of sight, but named like a lock, came first.
  bool mayHoldUnseenLock(const Event &Step) const {
    return Step.Index > FirstUnseenLock;
  }
  /// The function goes on to let go of a lock that it has not taken.
  bool holdsCallersLock(const Event &Step) const;
  /// The function makes or destroys its lock, overwrites it whole, or frees it.
  /// Null stands for the globals.
  bool isUnshared(TermRef Object) const { return Unshared.contains(Object); }
  /// The function has taken it out of the place where others could find it.
  bool isTakenOut(TermRef Object) const { return TakenOut.contains(Object); }

  /// A call has returned it, and the function begins by writing it.
  bool isNew(TermRef Object) const { return IsWrittenFirst.lookup(Object); }

  bool letsGoOf(const HeldLock &Lock) const {
    return llvm::none_of(AtEnd.Locks, [&](const HeldLock &Kept) {
      return Kept.Taken == Lock.Taken;
    });
  }
  bool comesAfterLock(const Event &Step) const {
    return Step.Index > FirstLock;
  }
  /// A read before any lock is taken, which is made again under one.
  bool isFirstLook(const Event &Read) const {
    return Read.Index < FirstLock &&
           LastLockedRead.lookup(Read.Subject) > Read.Index;
  }
  /// A read of what the function has just updated under a lock.
  bool isSecondLook(const Event &Read) const;
  bool followsBlindly(TermRef Pointer) const { return IsBlind.lookup(Pointer); }
  /// The condition variable on which the function sleeps until \p Address
  /// changes.
  TermRef bellFor(TermRef Address) const { return Awaited.lookup(Address); }
  /// Those that it goes on to signal, and takes no lock first.
  llvm::SmallVector<TermRef, 1> bellsRungAfter(const Event &Write) const;

private:
  void noteThreads(const Event &Step, const CallGraph &Graph);
  void noteAccess(const Event &Step);
  void noteFollowed(const Event &Step);

  const Trace &Run;
  Protection AtEnd;
  llvm::SmallDenseSet<TermRef, 2> Unshared, TakenOut;
  llvm::SmallDenseMap<TermRef, TermRef, 2> Awaited;
  llvm::SmallVector<const Event *, 2> Signals;
  /// For each pointer that is followed.
  llvm::DenseMap<TermRef, bool> IsBlind;
  llvm::DenseMap<TermRef, bool> IsWrittenFirst;
  /// Indices of events.
  uint32_t FirstStart = 0, FirstJoin = NoId, FirstLock = NoId, LastLock = 0,
           FirstUnseenLock = NoId, FirstClaim = NoId;
  llvm::DenseMap<TermRef, uint32_t> LastLockedRead, LastLockedUpdate;
};

} // namespace forkjoin

#endif // FORKJOIN_DISCIPLINE_COURSE_H
