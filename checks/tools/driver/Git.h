// Runs Git.

#ifndef FORKJOIN_TOOLS_DRIVER_GIT_H
#define FORKJOIN_TOOLS_DRIVER_GIT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace forkjoin::driver {

/// What Git prints when run in \p Folder.
llvm::Expected<std::string> git(llvm::StringRef Folder,
                                llvm::ArrayRef<llvm::StringRef> Words,
                                llvm::StringRef Input = "");

/// The same, for a command that is given -z.
llvm::Expected<std::vector<std::string>>
gitRecords(llvm::StringRef Folder, llvm::ArrayRef<llvm::StringRef> Words);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_GIT_H
