// A wait on outside work has no timeout.

#include "rules/Rules.h"

namespace forkjoin {

void checkUnboundedWait(const Trace &Run, Reporter &Out) {
  if (!Out.isStrict())
    return;
  for (const Event &Wait : Run.Events) {
    const bool IsOutside =
        llvm::is_contained({WaitKind::Socket, WaitKind::Process,
                            WaitKind::Condition, WaitKind::Queue,
                            WaitKind::Future},
                           Wait.Waits) &&
        llvm::all_of(Wait.Tasks, [](const Task *Awaited) {
          return Awaited->Means.Does == Role::Offload;
        });
    if (Wait.is(EventKind::Block) && IsOutside && !Wait.has(HasTimeout))
      Out.report(Wait, quoted(Wait.Name) +
                           " waits with no timeout, so it hangs if the other "
                           "side never answers; use a form that takes one");
  }
}

} // namespace forkjoin
