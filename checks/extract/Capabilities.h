// Clang's thread-safety attributes, read as roles.

#ifndef FORKJOIN_EXTRACT_CAPABILITIES_H
#define FORKJOIN_EXTRACT_CAPABILITIES_H

#include "model/Model.h"
#include "clang/AST/DeclCXX.h"

namespace forkjoin {

/// The row of a function that takes or releases its receiver or one of its
/// parameters. One that names some other lock is known by its body.
std::optional<FunctionRow> capabilityRow(const clang::FunctionDecl &Function);

/// The role of a scoped_lockable class whose constructors all take the lock
/// that they are given; None for any other class.
TypeRole capabilityRole(const clang::CXXRecordDecl &Class);

bool assertsCapability(const clang::FunctionDecl &Function);

} // namespace forkjoin

#endif // FORKJOIN_EXTRACT_CAPABILITIES_H
