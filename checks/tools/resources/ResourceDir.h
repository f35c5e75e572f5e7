// Finds the headers that come with Clang, for the command and the server.

#ifndef FORKJOIN_TOOLS_RESOURCES_RESOURCEDIR_H
#define FORKJOIN_TOOLS_RESOURCES_RESOURCEDIR_H

#include "llvm/Support/Error.h"

namespace forkjoin {

std::string executablePath();

/// The folder whose include/ holds stddef.h and Clang's other own headers.
llvm::Expected<std::string> findResourceDir();

} // namespace forkjoin

#endif // FORKJOIN_TOOLS_RESOURCES_RESOURCEDIR_H
