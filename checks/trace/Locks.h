// Which locks a run holds. One that it holds on some paths only carries the
// condition of those paths.

#ifndef FORKJOIN_TRACE_LOCKS_H
#define FORKJOIN_TRACE_LOCKS_H

#include "trace/LibraryCall.h"

namespace forkjoin {

class Locks : Part {
public:
  using Part::Part;

  /// Returns the outcome of an attempt.
  TermRef take(const LibraryCall &Call);
  void take(HeldLock Taken);
  /// The same, with no event.
  void hold(HeldLock Taken);
  void release(TermRef Address, bool IsGuessed = false);
  /// A store to an atomic gives up what was won on it.
  void releaseWon(TermRef Address);
  bool holds(TermRef Address) const;

  void learn(TermRef Condition, bool Holds);
  llvm::ArrayRef<HeldLock> merge(llvm::ArrayRef<HeldLock> Left,
                                 llvm::ArrayRef<HeldLock> Right,
                                 Producer Which);

private:
  bool isWrongGuess(const LibraryCall &Call) const;
  llvm::ArrayRef<HeldLock> withFewDoubts(llvm::ArrayRef<HeldLock> Held);
  void keep(llvm::ArrayRef<HeldLock> Held) { Now.Locks = withFewDoubts(Held); }

  llvm::DenseMap<TermRef, Success> Attempts;
};

/// Whether a test of \p Outcome leaves room for success; nothing, if it is no
/// test of that.
std::optional<bool> allowsSuccess(TermRef Outcome, Success Succeeds,
                                  TermRef Condition, bool Holds);

} // namespace forkjoin

#endif // FORKJOIN_TRACE_LOCKS_H
