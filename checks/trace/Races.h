// Pairs of accesses that nothing orders.

#ifndef FORKJOIN_TRACE_RACES_H
#define FORKJOIN_TRACE_RACES_H

#include "trace/Collision.h"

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
  /// The task reads the object before it writes it, as in 'x = x + 1'.
  bool ReadsFirst = false;
};

/// One race for each write that has any, in the order of the events.
std::vector<Race> findRaces(const Trace &Run);

} // namespace forkjoin

#endif // FORKJOIN_TRACE_RACES_H
