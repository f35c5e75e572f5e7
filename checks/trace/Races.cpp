#include "trace/Races.h"
#include "trace/Arithmetic.h"
#include "trace/Exclusion.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <unordered_map>

namespace forkjoin {
namespace {

/// Steps of index reasoning for one task, and for one trace.
constexpr int64_t StepsPerTask = 40'000, StepsPerTrace = 400'000;
/// Accesses of one object in one task, beyond which the rest are passed over.
constexpr size_t MaxAccessesOfRoot = 256;

struct AccessesOfRoot {
  llvm::SmallVector<const Event *, 2> Writes, Reads;
};
using AccessIndex = llvm::MapVector<TermRef, AccessesOfRoot>;

/// An index such as npos marks a path that the program does not take.
bool isAtSentinel(TermRef Address) {
  return Address->is(TermKind::Element) &&
         Address->operand(0)->Name == member::Elements &&
         Address->operand(1)->is(TermKind::Constant) &&
         (Address->operand(1)->Value < 0 ||
          Address->operand(1)->Value >= INT32_MAX);
}

bool canRace(const Event &Access) {
  return Access.isAccess() && !isAtSentinel(Access.Subject) &&
         !Access.In->isInside(ScopeKind::Once) &&
         !Access.In->isInside(ScopeKind::Trusted) &&
         !Access.In->isInside(ScopeKind::Elsewhere);
}

/// The accesses in \p Events of objects older than \p PrivateFrom.
AccessIndex indexAccesses(llvm::ArrayRef<Event> Events, Tick PrivateFrom) {
  AccessIndex Index;
  llvm::DenseSet<std::tuple<TermRef, const Scope *, const void *, uint32_t>>
      SeenReads;
  for (const Event &Access : Events) {
    if (!canRace(Access))
      continue;
    const TermRef Root = AccessPath(Access.Subject).Root;
    if (Root->variesSince(PrivateFrom) || Root->is(TermKind::Constant))
      continue;
    const bool IsWrite = Access.is(EventKind::Write);
    if (!IsWrite &&
        !SeenReads
             .insert({Access.Subject, Access.In, Access.State.Locks.data(),
                      Access.State.Phase})
             .second)
      continue;
    auto &Alike = IsWrite ? Index[Root].Writes : Index[Root].Reads;
    if (Alike.size() < MaxAccessesOfRoot)
      Alike.push_back(&Access);
  }
  return Index;
}

const Task *worksharingLoopOf(const Event &Access, const Task &Team) {
  const Task *At = Access.task();
  while (At != &Team && At->Parent != &Team)
    At = At->Parent;
  return At->Kind == TaskKind::Worksharing ? At : nullptr;
}

/// In an array of rows, column -1 is the end of the row before.
bool mayFallInRowBefore(const Event &Access, llvm::ArrayRef<IndexPair> Pairs) {
  const TermRef Cell = Access.Subject;
  return Pairs.size() >= 2 && Cell->is(TermKind::Element) &&
         Cell->operand(1) == Pairs.back().Second &&
         Cell->operand(0)->is(TermKind::Field) &&
         Cell->operand(0)->operand(0)->is(TermKind::Element) &&
         isCounter(Pairs.back().First) &&
         constantPartOf(Cell->operand(1)) < 0 &&
         llvm::all_of(atomsOf(Cell->operand(1)), isCounter) &&
         Access.In->InCondition->Counter;
}

int64_t chunkLengthOf(const Task &Loop) {
  const bool IsFixed = Loop.Kind == TaskKind::Worksharing && Loop.Grain &&
                       Loop.Grain->is(TermKind::Constant);
  return IsFixed ? std::clamp<int64_t>(Loop.Grain->Value, 1, INT32_MAX) : 1;
}

/// No barrier parts the end of one iteration from the start of the next.
bool wrapsAround(const Trace &Run, const Event &One, const Event &Another) {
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
    const AccessPath Path(Access.Subject);
    for (const Scope *Test = Access.In->InCondition; Test != Loop;
         Test = Test->outerCondition())
      if (mentions(Test->Condition, Loop->Counter))
        return true;
    return Path.isIndexedBy(Loop->Counter);
  };
  return Early.State.Phase == Iteration.front().State.Phase &&
         Late.State.Phase == Iteration.back().State.Phase &&
         !Iteration.back().has(Barrier) && !Varies(Early) && !Varies(Late);
}

bool followsChoice(const Task &Member, llvm::ArrayRef<Task *> All) {
  return llvm::any_of(All, [&](const Task *Earlier) {
    return Earlier->Chooses && Member.comesAfter(*Earlier);
  });
}

class RaceFinder {
public:
  explicit RaceFinder(const Trace &Run) : Run(Run) {}

