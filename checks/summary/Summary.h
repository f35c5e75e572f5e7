// What one function does to the world outside it, whoever calls it.
//
// Its terms speak of its parameters, and of memory as it is on entry. It does
// not change once it is made, so any number of traces can apply it at once.

#ifndef FORKJOIN_SUMMARY_SUMMARY_H
#define FORKJOIN_SUMMARY_SUMMARY_H

#include "summary/Action.h"
#include "summary/Gap.h"

namespace forkjoin {

struct Summary {
  /// The calls, loops and conditions on the way to an effect.
  struct Context : Region {
    uint32_t Parent = NoId;
  };
  struct Effect : Action {
    /// An index into Contexts, and one into Protections.
    uint32_t In = NoId, Under = 0;
    /// For a Fork, an index into Forks. Its Value is its condition, and its
    /// Subject its pool.
    uint32_t Starts = NoId;
  };

  Terms Make;
  TermRef This = nullptr, Worker = nullptr;
  llvm::SmallVector<TermRef, 4> Parameters;
  /// The other unique terms, oldest first. Each call has its own.
  std::vector<TermRef> Unknowns;

  std::vector<Context> Contexts;
  std::vector<Protection> Protections;
  /// In the order in which they happen. Repeats are left out.
  std::vector<Effect> Effects;
  std::vector<TaskOrigin> Forks;
  std::vector<Gap> Gaps;

  // As it returns.
  bool Returns = true;
  uint32_t LeavesProtection = 0;
  /// Addresses, and what they hold.
  std::vector<std::pair<TermRef, TermRef>> Stores;
  TermRef Result = nullptr;
};

} // namespace forkjoin

#endif // FORKJOIN_SUMMARY_SUMMARY_H
