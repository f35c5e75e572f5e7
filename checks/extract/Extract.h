// Turns a Clang AST into facts.

#ifndef FORKJOIN_EXTRACT_EXTRACT_H
#define FORKJOIN_EXTRACT_EXTRACT_H

#include "facts/Facts.h"
#include "model/Model.h"
#include "clang/Basic/SourceLocation.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace forkjoin {

struct Extraction {
  FileFacts Facts;
  /// Clang's own location for each of Facts.Locations.
  std::vector<clang::SourceLocation> Locations;
};

/// Extracts the functions in the context's traversal scope that are not in a
/// system header or a modelled library, and those that they reach. Nothing is
/// read from a precompiled header unless it is reached.
Extraction extractFacts(clang::ASTContext &Context, const Model &Libraries);

} // namespace forkjoin

#endif // FORKJOIN_EXTRACT_EXTRACT_H
