// The keys of .clang-tidy that only some supported versions have.

#ifndef FORKJOIN_COMPAT_TIDYOPTIONS_H
#define FORKJOIN_COMPAT_TIDYOPTIONS_H

#include "clang-tidy/ClangTidyOptions.h"
#include "llvm/Config/llvm-config.h"

namespace forkjoin::compat {

inline std::optional<std::string> excludeHeaderFilterOf(
    [[maybe_unused]] const clang::tidy::ClangTidyOptions &Options) {
#if LLVM_VERSION_MAJOR >= 19
  return Options.ExcludeHeaderFilterRegex;
#else
  return std::nullopt;
#endif
}

inline std::vector<std::string>
removedArgsOf([[maybe_unused]] const clang::tidy::ClangTidyOptions &Options) {
#if LLVM_VERSION_MAJOR >= 22
  return Options.RemovedArgs.value_or(std::vector<std::string>());
#else
  return {};
#endif
}

} // namespace forkjoin::compat

#endif // FORKJOIN_COMPAT_TIDYOPTIONS_H
