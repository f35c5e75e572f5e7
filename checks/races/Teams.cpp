#include "races/Teams.h"
#include "symbolic/AccessPath.h"

namespace forkjoin {

const Task *worksharingLoopOf(const Event &Access, const Task &Team) {
  const Task *At = Access.task(), *Inner = nullptr;
  while (At != &Team && At->Parent != &Team)
    Inner = std::exchange(At, At->Parent);
  if (At != &Team && At->copies().IsDistributed && Inner)
    At = Inner;
  return At->Kind == TaskKind::Worksharing ? At : nullptr;
}

int64_t chunkLengthOf(const Task &Loop) {
  const TermRef Grain = Loop.copies().Grain;
  const bool IsFixed = Loop.Kind == TaskKind::Worksharing && Grain &&
                       Grain->is(TermKind::Constant);
  return IsFixed ? std::clamp<int64_t>(Grain->Value, 1, INT32_MAX) : 1;
}

/// Whether an ordered construct puts \p Earlier before \p Later, when it is
/// made in an earlier iteration.
static bool hasTurnBefore(const Event &Earlier, const Event &Later,
                          const Task &Team) {
  const Task *const Loop = worksharingLoopOf(Earlier, Team);
  return Loop && Loop->contains(Later) &&
         Earlier.Index < Loop->copies().TurnUntil &&
         Later.Index >= Loop->copies().TurnFrom;
}

TeamRelation::TeamRelation(const Trace &Run, const Task &Team)
    : Run(Run), Team(Team) {
  Threads.PrivateFrom = Team.PrivateFrom;
  Threads.Worker = Team.Worker;
  for (const Event &Wait : Run.eventsIn(Team))
    if (Wait.is(EventKind::Join) && Wait.has(Barrier) && Wait.task() == &Team)
      for (const Scope *Loop = Wait.In->InLoop;
           Loop && Loop->Start > Team.PrivateFrom; Loop = Loop->outerLoop())
        if (!llvm::is_contained(Threads.InLockStep, Loop->Counter))
          Threads.InLockStep.push_back(Loop->Counter);
}

const Scope *TeamRelation::oneThreadAround(const Event &Access) const {
  const Scope *Outermost = nullptr;
  for (const Scope *At = Access.In->InOneThread;
       At && At->Start > Team.PrivateFrom; At = At->Parent->InOneThread)
    if (At->InTask == &Team)
      Outermost = At;
  return Outermost;
}

/// No barrier parts the end of one iteration from the start of the next.
bool TeamRelation::wrapsAround(const Event &One, const Event &Another) const {
  const Event &Early = One.Index < Another.Index ? One : Another;
  const Event &Late = One.Index < Another.Index ? Another : One;
  const Scope *Loop = Late.In->InLoop;
  while (Loop && !Early.In->isWithin(*Loop))
    Loop = Loop->outerLoop();
  if (!Loop || !Loop->InTask || Loop->InTask->Kind != TaskKind::Team)
    return false;
  const auto Iteration = Run.eventsIn(*Loop);
  // Whatever depends on the iteration differs between the two.
  const auto Varies = [&](const Event &Access) {
    for (const Scope *Test = Access.In->InCondition; Test != Loop;
         Test = Test->outerCondition())
      if (mentions(Test->Condition, Loop->Counter))
        return true;
    return AccessPath(Access.Subject).isIndexedBy(Loop->Counter);
  };
  return Early.State.Phase == Iteration.front().State.Phase &&
         Late.State.Phase == Iteration.back().State.Phase &&
         !Iteration.back().has(Barrier) && !Varies(Early) && !Varies(Late);
}

MaybeExcuse TeamRelation::orderOf(const Event &Write,
                                  const Event &Other) const {
  if (Write.State.Phase != Other.State.Phase && !wrapsAround(Write, Other))
    return Excuse::Barrier;
  if (oneThreadAround(Write) &&
      oneThreadAround(Write) == oneThreadAround(Other))
    return Excuse::OneThread;
  if (hasTurnBefore(Write, Other, Team) && hasTurnBefore(Other, Write, Team))
    return Excuse::Signal;
  return std::nullopt;
}

Concurrency TeamRelation::runsOf(const Event &Write, const Event &Other) const {
  Concurrency Runs = Threads;
  const Task *const First = worksharingLoopOf(Write, Team);
  const Task *const Second = worksharingLoopOf(Other, Team);
  if (!First || !Second)
    return Runs;
  const Replicas &Left = First->copies(), &Right = Second->copies();
  const Scope *const Repeats = First->From->InLoop;
  const bool RunsAhead =
      Repeats && Repeats->Start > Team.PrivateFrom &&
      !llvm::is_contained(Threads.InLockStep, Repeats->Counter) &&
      Left.Counters.size() == 1 && !Left.StaticSchedule &&
      !AccessPath(Write.Subject).isIndexedBy(Repeats->Counter);
  // Equal static schedules give a thread the same iterations in both.
  const bool AreDealtAlike = Left.StaticSchedule && Right.StaticSchedule &&
                             Left.Extents == Right.Extents &&
                             Left.Grain == Right.Grain;
  if (RunsAhead && First == Second) {
    Runs.FirstCounters =
        Runs.SecondCounters = {Repeats->Counter, Left.Counters[0]};
  } else if (First == Second || AreDealtAlike) {
    Runs.ChunkLength = chunkLengthOf(*First);
    Runs.FirstCounters = Left.Counters;
    Runs.SecondCounters = Right.Counters;
    Runs.FirstIsLater = hasTurnBefore(Write, Other, Team);
    Runs.SecondIsLater = hasTurnBefore(Other, Write, Team);
  }
  return Runs;
}

} // namespace forkjoin
