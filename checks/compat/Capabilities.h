// Before LLVM 21, the older spellings of Clang's thread-safety attributes have
// classes of their own.

#ifndef FORKJOIN_COMPAT_CAPABILITIES_H
#define FORKJOIN_COMPAT_CAPABILITIES_H

#include "clang/AST/Attr.h"
#include "clang/AST/Decl.h"
#include "llvm/Config/llvm-config.h"

namespace forkjoin::compat {

/// Calls \p Visit with each attribute, and whether it is for a reader.
template <typename Visitor>
void forEachTryAcquire(const clang::Decl &Declared, Visitor Visit) {
  using namespace clang;
  for (const auto *Each : Declared.specific_attrs<TryAcquireCapabilityAttr>())
    Visit(Each, Each->isShared());
#if LLVM_VERSION_MAJOR < 21
  for (const auto *Each :
       Declared.specific_attrs<ExclusiveTrylockFunctionAttr>())
    Visit(Each, false);
  for (const auto *Each : Declared.specific_attrs<SharedTrylockFunctionAttr>())
    Visit(Each, true);
#endif
}

inline bool hasAssertCapability(const clang::Decl &Declared) {
#if LLVM_VERSION_MAJOR < 21
  if (Declared.hasAttr<clang::AssertExclusiveLockAttr>() ||
      Declared.hasAttr<clang::AssertSharedLockAttr>())
    return true;
#endif
  return Declared.hasAttr<clang::AssertCapabilityAttr>();
}

} // namespace forkjoin::compat

#endif // FORKJOIN_COMPAT_CAPABILITIES_H
