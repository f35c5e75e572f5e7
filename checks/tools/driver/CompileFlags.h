// Turns a build system's command into one that Clang's parser can follow.

#ifndef FORKJOIN_TOOLS_DRIVER_COMPILEFLAGS_H
#define FORKJOIN_TOOLS_DRIVER_COMPILEFLAGS_H

#include "tools/driver/Configuration.h"
#include "tools/driver/FileKinds.h"
#include "clang/Tooling/CompilationDatabase.h"

namespace forkjoin::driver {

/// Drops other languages, the commands that precompile a header, and the
/// headers that are listed with the command of a source that includes them.
void keepSources(std::vector<clang::tooling::CompileCommand> &All);

/// The header that each precompiled file is made from, by absolute path.
using PrecompiledHeaders = llvm::StringMap<std::string>;
PrecompiledHeaders
findPrecompiledHeaders(llvm::ArrayRef<clang::tooling::CompileCommand> All);

/// A response file that cannot be read stays as "@NAME".
std::vector<std::string>
argumentsForClang(const clang::tooling::CompileCommand &Entry,
                  const Configuration &Config,
                  const PrecompiledHeaders &Precompiled);

/// The arguments that compile \p Own, changed to compile \p Other.
std::vector<std::string>
argumentsForOtherFile(llvm::ArrayRef<std::string> Arguments,
                      llvm::StringRef Own, llvm::StringRef Other);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_COMPILEFLAGS_H
