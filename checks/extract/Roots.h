// Finds the functions that extraction starts from.

#ifndef FORKJOIN_EXTRACT_ROOTS_H
#define FORKJOIN_EXTRACT_ROOTS_H

#include "extract/Lowering.h"

namespace forkjoin {

/// Queues the user's functions in \p Declared, and reports the annotations
/// there that are out of place.
void findRoots(const clang::Decl &Declared, FileState &File);

/// Queues the members of a class that start tasks or threads themselves.
void findForkingMembers(const clang::CXXRecordDecl &Class, FileState &File);

} // namespace forkjoin

#endif // FORKJOIN_EXTRACT_ROOTS_H
