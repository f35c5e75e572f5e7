// What .clang-tidy files and --checks say about a source file.

#ifndef FORKJOIN_TOOLS_DRIVER_CONFIGURATION_H
#define FORKJOIN_TOOLS_DRIVER_CONFIGURATION_H

#include "rules/Settings.h"
#include "llvm/Support/Regex.h"
#include <map>
#include <optional>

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
  explicit Configurations(std::string ExtraChecks)
      : ExtraChecks(std::move(ExtraChecks)) {}

  /// Unlike clang-tidy, this fails on a file that it cannot understand.
  llvm::Expected<const Configuration &> of(llvm::StringRef AbsolutePath);

private:
  std::string ExtraChecks;
  std::map<std::string, Configuration> ByFolder;
};

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_CONFIGURATION_H
