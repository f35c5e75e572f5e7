// Runs Clang on one command. Call these in a child process: they change the
// working directory, free no memory, and may crash.

#ifndef FORKJOIN_TOOLS_DRIVER_FRONTEND_H
#define FORKJOIN_TOOLS_DRIVER_FRONTEND_H

#include "model/Model.h"
#include "tools/driver/Project.h"
#include "tools/driver/SourceTree.h"
#include "tools/driver/Survey.h"
#include "tools/driver/Unit.h"

namespace forkjoin::driver {

struct CompiledModule {
  std::string Name;
  llvm::MemoryBufferRef Bytes;
};

struct Compilation {
  const Command &What;
  const Workspace &Names;
  llvm::StringRef ResourceDir;
  SourceTree Tree;
  /// See Shortcuts.h.
  bool SkipsBodies = false;
  std::vector<CompiledModule> Imports;
};

/// System headers that were parsed once for several files.
struct Prefix {
  /// The #include lines.
  std::string Source;
  llvm::MemoryBufferRef Precompiled;
};

/// Only preprocesses. A file with errors gives nothing.
std::optional<Survey> survey(const Compilation &How);

/// Writes the precompiled form of \p Source to standard output. Of the
/// command's -D flags, only those for \p Macros apply.
std::optional<Survey> precompile(const Compilation &How, llvm::StringRef Source,
                                 llvm::ArrayRef<std::string> Macros);

/// Writes the compiled form of a module to standard output.
bool compileModule(const Compilation &How);

Unit parse(const Compilation &How, const Model &Libraries);

/// Fails unless the user's code still comes out as Survey::UserTokens.
Unit parseAfter(const Prefix &Shared, uint64_t UserTokens,
                const Compilation &How, const Model &Libraries);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_FRONTEND_H
