// What a comparison with a Git commit cannot vouch for.

#ifndef FORKJOIN_TOOLS_DRIVER_COMPARISON_H
#define FORKJOIN_TOOLS_DRIVER_COMPARISON_H

#include "tools/driver/Gather.h"
#include "tools/driver/GitChange.h"

namespace forkjoin::driver {

struct ChangedFile {
  /// As Workspace::relative names it.
  std::string Path;
  /// It exists, and the run was asked to look at it.
  bool IsCovered = false;
  /// It defines main(), and so may be run to generate code.
  bool IsProgram = false;
  bool IsUntracked = false;
  std::vector<LineRange> Touched;
};

std::vector<ChangedFile> changedFilesOf(const GitChange &Change,
                                        const Project &Today);

/// The files that the parse of \p Base read, and that Git has no version of.
std::vector<std::string> generatedFilesOf(const Snapshot &Base,
                                          const GitChange &Change,
                                          const Workspace &Names);

/// The base is parsed with today's generated files. Whatever it finds by way of
/// one that the change may have altered proves nothing about the past.
class Comparison {
public:
  Comparison(llvm::ArrayRef<ChangedFile> Changed,
             llvm::ArrayRef<std::string> Generated, const Snapshot &Now,
             const Snapshot &Base);

  /// Names the changed files that no parse read. An untracked one that does not
  /// compile with a borrowed command is in no commit, and is only named.
  void warnOfUnread(Snapshot &Now) const;
  /// Drops the units that read a file whose template has changed.
  void dropRegenerated(Snapshot &Base) const;
  /// Drops the findings that lie in a generated file, if anything changed that
  /// a generator could read.
  void dropGenerated(report::Report &Before) const;

private:
  std::vector<std::string> Unread;
  llvm::StringSet<> Untracked;
  /// For a generated file, the changed file that it may come from.
  llvm::StringMap<std::string> Templates, Inputs;
};

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_COMPARISON_H
