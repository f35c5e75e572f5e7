// Follows the open file's tasks into other files, through the command's cache.

#ifndef FORKJOIN_TOOLS_CLANGD_OTHERFILES_H
#define FORKJOIN_TOOLS_CLANGD_OTHERFILES_H

#include "tools/plugin/FileReview.h"

namespace forkjoin {

/// A WiderReview.
std::optional<Review> reviewWithOtherFiles(Extraction &Own,
                                           clang::SourceManager &Sources,
                                           const Settings &Values);

/// Has the command parse, in the background, each file whose entry the editor
/// has wanted and is out of date.
void refreshStaleEntries();

} // namespace forkjoin

#endif // FORKJOIN_TOOLS_CLANGD_OTHERFILES_H
