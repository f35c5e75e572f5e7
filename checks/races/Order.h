// Whether one access comes before another because of a signal or a barrier.
// Forks and joins need no search: each event lists the tasks that may run.

#ifndef FORKJOIN_RACES_ORDER_H
#define FORKJOIN_RACES_ORDER_H

#include "races/Excuses.h"
#include "trace/Trace.h"

namespace forkjoin {

class Order {
public:
  explicit Order(const Trace &Run) : Run(Run) {}

  /// \p Cause makes the two concurrent, from \p Start on. They are in two of
  /// its copies, or else it holds just one of them.
  MaybeExcuse between(const Event &First, const Event &Second,
                      const Task &Cause, bool AmongCopies, Tick Start);
  /// Whether \p Later has waited for something that \p Earlier may have sent.
  bool hasHeardFrom(const Task &Earlier, const Event &Later);

private:
  struct Question {
    const Event &Earlier, &Later;
    const Task &Cause;
    bool AmongCopies;
  };

  llvm::ArrayRef<const Event *> signalsFor(const Passage &Gate);
  MaybeExcuse through(const Passage &Gate, const Question &Asked);
  bool isSentAfter(const Event &Signal, const Question &Asked, unsigned Hops);
  bool gatesWait(const Passage &Gate, const Event &Later);

  const Trace &Run;
  llvm::DenseMap<const Scope *, uint32_t> LastWaitIn;
  /// The events that may end a wait, by the root of their address.
  std::optional<llvm::DenseMap<TermRef, std::vector<const Event *>>> ByRoot;
  llvm::DenseMap<Tick, std::vector<const Event *>> ByPassage;
};

} // namespace forkjoin

#endif // FORKJOIN_RACES_ORDER_H
