// Translates the flags of compilers that follow neither GCC nor Clang.

#ifndef FORKJOIN_TOOLS_DRIVER_VENDORFLAGS_H
#define FORKJOIN_TOOLS_DRIVER_VENDORFLAGS_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace forkjoin::driver {

using Words = std::vector<std::string>;

/// Reads response files, and gives Clang's spelling of each flag that bears on
/// the meaning of the code. \p File is named from \p Directory. A response file
/// that cannot be read stays as "@NAME".
Words inClangSpelling(Words Line, llvm::StringRef File,
                      llvm::StringRef Directory);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_VENDORFLAGS_H
