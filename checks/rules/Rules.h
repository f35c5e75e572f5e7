// Each check's entry point. Private to this folder.

#ifndef FORKJOIN_RULES_RULES_H
#define FORKJOIN_RULES_RULES_H

#include "discipline/Discipline.h"
#include "rules/ProgramReporter.h"
#include "rules/Questions.h"
#include "rules/Reporter.h"
#include "rules/Wording.h"
#include "symbolic/Arithmetic.h"
#include "llvm/ADT/STLExtras.h"

namespace forkjoin {

void checkBlockingCall(const Trace &Run, Reporter &Out);
void checkCommonPool(const Trace &Run, Reporter &Out);
void checkDanglingCapture(const Trace &Run, Reporter &Out);
void checkEscapingException(const Trace &Run, Reporter &Out);
void checkFalseSharing(const Trace &Run, Reporter &Out);
void checkForkForkJoin(const Trace &Run, Reporter &Out);
void checkLockAcrossJoin(const Trace &Run, Reporter &Out);
void checkLoggingInTask(const Trace &Run, Reporter &Out);
void checkMissingThreshold(const Trace &Run, Reporter &Out);
void checkNestedParallelism(const Trace &Run, Reporter &Out);
void checkNonAssociativeCombine(const Trace &Run, Reporter &Out);
void checkOverlappingAccess(const Trace &Run, Reporter &Out);
void checkPoolInHotPath(const Trace &Run, Reporter &Out);
void checkRangeSplit(const Trace &Run, Reporter &Out);
void checkSharedAccumulator(const Trace &Run, Reporter &Out);
void checkThenAct(const Trace &Run, Reporter &Out);
void checkUnboundedWait(const Trace &Run, Reporter &Out);
void checkUnjoinedTask(const Trace &Run, Reporter &Out);

void checkInconsistentLock(const Discipline &Locks, ProgramReporter &Out);
void checkThenActInMethods(const Discipline &Locks, ProgramReporter &Out);

// Where two checks fit, the more specific one speaks. These tell the other.

/// Whether nested-parallelism reports \p Inner for leaving its parent's pool.
bool leavesItsPool(const Task &Inner);
/// Whether range-split reports the recursion that \p Forked is part of.
bool splitsBadly(const Trace &Run, const Task &Forked);

} // namespace forkjoin

#endif // FORKJOIN_RULES_RULES_H
