// How the work tree differs from a Git commit.

#ifndef FORKJOIN_TOOLS_DRIVER_GITCHANGE_H
#define FORKJOIN_TOOLS_DRIVER_GITCHANGE_H

#include "tools/driver/Patch.h"
#include "tools/driver/SourceTree.h"
#include "llvm/ADT/StringSet.h"

namespace forkjoin::driver {

/// Paths are absolute, and reach into submodules.
struct GitChange {
  std::string Commit;
  /// What each tracked file and link that differs was at the commit.
  Overrides OldFiles;
  Links OldLinks;
  /// The lines that a review would show as added, so none in a submodule.
  llvm::StringMap<std::vector<LineRange>> Touched;
  /// Ignored files are in neither.
  llvm::StringSet<> Tracked, Untracked;

  /// The untracked C and C++ files that no build wrote. Those in a folder with
  /// nothing tracked may as well be a download as new work.
  std::vector<std::string> Unstaged, Strays;

  bool isNew(llvm::StringRef Path) const;
  /// The tracked paths that differ, and Unstaged, sorted.
  std::vector<std::string> paths() const;
};

llvm::Expected<GitChange> readChange(llvm::StringRef Ref, llvm::StringRef Root,
                                     llvm::StringRef BuildDir);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_GITCHANGE_H
