// What a run learns from another: values that it saw atomically or under a
// lock, and the tests of those that let it go on.

#ifndef FORKJOIN_TRACE_SIGNALS_H
#define FORKJOIN_TRACE_SIGNALS_H

#include "trace/LibraryCall.h"

namespace forkjoin {

class Signals : Part {
public:
  using Part::Part;

  TermRef atomic(const LibraryCall &Call);
  /// The value that an atomic read of \p Object gives.
  TermRef observe(TermRef Object, uint32_t Read);
  /// The old value that an atomic update gives. A winner sees anything but
  /// \p Stored, if that is a constant.
  TermRef claim(TermRef Object, uint32_t Update, TermRef Stored);

  void noteReadUnderLock(Event &Read);
  TermRef noteUpdateUnderLock(TermRef Address, TermRef Old, TermRef Operand);
  void noteExchangeUnderLock(TermRef Address, TermRef Stored);
  void noteUnlock();

  bool isObserved(TermRef Condition) const;
  void pass(Passage Gate) { passAll(Gate); }
  void passAll(llvm::ArrayRef<Passage> Gates);
  void learn(TermRef Condition, bool Holds, Place Where);
  /// Returns whether \p Condition speaks of anything that others can change.
  bool waitUntil(TermRef Condition, Place Where);
  void forgetTestsSince(Tick Start);
  /// A loop with no bound of its own has waited for what ended it. \p Broken is
  /// the state at its breaks.
  void leaveLoop(const Scope &Loop, TermRef Test, Flow &Broken);
  llvm::ArrayRef<Passage> withWaitsOf(llvm::ArrayRef<Passage> Own,
                                      llvm::ArrayRef<Passage> Other);
  llvm::ArrayRef<Passage> merge(llvm::ArrayRef<Passage> Left,
                                llvm::ArrayRef<Passage> Right);

private:
  struct Claim {
    TermRef Object;
    /// What the winner sees. Zero stands for any one value.
    Success Wins;
  };

  TermRef observationIn(TermRef Atom) const;
  Tick newestOwnLock(TermRef Address) const;
  bool isWin(TermRef Condition, bool Holds, TermRef Seen, const Claim &Made);
  bool turnTestsIntoWaits(Flow &Path, Tick Start);
  bool staysUnderLock(const Scope &Loop) const;
  bool awaitPlainFlags(const Scope &Loop, TermRef Test);

  llvm::DenseMap<TermRef, Claim> Claims;
  /// Old values that were replaced under a lock, as an atomic exchange would.
  /// They are claims once the lock is released.
  llvm::SmallVector<std::pair<TermRef, Claim>, 2> Exchanged;
  /// What each address held when a lock was taken at that moment.
  llvm::DenseMap<std::pair<TermRef, Tick>, TermRef> FoundUnderLock;
  /// The atomics that have been read with no claim.
  llvm::DenseSet<TermRef> Loaded;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_SIGNALS_H
