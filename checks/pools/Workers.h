// The threads of a program, and the calls by which they run what others left
// for them.

#ifndef FORKJOIN_POOLS_WORKERS_H
#define FORKJOIN_POOLS_WORKERS_H

#include "pools/DataFlow.h"
#include "pools/Pools.h"

namespace forkjoin::pools {

/// A thread calls something that it has read from a member or a global.
struct WorkSite {
  Invocation Call;
  /// The position, in the target's path, of the queue that the thread takes it
  /// out of. With none, it stays where it is, for all the threads.
  std::optional<unsigned> Queue;
};

struct Worker {
  FunctionId Code;
  ThreadStart Start;
  /// The function that names the code, and some of its callers.
  Functions Starters;
  const Conduct *Does = nullptr;
  std::vector<WorkSite> Sites = {};
};

/// Calls \p Visit for each node of a function's body until it returns true.
bool anyNode(const Program &Linked, FunctionId Id,
             llvm::function_ref<bool(const Node &)> Visit);

/// Only those that have sites.
std::vector<Worker> findWorkers(DataFlow &Flows, CallersOf Callers);

} // namespace forkjoin::pools

#endif // FORKJOIN_POOLS_WORKERS_H
