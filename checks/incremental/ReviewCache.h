// A review that costs what has changed since an earlier one.

#ifndef FORKJOIN_INCREMENTAL_REVIEWCACHE_H
#define FORKJOIN_INCREMENTAL_REVIEWCACHE_H

#include "rules/Review.h"

namespace forkjoin {

/// Keeps bytes between runs. It may lose or damage them.
struct ReviewStore {
  /// Differs between any two builds of the program.
  uint64_t Build = 0;
  /// Any versions that it has of what was written under that name.
  llvm::function_ref<std::vector<std::string>(llvm::StringRef Name)> Read;
  llvm::function_ref<void(llvm::StringRef Name, llvm::StringRef Bytes)> Write;
};

struct ReviewCounts {
  size_t RootsReused = 0, RootsTraced = 0;
};

/// Gives what review() gives.
Review reviewIncrementally(const Program &Linked, ReviewOptions Options,
                           const ReviewStore &Store, ReviewCounts &Counts);

} // namespace forkjoin

#endif // FORKJOIN_INCREMENTAL_REVIEWCACHE_H
