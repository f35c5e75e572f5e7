// Splits the parsing of a project between machines, and joins it again.

#ifndef FORKJOIN_TOOLS_DRIVER_SHARD_H
#define FORKJOIN_TOOLS_DRIVER_SHARD_H

#include "tools/driver/Comparison.h"

namespace forkjoin::driver {

/// All that a report is made from.
struct Evidence {
  Snapshot Now;
  /// With --diff-base.
  std::optional<Snapshot> Base;
  std::vector<ChangedFile> Changed;
  std::vector<std::string> Generated;
  /// The flags that it was gathered under. The file is named from the root.
  std::string Checks, ConfigFile;
  std::vector<std::string> Excludes;
};

/// The commands that shard \p Given.Shard runs; all, if the run is not split.
std::vector<Command> shareOf(llvm::ArrayRef<Command> All, const Options &Given);

/// Shards belong together only if they agree on this.
uint64_t identityOf(const Project &Whole, const Options &Given,
                    llvm::StringRef BaseCommit);

/// A shard holds the sources that it points into and their .clang-tidy files,
/// so merging needs no checkout.
llvm::Error writeShard(Evidence Part, uint64_t Identity, const Options &Given,
                       const Project &Whole, const Configurations &Configs);
llvm::Expected<Evidence> mergeShards(llvm::ArrayRef<std::string> Paths,
                                     const Workspace &Names);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_SHARD_H
