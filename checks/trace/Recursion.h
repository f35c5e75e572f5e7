// A function that forks calls of itself, seen two activations deep.

#ifndef FORKJOIN_TRACE_RECURSION_H
#define FORKJOIN_TRACE_RECURSION_H

#include "trace/Trace.h"

namespace forkjoin {

struct Recursion {
  /// The outer activation, and the first task in which it calls itself.
  const Scope *Parent;
  const Task *Fork;
  /// The activations directly below it, forked or not.
  llvm::SmallVector<const Scope *, 2> Children;

  bool isInChild(const Event &Inner) const;
};

/// Each outermost activation of a recursion that forks.
std::vector<Recursion> findRecursions(const Trace &Run);

struct Interval {
  TermRef First = nullptr, Count = nullptr;
  Place Where;
};

/// The one range that \p Call walks where it does not split; First is null if
/// there is none.
Interval leafOf(const Trace &Run, const Scope &Call);

/// The guards and loops that lie between \p Outer and \p Inner, outermost
/// first.
llvm::SmallVector<const Scope *, 4> conditionsBetween(const Scope &Outer,
                                                      const Scope &Inner);

} // namespace forkjoin

#endif // FORKJOIN_TRACE_RECURSION_H
