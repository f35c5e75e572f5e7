// Which accesses may run together: in two copies of a task, in unordered tasks,
// or in a task and its parent before the join.

#include "races/Races.h"
#include "races/Lanes.h"
#include "races/Pairs.h"
#include "races/Teams.h"

namespace forkjoin {
namespace {

bool followsChoice(const Task &Member, llvm::ArrayRef<Task *> All) {
  return llvm::any_of(All, [&](const Task *Earlier) {
    return Earlier->node().Chooses && Member.comesAfter(*Earlier);
  });
}

class RaceFinder {
public:
  RaceFinder(const Trace &Run, const RaceQuery &Query)
      : Run(Run), Judge(Run, Query, Result) {}

  RaceSearch find();

private:
  using Relation =
      llvm::function_ref<Occasion(const Event &Write, const Event &Other)>;

  void amongCopies(const Task &Copied, Tick PrivateFrom, Relation Relate);
  void amongIterations(const Task &Loop);
  void amongThreads(const Task &Team);
  void amongLanes(const Task &Lanes);
  void amongCarried(const Task &Forked, const Scope &Loop);
  void besideLaterIterations(const Task &Forked, const Scope &Loop,
                             const Occasion &Both);
  void besideForks();
  bool hasKnownOrder(const Task &Member) const;
  bool runsBeside(PendingTask Entry, const Event &Later) const;