  std::vector<Race> find();

private:
  /// Null if the two cannot run together.
  using Relation = llvm::function_ref<std::optional<Concurrency>(
      const Event &Write, const Event &Other)>;

  void amongCopies(const Task &Copied, Tick PrivateFrom, Relation Relate);
  void amongIterations(const Task &Loop);
  void amongThreads(const Task &Team);
  void amongCarried(const Task &Forked, const Scope &Loop);
  void besideForks();
  bool areUnorderedInGraph(const Task &Earlier, const Event &Later) const;
  bool keepsElementsInPlace(const Event &Growth, const Event &Other) const;
  const AccessPath &pathOf(TermRef Address) {
    return Paths.try_emplace(Address, Address).first->second;
  }
  Race *test(const Event &First, const Event &Second, const Concurrency &Runs,
             const Task &Cause, bool AmongCopies);

  const Trace &Run;
  int64_t Budget = StepsPerTrace;
  llvm::DenseMap<const Task *, int64_t> SpentOn;
  std::unordered_map<TermRef, AccessPath> Paths;
  std::vector<Race> Found;
  llvm::SmallPtrSet<const Event *, 8> Racing;
};

/// A container that grows moves the elements that others use, unless room was
/// reserved, or they hold on to an element that it has just added.
bool RaceFinder::keepsElementsInPlace(const Event &Growth,
                                      const Event &Other) const {
  if (!Growth.has(Mutates))
    return false;
  const TermRef Elements = Run.Make.field(Growth.Subject, member::Elements);
  if (!liesWithin(Other.Subject, Elements))
    return false;
  const auto Earlier = llvm::ArrayRef(Run.Events).take_front(Growth.Index);
  return !Growth.has(Relocates) || llvm::any_of(Earlier, [&](const Event &One) {
    return One.is(EventKind::Write) && One.has(Reserves) &&
           One.Subject == Growth.Subject;
  });
}

Race *RaceFinder::test(const Event &First, const Event &Second,
                       const Concurrency &Runs, const Task &Cause,
                       bool AmongCopies) {
  // A change to a whole container is the mistake, rather than a use of it.
  const bool FirstWrites = First.is(EventKind::Write) &&
                           (First.has(Mutates) || !Second.has(Mutates));
  const Event &Write = FirstWrites ? First : Second;
  const Event &Other = FirstWrites ? Second : First;
  if (!Write.is(EventKind::Write) || Racing.contains(&Write) ||
      (Other.is(EventKind::Write) && Racing.contains(&Other)))
    return nullptr;
  const auto Pairs =
      indicesToMatch(pathOf(First.Subject), pathOf(Second.Subject));
  if (!Pairs || excludeEachOther(First, Second, Cause, Runs.PrivateFrom) ||
      (AmongCopies && initialisesOnce(Run, Write, Other, Runs.PrivateFrom)))
    return nullptr;
  int64_t &Spent = SpentOn[&Cause];
  const int64_t Allowed = std::min(Budget, StepsPerTask - Spent);
  int64_t Left = Allowed;
  auto At = findCollision(Run.Make, First, Second, *Pairs, Runs, Left);
  if (!At && AmongCopies && mayFallInRowBefore(Second, *Pairs)) {
    auto Spilled = *Pairs;
    IndexPair &Row = Spilled[Spilled.size() - 2];
    Row.Second = Run.Make.add(Row.Second, Run.Make.constant(-1));
    Spilled.back().First = Run.Make.constant(-1);
    if (findCollision(Run.Make, First, Second, Spilled, Runs, Left))
      At.emplace();
  }
  Spent += Allowed - Left;
  Budget -= Allowed - Left;
  if (!At || keepsElementsInPlace(Write, Other) ||
      keepsElementsInPlace(Other, Write))
    return nullptr;
  Racing.insert(&Write);
  const Task *const Shared =
      Runs.Worker ? worksharingLoopOf(Write, Cause) : nullptr;
  const auto Indexes = [&](TermRef Counter) {
    return llvm::any_of(*Pairs, [&](IndexPair Pair) {
      return mentions(FirstWrites ? Pair.First : Pair.Second, Counter);
    });
  };
  const bool Overlaps = !Write.has(Packed) &&
                        (llvm::any_of(Runs.FirstCounters, Indexes) ||
                         (Runs.Worker && Indexes(Runs.Worker)) ||
                         (Shared && llvm::any_of(Shared->Counters, Indexes)));
  const auto Earlier = Run.eventsIn(Cause);
  const Event *Touch = llvm::find_if(Earlier, [&](const Event &Step) {
    return Step.isAccess() && Step.Subject == Write.Subject;
  });
  const bool ReadsFirst = Touch != Earlier.end() && Touch->is(EventKind::Read);
  return &Found.emplace_back(Race{Overlaps ? Race::Overlap : Race::SharedObject,
                                  &Write, &Other, &Cause, AmongCopies, *At,
                                  ReadsFirst});
}

void RaceFinder::amongCopies(const Task &Copied, Tick PrivateFrom,
                             Relation Relate) {
  const auto Test = [&](const Event *Write, const Event *Other) {
    if (Racing.contains(Write))
      return;
    if (const auto Runs = Relate(*Write, *Other))
      test(*Write, *Other, *Runs, Copied, /*AmongCopies=*/true);
  };
  for (auto &[Root, Accesses] :
       indexAccesses(Run.eventsIn(Copied), PrivateFrom)) {
    for (const Event *Write : Accesses.Writes)
      Test(Write, Write);
    for (const Event *Write : Accesses.Writes) {
      for (const Event *Other : Accesses.Reads)
        Test(Write, Other);
      for (const Event *Other : Accesses.Writes)
        if (Other->Index > Write->Index)
          Test(Write, Other);
    }
  }
}

void RaceFinder::amongIterations(const Task &Loop) {
  Concurrency Runs;
  Runs.PrivateFrom = Loop.PrivateFrom;
  Runs.FirstCounters = Runs.SecondCounters = Loop.Counters;
  Runs.ChunkLength = chunkLengthOf(Loop);
  amongCopies(
      Loop, Loop.PrivateFrom,
      [&](const Event &Write, const Event &) -> std::optional<Concurrency> {
        // Each thread runs the function around an orphaned loop, with locals
        // and arguments of its own.
        const AccessPath Path(Write.Subject);
        const bool IsOwnElement =
            llvm::any_of(Loop.Counters, [&](TermRef Counter) {
              return Path.isIndexedBy(Counter);
            });
        if (Loop.Orphaned && !Path.Root->has(FromGlobal) &&
            (!IsOwnElement || Path.Root->is(TermKind::Variable)))
          return std::nullopt;
        return Runs;
      });
}

void RaceFinder::amongThreads(const Task &Team) {
  Concurrency Threads;
  Threads.PrivateFrom = Team.PrivateFrom;
  Threads.Worker = Team.Worker;
  for (const Event &Wait : Run.eventsIn(Team))
    if (Wait.is(EventKind::Join) && Wait.has(Barrier) && Wait.task() == &Team)
      for (const Scope *Loop = Wait.In->InLoop;
           Loop && Loop->Start > Team.PrivateFrom; Loop = Loop->outerLoop())
        if (!llvm::is_contained(Threads.InLockStep, Loop->Counter))
          Threads.InLockStep.push_back(Loop->Counter);

  const auto OneThread = [&](const Event &Access) -> const Scope * {
    const Scope *Outermost = nullptr;
    for (const Scope *At = Access.In->InOneThread;
         At && At->Start > Team.PrivateFrom; At = At->Parent->InOneThread)
      if (At->InTask == &Team)
        Outermost = At;
    return Outermost;
  };
  amongCopies(Team, Team.PrivateFrom,
              [&](const Event &Write,
                  const Event &Other) -> std::optional<Concurrency> {
                if ((Write.State.Phase != Other.State.Phase &&
                     !wrapsAround(Run, Write, Other)) ||
                    (OneThread(Write) && OneThread(Write) == OneThread(Other)))
                  return std::nullopt;
                Concurrency Runs = Threads;
                const Task *const First = worksharingLoopOf(Write, Team);
                const Task *const Second = worksharingLoopOf(Other, Team);
                // Equal static schedules give a thread the same iterations in
                // both.
                const Scope *const Repeats =
                    First ? First->From->InLoop : nullptr;
                const bool RunsAhead =
                    Repeats && Repeats->Start > Team.PrivateFrom &&
                    !llvm::is_contained(Threads.InLockStep, Repeats->Counter) &&
                    First->Counters.size() == 1 &&
                    !pathOf(Write.Subject).isIndexedBy(Repeats->Counter) &&
                    !First->StaticSchedule;
                if (RunsAhead && First == Second) {
                  Runs.FirstCounters = Runs.SecondCounters = {
                      Repeats->Counter, First->Counters[0]};
                } else if (First && Second &&
                           (First == Second ||
                            (First->StaticSchedule && Second->StaticSchedule &&
                             First->Extents == Second->Extents &&
                             First->Grain == Second->Grain))) {
                  Runs.ChunkLength = chunkLengthOf(*First);
                  Runs.FirstCounters = First->Counters;
                  Runs.SecondCounters = Second->Counters;
                }
                return Runs;
              });
}

void RaceFinder::amongCarried(const Task &Forked, const Scope &Loop) {
  Concurrency Runs;
  Runs.PrivateFrom = Loop.Start;
  Runs.FirstCounters = Runs.SecondCounters = {Loop.Counter};
  const bool IsDeferred = Forked.Means.has(Deferred);
  if (!IsDeferred || (Forked.Runs && !Forked.OrderUnknown &&
                      !followsChoice(Forked, Run.Tasks)))
    amongCopies(Forked, Loop.Start,
                [&](const Event &, const Event &) { return Runs; });

  Runs.SecondIsLater = true;
  const AccessIndex Inside = indexAccesses(Run.eventsIn(Forked), Loop.Start);
  for (auto &[Root, Later] : indexAccesses(Run.eventsIn(Loop), Loop.Start)) {
    const auto *Own = Inside.find(Root);
    if (Own == Inside.end())
      continue;
    for (const Event *Next :
         llvm::concat<const Event *const>(Later.Writes, Later.Reads)) {
      const bool IsChange =
          Next->is(EventKind::Write) && Next->task() == Forked.Parent &&
          Own->second.Writes.empty() && Root->isLocal() &&
          !Next->Subject->variesSince(Loop.Start) && !Next->has(Relocates);
      // A graph is still being built, so only a changed capture matters.
      if (Forked.contains(*Next) ||
          (IsDeferred &&
           !(IsChange && (Next->has(Steps) || !Next->has(Updates | Mutates)))))
        continue;
      for (const Event *Access : llvm::concat<const Event *const>(
               Own->second.Writes, Own->second.Reads))
        if (Race *New = test(*Access, *Next, Runs, Forked, false))
          if (IsChange)
            New->Is = Race::ChangedByLoop;
    }
  }
}

bool RaceFinder::areUnorderedInGraph(const Task &Earlier,
                                     const Event &Later) const {
  const Task *Member = Later.task();
  while (Member &&
         !(Member->Means.has(Deferred) && Member->Subject == Earlier.Subject))
    Member = Member->Parent;
  return Member && Member != &Earlier && Member->Runs && Earlier.Runs &&
         !Member->OrderUnknown && !Earlier.OrderUnknown &&
         !Member->comesAfter(Earlier) && !Earlier.comesAfter(*Member) &&
         !followsChoice(*Member, Run.Tasks) &&
         !followsChoice(Earlier, Run.Tasks);
}

void RaceFinder::besideForks() {
  llvm::DenseMap<const Task *, AccessIndex> Indices;
  for (const Event &Later : Run.Events) {
    if (Later.State.Pending.empty() || !canRace(Later))
      continue;
    const TermRef Root = AccessPath(Later.Subject).Root;
    for (const auto [Forked, Started] : Later.State.Pending) {
      if (Forked->IsSerial || Root->variesSince(Forked->Body->Start))
        continue;
      auto [Entry, IsNew] = Indices.try_emplace(Forked);
      if (IsNew)
        Entry->second =
            indexAccesses(Run.eventsIn(*Forked), Forked->Body->Start);
      const auto *Own = Entry->second.find(Root);
      if (Own == Entry->second.end() ||
          (Own->second.Writes.empty() && Later.is(EventKind::Read)))
        continue;
      // A task of a graph runs when the graph does, not where it is written.
      const Task *Waiting = Later.task();
      while (Waiting && Waiting != Forked->Parent &&
             !Waiting->Means.has(Deferred))
        Waiting = Waiting->Parent;
      const bool IsPostponed = Waiting && !Forked->isWithin(*Waiting);
      if (Started ? IsPostponed : !areUnorderedInGraph(*Forked, Later))
        continue;
      Concurrency Once;
      Once.PrivateFrom = Forked->Body->Start;
      for (const Event *Access : llvm::concat<const Event *const>(
               Own->second.Writes, Own->second.Reads))
        test(*Access, Later, Once, *Forked, false);
    }
  }
}

std::vector<Race> RaceFinder::find() {
  // The innermost task that explains a race is the one to name.
  for (const Task *Each : llvm::reverse(Run.Tasks)) {
    if (Each->IsSerial)
      continue;
    if (Each->Kind == TaskKind::Team)
      amongThreads(*Each);
    else if (Each->Kind == TaskKind::Loop || Each->Orphaned)
      amongIterations(*Each);
    for (const Scope *Loop : Each->CarriedBy)
      amongCarried(*Each, *Loop);
  }
  besideForks();
  llvm::sort(Found, [](const Race &Left, const Race &Right) {
    return Left.Write->Index < Right.Write->Index;
  });
  return std::move(Found);
}

} // namespace

std::vector<Race> findRaces(const Trace &Run) { return RaceFinder(Run).find(); }

} // namespace forkjoin
