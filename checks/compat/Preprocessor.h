// What differs in Clang's preprocessor between the supported versions.

#ifndef FORKJOIN_COMPAT_PREPROCESSOR_H
#define FORKJOIN_COMPAT_PREPROCESSOR_H

#include "clang/Lex/PPCallbacks.h"
#include "llvm/Config/llvm-config.h"

namespace forkjoin::compat {

class PPCallbacks : public clang::PPCallbacks {
public:
  /// Called for each #include whose file was found.
  virtual void included(clang::FileEntryRef File, llvm::StringRef Name,
                        bool IsAngled) = 0;

  void InclusionDirective(clang::SourceLocation, const clang::Token &,
                          llvm::StringRef Name, bool IsAngled,
                          clang::CharSourceRange,
                          clang::OptionalFileEntryRef File, llvm::StringRef,
                          llvm::StringRef, const clang::Module *,
#if LLVM_VERSION_MAJOR >= 19
                          bool,
#endif
                          clang::SrcMgr::CharacteristicKind) final {
    if (File)
      included(*File, Name, IsAngled);
  }
};

} // namespace forkjoin::compat

#endif // FORKJOIN_COMPAT_PREPROCESSOR_H
