// The project as it was at a Git commit, without touching the work tree.

#ifndef FORKJOIN_TOOLS_DRIVER_GITBASE_H
#define FORKJOIN_TOOLS_DRIVER_GITBASE_H

#include "tools/driver/Project.h"
#include "tools/driver/SourceTree.h"

namespace forkjoin::driver {

struct GitBase {
  std::string Commit;
  /// Today's commands, without the files that are new and with those that have
  /// since been deleted or renamed.
  std::vector<Command> Commands;
  Overrides Files;
};

llvm::Expected<GitBase> loadGitBase(llvm::StringRef Ref, const Project &Today,
                                    const Exclusions &Excluded);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_GITBASE_H
