// The project as it was at a Git commit, without touching the work tree.

#ifndef FORKJOIN_TOOLS_DRIVER_GITBASE_H
#define FORKJOIN_TOOLS_DRIVER_GITBASE_H

#include "tools/driver/GitChange.h"
#include "tools/driver/Project.h"

namespace forkjoin::driver {

struct GitBase {
  /// Today's commands, without the files that are new and with those that have
  /// since been deleted or renamed.
  std::vector<Command> Commands;
  SourceTree Tree;
};

GitBase baseOf(const Project &Today, SourceTree WorkTree,
               const GitChange &Change);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_GITBASE_H
