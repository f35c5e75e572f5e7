// Two runs of code that may happen at once.

#ifndef FORKJOIN_RACES_CONCURRENCY_H
#define FORKJOIN_RACES_CONCURRENCY_H

#include "symbolic/Arithmetic.h"
#include "llvm/ADT/STLExtras.h"

namespace forkjoin {

/// Its value comes from a loop or the scheduler, not from data.
inline bool isSteered(TermRef Atom) {
  return isCounter(Atom) || isWorker(Atom) || isChunkSize(Atom) ||
         isWorkerCount(Atom);
}

/// A quick look: if not, none of its atoms is.
inline bool mayBeSteered(TermRef Formula) {
  return Formula->has(FromCounter | FromWorker | FromChunkSize |
                      FromWorkerCount);
}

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
  bool FirstIsLater = false;
  /// The two are fewer iterations apart than this, unless it is 0.
  int64_t Window = 0;
  /// The thread number of a team, whose threads are the runs.
  TermRef Worker = nullptr;

  bool isPrivateUnknown(TermRef Atom) const {
    return Atom->variesSince(PrivateFrom) && !isSteered(Atom);
  }
  bool identifiesRun(TermRef Atom) const {
    return isWorker(Atom) || llvm::is_contained(FirstCounters, Atom) ||
           llvm::is_contained(SecondCounters, Atom);
  }
  bool dependsOnRun(TermRef Value) const {
    return Value->has(FromWorker) ||
           llvm::any_of(FirstCounters, [&](TermRef Counter) {
             return mentions(Value, Counter);
           });
  }
};

} // namespace forkjoin

#endif // FORKJOIN_RACES_CONCURRENCY_H
