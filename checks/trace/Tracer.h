// Decides which functions to trace.

#ifndef FORKJOIN_TRACE_TRACER_H
#define FORKJOIN_TRACE_TRACER_H

#include "trace/Trace.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace forkjoin {

/// Traces each function that may start tasks, one at a time and in a fixed
/// order. \p Visit is called on a thread with a stack for deep call chains.
void traceProgram(const Program &Linked,
                  llvm::function_ref<void(FunctionId, const Trace &)> Visit);

} // namespace forkjoin

#endif // FORKJOIN_TRACE_TRACER_H
