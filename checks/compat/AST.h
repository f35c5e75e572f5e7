// What differs in Clang's AST between the supported versions.

#ifndef FORKJOIN_COMPAT_AST_H
#define FORKJOIN_COMPAT_AST_H

#include "clang/AST/Type.h"
#include "llvm/Config/llvm-config.h"

namespace forkjoin::compat {

/// Null before LLVM 20, which keeps an attribute on the declaration.
inline const clang::Attr *
attributeOf([[maybe_unused]] const clang::AttributedType &Type) {
#if LLVM_VERSION_MAJOR >= 20
  return Type.getAttr();
#else
  return nullptr;
#endif
}

} // namespace forkjoin::compat

#endif // FORKJOIN_COMPAT_AST_H