  const Trace &Run;
  RaceSearch Result;
  PairJudge Judge;
};

void RaceFinder::amongCopies(const Task &Copied, Tick PrivateFrom,
                             Relation Relate) {
  const AccessIndex Index(Run.eventsIn(Copied), PrivateFrom, Judge.PathOf);
  auto Writers =
      llvm::make_filter_range(Index.groups(), [](const AlikeAccesses &Group) {
        return Group.front()->is(EventKind::Write);
      });
  // A write that races with itself is the plainest thing to say.
  for (const AlikeAccesses &Writes : Writers) {
    const Occasion Both = Relate(*Writes.front(), *Writes.front());
    for (const Event *const &Write : Writes)
      Judge.judge(Write, Write, Both);
  }
  for (const AlikeAccesses &Writes : Writers)
    for (const AlikeAccesses *Others : Index.near(
             Judge.PathOf[Writes.front()->Subject], /*OnlyWrites=*/false))
      if (Others->front()->is(EventKind::Read) ||
          (Others == &Writes ? Writes.size() > 1 : Others > &Writes))
        Judge.judge(Writes, *Others, Relate(*Writes.front(), *Others->front()));
}

void RaceFinder::amongIterations(const Task &Loop) {
  const Replicas &Space = Loop.copies();
  // Each thread runs the function around an orphaned loop, with locals and
  // arguments of its own.
  const auto Excuses = [&](const Event &Write, const Event &) -> MaybeExcuse {
    const AccessPath &Path = Judge.PathOf[Write.Subject];
    const bool IsOwnElement =
        llvm::any_of(Space.Counters, [&](TermRef Counter) {
          return Path.isIndexedBy(Counter);
        });
    if (Space.Orphaned && !Path.Root->has(FromGlobal) &&
        (!IsOwnElement || Path.Root->is(TermKind::Variable)))
      return Excuse::OrphanedLoop;
    return std::nullopt;
  };
  Occasion Both{Loop, /*AmongCopies=*/true, {}, Excuses};
  Both.Runs.PrivateFrom = Loop.PrivateFrom;
  Both.Runs.FirstCounters = Both.Runs.SecondCounters = Space.Counters;
  Both.Runs.ChunkLength = chunkLengthOf(Loop);
  amongCopies(Loop, Loop.PrivateFrom,
              [&](const Event &, const Event &) { return Both; });
}

void RaceFinder::amongThreads(const Task &Team) {
  const TeamRelation Threads(Run, Team);
  const auto Excuses = [&](const Event &Write, const Event &Other) {
    return Threads.orderOf(Write, Other);
  };
  amongCopies(Team, Team.PrivateFrom,
              [&](const Event &Write, const Event &Other) {
                return Occasion{Team, /*AmongCopies=*/true,
                                Threads.runsOf(Write, Other), Excuses};
              });
}

void RaceFinder::amongLanes(const Task &Lanes) {
  const auto Excuses = [&](const Event &Write, const Event &Other) {
    return orderOfLanes(Run, Lanes, Write, Other);
  };
  amongCopies(Lanes, Lanes.Body->Start,
              [&](const Event &Write, const Event &Other) {
                return Occasion{Lanes, /*AmongCopies=*/true,
                                runsOfLanes(Lanes, Write, Other), Excuses};
              });
}

bool RaceFinder::hasKnownOrder(const Task &Member) const {
  return Member.runs() && !Member.node().OrderUnknown &&
         !followsChoice(Member, Run.Tasks);
}

void RaceFinder::amongCarried(const Task &Forked, const Scope &Loop) {
  Occasion Both{Forked, /*AmongCopies=*/true, {}};
  Both.Runs.PrivateFrom = Loop.Start;
  Both.Runs.FirstCounters = Both.Runs.SecondCounters = {Loop.Counter};
  if (!Forked.InGraph || hasKnownOrder(Forked))
    amongCopies(Forked, Loop.Start,
                [&](const Event &, const Event &) { return Both; });
  Both.AmongCopies = false;
  Both.Runs.SecondIsLater = true;
  besideLaterIterations(Forked, Loop, Both);
}

void RaceFinder::besideLaterIterations(const Task &Forked, const Scope &Loop,
                                       const Occasion &Both) {
  const AccessIndex Inside(Run.eventsIn(Forked), Loop.Start, Judge.PathOf);
  for (const Event &Next : Run.eventsIn(Loop)) {
    if (!canRace(Next) || Forked.contains(Next))
      continue;
    const AccessPath &Path = Judge.PathOf[Next.Subject];
    const bool IsChange =
        Next.is(EventKind::Write) && Next.task() == Forked.Parent &&
        Path.Root->isLocal() && !Next.Subject->variesSince(Loop.Start) &&
        !Next.has(Relocates) && Inside.near(Path, /*OnlyWrites=*/true).empty();
    // A graph is still being built, so only a changed capture matters.
    if (Forked.InGraph &&
        !(IsChange && (Next.has(Steps) || !Next.has(Updates | Mutates))))
      continue;
    const size_t Known = Result.Races.size();
    for (const AlikeAccesses *Own : Inside.near(Path, Next.is(EventKind::Read)))
      Judge.judge(*Own, &Next, Both);
    for (Race &New : llvm::drop_begin(Result.Races, Known))
      if (IsChange)
        New.Is = Race::ChangedByLoop;
  }
}

/// A task of a graph runs when the graph does, not where it is written.
bool RaceFinder::runsBeside(PendingTask Entry, const Event &Later) const {
  const Task &Forked = *Entry.Which;
  const Task *Member = Later.task();
  if (Entry.Started) {
    while (Member && Member != Forked.Parent && !Member->InGraph)
      Member = Member->Parent;
    return !Member || Forked.isWithin(*Member);
  }
  while (Member && !(Member->InGraph && Member->Subject == Forked.Subject))
    Member = Member->Parent;
  if (Member && Member != &Forked && Member->node().Overlaps &&
      Forked.node().Overlaps)
    return true;
  return Member && Member != &Forked && !Member->comesAfter(Forked) &&
         !Forked.comesAfter(*Member) && hasKnownOrder(*Member) &&
         hasKnownOrder(Forked);
}

void RaceFinder::besideForks() {
  std::map<const Task *, AccessIndex> Indices;
  for (const Event &Later : Run.Events) {
    if (Later.State.Pending.empty() || !canRace(Later))
      continue;
    const AccessPath &Path = Judge.PathOf[Later.Subject];
    for (const PendingTask Entry : Later.State.Pending) {
      const Task &Forked = *Entry.Which;
      if (Forked.IsSerial || Path.Root->variesSince(Forked.Body->Start))
        continue;
      const auto Near =
          Indices
              .try_emplace(&Forked, Run.eventsIn(Forked), Forked.Body->Start,
                           Judge.PathOf)
              .first->second.near(Path, Later.is(EventKind::Read));
      if (Near.empty() || !runsBeside(Entry, Later))
        continue;
      Occasion Both{Forked, /*AmongCopies=*/false, {}};
      Both.Runs.PrivateFrom = Forked.Body->Start;
      for (const AlikeAccesses *Own : llvm::reverse(Near))
        Judge.judge(*Own, &Later, Both);
    }
  }
}

RaceSearch RaceFinder::find() {
  // The innermost task that explains a race is the one to name.
  for (const Task *Each : llvm::reverse(Run.Tasks)) {
    if (Each->IsSerial)
      continue;
    if (Each->Kind == TaskKind::Team)
      amongThreads(*Each);
    else if (Each->Kind == TaskKind::Loop || Each->copies().Orphaned)
      amongIterations(*Each);
    for (const Scope *Loop : Each->CarriedBy)
      amongCarried(*Each, *Loop);
  }
  besideForks();
  for (const Event &Step : Run.Events)
    if (Step.is(EventKind::Loop) && !Step.Tasks.empty())
      amongLanes(*Step.Tasks.front());
  llvm::sort(Result.Races, [](const Race &Left, const Race &Right) {
    return Left.Write->Index < Right.Write->Index;
  });
  return std::move(Result);
}

} // namespace

RaceSearch findRaces(const Trace &Run, const RaceQuery &Query) {
  return RaceFinder(Run, Query).find();
}

} // namespace forkjoin
