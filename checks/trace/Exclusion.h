// Whether locks, atomics or signals keep two accesses apart.

#ifndef FORKJOIN_TRACE_EXCLUSION_H
#define FORKJOIN_TRACE_EXCLUSION_H

#include "trace/Trace.h"

namespace forkjoin {

/// \p First is in \p Cause, the task that makes the two concurrent. What is
/// born from \p PrivateFrom on, each has to itself. Doubt counts as exclusion.
bool excludeEachOther(const Event &First, const Event &Second,
                      const Task &Cause, Tick PrivateFrom);

/// Whether a wait or a won race since \p Start comes before \p Later.
bool followsHandshake(const Event &Later, Tick Start);

/// Whether the first run to take a lock fills what all of them read after it.
bool initialisesOnce(const Trace &Run, const Event &Write, const Event &Read,
                     Tick PrivateFrom);

} // namespace forkjoin

#endif // FORKJOIN_TRACE_EXCLUSION_H
