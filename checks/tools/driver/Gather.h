// Gets the facts of many files: from the cache, or by the cheapest safe parse.

#ifndef FORKJOIN_TOOLS_DRIVER_GATHER_H
#define FORKJOIN_TOOLS_DRIVER_GATHER_H

#include "tools/driver/Cache.h"
#include "tools/driver/Processes.h"
#include "tools/driver/Unit.h"

namespace forkjoin::driver {

struct GatherSetup {
  const Workspace &Names;
  std::string ResourceDir;
  Cache &Kept;
  Limits Within;
  /// Whether to share headers and to skip bodies.
  bool TakesShortcuts = true;
  bool PrintsStatistics = false;
};

/// One version of the project's sources, ready to link.
struct Snapshot {
  /// In the order of their commands.
  std::vector<Unit> Units;
  SourceTree Tree;
  Revision Of = Revision::WorkTree;
  /// Where the units are kept, and their findings may be.
  Cache Kept;
  bool PrintsStatistics = false;
};

/// Parses \p Wanted, whose modules are among \p All. A file that cannot be
/// parsed is no error, but a Unit with a Failure.
llvm::Expected<Snapshot> gather(llvm::ArrayRef<Command> Wanted,
                                llvm::ArrayRef<Command> All, SourceTree Tree,
                                Revision Of, const GatherSetup &Setup);

/// Whether the file may be no source of its own, but part of another.
bool mayBeFragment(const Unit &Parsed);
/// Drops each such unit that another one does include.
void dropFragments(Snapshot &Whole);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_GATHER_H
