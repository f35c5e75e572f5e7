// How a run ends.

#ifndef FORKJOIN_TOOLS_DRIVER_EXIT_H
#define FORKJOIN_TOOLS_DRIVER_EXIT_H

#include "llvm/Support/Error.h"

namespace forkjoin::driver {

enum Status { Clean = 0, HasFindings = 1, Trouble = 2 };

inline const llvm::ExitOnError OrExit("forkjoin-tidy: error: ", Trouble);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_EXIT_H
