// This program, and the headers that come with its compiler.

#ifndef FORKJOIN_TOOLS_DRIVER_INSTALLATION_H
#define FORKJOIN_TOOLS_DRIVER_INSTALLATION_H

#include "tools/driver/SourceTree.h"

namespace forkjoin::driver {

/// Differs between any two builds of this program or of its LLVM.
uint64_t buildIdentity();

/// Gives Clang an omp.h, from another Clang or from GCC, if it has none.
Overrides borrowedHeaders(llvm::StringRef ResourceDir);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_INSTALLATION_H
