// One decision that is made in two steps, each of which is safe by itself.

#ifndef FORKJOIN_RACES_DECISIONS_H
#define FORKJOIN_RACES_DECISIONS_H

#include "trace/Trace.h"

namespace forkjoin {

struct SplitDecision {
  /// Null once the trace is gone.
  const Event *Act;
  Place Look, Where;
  std::string Object;
  /// Empty if the steps are atomic operations.
  std::string Lock;
  /// The lock is a member of the object that the root was given, or both are
  /// globals.
  bool IsOwnLock;
  /// The second step is written in the root itself, or a value that it passes
  /// from one of its own methods to another.
  bool ActsInRoot;
  bool LooksWithoutLock;
  /// The call that takes the second step; nowhere if the root does.
  Place Call;
};

/// Whether anything runs beside them is for the caller to judge.
std::vector<SplitDecision> findSplitDecisions(const Trace &Run);

} // namespace forkjoin

#endif // FORKJOIN_RACES_DECISIONS_H
