// Reads one .clang-tidy file.

#ifndef FORKJOIN_TOOLS_DRIVER_OPTIONSFILE_H
#define FORKJOIN_TOOLS_DRIVER_OPTIONSFILE_H

#include "clang-tidy/ClangTidyOptions.h"
#include "llvm/Support/Error.h"

namespace forkjoin::driver {

/// A key of another clang-tidy version draws a warning. A misspelt one is an
/// error, since the checks would run without what it asks for.
llvm::Expected<clang::tidy::ClangTidyOptions>
parseOptionsFile(llvm::StringRef Path, std::string Text);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_OPTIONSFILE_H
