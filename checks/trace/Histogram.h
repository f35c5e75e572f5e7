// The few cases in which an index that comes from data is taken to repeat.

#ifndef FORKJOIN_TRACE_HISTOGRAM_H
#define FORKJOIN_TRACE_HISTOGRAM_H

#include "trace/Concurrency.h"
#include "trace/Trace.h"

namespace forkjoin {

/// Whether \p Write is like 'counts[key[i]]++', which only makes sense if two
/// runs can have the same \p Index.
bool isHistogram(const Event &Write, TermRef Index, const Concurrency &Runs);

} // namespace forkjoin

#endif // FORKJOIN_TRACE_HISTOGRAM_H
