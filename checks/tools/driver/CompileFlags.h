// Turns a build system's command into one that Clang's parser can follow.

#ifndef FORKJOIN_TOOLS_DRIVER_COMPILEFLAGS_H
#define FORKJOIN_TOOLS_DRIVER_COMPILEFLAGS_H

#include "tools/driver/Configuration.h"
#include "clang/Tooling/CompilationDatabase.h"

namespace forkjoin::driver {

bool isSourceFile(llvm::StringRef Path);
/// False for other languages, and for a command that precompiles a header.
bool compilesSource(const clang::tooling::CompileCommand &Entry);

/// The header that each precompiled file is made from, by absolute path.
using PrecompiledHeaders = llvm::StringMap<std::string>;
PrecompiledHeaders
findPrecompiledHeaders(llvm::ArrayRef<clang::tooling::CompileCommand> All);

/// A response file that cannot be read stays as "@NAME".
std::vector<std::string>
argumentsForClang(const clang::tooling::CompileCommand &Entry,
                  const Configuration &Config,
                  const PrecompiledHeaders &Precompiled);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_COMPILEFLAGS_H
