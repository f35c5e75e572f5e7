// One translation unit's review, shared by all the checks that are on.

#ifndef FORKJOIN_TOOLS_PLUGIN_FILEREVIEW_H
#define FORKJOIN_TOOLS_PLUGIN_FILEREVIEW_H

#include "rules/Review.h"
#include "clang/Basic/SourceLocation.h"
#include <memory>

namespace clang {
class ASTContext;
} // namespace clang

namespace forkjoin {

struct FileReview {
  std::vector<Finding> Findings;
  /// Whatever kept the checks from seeing all the code as it was meant.
  std::vector<Note> Obstacles;
  /// Why nothing was reviewed; empty if all went well.
  std::string ConfigurationError;
  std::vector<clang::SourceLocation> Locations;

  clang::SourceLocation locate(Place Where) const {
    return Where ? Locations[Where.Id] : clang::SourceLocation();
  }
};

/// Reviews \p Context, unless an earlier result for it is still held. Release
/// the result before the context dies. Thread-safe across contexts.
std::shared_ptr<const FileReview>
sharedReview(clang::ASTContext &Context, llvm::StringRef MainFile,
             llvm::function_ref<llvm::Expected<Settings>()> ReadSettings);

} // namespace forkjoin

#endif // FORKJOIN_TOOLS_PLUGIN_FILEREVIEW_H
