// Sends a report where the options ask, in the format that they ask for.

#ifndef FORKJOIN_TOOLS_DRIVER_OUTPUT_H
#define FORKJOIN_TOOLS_DRIVER_OUTPUT_H

#include "report/Report.h"
#include "tools/driver/Options.h"

namespace forkjoin::driver {

/// The closing count, and what was not analysed, always reach the console.
void printReport(const report::Report &Result, const Options &Given);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_OUTPUT_H
