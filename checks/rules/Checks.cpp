#include "rules/Checks.h"
#include "rules/Rules.h"

namespace forkjoin {

llvm::ArrayRef<Check> allChecks() {
  static constexpr Check All[] = {
      {"forkjoin-blocking-call", Level::Warning, "A task blocks a pool worker.",
       checkBlockingCall},
      {"forkjoin-check-then-act", Level::Error,
       "Concurrent code splits one decision into two steps.", checkThenAct,
       checkThenActInMethods},
      {"forkjoin-common-pool", Level::Warning,
       "Work falls on the process-wide pool although another is in reach.",
       checkCommonPool},
      {"forkjoin-dangling-capture", Level::Error,
       "A task refers to a variable that changes or dies before the join.",
       checkDanglingCapture},
      {"forkjoin-escaping-exception", Level::Error,
       "An exception leaves a parallel body, which ends the program.",
       checkEscapingException},
      {"forkjoin-false-sharing", Level::Warning,
       "Workers write adjacent slots in a hot loop.", checkFalseSharing},
      {"forkjoin-fork-fork-join", Level::Warning,
       "The parent forks every piece and then only waits.", checkForkForkJoin},
      {"forkjoin-inconsistent-lock", Level::Error,
       "Data is used without the lock that guards it elsewhere.", nullptr,
       checkInconsistentLock},
      {"forkjoin-lock-across-join", Level::Error,
       "A lock is held while waiting for tasks that may need it.",
       checkLockAcrossJoin},
      {"forkjoin-logging-in-task", Level::Warning,
       "A parallel loop logs for every element.", checkLoggingInTask},
      {"forkjoin-missing-threshold", Level::Warning,
       "Tasks are made for pieces too small to repay them.",
       checkMissingThreshold},
      {"forkjoin-nested-parallelism", Level::Warning,
       "A task starts parallel work with no shared limit on threads.",
       checkNestedParallelism},
      {"forkjoin-non-associative-combine", Level::Error,
       "A reduction's result depends on how the input is split.",
       checkNonAssociativeCombine},
      {"forkjoin-overlapping-access", Level::Error,
       "Iterations of a parallel loop touch each other's elements.",
       checkOverlappingAccess},
      {"forkjoin-pool-in-hot-path", Level::Warning,
       "A pool is made in a loop or a task.", checkPoolInHotPath},
      {"forkjoin-range-split", Level::Error,
       "The pieces of a range overlap, leave a gap or fail to shrink.",
       checkRangeSplit},
      {"forkjoin-shared-accumulator", Level::Error,
       "Tasks that run together use one object, and one of them writes it.",
       checkSharedAccumulator},
      {"forkjoin-unbounded-wait", Level::Warning,
       "A wait on outside work has no timeout.", checkUnboundedWait},
      {"forkjoin-unjoined-task", Level::Error,
       "A path leads from a fork to an exit with no join.", checkUnjoinedTask},
  };
  return All;
}

} // namespace forkjoin
