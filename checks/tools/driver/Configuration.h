// What .clang-tidy files and --checks say about a source file.

#ifndef FORKJOIN_TOOLS_DRIVER_CONFIGURATION_H
#define FORKJOIN_TOOLS_DRIVER_CONFIGURATION_H

#include "rules/Settings.h"
#include "tools/driver/SourceTree.h"
#include "llvm/Support/Regex.h"
#include <map>
#include <optional>
#include <set>

namespace forkjoin::driver {

struct Configuration {
  Settings Values;
  /// The checks that WarningsAsErrors names.
  std::vector<const Check *> Raised;
  std::vector<std::string> ExtraArgsBefore, ExtraArgs, RemovedArgs;
  std::optional<llvm::Regex> HeaderFilter, ExcludedHeaders;
  bool SystemHeaders = false;

  Level levelOf(const Check &Which) const;
  bool showsHeader(llvm::StringRef AbsolutePath) const;
};

class Configurations {
public:
  explicit Configurations(std::string ExtraChecks,
                          SourceTree Tree = llvm::vfs::getRealFileSystem())
      : ExtraChecks(std::move(ExtraChecks)), Tree(std::move(Tree)) {}

  /// Unlike clang-tidy, this fails on a file that it cannot understand.
  llvm::Expected<const Configuration &> of(llvm::StringRef AbsolutePath);
  /// The .clang-tidy files that have been read.
  const std::set<std::string> &files() const { return Files; }

private:
  std::string ExtraChecks;
  SourceTree Tree;
  std::set<std::string> Files;
  std::map<std::string, Configuration> ByFolder;
};

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_CONFIGURATION_H
