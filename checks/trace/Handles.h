// Who holds a task, who waits for it, and what happens when they die.

#ifndef FORKJOIN_TRACE_HANDLES_H
#define FORKJOIN_TRACE_HANDLES_H

#include "trace/Part.h"

namespace forkjoin {

class Handles : Part {
public:
  using Part::Part;
  using TaskFilter = llvm::function_ref<bool(const Task &)>;

  llvm::SmallVector<Task *, 4> takePending(TaskFilter Wanted);
  Event &join(Place Where, TaskFilter Wanted);
  bool owns(TermRef Subject, const Task &Candidate);
  bool ownsAny(TermRef Subject);
  Event &joinOwned(TermRef Subject, Place Where);
  void takeOwned(TermRef Subject);
  /// For a join of \p Subject, which owns no task for certain.
  void joinPossible(TermRef Subject);
  /// For a join inside a summarised call.
  void joinUnseen(TermRef Subject, Place Where);
  void startTasksHeldIn(TermRef Subject);
  void detach(TermRef Subject);
  /// Whether some wait since the fork, though no join, may have been for it.
  bool mayHaveWaitedFor(const Task &Forked) const;

  /// Unknown code may wait for the tasks whose handles lie at \p Address,
  void handOver(TermRef Address);
  /// or for any whose handle it can reach.
  void mayJoinUnseen(TermRef This, llvm::ArrayRef<TermRef> Given);
  /// Whatever waits for a continuation waits for what it follows.
  void handOverTo(const Task &Continuation);

  void noteUse(TermRef Address, bool Copied);
  /// With no address, the value is on its way out of a scope.
  void noteHandles(TermRef Address, TermRef Value);
  void dropHandlesIn(TermRef Address, Place Where);
  void die(TermRef Variable, Place Where);

  void dropContradicted(TermRef Condition, bool Holds);
  void settleConditionalJoins(Flow &Left, Flow &Right, Tick BranchStart);
  llvm::ArrayRef<PendingTask> merge(llvm::ArrayRef<PendingTask> Left,
                                    llvm::ArrayRef<PendingTask> Right);

private:
  bool anyPending(TaskFilter Wanted) const;
  bool waitsWhenDropped(const Task &One) const;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_HANDLES_H
