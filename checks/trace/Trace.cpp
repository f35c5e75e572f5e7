#include "trace/Trace.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace forkjoin {

bool Scope::isWithin(const Scope &Outer) const {
  const Scope *At = this;
  while (At && At->Start > Outer.Start)
    At = At->Parent;
  return At == &Outer;
}

bool Sync::isRunning(const Task &Other) const {
  return llvm::any_of(Pending, [&](PendingTask Entry) {
    return Entry.Which == &Other && Entry.Started;
  });
}

bool Task::isWithin(const Task &Outer) const {
  const Task *At = this;
  while (At && At != &Outer)
    At = At->Parent;
  return At != nullptr;
}

bool Task::comesAfter(const Task &Other) const {
  llvm::SmallPtrSet<const Task *, 16> Seen;
  llvm::SmallVector<const Task *, 16> Open{this};
  while (!Open.empty())
    for (const Task *Earlier : Open.pop_back_val()->After) {
      if (Earlier == &Other)
        return true;
      if (Seen.insert(Earlier).second)
        Open.push_back(Earlier);
    }
  return false;
}

bool Trace::leadsTo(const Event &First, EventKind Kind) const {
  constexpr size_t Lookahead = 400;
  for (const Event &Next :
       llvm::ArrayRef(Events).drop_front(First.Index).take_front(Lookahead)) {
    if (!Next.is(Kind))
      continue;
    // It must be under no condition that the first event is not under.
    const Scope *Condition = Next.In->InCondition;
    return !Condition || First.In->isWithin(*Condition);
  }
  return false;
}

} // namespace forkjoin
