// Pools that are made with one thread.

#ifndef FORKJOIN_EXTRACT_POOLSIZES_H
#define FORKJOIN_EXTRACT_POOLSIZES_H

#include "extract/Lowering.h"

namespace forkjoin {

/// Whether \p Made is an object whose first argument is 1, or is options that
/// say so. This guess may only silence a warning.
bool asksForOneThread(const clang::Expr *Made,
                      const clang::ASTContext &Context);

/// The member or variable that \p Target names, if any.
const clang::ValueDecl *holderOf(const clang::Expr *Target);

/// Notes a member or a global that is given such an object. Either may be null.
void noteOneThread(const clang::ValueDecl *Holder, const clang::Expr *Made,
                   FileState &File);

} // namespace forkjoin

#endif // FORKJOIN_EXTRACT_POOLSIZES_H
