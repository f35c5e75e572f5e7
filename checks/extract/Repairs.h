// Edits that keep behaviour, worked out while the AST is at hand.

#ifndef FORKJOIN_EXTRACT_REPAIRS_H
#define FORKJOIN_EXTRACT_REPAIRS_H

#include "extract/Lowering.h"

namespace forkjoin {

/// For each fork in \p Block that its join follows at once.
void findForkRepairs(const clang::CompoundStmt &Block, FileState &File);

/// For each variable that \p Lambda refers to and only reads.
void findCaptureRepairs(const clang::LambdaExpr &Lambda, FileState &File);

/// For a directive in the function whose body is \p Body.
void findDirectiveRepairs(const clang::OMPExecutableDirective &Directive,
                          const clang::Stmt &Body, FileState &File);

} // namespace forkjoin

#endif // FORKJOIN_EXTRACT_REPAIRS_H
