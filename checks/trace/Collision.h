// Whether two accesses that may run together can be shown to touch one place.

#ifndef FORKJOIN_TRACE_COLLISION_H
#define FORKJOIN_TRACE_COLLISION_H

#include "trace/AccessPath.h"
#include "trace/Concurrency.h"
#include "trace/Trace.h"

namespace forkjoin {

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
