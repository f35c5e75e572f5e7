// What several rules ask of a trace.

#ifndef FORKJOIN_RULES_QUESTIONS_H
#define FORKJOIN_RULES_QUESTIONS_H

#include "rules/Reporter.h"

namespace forkjoin {

/// The task whose pool worker runs code at \p At; null on any other thread.
const Task *workerAt(const Scope &At);

/// The activation of the code that the user wrote for \p Started, on the way
/// to \p Inner. A wrapper's own lambda is passed over.
const Scope *ownCodeOf(const Trace &Run, const Task &Started,
                       const Scope &Inner);
/// \p Step lies deep in the program's own library, where many tasks may lead to
/// it and one change mends them all.
bool isBuried(const Event &Step, const Scope &Own);
/// The call in that code which leads to \p Inner; null if there is none.
const Scope *helperCalledBy(const Trace &Run, const Task &Started,
                            const Scope &Inner);
/// The place in \p Frame that leads to \p Inner: itself, or a call.
Site seenFrom(const Scope *Frame, Site Inner);
/// The innermost activation that holds both.
const Scope *commonFrame(const Scope &First, const Scope &Second);

/// Whether a choice is made between \p Outer and \p Inner.
bool isConditional(const Scope &Inner, const Scope &Outer);
/// The number of iterations of a serial loop, if that is a constant.
std::optional<int64_t> tripCountOf(const Trace &Run, const Scope &Loop);
/// Whether \p Step happens for every element that its task's loop visits.
bool happensPerElement(const Event &Step);

/// The task whose body the exception leaves; null if it is caught before, or
/// is thrown outside any.
const Task *taskLeftBy(const Trace &Run, const Event &Throw);

/// The same for every run of one line, whichever object it is given.
inline std::string placeKeyOf(const Trace &Run, const Event &Step) {
  const SourcePoint At = Run.Linked.locate(Step.Where);
  return At.Path.str() + ":" + std::to_string(At.Offset);
}

/// Only some of a call's many targets lead here. A target that waits, forks or
/// throws is then seldom the one that a task is given.
inline bool isFarFetched(const Scope &Inner) {
  return Inner.isInside(ScopeKind::OneOfMany);
}

} // namespace forkjoin

#endif // FORKJOIN_RULES_QUESTIONS_H
