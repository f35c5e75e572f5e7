// What .clang-tidy files and the command line say about a source file.

#ifndef FORKJOIN_TOOLS_DRIVER_CONFIGURATION_H
#define FORKJOIN_TOOLS_DRIVER_CONFIGURATION_H

#include "rules/Settings.h"
#include "tools/driver/Options.h"
#include "tools/driver/SourceTree.h"
#include "llvm/Support/Regex.h"
#include <map>
#include <optional>

namespace clang::tidy {
struct ClangTidyOptions;
} // namespace clang::tidy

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
  explicit Configurations(Options Given,
                          SourceTree Tree = llvm::vfs::getRealFileSystem())
      : Given(std::move(Given)), Tree(std::move(Tree)) {}

  /// Unlike clang-tidy, this fails on a file that it cannot understand.
  llvm::Expected<const Configuration &> of(llvm::StringRef AbsolutePath);
  /// The .clang-tidy files that have been read.
  std::vector<std::string> files() const;

private:
  using ParsedFile = std::shared_ptr<const clang::tidy::ClangTidyOptions>;

  llvm::Expected<ParsedFile> read(const std::string &Path);
  std::vector<std::string> filesAbove(llvm::StringRef Folder) const;
  llvm::Expected<clang::tidy::ClangTidyOptions>
  merge(llvm::ArrayRef<std::string> Paths);
  std::string globsFor(llvm::StringRef Checks,
                       llvm::ArrayRef<std::string> Paths);

  const Options Given;
  SourceTree Tree;
  /// Null for one that could not be understood.
  std::map<std::string, ParsedFile> Files;
  std::map<std::string, Configuration> ByFolder;
};

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_CONFIGURATION_H
