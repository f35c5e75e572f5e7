// Makes a summary from the trace of a function that ran as a task.

#ifndef FORKJOIN_TRACE_CONDENSE_H
#define FORKJOIN_TRACE_CONDENSE_H

#include "summary/Summary.h"
#include "trace/Machine.h"

namespace forkjoin {

/// \p Inputs are the receiver and the parameters; \p State is as the function
/// has left it.
void condense(Machine &State, const Task &Runner,
              llvm::ArrayRef<TermRef> Inputs, TermRef Result, Summary &Out);

} // namespace forkjoin

#endif // FORKJOIN_TRACE_CONDENSE_H
