// Calls that keep a thread waiting, and what has happened once they return.

#ifndef FORKJOIN_TRACE_WAITS_H
#define FORKJOIN_TRACE_WAITS_H

#include "trace/LibraryCall.h"

namespace forkjoin {

class Waits : Part {
public:
  using Part::Part;

  /// These return the outcome of a wait that may time out.
  TermRef block(const LibraryCall &Call);
  TermRef join(const LibraryCall &Call);
  void learn(TermRef Condition, bool Holds);
  /// A handle whose work is done.
  TermRef finishedHandle();

  size_t mark() const { return Ready.size(); }
  void forget(size_t Mark) { Ready.resize(Mark); }

private:
  enum class Patience : uint8_t { None, Limited, Endless };
  /// A timed wait, which has had its effect only where its outcome says so.
  struct Attempt {
    TermRef Subject;
    Success Succeeds;
    Place Where;
    bool Joins;
  };

  Patience patienceOf(const LibraryCall &Call);
  bool wasAsked(TermRef Object, bool (*IsQuestion)(llvm::StringRef),
                Tick Since) const;
  bool isReady(TermRef Future);
  void recordBlock(const LibraryCall &Call, WaitKind Kind);
  TermRef attempt(const LibraryCall &Call);
  void haveWaitedFor(TermRef Subject, Place Where);

  /// Futures that have been polled or waited for.
  std::vector<TermRef> Ready;
  llvm::DenseMap<TermRef, Attempt> Attempts;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_WAITS_H
