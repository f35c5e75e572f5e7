// Build systems give -isystem to the project's own folders too, which would
// make their code a library's and hide it from the checks.

#ifndef FORKJOIN_TOOLS_DRIVER_SYSTEMFOLDERS_H
#define FORKJOIN_TOOLS_DRIVER_SYSTEMFOLDERS_H

#include "tools/driver/Project.h"

namespace forkjoin::driver {

/// Makes ordinary each such folder that holds the project's code or one of the
/// \p Changed files, and names the rest.
void openSystemFolders(Project &Whole, llvm::ArrayRef<std::string> Changed);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_SYSTEMFOLDERS_H
