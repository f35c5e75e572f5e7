// Whether two accesses that may run together can be shown to touch one place.

#ifndef FORKJOIN_RACES_OVERLAP_H
#define FORKJOIN_RACES_OVERLAP_H

#include "races/Excuses.h"
#include "races/Keys.h"
#include "symbolic/AccessPath.h"
#include <variant>

namespace forkjoin {

struct Collision {
  /// The last index of the place, where that is the same for any input.
  std::optional<int64_t> Index;
  /// The index comes from data, as in a histogram.
  bool ByData = false;
};

/// The common cases, settled with no search. \p Pairs are the indices that must
/// match.
bool areDisjoint(llvm::ArrayRef<IndexPair> Pairs, const Concurrency &Runs);

/// Takes its steps from \p Budget, and finds nothing once that is spent.
std::variant<Collision, Excuse> findCollision(Terms &Make, const Event &First,
                                              const Event &Second,
                                              llvm::ArrayRef<IndexPair> Pairs,
                                              const Concurrency &Runs,
                                              Keys &Keyed, int64_t &Budget);

} // namespace forkjoin

#endif // FORKJOIN_RACES_OVERLAP_H
