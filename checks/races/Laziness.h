// Writes that make something on first use, and so happen before all its reads.

#ifndef FORKJOIN_RACES_LAZINESS_H
#define FORKJOIN_RACES_LAZINESS_H

#include "races/Excuses.h"
#include "trace/Trace.h"

namespace forkjoin {

/// The write is behind a test of whether it, or one beside it, has been made.
bool fillsOnDemand(const Trace &Run, const Event &Write, const Task &Cause);

class Laziness {
public:
  explicit Laziness(const Trace &Run) : Run(Run) {}

  MaybeExcuse between(const Event &Write, const Event &Other, const Task &Cause,
                      Tick PrivateFrom);

private:
  bool isInitialisedOnce(const Event &Write, const Event &Read,
                         Tick PrivateFrom);

  const Trace &Run;
  bool IsIndexed = false;
  /// By their place and their task.
  llvm::DenseMap<std::pair<uint64_t, const Task *>,
                 llvm::SmallVector<const Event *, 1>>
      LockedWrites;
  llvm::DenseMap<std::pair<const Event *, const Task *>, bool> WasFilled;
};

} // namespace forkjoin

#endif // FORKJOIN_RACES_LAZINESS_H
