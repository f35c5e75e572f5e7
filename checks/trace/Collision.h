// Whether two accesses that may run together can be shown to touch one place.

#ifndef FORKJOIN_TRACE_COLLISION_H
#define FORKJOIN_TRACE_COLLISION_H

#include "trace/AccessPath.h"
#include "trace/Trace.h"

namespace forkjoin {

/// How the runs that make two accesses are related.
struct Concurrency {
  /// What is born from here on, each run has to itself.
  Tick PrivateFrom = ~Tick{0};
  /// Counters that the runs agree on all the same, since barriers pace them.
  llvm::SmallVector<TermRef, 1> InLockStep;
  /// The runs differ in at least one pair of these.
  llvm::SmallVector<TermRef, 2> FirstCounters, SecondCounters;
  /// So many consecutive iterations go to one thread.
  int64_t ChunkLength = 1;
  /// The second run is in a later iteration than the first.
  bool SecondIsLater = false;
  /// The thread number of a team, whose threads are the runs.
  TermRef Worker = nullptr;
};

struct Collision {
  /// The last index of the place, where that is the same for any input.
  std::optional<int64_t> Index;
  /// The index comes from data, as in a histogram.
  bool ByData = false;
};

/// \p Pairs are the indices that must match. Takes its steps from \p Budget,
/// and finds nothing once that is spent.
std::optional<Collision> findCollision(Terms &Make, const Event &First,
                                       const Event &Second,
                                       llvm::ArrayRef<IndexPair> Pairs,
                                       const Concurrency &Runs,
                                       int64_t &Budget);

} // namespace forkjoin

#endif // FORKJOIN_TRACE_COLLISION_H
