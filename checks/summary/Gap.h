// A place where the analysis stopped.

#ifndef FORKJOIN_SUMMARY_GAP_H
#define FORKJOIN_SUMMARY_GAP_H

#include "facts/Program.h"

namespace forkjoin {

struct Gap {
  /// Baselines store these numbers, so a new one goes last.
  enum Cause : uint8_t {
    UnknownBody,
    UnknownCallable,
    TooManySteps,
    TooManyTasks,
    SummaryIsFull,
    SummaryIsVague,
    SubscriptTooLarge,
    TooManySubscripts,
    UnknownPool,
    UnknownOrder,
    TooManyAccesses,
    VastRecursion,
  };
  Cause Why;
  Place Where;

  /// A clause that can follow "followed in part: ".
  llvm::StringRef reason() const;
  bool operator==(const Gap &) const = default;
};

} // namespace forkjoin

#endif // FORKJOIN_SUMMARY_GAP_H
