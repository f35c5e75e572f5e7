// Works out the Conduct of one function. Values are sets of paths, whatever the
// order of the statements; only waits and locks depend on that order.

#ifndef FORKJOIN_POOLS_FLOWWALK_H
#define FORKJOIN_POOLS_FLOWWALK_H

#include "pools/DataFlow.h"

namespace forkjoin::pools {

Conduct walk(DataFlow &Flows, FunctionId Id, unsigned Depth);

} // namespace forkjoin::pools

#endif // FORKJOIN_POOLS_FLOWWALK_H
