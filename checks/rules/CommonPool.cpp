// Work falls on the process-wide pool although another is in reach.

#include "rules/Rules.h"

namespace forkjoin {

void checkCommonPool(const Trace &Run, Reporter &Out) {
  if (!Out.isStrict())
    return;
  for (const Task *Started : Run.Tasks) {
    if (Started->Pool || Started->Parent || Started->IsDirective ||
        !Started->isOnWorker() ||
        !(Started->Steals || Started->Means.has(HasCommonPool)))
      continue;
    const Scope *const Frame = Started->From->InCall;
    const auto Reach =
        llvm::find_if(Run.eventsIn(*Frame), [&](const Event &At) {
          if (At.is(EventKind::MakePool))
            return At.Index < Started->ForkEvent && At.In->InCall == Frame &&
                   At.Scheduler == Started->Scheduler;
          return At.is(EventKind::Fork) && At.Tasks[0]->Pool && !At.task() &&
                 At.Tasks[0]->Scheduler == Started->Scheduler;
        });
    if (Reach == Run.eventsIn(*Frame).end() || Started->Means.has(Deferred))
      continue;
    Out.report(*Started,
               quoted(Started->Name) +
                   " runs on the process-wide pool, where it competes "
                   "with unrelated work; run it on the pool that "
                   "this function has")
        .note(Reach->Where, Reach->is(EventKind::MakePool)
                                ? "a pool is made here"
                                : "this work runs on a pool of its own");
  }
}

} // namespace forkjoin
