#include "races/Laziness.h"
#include "model/Conventions.h"
#include "symbolic/AccessPath.h"

namespace forkjoin {
namespace {

/// The write is behind a test, made under its lock, that only the first run
/// fails; and the read comes after that test.
bool initialisesFor(const Event &Write, const Event &Read, Tick PrivateFrom) {
  bool IsTestedUnderLock = false;
  for (const Scope *Test = Write.In->InCondition;
       Test && !Read.In->isWithin(*Test); Test = Test->outerCondition()) {
    const bool IsUnderLock =
        llvm::any_of(Write.State.Locks, [&](const HeldLock &One) {
          return One.How == HeldLock::Exclusive && One.Taken > PrivateFrom &&
                 One.Taken < Test->Start;
        });
    const bool TestsFlag =
        llvm::any_of(Write.State.Passed, [&](const Passage &Gate) {
          return Gate.Condition == Test->Condition &&
                 Gate.Seen == Gate.Condition &&
                 !Gate.Object->variesSince(PrivateFrom);
        });
    if (TestsFlag)
      IsTestedUnderLock |= IsUnderLock && !Test->Holds;
    else if (!IsUnderLock || IsTestedUnderLock)
      return false;
  }
  return IsTestedUnderLock;
}

/// Before the fork, the parent has called a function on the way to the write.
bool wasWarmedUp(const Trace &Run, const Event &Write, const Task &Cause) {
  const Scope &Forker = *Cause.From->InCall;
  const Scope *const Filler = Write.In->InCall;
  const TermRef Object = containerOf(Write.Subject);
  return llvm::any_of(
      Run.eventsIn(Forker).take_front(Cause.ForkEvent - Forker.FirstEvent),
      [&](const Event &Earlier) {
        if (Earlier.task() != Cause.Parent || Filler == &Forker)
          return false;
        if (Earlier.is(EventKind::Write))
          return Earlier.Where == Write.Where &&
                 containerOf(Earlier.Subject) == Object;
        for (const Scope *Call = Filler; Call->Start > Cause.Body->Start;
             Call = Call->outerCall())
          if (Earlier.is(EventKind::UnknownCall) &&
              Earlier.Name == Call->Name && Earlier.Subject == Call->Receiver)
            return true;
        return false;
      });
}

/// A cache of one entry is never full, since each new key replaces it.
bool keepsLastKey(const Event &Write, Tick PrivateFrom) {
  const Scope *const Test = Write.In->InCondition;
  return !Write.has(Mutates) && !Write.Subject->variesSince(PrivateFrom) &&
         Test && Test->Kind == ScopeKind::Guard &&
         Test->Condition->has(FromCounter) &&
         Test->Condition->variesSince(PrivateFrom);
}

/// A container grows only if it is too short, and the parent has just sized it.
bool wasSizedBefore(const Trace &Run, const Event &Write, const Task &Cause) {
  const Scope *const Test = Write.In->InCondition;
  if (!Write.has(Mutates) || Write.has(Appends) || !Test ||
      Test->Kind != ScopeKind::Guard || Test->InCall != Write.In->InCall ||
      !Test->Condition->is(TermKind::Positive) ||
      convention::isSubscript(Write.Name))
    return false;
  const auto ReadsSize = [&](const Event &Look) {
    return Look.is(EventKind::Read) && Look.Value &&
           Look.Subject == Run.Make.field(Write.Subject, member::Size) &&
           mentions(Test->Condition, Look.Value);
  };
  const Scope &Forker = *Cause.From->InCall;
  return llvm::any_of(Run.eventsIn(*Test->InCall), ReadsSize) &&
         llvm::any_of(Run.eventsIn(Forker).take_front(Cause.ForkEvent -
                                                      Forker.FirstEvent),
                      [&](const Event &Earlier) {
                        return Earlier.is(EventKind::Write) &&
                               Earlier.Subject == Write.Subject &&
                               Earlier.Name == Write.Name;
                      });
}

} // namespace

bool fillsOnDemand(const Trace &Run, const Event &Write, const Task &Cause) {
  if (Write.has(Updates))
    return false;
  // A summary keeps the test, but not the read that it was made of.
  if (Write.has(FindsUnset))
    return true;
  // The object that is tested may be a flag beside the one that is filled.
  for (const Scope *Test = Write.In->InCondition;
       Test && Test->Start > Cause.Body->Start; Test = Test->outerCondition()) {
    if (Test->Kind != ScopeKind::Guard || Test->IsAssertion ||
        Test->FirstEvent == 0 || Test->InCall != Write.In->InCall)
      continue;
    const auto Before = llvm::ArrayRef(Run.Events)
                            .slice(Test->InCall->FirstEvent,
                                   Test->FirstEvent - Test->InCall->FirstEvent);
    for (const Event &Look : llvm::reverse(Before)) {
      if (!Look.is(EventKind::Read) || !Look.Value ||
          !mentions(Test->Condition, Look.Value) ||
          AccessPath(Look.Subject).Root->variesSince(Cause.PrivateFrom) ||
          Test->Condition->is(TermKind::Positive))
        continue;
      if (llvm::any_of(Run.eventsIn(*Test->InCall), [&](const Event &Step) {
            return Step.is(EventKind::Write) && !Step.has(Updates) &&
                   Step.In->isWithin(*Test) &&
                   mayAlias(Step.Subject, Look.Subject);
          }))
        return true;
    }
  }
  return false;
}

/// A later call of the same initialiser finds its work done.
bool Laziness::isInitialisedOnce(const Event &Write, const Event &Read,
                                 Tick PrivateFrom) {
  if (!Read.is(EventKind::Read) || !Read.task() || Write.State.Passed.empty())
    return false;
  if (!std::exchange(IsIndexed, true))
    for (const Event &Step : Run.Events)
      if (Step.is(EventKind::Write) && Step.State.mayHoldLock())
        LockedWrites[{Step.Where.key(), Step.task()}].push_back(&Step);
  const auto Found = LockedWrites.find({Write.Where.key(), Read.task()});
  return Found != LockedWrites.end() &&
         llvm::any_of(Found->second, [&](const Event *Earlier) {
           return Earlier->Index < Read.Index &&
                  initialisesFor(*Earlier, Read, PrivateFrom);
         });
}

MaybeExcuse Laziness::between(const Event &Write, const Event &Other,
                              const Task &Cause, Tick PrivateFrom) {
  if (isInitialisedOnce(Write, Other, PrivateFrom))
    return Excuse::InitialisedOnce;
  const auto [Known, IsNew] = WasFilled.try_emplace({&Write, &Cause}, false);
  if (IsNew)
    Known->second =
        Cause.contains(Write) &&
        (wasSizedBefore(Run, Write, Cause) ||
         (!keepsLastKey(Write, PrivateFrom) && wasWarmedUp(Run, Write, Cause) &&
          fillsOnDemand(Run, Write, Cause)));
  return Known->second ? MaybeExcuse(Excuse::FilledBefore) : std::nullopt;
}

} // namespace forkjoin
