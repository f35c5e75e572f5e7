// What to do about a race, which depends on what the shared thing is for.

#ifndef FORKJOIN_RULES_ADVICE_H
#define FORKJOIN_RULES_ADVICE_H

#include "races/Races.h"

namespace forkjoin {

/// The object as the task's own code names it: what it hands to a helper,
/// rather than the part of that which the helper writes.
TermRef objectBehind(const Trace &Run, const Event &Write);

/// The same, but memory with no name goes by that of a pointer to it.
TermRef namedObjectBehind(const Trace &Run, const Event &Write);

/// A count is raised atomically, and then read only to be shown.
bool onlyShowsProgress(const Trace &Run, const Race &Found);

/// Every write that the tasks make to the object stores one constant.
bool onlyRaisesFlag(const Trace &Run, const Race &Found);

/// For a race between the copies of \p Copied.
std::string remedyAmongCopies(const Trace &Run, const Race &Found,
                              const Task &Copied);
/// For a race between a task and its parent, or another task.
std::string remedyBesideFork(const Race &Found);

} // namespace forkjoin

#endif // FORKJOIN_RULES_ADVICE_H
