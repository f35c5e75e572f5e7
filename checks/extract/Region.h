// An OpenMP directive, while it is being lowered.

#ifndef FORKJOIN_EXTRACT_REGION_H
#define FORKJOIN_EXTRACT_REGION_H

#include "extract/Lowering.h"
#include "clang/AST/ExprOpenMP.h"
#include "clang/AST/StmtOpenMP.h"

namespace forkjoin {

/// A directive, split into the constructs that it combines.
struct Lowering::Region {
  const clang::OMPExecutableDirective &Directive;
  std::string Name;
  /// Outermost first. A target is none of them.
  llvm::SmallVector<Construct, 3> Constructs = {};
  /// The construct that the data clauses belong to.
  size_t Owner = 0;
  bool IsTarget = false;
};

template <typename Clause> auto listedIn(const Clause *Listing) {
  return llvm::make_range(Listing->varlist_begin(), Listing->varlist_end());
}

} // namespace forkjoin

#endif // FORKJOIN_EXTRACT_REGION_H
