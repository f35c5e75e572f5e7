// Whether locks, atomics or a single thread keep two accesses apart.

#ifndef FORKJOIN_RACES_EXCLUSION_H
#define FORKJOIN_RACES_EXCLUSION_H

#include "races/Excuses.h"
#include "trace/Trace.h"

namespace forkjoin {

/// \p First is in \p Cause, the task that makes the two concurrent. What is
/// born from \p PrivateFrom on, each has to itself. Doubt counts as exclusion.
MaybeExcuse exclusionOf(const Event &First, const Event &Second,
                        const Task &Cause, Tick PrivateFrom);

/// The locks that \p Access has taken in its own task, or may have.
llvm::SmallVector<const HeldLock *, 2> ownLocksOf(const Event &Access);

} // namespace forkjoin

#endif // FORKJOIN_RACES_EXCLUSION_H
