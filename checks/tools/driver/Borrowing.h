// Commands for the sources that the compilation database does not list.

#ifndef FORKJOIN_TOOLS_DRIVER_BORROWING_H
#define FORKJOIN_TOOLS_DRIVER_BORROWING_H

#include "tools/driver/GitChange.h"
#include "tools/driver/Project.h"

namespace forkjoin::driver {

/// The command of the most similar file, made over for \p Path.
Command borrowCommand(llvm::StringRef Path, const Project &From,
                      const GitChange &Change);

/// Adds each changed source that has no command, and says so.
llvm::Error addUnlistedSources(Project &Whole, const GitChange &Change,
                               Configurations &Configs);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_BORROWING_H
