// Makes the project's precompiled headers look as if the file had included
// them.

#ifndef FORKJOIN_TOOLS_DRIVER_OWNHEADERS_H
#define FORKJOIN_TOOLS_DRIVER_OWNHEADERS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <vector>

namespace clang {
class ASTContext;
class FileEntry;
class FileID;
class Preprocessor;
class SourceManager;
} // namespace clang

namespace forkjoin::driver {

/// The source of a prefix defines this, so that its users can find their way.
inline constexpr llvm::StringLiteral PrefixMacro = "__forkjoin_tidy_prefix";

/// One inclusion of a header that is not the system's.
struct OwnHeader {
  uint64_t File = 0;
  /// From the start of the main file, in Clang's source locations.
  uint32_t Start = 0;
  /// The offsets of the #include lines that lead to it, outermost first.
  std::vector<uint32_t> Position;
};

uint64_t identityOf(const clang::FileEntry &File);
OwnHeader describeOwnHeader(clang::FileID Id,
                            const clang::SourceManager &Sources);

/// Sets the traversal scope to the prefix's declarations and the file's, in the
/// order of \p InFile. False if some code has chosen a declaration that, in
/// that order, it cannot see.
bool restoreOrder(clang::ASTContext &Context, clang::Preprocessor &Source,
                  llvm::ArrayRef<OwnHeader> InPrefix,
                  llvm::ArrayRef<OwnHeader> InFile);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_OWNHEADERS_H
