// Applies the fixes that findings offer.

#ifndef FORKJOIN_TOOLS_DRIVER_FIXES_H
#define FORKJOIN_TOOLS_DRIVER_FIXES_H

#include "report/Report.h"
#include "tools/driver/Workspace.h"

namespace forkjoin::driver {

/// Sets IsFixed. A fix that touches the text of an earlier one is left for the
/// next run, and no file is written unless all are still as they were parsed.
llvm::Error applyFixes(report::Report &Result, const Workspace &Names);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_FIXES_H
