// How the lanes of a simd loop are related. They run each statement for several
// iterations before the next, so only a dependence that leads back up is
// broken.

#ifndef FORKJOIN_RACES_LANES_H
#define FORKJOIN_RACES_LANES_H

#include "races/Concurrency.h"
#include "races/Excuses.h"
#include "trace/Trace.h"

namespace forkjoin {

MaybeExcuse orderOfLanes(const Trace &Run, const Task &Lanes,
                         const Event &Write, const Event &Other);
Concurrency runsOfLanes(const Task &Lanes, const Event &Write,
                        const Event &Other);

} // namespace forkjoin

#endif // FORKJOIN_RACES_LANES_H
