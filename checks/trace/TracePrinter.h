// Traces and summaries as text, for maintainers.

#ifndef FORKJOIN_TRACE_TRACEPRINTER_H
#define FORKJOIN_TRACE_TRACEPRINTER_H

#include "summary/Summary.h"
#include "trace/Trace.h"
#include "llvm/Support/raw_ostream.h"

namespace forkjoin {

void print(const Trace &Run, llvm::raw_ostream &Out);
void print(const Summary &Shown, const Program &Linked, llvm::raw_ostream &Out);

} // namespace forkjoin

#endif // FORKJOIN_TRACE_TRACEPRINTER_H
