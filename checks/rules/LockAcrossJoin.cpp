// A lock is held while waiting for tasks that may need it.

#include "rules/Rules.h"

namespace forkjoin {

static const Event *takesLock(const Trace &Run, const Task &Taker,
                              const HeldLock &Held) {
  for (const Event &Inner : Run.eventsIn(Taker))
    if (Inner.is(EventKind::Lock) && Inner.Subject == Held.Address &&
        !Inner.has(Spins | Guessed) &&
        (Inner.has(Updates) || Held.How == HeldLock::Exclusive))
      return &Inner;
  return nullptr;
}

/// The join is behind a wait for, or a test of nothing but, something that the
/// task sets under the last of its locks.
static bool hasSaidItIsDone(const Trace &Run, const Task &Awaited,
                            const Event &Join) {
  const auto Events = Run.eventsIn(Awaited);
  const auto LastLock =
      llvm::find_if(llvm::reverse(Events),
                    [](const Event &Step) { return Step.is(EventKind::Lock); });
  return std::any_of(LastLock.base(), Events.end(), [&](const Event &Write) {
    return (Write.is(EventKind::Write) || Write.has(Updates)) &&
           Write.Subject &&
           llvm::any_of(Join.State.Passed, [&](const Passage &Gate) {
             return mayAlias(Gate.Object, Write.Subject) &&
                    (!Gate.Condition || Gate.Is == Passage::Waited ||
                     atomsOf(Gate.Condition).size() == 1);
           });
  });
}

/// A task that wants the lock, and that the worker may pick up as it waits.
static const Task *stolenTaker(const Trace &Run, const Event &Join,
                               const HeldLock &Held) {
  if (!Join.has(Steals) || Join.In->isInside(ScopeKind::Isolate) ||
      Held.How != HeldLock::Exclusive)
    return nullptr;
  const Task &Awaited = *Join.Tasks[0];
  if (Awaited.From->isInside(ScopeKind::Isolate))
    return nullptr;
  for (const Task *Outer = Join.task(); Outer; Outer = Outer->Parent) {
    if (!Outer->isOnWorker() || Outer->Scheduler != Awaited.Scheduler ||
        Outer->Pool != Awaited.Pool)
      return nullptr;
    if (Outer->Body->Start > Held.Taken)
      continue;
    const Tick Copied = Outer->CarriedBy.empty() ? Outer->Body->Start
                                                 : Outer->CarriedBy[0]->Start;
    if (Outer->hasCopies() && !Held.Address->variesSince(Copied))
      return Outer;
    for (const Task *Sibling : Run.Tasks)
      if (Sibling != Outer && Sibling->Parent == Outer->Parent &&
          Sibling->isOnWorker() && Sibling->Scheduler == Outer->Scheduler &&
          (Join.State.isRunning(*Sibling) ||
           Run.Events[Sibling->ForkEvent].State.isRunning(*Outer)) &&
          takesLock(Run, *Sibling, Held))
        return Sibling;
  }
  return nullptr;
}

void checkLockAcrossJoin(const Trace &Run, Reporter &Out) {
  for (const Event &Join : Run.Events) {
    if (!Join.is(EventKind::Join) || Join.Tasks.empty() || Join.has(HasTimeout))
      continue;
    for (const HeldLock &Held : Join.State.Locks) {
      // A task that is waited for here does not hold its parent's locks.
      if (!Held.isHeld() || Held.IsGuessed ||
          (Join.task() && Held.Taken < Join.task()->Body->Start))
        continue;
      const std::string Name = objectAt(Held.Address, "a lock");
      const Task *Taker = nullptr;
      const Event *Taken = nullptr;
      for (const Task *Awaited : Join.Tasks)
        if (!Taken && !Awaited->IsSerial &&
            !hasSaidItIsDone(Run, *Awaited, Join))
          Taken = takesLock(Run, *(Taker = Awaited), Held);
      if (Taken)
        Out.report(Join, Name + " is held while waiting for a " +
                             kindOf(*Taker) +
                             " that locks it too, which can deadlock; release "
                             "it before the wait")
            .note(Held.Where, Name + " is locked here")
            .fork(*Taker)
            .calls(ownCodeOf(Run, *Taker, *Taken->In), Taken->In)
            .note(Taken->Where, "the " + kindOf(*Taker) + " locks it here");
      else if (const Task *Stolen = stolenTaker(Run, Join, Held))
        Out.report(Join, Name +
                             " is held while this worker waits, and it may "
                             "meanwhile run another task that locks it, which "
                             "deadlocks; release it first" +
                             advice(", or use ", *Stolen, Word::Isolate))
            .note(Held.Where, Name + " is locked here")
            .fork(*Stolen);
    }
  }
}

} // namespace forkjoin
