// Work falls on the process-wide pool although another is in reach.

#include "rules/Rules.h"

namespace forkjoin {

/// Where a function on the way to \p Started has or makes a pool for it.
static Place poolInReach(const Trace &Run, const Task &Started) {
  for (const Scope *Frame = Started.From->InCall; Frame;
       Frame = Frame->outerCall()) {
    const Function &Caller = Run.Linked.function(Frame->Callee);
    if (Caller.PoolInReach &&
        Run.Linked.units()[Frame->Callee.Unit].Strings[Caller.PoolInReach] ==
            Started.Scheduler)
      return {Frame->Callee.Unit, Caller.Where};
    for (const Event &Earlier :
         Run.eventsIn(*Frame).take_front(Started.ForkEvent - Frame->FirstEvent))
      if (Earlier.is(EventKind::MakePool) && Earlier.In->InCall == Frame &&
          Earlier.Scheduler == Started.Scheduler)
        return Earlier.Where;
  }
  return {};
}

void checkCommonPool(const Trace &Run, Reporter &Out) {
  if (!Out.isStrict())
    return;
  for (const Task *Started : Run.Tasks) {
    const bool IsOnCommonPool =
        Started->Pool ? Started->Pool->has(FromCommonPool) : Started->Steals;
    if (!IsOnCommonPool || Started->Parent || Started->IsDirective ||
        !Started->isOnWorker() || Started->Means.has(Deferred))
      continue;
    if (const Place Reach = poolInReach(Run, *Started))
      Out.report(*Started,
                 quoted(Started->Name) +
                     " runs on the process-wide pool, where it competes "
                     "with unrelated work; run it on the pool that "
                     "this function has")
          .note(Reach, "a pool is in reach here");
  }
}

} // namespace forkjoin
