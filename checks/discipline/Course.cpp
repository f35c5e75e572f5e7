#include "discipline/Course.h"
#include "discipline/Data.h"
#include "model/Guesses.h"
#include "symbolic/AccessPath.h"

namespace forkjoin {

Functions targetsOf(const Event &Call, const CallGraph &Graph) {
  if (!Call.has(Postponed))
    return {};
  const Program &Linked = Graph.Linked;
  if (!memberOf(Call.Value).empty() && Call.Value->is(TermKind::Initial))
    return Functions(
        Graph.storedIn(Call.Value->operand(0)->Owner, memberOf(Call.Value)));
  if (!Call.Value->is(TermKind::Function))
    return {};
  return Call.has(Virtual) ? Linked.overridesOf(functionOf(Call.Value))
                           : Linked.definitionsOf(functionOf(Call.Value));
}

Course::Course(const Trace &Run, const Protection &AtEnd,
               const CallGraph &Graph)
    : Run(Run), AtEnd(AtEnd) {
  TermRef Bell = nullptr;
  const auto NoteAwaited = [&](const Protection &Under) {
    for (const Passage &Gate : Under.Passed)
      if (Bell && Gate.Is == Passage::Waited && Gate.Seen)
        Awaited.try_emplace(Gate.Object, Bell);
  };
  for (const Event &Step : Run.Events) {
    noteThreads(Step, Graph);
    if (Step.is(EventKind::Block) && Step.Waits == WaitKind::Condition &&
        !Step.has(HasTimeout))
      Bell = Step.Subject;
    if (Step.is(EventKind::Signal) && Step.Subject)
      Signals.push_back(&Step);
    if (Step.isAccess())
      noteAccess(Step);
    if (Step.Subject)
      noteFollowed(Step);
    if (Step.is(EventKind::SetUpLock) && Step.Subject)
      for (const Naming &Each : namingsOf(Step.Subject))
        Unshared.insert(Each.Is.IsGlobal ? nullptr : Each.Base);
    NoteAwaited(Step.State);
  }
  NoteAwaited(AtEnd);
}

void Course::noteThreads(const Event &Step, const CallGraph &Graph) {
  const Functions Targets = targetsOf(Step, Graph);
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
  if (const TermRef Object = rootOf(Step.Subject);
      Object->is(TermKind::Symbol) && !Object->has(FromCaller))
    IsWrittenFirst.try_emplace(Object, Step.is(EventKind::Write) &&
                                           !Step.has(Updates | Mutates) &&
                                           !Step.State.mayHoldLock());
  const bool OverwritesArgument =
      Step.is(EventKind::Write) && !Step.has(Updates | Mutates) &&
      Step.Subject->is(TermKind::Symbol) && Step.Subject->Name != "this";
  if (Step.has(Frees) || OverwritesArgument)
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

void Course::noteFollowed(const Event &Step) {
  const TermRef Pointer = rootOf(Step.Subject);
  if (!Pointer->is(TermKind::Initial))
    return;
  const auto [Known, IsNew] = IsBlind.try_emplace(Pointer, true);
  for (const Scope *Test = Step.In->InCondition; IsNew && Test;
       Test = Test->outerCondition())
    Known->second &= Test->IsAssertion || !mentions(Test->Condition, Pointer);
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

bool Course::holdsCallersLock(const Event &Step) const {
  const auto IsReleased = [](const HeldLock &One) { return !One.mayBeHeld(); };
  return llvm::any_of(AtEnd.Locks, IsReleased) && !comesAfterLock(Step) &&
         llvm::none_of(Step.State.Locks, IsReleased);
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

llvm::SmallVector<TermRef, 1> Course::bellsRungAfter(const Event &Write) const {
  llvm::SmallVector<TermRef, 1> Bells;
  for (const Event *Signal : Signals)
    if (Write.Index < Signal->Index && Signal->task() == Write.task() &&
        std::none_of(
            &Write, Signal,
            [](const Event &Step) {
              return Step.is(EventKind::Lock) || Step.has(Postponed);
            }))
      Bells.push_back(Signal->Subject);
  return Bells;
}

} // namespace forkjoin
