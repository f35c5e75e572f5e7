// Pairs of accesses that nothing orders or keeps apart.

#ifndef FORKJOIN_RACES_RACES_H
#define FORKJOIN_RACES_RACES_H

#include "races/Overlap.h"

namespace forkjoin {

struct Race {
  enum Shape : uint8_t {
    /// Runs of one task, or different tasks, use the same object.
    SharedObject,
    /// Iterations reach into each other's elements.
    Overlap,
    /// The loop that starts a task goes on to change what the task reads.
    ChangedByLoop,
  };
  Shape Is;
  /// Other is Write itself, if that races with its own copies.
  const Event *Write, *Other;
  /// The task that makes them concurrent.
  const Task *Cause;
  /// They are in two runs of Cause.
  bool AmongCopies;
  Collision At;
};

/// A pair that was looked at for the sake of one of its accesses.
struct Verdict {
  const Event *Asked, *Other;
  const Task *Cause;
  /// None, if they race.
  MaybeExcuse Why;
};

struct RaceQuery {
  /// Whether every caller of the root holds this lock.
  llvm::function_ref<bool(const HeldLock &)> IsHeldByCallers = nullptr;
  /// Whether any code takes care when it updates such an element.
  llvm::function_ref<bool(TermRef)> IsGuardedSomewhere = nullptr;
  /// The accesses to give verdicts on.
  llvm::function_ref<bool(const Event &)> IsAsked = nullptr;
};

struct RaceSearch {
  /// One for each write that has any, in the order of the events.
  std::vector<Race> Races;
  std::vector<TaskGap> Gaps;
  std::vector<Verdict> Verdicts;
};

RaceSearch findRaces(const Trace &Run, const RaceQuery &Query = {});

} // namespace forkjoin

#endif // FORKJOIN_RACES_RACES_H
