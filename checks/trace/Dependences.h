// The order that depend clauses give to sibling OpenMP tasks.

#ifndef FORKJOIN_TRACE_DEPENDENCES_H
#define FORKJOIN_TRACE_DEPENDENCES_H

#include "trace/Trace.h"

namespace forkjoin {

/// Whether a task with \p Later clauses must wait for one with \p Earlier.
bool dependsOn(const TaskClauses &Later, const TaskClauses &Earlier);
/// Whether a copy of \p Forked may wait for one from an earlier iteration.
bool dependencesMayOrder(const Trace &Run, const Task &Forked,
                         const Scope &Loop);

} // namespace forkjoin

#endif // FORKJOIN_TRACE_DEPENDENCES_H
