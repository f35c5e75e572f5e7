// Reads model files, the built-in ones and a user's own.

#ifndef FORKJOIN_MODEL_MODELFILE_H
#define FORKJOIN_MODEL_MODELFILE_H

#include "model/Model.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <memory>

namespace forkjoin {

/// An error reads "FILE:LINE:COLUMN: cause".
llvm::Expected<Library> parseLibrary(llvm::MemoryBufferRef Text);

/// Where the model file that a configuration calls \p Name is. A relative name
/// is looked for in each folder above \p SourceFile, as .clang-tidy itself is.
llvm::Expected<std::string> findModelFile(llvm::StringRef Name,
                                          llvm::StringRef SourceFile);

/// The named files' libraries, then the built-in ones. Thread-safe.
llvm::Expected<std::shared_ptr<const Model>>
loadModel(llvm::ArrayRef<std::string> Names, llvm::StringRef SourceFile);

/// A kind of wait as model files and options spell it: "sleep", "http".
std::optional<WaitKind> parseWaitKind(llvm::StringRef Name);
llvm::StringRef nameOf(WaitKind Kind);

} // namespace forkjoin

#endif // FORKJOIN_MODEL_MODELFILE_H
