// Decides which findings are new, and whether they fail the run.

#ifndef FORKJOIN_TOOLS_DRIVER_GATE_H
#define FORKJOIN_TOOLS_DRIVER_GATE_H

#include "report/Baseline.h"
#include "tools/driver/Exit.h"
#include "tools/driver/Shard.h"

namespace forkjoin::driver {

report::Baseline readBaseline(llvm::StringRef Path);

/// Judges \p Found, writes all that the options ask for, and gives the verdict.
Status conclude(Evidence Found, const report::Baseline &Known,
                const Options &Given, const Workspace &Names,
                Configurations &Configs);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_GATE_H
