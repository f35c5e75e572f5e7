// Cheap facts about every function, which decide what is worth tracing.

#ifndef FORKJOIN_TRACE_SUMMARIES_H
#define FORKJOIN_TRACE_SUMMARIES_H

#include "facts/Program.h"
#include "llvm/ADT/StringMap.h"

namespace forkjoin {

struct Summary {
  /// The number of nodes in its body.
  uint32_t Size = 0;
  bool ForksItself = false;
  /// It, or something that it calls, starts tasks or makes a pool.
  bool Forks = false;
  /// It waits for something itself.
  bool Waits = false;
  /// Some trace has followed a call into it.
  bool Followed = false;
  /// Some trace has called it or taken its address; some has run its body.
  bool Offered = false, Entered = false;
  bool Recursive = false;
  /// It was followed from too far above to reach its callees' forks.
  bool CutShort = false;
  /// Steps spent inside it for the callers in the file that is being traced.
  uint32_t Spent = 0, SpentFor = NoId;
};

class Summaries {
public:
  explicit Summaries(const Program &Linked);

  Summary &operator[](FunctionId Id) { return PerUnit[Id.Unit][Id.Index]; }
  /// Every reachable function, callers before what they call.
  llvm::ArrayRef<FunctionId> topDown() const { return TopDown; }
  /// Whether all its callers have been traced, and none can reach it.
  bool isExcluded(FunctionId Id);
  /// The methods that fork in the class that \p Method belongs to.
  llvm::ArrayRef<FunctionId> forkingSiblingsOf(FunctionId Method) const;

private:
  const Program &Linked;
  std::vector<std::vector<Summary>> PerUnit;
  std::vector<FunctionId> TopDown;
  llvm::DenseMap<uint64_t, llvm::SmallVector<FunctionId, 1>> Callers;
  llvm::StringMap<llvm::SmallVector<FunctionId, 1>> ForkingMethods;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_SUMMARIES_H
