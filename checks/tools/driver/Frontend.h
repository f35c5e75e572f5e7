// Runs Clang on one command. Call these in a child process: they change the
// working directory, free no memory, and may crash.

#ifndef FORKJOIN_TOOLS_DRIVER_FRONTEND_H
#define FORKJOIN_TOOLS_DRIVER_FRONTEND_H

#include "model/Model.h"
#include "tools/driver/PrefixPlan.h"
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

/// What went into a prefix.
struct PrefixContents {
  Survey Seen;
  /// See ShortcutState.
  bool ExtendsLibrary = false;
};

/// Headers that were parsed once for several files.
struct Prefix {
  /// The #include lines.
  std::string Source;
  llvm::MemoryBufferRef Precompiled;
  PrefixContents Contents = {};
};

/// Only preprocesses. A file with errors gives nothing.
std::optional<Survey> survey(const Compilation &How);

/// Writes the precompiled form of the plan to standard output.
std::optional<PrefixContents> precompile(const Compilation &How,
                                         const PlannedPrefix &Plan);

/// Writes the compiled form of a module to standard output.
bool compileModule(const Compilation &How);

Unit parse(const Compilation &How, const Model &Libraries);

/// Fails unless the user's code still means what it did when it was \p Seen.
Unit parseAfter(const Prefix &Shared, const Survey &Seen,
                const Compilation &How, const Model &Libraries);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_FRONTEND_H
