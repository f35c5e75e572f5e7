#include "trace/Trace.h"

namespace forkjoin {

bool Scope::isWithin(const Scope &Outer) const {
  const Scope *At = this;
  while (At->Height > Outer.Height)
    At = At->Shortcut->Height >= Outer.Height ? At->Shortcut : At->Parent;
  return At == &Outer;
}

bool Sync::isRunning(const Task &Other) const {
  return llvm::any_of(Pending, [&](PendingTask Entry) {
    return Entry.Which == &Other && Entry.Started;
  });
}

bool Trace::leadsTo(const Event &First, EventKind Kind) const {
  for (auto At = llvm::lower_bound(Departures, First.Index);
       At != Departures.end(); ++At) {
    const Event &Next = Events[*At];
    if (Next.task() != First.task())
      return false;
    if (!Next.is(Kind))
      continue;
    // It must be under no condition that the first event is not under.
    const Scope *Condition = Next.In->InCondition;
    return !Condition || First.In->isWithin(*Condition);
  }
  return false;
}

llvm::StringRef Trace::brokenInvariant() const {
  for (const auto [Index, Step] : llvm::enumerate(Events)) {
    if (Step.Index != Index || !Step.In || !Step.In->InCall)
      return "every event knows its index and its call";
    if (Step.isAccess() && !Step.Subject)
      return "every access has an address";
    if (Step.is(EventKind::Write) && !Step.Value)
      return "every write has a value";
    if (Step.task() && !Step.task()->contains(Step))
      return "an event lies among those of its task";
    if (llvm::any_of(Step.State.Pending, [&](PendingTask Entry) {
          return Entry.Which->Body->EndEvent > Step.Index;
        }))
      return "a task is pending only after its own events";
  }
  for (const Task *Each : Tasks) {
    if (!Each->Body || Each->Body->InTask != Each ||
        Each->From->InTask != Each->Parent)
      return "a task agrees with its scopes";
    if (!llvm::is_contained(Events[Each->ForkEvent].Tasks, Each))
      return "a task has a fork";
    if (Each->isReplicated() != Each->Copies.has_value() ||
        Each->Means.has(Deferred) != Each->InGraph.has_value())
      return "a task has the payloads of its kind";
    if (Each->copies().Counters.size() != Each->copies().Extents.size())
      return "each counter has an extent";
  }
  return {};
}

} // namespace forkjoin
