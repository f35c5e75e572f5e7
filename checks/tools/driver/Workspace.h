// Where the project is, and how its files are named, read and replaced.

#ifndef FORKJOIN_TOOLS_DRIVER_WORKSPACE_H
#define FORKJOIN_TOOLS_DRIVER_WORKSPACE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace forkjoin::driver {

/// Absolute and free of links, as far as the path exists.
std::string canonical(llvm::StringRef Path, llvm::StringRef From = ".");
/// Whether \p Path is \p Folder or lies below it.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);
/// How many leading parts the two paths have in common.
size_t sharedFolders(llvm::StringRef A, llvm::StringRef B);

llvm::Expected<std::string> readFile(llvm::StringRef Path);
/// Writes in place.
std::error_code writeFile(llvm::StringRef Path, llvm::StringRef Contents);
/// Leaves either the old contents or the new, whenever it is interrupted.
llvm::Error replaceFile(llvm::StringRef Path, llvm::StringRef Contents);

/// Names files in a way that holds for a checkout at any path.
class Workspace {
public:
  /// The root is the current Git repository, or failing that the folder that
  /// best holds \p Sources.
  Workspace(llvm::ArrayRef<std::string> Sources, llvm::StringRef BuildDir);

  const std::string &root() const { return Root; }
  /// From the root, for a path in it or in the build folder.
  std::string relative(llvm::StringRef Path) const;
  std::string absolute(llvm::StringRef Path) const;
  /// A compiler argument, with those two folders replaced by placeholders.
  std::string portable(llvm::StringRef Argument) const;

private:
  std::string Root;
  /// Both are empty unless the build folder is outside the root.
  std::string Build, BuildFromRoot;
};

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_WORKSPACE_H
