// A misspelt row of a model would otherwise do nothing, in silence.

#ifndef FORKJOIN_TOOLS_DRIVER_UNMATCHEDROWS_H
#define FORKJOIN_TOOLS_DRIVER_UNMATCHEDROWS_H

#include "tools/driver/Unit.h"

namespace forkjoin::driver {

/// \p Units must be all of the project's.
void warnOfUnmatchedRows(llvm::ArrayRef<Unit> Units);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_UNMATCHEDROWS_H
