// One translation unit's review, shared by all the checks that are on.

#ifndef FORKJOIN_TOOLS_PLUGIN_FILEREVIEW_H
#define FORKJOIN_TOOLS_PLUGIN_FILEREVIEW_H

#include "extract/Extract.h"
#include "rules/Review.h"
#include "clang/Basic/SourceLocation.h"
#include <memory>

namespace clang {
class ASTContext;
class SourceManager;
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

/// Reviews a file with the help of others, if it can. The places of its
/// findings are all in unit 0, for which it adds to the locations of \p Own.
using WiderReview = std::optional<Review> (*)(Extraction &Own,
                                              clang::SourceManager &Sources,
                                              const Settings &Values);
/// Call before any review.
void useWiderReview(WiderReview Given);

/// Reviews \p Context, unless an earlier result for it is still held. Release
/// the result before the context dies. Thread-safe across contexts.
std::shared_ptr<const FileReview>
sharedReview(clang::ASTContext &Context, llvm::StringRef MainFile,
             llvm::function_ref<llvm::Expected<Settings>()> ReadSettings);

} // namespace forkjoin

#endif // FORKJOIN_TOOLS_PLUGIN_FILEREVIEW_H
