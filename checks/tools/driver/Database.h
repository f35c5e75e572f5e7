// Finds and reads compile_commands.json, or makes commands in its place.

#ifndef FORKJOIN_TOOLS_DRIVER_DATABASE_H
#define FORKJOIN_TOOLS_DRIVER_DATABASE_H

#include "tools/driver/Options.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/Error.h"

namespace forkjoin::driver {

using CompileCommands = std::vector<clang::tooling::CompileCommand>;

constexpr llvm::StringLiteral DatabaseName = "compile_commands.json";

/// The canonical path. If it had to choose among several, it says so.
llvm::Expected<std::string> findDatabase(const Options &Given);
llvm::Expected<CompileCommands> readDatabase(llvm::StringRef Path);

/// For the paths before "--", with the flags after it.
CompileCommands commandsFromFlags(const Options &Given);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_DATABASE_H
