// Declares clang-tidy's modules and their registry, in any supported version.

#ifndef FORKJOIN_COMPAT_TIDYMODULE_H
#define FORKJOIN_COMPAT_TIDYMODULE_H

#include "clang-tidy/ClangTidyModule.h"
#include "llvm/Config/llvm-config.h"
#if LLVM_VERSION_MAJOR < 22
#include "clang-tidy/ClangTidyModuleRegistry.h"
#endif

#endif // FORKJOIN_COMPAT_TIDYMODULE_H
