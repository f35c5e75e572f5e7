// Which files to analyse, and the command that compiles each.

#ifndef FORKJOIN_TOOLS_DRIVER_PROJECT_H
#define FORKJOIN_TOOLS_DRIVER_PROJECT_H

#include "tools/driver/Configuration.h"
#include "tools/driver/Options.h"
#include "tools/driver/Workspace.h"
#include "llvm/Support/GlobPattern.h"

namespace forkjoin::driver {

struct Command {
  /// As Workspace::relative names it.
  std::string Path;
  /// Counts the different commands that compile this file.
  uint32_t Variant = 0;
  /// Its place in the project, which decides its shard.
  size_t Number = 0;
  /// Absolute. File keeps any links, which decide where includes are found.
  std::string File, Directory;
  std::vector<std::string> Arguments;
  const Configuration *Config = nullptr;
  /// Of the model files that Config names.
  uint64_t ModelHash = 0;
  /// The sources that this one includes, if a unity build wrote it.
  std::vector<std::string> Members;
  /// The database has no command for it, and this is a neighbour's.
  bool IsBorrowed = false;
};

/// The globs of --exclude.
class Exclusions {
public:
  static llvm::Expected<Exclusions> create(llvm::ArrayRef<std::string> Globs,
                                           const Workspace &Names);
  /// Whether a glob matches the file or a folder above it.
  bool contains(llvm::StringRef RelativePath) const;

private:
  std::vector<llvm::GlobPattern> Patterns;
};

struct Project {
  Workspace Names;
  /// Empty if the flags came from the command line.
  std::string BuildDir;
  /// Sorted by path, and never empty.
  std::vector<Command> Commands;
  /// The paths of the command line, absolute. None stands for all.
  std::vector<std::string> Chosen;
  Exclusions Excluded;

  /// Whether the run was asked to look at the file.
  bool covers(llvm::StringRef RelativePath) const;
  /// Configures the commands, and sorts them in.
  llvm::Error add(std::vector<Command> More, Configurations &Configs);
};

llvm::Expected<Project> loadProject(const Options &Given,
                                    Configurations &Configs);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_PROJECT_H
