#include "discipline/Course.h"
#include "discipline/Data.h"
#include "model/Guesses.h"
#include "symbolic/AccessPath.h"

namespace forkjoin {

Functions targetsOf(const Event &Call, const Program &Linked) {
  if (!Call.has(Postponed) || !Call.Value->is(TermKind::Function))
    return {};
  return Call.has(Virtual) ? Linked.overridesOf(functionOf(Call.Value))
                           : Linked.definitionsOf(functionOf(Call.Value));
}

Course::Course(const Trace &Run, const Protection &AtEnd,
               const CallGraph &Graph)
    : Run(Run), AtEnd(AtEnd) {
  bool Sleeps = false;
  for (const Event &Step : Run.Events) {
    noteThreads(Step, Graph);
    Sleeps |= Step.is(EventKind::Block) && Step.Waits == WaitKind::Condition;
    if (Step.is(EventKind::Signal))
      LastSignal = Step.Index;
    if (Step.isAccess())
      noteAccess(Step);
    if (Step.is(EventKind::SetUpLock) && Step.Subject)
      for (const Naming &Each : namingsOf(Step.Subject))
        Unshared.insert(Each.Is.IsGlobal ? nullptr : Each.Base);
    for (const Passage &Gate : Step.State.Passed)
      if (Sleeps && Gate.Is == Passage::Waited && Gate.Seen)
        Awaited.insert(Gate.Object);
  }
}

void Course::noteThreads(const Event &Step, const CallGraph &Graph) {
  const Functions Targets = targetsOf(Step, Run.Linked);
  const auto Causes = [&](Deed What) {
    return llvm::any_of(Targets,
                        [&](FunctionId Id) { return Graph[Id].causes(What); });
  };
  if (!Step.task() && FirstStart == 0 &&
      (Step.is(EventKind::Fork) ? isThread(*Step.Tasks[0])
                                : Causes(MayStartThread)))
    FirstStart = Step.Index;
  if (!Step.task() &&
      (Step.is(EventKind::Join) ? !Step.has(Implicit) : Causes(MayJoinThread)))
    FirstJoin = std::min(FirstJoin, Step.Index);
  if (Step.is(EventKind::Lock) || Causes(MayLock)) {
    FirstLock = std::min(FirstLock, Step.Index);
    LastLock = Step.Index;
  }
  if (Step.is(EventKind::UnknownCall) && Targets.empty() &&
      !Step.has(InLibrary) &&
      guess::takesLock(Step.has(Postponed) ? memberOf(Step.Value) : Step.Name))
    FirstUnseenLock = std::min(FirstUnseenLock, Step.Index);
}

void Course::noteAccess(const Event &Step) {
  if (Step.has(Frees))
    Unshared.insert(Step.Subject);
  if (!Step.State.mayHoldLock() || !Step.Value)
    return;
  if (Step.is(EventKind::Read)) {
    LastLockedRead[Step.Subject] = Step.Index;
    return;
  }
  if (Step.has(Updates))
    LastLockedUpdate[Step.Subject] = Step.Index;
  else if (const uint32_t Read = LastLockedRead.lookup(Step.Subject))
    TakenOut.insert(Run.Events[Read].Value);
  if (Step.Value->is(TermKind::Constant) &&
      llvm::any_of(Step.State.Passed, [&](const Passage &Gate) {
        return Gate.Object == Step.Subject;
      }))
    FirstClaim = std::min(FirstClaim, Step.Index);
}

bool Course::isAlone(const Event &Step) const {
  return !Step.task() && (Step.Index < FirstStart || Step.Index > FirstJoin);
}

bool Course::isOrdered(const Event &Step) {
  return Step.In->isInside(ScopeKind::Once) ||
         llvm::any_of(Step.State.Passed, [](const Passage &Gate) {
           return Gate.Is == Passage::Once || Gate.Is == Passage::Barrier ||
                  (Gate.Seen ? Gate.Is == Passage::Tested && Gate.Holds &&
                                   Gate.Seen->has(FromAtomicLoad)
                             : Gate.Is == Passage::Waited &&
                                   Gate.Object->is(TermKind::Symbol));
         });
}

bool Course::readsAfterWait(const Event &Step) {
  bool HasWaited = false;
  for (const Passage &Gate : Step.State.Passed) {
    // What it waited for is what others go on changing.
    if (Gate.Is == Passage::Waited &&
        liesWithin(Step.Subject, Gate.Object->Name == member::Size
                                     ? Gate.Object->operand(0)
                                     : Gate.Object))
      return false;
    HasWaited |= Gate.Is == Passage::Waited;
  }
  return HasWaited && Step.is(EventKind::Read);
}

bool Course::hasClaim(const Event &Step) const {
  return Step.Index > FirstClaim && Step.Index < LastLock &&
         Step.Subject != Run.Events[FirstClaim].Subject;
}

bool Course::isSecondLook(const Event &Read) const {
  const uint32_t Update = LastLockedUpdate.lookup(Read.Subject);
  return Read.is(EventKind::Read) && Update != 0 && Update < Read.Index &&
         Read.State.Passed.empty();
}

bool Course::isAnnounced(const Event &Write) const {
  return Write.is(EventKind::Write) && Write.Index < LastSignal &&
         LastLock < Write.Index;
}

} // namespace forkjoin
