// Serial loops, and running any body as one iteration among many.

#ifndef FORKJOIN_TRACE_LOOPS_H
#define FORKJOIN_TRACE_LOOPS_H

#include "trace/Part.h"

namespace forkjoin {

class Loops : Part {
public:
  using Part::Part;

  void evalLoop(const Node &Step);
  /// Runs \p Body in the scope that \p Open gives, knowing nothing of what
  /// earlier iterations have changed.
  void repeat(const Node &Step, llvm::function_ref<Scope &()> Open,
              llvm::function_ref<void(Scope &)> Body);
  /// Notes which pending tasks the next iteration of \p Loop runs beside.
  void markCarried(const Scope &Loop);
  void noteRead(TermRef Address);
  void forgetAssignedIn(const Node &Region);

  TermRef boundOf(TermRef Condition, TermRef Counter);
  TermRef stepped(TermRef First, TermRef Distance, int64_t ElementBytes);

private:
  struct Checkpoint;
  Checkpoint checkpoint() const;
  void goBackTo(const Checkpoint &Before);
  void evalOnce(const Node &Step);
  TermRef testAgain(const Node &Step, const Scope &Loop, TermRef Test);
  void iterate(const Node &Step, Scope &Loop);
  void leave(const Node &Step, const Scope &Loop, TermRef Test,
             const Flow &AtTest, const Target &Breaks);

  /// Addresses whose value from before a loop was used inside it.
  std::vector<TermRef> Reads;
  /// Those that a loop also writes, so that no iteration knows their value.
  llvm::DenseMap<const Node *, llvm::SmallSetVector<TermRef, 4>> Unstable;
  /// The local variables that each region assigns.
  llvm::DenseMap<const Node *, llvm::SmallSetVector<uint32_t, 4>> Assigned;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_LOOPS_H
