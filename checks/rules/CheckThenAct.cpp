// Concurrent code splits one decision into two steps.

#include "races/Decisions.h"
#include "rules/Rules.h"

namespace forkjoin {

static std::string messageFor(const SplitDecision &Found) {
  const std::string Name =
      Found.Object.empty() ? "a shared object" : quoted(Found.Object);
  if (Found.Lock.empty())
    return Name +
           " is read and then changed in two atomic steps, and another thread "
           "may change it between them; use one read-modify-write operation, "
           "or a "
           "compare-exchange loop";
  if (Found.LooksWithoutLock)
    return Name + " is set because it was empty before " + quoted(Found.Lock) +
           " was taken, and another thread may have set it since; test it "
           "under the lock";
  return Name + " is changed because of what was seen before " +
         quoted(Found.Lock) +
         " was let go, and another thread may change it meanwhile; hold the "
         "lock across both steps, or look again";
}

/// Only one of the runs gets this far.
static bool isSingleWriter(const Event &Act, const Task &Copied) {
  if (Act.In->InOneThread && Act.In->InOneThread->Start > Copied.Body->Start)
    return true;
  for (const Scope *Test = Act.In->InCondition;
       Test && Test->Start > Copied.PrivateFrom; Test = Test->outerCondition())
    if (const TermRef Zero = equationOf(Test->Condition, Test->Holds);
        Zero && llvm::any_of(atomsOf(Zero), [&](TermRef Atom) {
          return (isCounter(Atom) || isWorker(Atom)) &&
                 factorOf(Zero, Atom) != 0;
        }))
      return true;
  return false;
}

/// An array is made of atomics because the keys that choose among them repeat.
static bool isAtKey(const Event &Act, Tick Own) {
  return Act.is(EventKind::Atomic) && Act.Subject->is(TermKind::Element) &&
         !Act.Subject->operand(0)->variesSince(Own) &&
         Act.Subject->operand(1)->is(TermKind::Initial) &&
         Act.Subject->operand(1)->has(FromCounter);
}

/// The task whose copies, or whose twin, may act on the same object meanwhile.
static const Task *rivalOf(const SplitDecision &Found,
                           llvm::ArrayRef<SplitDecision> All) {
  const Event &Act = *Found.Act;
  for (const Task *Around = Act.task(); Around; Around = Around->Parent) {
    if (Around->IsSerial || Around->HasOneWorker)
      continue;
    const Tick Own = Around->CarriedBy.empty()
                         ? Around->PrivateFrom
                         : Around->CarriedBy.front()->Start;
    if ((Act.Subject->variesSince(Own) && !isAtKey(Act, Own)) ||
        (Around->hasCopies() && isSingleWriter(Act, *Around)))
      return nullptr;
    const auto IsBeside = [&](const SplitDecision &Other) {
      return Other.Act->Subject == Act.Subject && Other.Act->task() &&
             (Other.Act->State.isRunning(*Around) ||
              Act.State.isRunning(*Other.Act->task()));
    };
    if (Around->hasCopies() || llvm::any_of(All, IsBeside))
      return Around;
  }
  return nullptr;
}

void checkThenAct(const Trace &Run, Reporter &Out) {
  const std::vector<SplitDecision> All = findSplitDecisions(Run);
  for (const SplitDecision &Found : All)
    if (const Task *const Rival = rivalOf(Found, All))
      Out.report(*Found.Act, messageFor(Found))
          .note(Found.Look, "it is read here")
          .fork(*Rival)
          .calls(ownCodeOf(Run, *Rival, *Found.Act->In), Found.Act->In);
}

/// An object that has a lock of its own is there to be shared.
void checkThenActInMethods(const Discipline &Locks, ProgramReporter &Out) {
  for (const FunctionUses &Own : Locks.functions())
    for (const SplitDecision &Found : Own.Decisions)
      if (Out.isOnAt(Found.Where))
        Out.report(Found.Where, Own.Of, messageFor(Found))
            .note(Found.Look, "it is read here")
            .note(Found.Call, "what was read is passed on here");
}

} // namespace forkjoin
