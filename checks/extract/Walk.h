// Walks statements as they were written.

#ifndef FORKJOIN_EXTRACT_WALK_H
#define FORKJOIN_EXTRACT_WALK_H

#include "clang/AST/Stmt.h"

namespace forkjoin {

/// For an OpenMP directive: its clauses' operands and its body, without the
/// captures that Clang adds. None is null.
llvm::SmallVector<const clang::Stmt *, 4>
writtenChildren(const clang::Stmt &Parent);

/// Whether \p Test holds for a statement at or below \p Root, which may be
/// null.
bool anyStatement(const clang::Stmt *Root,
                  llvm::function_ref<bool(const clang::Stmt &)> Test);

/// Null for a directive that stands alone.
const clang::Stmt *directiveBody(const clang::Stmt &Directive);

} // namespace forkjoin

#endif // FORKJOIN_EXTRACT_WALK_H
