// The names that model files know declarations by.

#ifndef FORKJOIN_EXTRACT_NAMES_H
#define FORKJOIN_EXTRACT_NAMES_H

#include "model/Model.h"
#include <string>

namespace clang {
class Decl;
class NamedDecl;
} // namespace clang

namespace forkjoin {

/// The name in its scope: "push_back", "operator[]", "constructor".
std::string simpleName(const clang::NamedDecl &Named);

/// "tbb::task_group::run": without template arguments, and without inline,
/// anonymous or hidden namespaces.
std::string qualifiedName(const clang::NamedDecl &Named,
                          const Model &Libraries);

/// The library that lists the innermost namespace around \p Declared, if any.
const Library *owningLibrary(const clang::Decl &Declared,
                             const Model &Libraries);

} // namespace forkjoin

#endif // FORKJOIN_EXTRACT_NAMES_H
