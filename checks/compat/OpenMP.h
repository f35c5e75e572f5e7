// LLVM 18 cannot split a combined OpenMP directive into its leaves.

#ifndef FORKJOIN_COMPAT_OPENMP_H
#define FORKJOIN_COMPAT_OPENMP_H

#include "clang/Basic/OpenMPKinds.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#if LLVM_VERSION_MAJOR >= 19
#include "llvm/Frontend/OpenMP/OMP.h"
#endif

namespace forkjoin::compat {

/// Outermost first. A directive that combines nothing is its own leaf.
inline llvm::SmallVector<clang::OpenMPDirectiveKind, 6>
leafConstructsOf(clang::OpenMPDirectiveKind Kind) {
  llvm::SmallVector<clang::OpenMPDirectiveKind, 6> Leaves;
#if LLVM_VERSION_MAJOR >= 19
  llvm::append_range(Leaves, llvm::omp::getLeafConstructsOrSelf(Kind));
#else
  for (llvm::StringRef Word :
       llvm::split(llvm::omp::getOpenMPDirectiveName(Kind), ' '))
    Leaves.push_back(llvm::omp::getOpenMPDirectiveKind(Word));
  if (llvm::is_contained(Leaves, llvm::omp::OMPD_unknown))
    Leaves = {Kind};
#endif
  return Leaves;
}

} // namespace forkjoin::compat

#endif // FORKJOIN_COMPAT_OPENMP_H
