// Static objects whose initialisers name functions.

#ifndef FORKJOIN_EXTRACT_FUNCTIONTABLES_H
#define FORKJOIN_EXTRACT_FUNCTIONTABLES_H

#include "extract/Lowering.h"

namespace forkjoin {

/// Adds a function that nothing calls, whose body says which member of
/// \p Table holds which function. Adds nothing if none does.
void lowerFunctionTable(const clang::VarDecl &Table, FileState &File);

} // namespace forkjoin

#endif // FORKJOIN_EXTRACT_FUNCTIONTABLES_H
