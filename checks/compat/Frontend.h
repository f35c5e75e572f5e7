// What differs in setting up a compiler between the supported versions.

#ifndef FORKJOIN_COMPAT_FRONTEND_H
#define FORKJOIN_COMPAT_FRONTEND_H

#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/Utils.h"
#include "llvm/Config/llvm-config.h"
#if LLVM_VERSION_MAJOR >= 22
#include "clang/Driver/CreateInvocationFromArgs.h"
#endif

namespace forkjoin::compat {

inline std::unique_ptr<clang::CompilerInstance>
createCompiler(std::shared_ptr<clang::CompilerInvocation> Invocation,
               llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
               clang::DiagnosticConsumer &Listener) {
#if LLVM_VERSION_MAJOR >= 21
  auto Made = std::make_unique<clang::CompilerInstance>(std::move(Invocation));
#else
  auto Made = std::make_unique<clang::CompilerInstance>();
  Made->setInvocation(std::move(Invocation));
#endif
#if LLVM_VERSION_MAJOR >= 22
  Made->setVirtualFileSystem(std::move(Files));
  Made->createDiagnostics(&Listener, /*ShouldOwnClient=*/false);
#elif LLVM_VERSION_MAJOR >= 20
  Made->createDiagnostics(*Files, &Listener, /*ShouldOwnClient=*/false);
  Made->createFileManager(std::move(Files));
#else
  Made->createDiagnostics(&Listener, /*ShouldOwnClient=*/false);
  Made->createFileManager(std::move(Files));
#endif
  return Made;
}

inline bool isKnownTarget(clang::TargetOptions Target,
                          clang::DiagnosticsEngine &Diagnostics) {
#if LLVM_VERSION_MAJOR >= 21
  clang::TargetOptions &Trial = Target;
#else
  const auto Trial = std::make_shared<clang::TargetOptions>(std::move(Target));
#endif
  return bool(llvm::IntrusiveRefCntPtr<clang::TargetInfo>(
      clang::TargetInfo::CreateTargetInfo(Diagnostics, Trial)));
}

} // namespace forkjoin::compat

#endif // FORKJOIN_COMPAT_FRONTEND_H
