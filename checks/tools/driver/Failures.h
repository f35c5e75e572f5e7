// Words many files that failed for one reason as one entry.

#ifndef FORKJOIN_TOOLS_DRIVER_FAILURES_H
#define FORKJOIN_TOOLS_DRIVER_FAILURES_H

#include "report/Report.h"

namespace forkjoin::driver {

/// Replaces the failed files of each cause with one entry that names them all.
void foldFailures(report::Report &Result);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_FAILURES_H
