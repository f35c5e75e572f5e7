// The evidence on which an index that comes from data is taken to repeat.

#ifndef FORKJOIN_RACES_KEYS_H
#define FORKJOIN_RACES_KEYS_H

#include "races/Concurrency.h"
#include "trace/Trace.h"

namespace forkjoin {

class Keys {
public:
  Keys(const Trace &Run, const Task &Cause,
       llvm::function_ref<bool(TermRef)> IsGuardedSomewhere)
      : Run(Run), Cause(Cause), IsGuardedSomewhere(IsGuardedSomewhere) {}

  /// Whether \p Write is like 'counts[key[i]]++', which only makes sense if two
  /// runs can have the same \p Index.
  bool repeat(const Event &Write, TermRef Index, const Concurrency &Runs);

private:
  void survey();
  bool foldsIn(const Event &Write, TermRef Key, const Concurrency &Runs) const;

  const Trace &Run;
  const Task &Cause;
  llvm::function_ref<bool(TermRef)> IsGuardedSomewhere;
  bool IsSurveyed = false;
  /// The shapes of the paths that the task updates atomically or under a lock.
  llvm::DenseSet<uint64_t> Guarded;
  /// Those that an iteration adds to at its own index.
  llvm::DenseSet<uint64_t> AddedToAtOwnIndex;
  /// The elements that it overwrites, as only their owner would.
  llvm::DenseSet<TermRef> Overwritten;
};

/// A slot such as 'worker % 4', which two workers may share.
bool foldsWorkers(TermRef Index);

/// As 'i % columns' does, in a loop over rows * columns.
bool foldsIterations(TermRef Index, const Event &Access,
                     const Concurrency &Runs);

/// One loop of a team sets each element to a constant, and a later one adds to
/// them at keys.
bool clearsCounts(const Event &Clear, TermRef Index, const Event &Count);

} // namespace forkjoin

#endif // FORKJOIN_RACES_KEYS_H
