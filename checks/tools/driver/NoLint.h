// Finds where NOLINT comments apply, while macro expansions are still known.

#ifndef FORKJOIN_TOOLS_DRIVER_NOLINT_H
#define FORKJOIN_TOOLS_DRIVER_NOLINT_H

#include "tools/driver/Unit.h"
#include "clang/Basic/SourceLocation.h"

namespace forkjoin::driver {

std::vector<Silence> findSilences(clang::SourceManager &Sources,
                                  llvm::ArrayRef<clang::SourceLocation> Places);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_NOLINT_H
