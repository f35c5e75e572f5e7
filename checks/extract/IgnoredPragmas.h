// Finds OpenMP code that the parser was not asked to understand.

#ifndef FORKJOIN_EXTRACT_IGNOREDPRAGMAS_H
#define FORKJOIN_EXTRACT_IGNOREDPRAGMAS_H

#include "extract/FactsBuilder.h"

namespace forkjoin {

/// Adds one Problem if OpenMP is off, and a user's file that the facts mention
/// has a #pragma omp or any user's code expands a _Pragma("omp").
void reportIgnoredPragmas(const clang::ASTContext &Context, FactsBuilder &Out);

} // namespace forkjoin

#endif // FORKJOIN_EXTRACT_IGNOREDPRAGMAS_H
