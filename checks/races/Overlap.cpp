// A run-time value in an index is never chosen to suit: the accesses must
// collide for several unrelated values of it. A bound that is not known is
// taken to allow only the first iterations.

#include "races/Overlap.h"
#include "facts/Limits.h"
#include "model/Guesses.h"
#include "symbolic/Witness.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace forkjoin {
namespace {

constexpr int64_t NodesPerStep = 8;
/// The last iteration that a loop of unknown length is trusted to reach.
constexpr int64_t SureInnerIteration = 1, SureParallelIteration = 128;
constexpr int64_t BitsPerWord = 64;

/// A test of the number of workers alone, which some number above one passes.
bool allowsSeveralWorkers(TermRef Condition, bool Holds) {
  const TermRef Gap =
      Condition->is(TermKind::Positive) ? Condition->operand(0) : Condition;
  const int64_t Tips =
      std::abs(std::clamp<int64_t>(constantPartOf(Gap), -INT32_MAX, INT32_MAX));
  return llvm::any_of(std::array{Tips, Tips + 1}, [&](int64_t Workers) {
    const auto Value = evaluate(Condition, [&](TermRef Atom) {
      return isWorkerCount(Atom) ? std::optional(Workers) : std::nullopt;
    });
    return Workers > 1 && Value && (*Value != 0) == Holds;
  });
}

/// As 'colour' is in 'i % 2 == colour'.
bool isComparedWithResidue(TermRef Atom, TermRef Condition) {
  return std::abs(factorOf(Condition, Atom)) == 1 &&
         llvm::any_of(Condition->Operands, [](TermRef Part) {
           return Part->is(TermKind::Remainder) || Part->is(TermKind::BitAnd);
         });
}

/// As 'states[worker].tid' is.
bool isNumberInOwnState(TermRef Atom) {
  const TermRef Member = Atom->is(TermKind::Initial) ? Atom->operand(0) : Atom;
  return Atom->has(FromWorker) &&
         (Member->is(TermKind::Field) || Member->is(TermKind::Member)) &&
         guess::isThreadNumber(Member->Name);
}

class CollisionProof {
public:
  CollisionProof(Terms &Make, const Event &First, const Event &Second,
                 const Concurrency &Runs, Keys &Keyed)
      : Make(Make), Accesses{&First, &Second}, Runs(Runs), Keyed(Keyed),
        Search(Runs.PrivateFrom, Runs.InLockStep) {}

  std::variant<Collision, Excuse> find(llvm::ArrayRef<IndexPair> Pairs,
                                       int64_t &Budget);

private:
  struct Guard {
    const Scope *From;
    Side In;
  };

  void collectGuards();
  Atoms testsOfWholeTeam() const;
  MaybeExcuse guardsExclude() const;
  bool areMaskedApart(IndexPair Pair) const;
  TermRef roomLeftBy(const Guard &Test) const;
  llvm::SmallDenseMap<TermRef, int64_t, 2> ceilings() const;
  TermRef atMost(TermRef Margin) const;
  bool canEvaluate(TermRef Condition) const;
  bool selectsOwner(const Guard &Test) const;
  bool matchRepeatedLoad(IndexPair Pair);
  bool dependsOnOneIteration(llvm::ArrayRef<IndexPair> Pairs) const;
  MaybeExcuse matchIndices(llvm::ArrayRef<IndexPair> Pairs);
  void requireGuard(TermRef Condition, bool Holds, const Guard &Source);
  int64_t lastSureIteration(TermRef Counter, bool IsOwnBound) const;
  void requireDistinctRuns();
  bool holdsForAnyParameters(int64_t &Budget);

  Terms &Make;
  const Event *Accesses[2];
  const Concurrency &Runs;
  Keys &Keyed;
  WitnessSearch Search;
  llvm::SmallVector<Guard, 8> Guards;
  Atoms Parameters, IndexCounters;
  /// The parameters that only make sense if they are small.
  Atoms Residues;
  TermRef LastIndex = nullptr;
  /// A loop that samples every so many iterations is meant to run that long.
  int64_t Period = 0;
  Collision Found;
};

void CollisionProof::collectGuards() {
  if (!Guards.empty())
    return;
  for (const Side In : {0, 1})
    for (const Scope *Test = Accesses[In]->In->InCondition; Test;
         Test = Test->outerCondition())
      if (Test->Condition &&
          (Test->Counter || !Test->Condition->is(TermKind::Constant)))
        Guards.push_back({Test, In});
}

/// A test such as 'owner[j] == me', which may let only one run through.
bool CollisionProof::selectsOwner(const Guard &Test) const {
  const TermRef Condition = Test.From->Condition;
  if (Test.From->Counter || !Runs.dependsOnRun(Condition))
    return false;
  const Atoms Parts = atomsOf(Condition);
  if (llvm::none_of(Parts,
                    [&](TermRef Atom) { return Runs.isPrivateUnknown(Atom); }))
    return false;
  // Each element has its owner, and they share everything else.
  const Event &Access = *Accesses[Test.In];
  if (Runs.Worker && Access.has(Updates | Mutates) &&
      !Access.Subject->variesSince(Runs.PrivateFrom) &&
      llvm::any_of(Parts, [&](TermRef Atom) {
        return Runs.isPrivateUnknown(Atom) && Atom->has(FromCounter);
      }))
    return false;
  // Each run may find its own key missing, and add it.
  if (Access.has(Mutates) && !Access.Subject->variesSince(Runs.PrivateFrom) &&
      llvm::any_of(Parts, [](TermRef Atom) { return Atom->Name == pure::End; }))
    return false;
  const bool IsEquation = equationOf(Condition, Test.From->Holds);
  if (IsEquation && Parts.size() == 1 && isNumberInOwnState(Parts.front()))
    return Accesses[1 - Test.In]->In->isWithin(*Test.From);
  for (const TermRef Atom : Parts) {
    if (Runs.identifiesRun(Atom) ? IsEquation : IndexCounters.contains(Atom))
      return true;
    const auto IsSharedIndex = [&](TermRef Part) {
      return IndexCounters.contains(Part) && !Runs.identifiesRun(Part);
    };
    if (Test.From->Holds && Atom == Condition &&
        guess::comparesForEquality(Atom->Name) &&
        llvm::any_of(Atom->Operands, isWorker))
      return true;
    if (Atom->is(TermKind::Opaque) && Atom->Name != member::Elements &&
        llvm::any_of(Atom->Operands, IsSharedIndex))
      return true;
  }
  // A search that stores where it found its key may well find it once.
  return IsEquation && Parts.size() > 1 && Access.is(EventKind::Write) &&
         !Access.has(Updates | Mutates) && Runs.dependsOnRun(Access.Value);
}

/// All threads of a team meet its worksharing constructs, or none does. So they
/// agree on each test that leads to one, whatever it is made of.
Atoms CollisionProof::testsOfWholeTeam() const {
  Atoms Agreed;
  for (const Guard &Test : Guards) {
    const Scope &In = *Accesses[Test.In]->In;
    const Scope *Shared = In.InTask && In.InTask->Kind == TaskKind::Worksharing
                              ? In.InTask->Body
                              : In.InOneThread;
    if (Runs.Worker && Shared && Test.From->Start < Shared->Start &&
        Shared->Kind != ScopeKind::Master && Shared->Kind != ScopeKind::Once &&
        !Test.From->Condition->has(FromWorker))
      Agreed.insert(Test.From->Condition);
  }
  return Agreed;
}

MaybeExcuse CollisionProof::guardsExclude() const {
  const Atoms Agreed = testsOfWholeTeam();
  // By the condition, or for one of a call's targets by what chooses it.
  llvm::SmallDenseMap<TermRef, const Scope *, 16> Shared;
  for (const Guard &Test : Guards) {
    const TermRef Condition = Test.From->Condition;
    if (selectsOwner(Test))
      return Excuse::OwnerTest;
    if (Condition->variesSince(Runs.PrivateFrom) && !Agreed.contains(Condition))
      continue;
    const bool IsGuess =
        Condition->is(TermKind::Opaque) && Condition->Name == member::Type;
    const Scope *const Twin =
        Shared
            .try_emplace(IsGuess ? Condition->operand(0) : Condition, Test.From)
            .first->second;
    if (Twin->Holds != Test.From->Holds ||
        (IsGuess && Twin->Condition->Name == member::Type &&
         Twin->Condition != Condition))
      return Excuse::OppositeTests;
  }
  // Where 'a && b' holds its clauses are known, and where it fails the whole.
  const auto Decide = [&](auto &Self, TermRef Part) -> std::optional<bool> {
    if (const Scope *Known = Shared.lookup(Part);
        Known && Known->Condition == Part && !Part->is(TermKind::Choice))
      return Known->Holds;
    if (!Part->is(TermKind::Not) && !Part->is(TermKind::Choice))
      return truthOf(Part);
    const std::optional<bool> First = Self(Self, Part->operand(0));
    if (!First)
      return std::nullopt;
    return Part->is(TermKind::Not) ? !*First
                                   : Self(Self, Part->operand(*First ? 1 : 2));
  };
  for (const auto &[Condition, Test] : Shared)
    if (Test->Condition->is(TermKind::Choice) &&
        Decide(Decide, Test->Condition) == !Test->Holds)
      return Excuse::OppositeTests;
  return std::nullopt;
}

/// One is made where 'mask[i]' holds at its index, and the other where it
/// fails.
bool CollisionProof::areMaskedApart(IndexPair Pair) const {
  llvm::SmallDenseMap<TermRef, bool, 4> OfFirst;
  for (const Guard &Test : Guards) {
    const TermRef Index = Test.In == 0 ? Pair.First : Pair.Second;
    if (Test.From->Counter || !Index->variesSince(Runs.PrivateFrom) ||
        !Test.From->Condition->has(FromCounter) ||
        (Test.In == 1 && OfFirst.empty()))
      continue;
    const TermRef Anywhere =
        Make.substitute(Test.From->Condition, [&](TermRef Part) -> TermRef {
          if (!Part->variesSince(Runs.PrivateFrom))
            return Part;
          return Part->is(TermKind::Element) && Part->operand(1) == Index
                     ? Make.field(Part->operand(0), member::Elements)
                     : nullptr;
        });
    if (Anywhere->variesSince(Runs.PrivateFrom))
      continue;
    if (Test.In == 0)
      OfFirst[Anywhere] = Test.From->Holds;
    else if (const auto Twin = OfFirst.find(Anywhere);
             Twin != OfFirst.end() && Twin->second != Test.From->Holds)
      return true;
  }
  return false;
}

/// 'out[column[j]]' is the same place in two runs whose inner loops are at the
/// same j, unless a test shares the places out among the runs.
bool CollisionProof::matchRepeatedLoad(IndexPair Pair) {
  Atoms Counters;
  const std::function<bool(TermRef)> IsRepeated = [&](TermRef Part) {
    if (!Part->variesSince(Runs.PrivateFrom))
      return true;
    if (!Part->Operands.empty())
      return llvm::all_of(Part->Operands, IsRepeated);
    Counters.insert(Part);
    return isCounter(Part) && !Part->has(FromChunk) &&
           !Runs.identifiesRun(Part);
  };
  if (Pair.First != Pair.Second || !IsRepeated(Pair.First))
    return false;
  // A test that only skips some runs leaves the others the same places.
  const Atoms OfIndex = Counters;
  const auto SharesOut = [&](const Guard &Test) {
    const TermRef Condition = Test.From->Condition;
    if (Test.From->Counter)
      return Test.From->Kind != ScopeKind::Loop &&
             !Runs.identifiesRun(Test.From->Counter);
    return !IsRepeated(Condition) &&
           (Condition->has(FromWorker) ||
            llvm::any_of(OfIndex, [&](TermRef Counter) {
              return Condition->variesSince(Counter->Born);
            }));
  };
  collectGuards();
  if (llvm::any_of(Guards, SharesOut))
    return false;
  Counters = OfIndex;
  for (const TermRef Counter : Counters)
    Search.requireEqual(Counter, Counter);
  return true;
}

/// Only one iteration could collide, as the pivot row does in a shortest-path
/// sweep, and data decide whether that one writes at all.
bool CollisionProof::dependsOnOneIteration(
    llvm::ArrayRef<IndexPair> Pairs) const {
  const auto IsPivot = [&](IndexPair Pair) {
    return isCounter(Pair.First) && Runs.identifiesRun(Pair.First) &&
           isCounter(Pair.Second) &&
           !Pair.Second->variesSince(Runs.PrivateFrom);
  };
  return llvm::any_of(Pairs, IsPivot) &&
         llvm::any_of(Guards, [&](const Guard &Test) {
           return Test.In == 0 && !Test.From->Counter &&
                  !Test.From->IsAssertion &&
                  llvm::any_of(atomsOf(Test.From->Condition),
                               [&](TermRef Atom) {
                                 return Runs.isPrivateUnknown(Atom);
                               });
         });
}

MaybeExcuse CollisionProof::matchIndices(llvm::ArrayRef<IndexPair> Pairs) {
  const bool IsPacked = Accesses[0]->has(Packed) && Accesses[1]->has(Packed) &&
                        Accesses[0]->Subject->is(TermKind::Element);
  for (const IndexPair &Pair : Pairs) {
    const bool IsBit = IsPacked && &Pair == &Pairs.back();
    Atoms Parts = atomsOf(Pair.First);
    collectAtoms(Pair.Second, Parts);
    if (llvm::any_of(
            Parts, [&](TermRef Atom) { return Runs.isPrivateUnknown(Atom); })) {
      if (Accesses[0] == Accesses[1]
              ? Keyed.repeat(*Accesses[0], Pair.First, Runs)
              : clearsCounts(*Accesses[0], Pair.First, *Accesses[1]) ||
                    clearsCounts(*Accesses[1], Pair.Second, *Accesses[0]))
        Found.ByData = true;
      else if (!(IsBit && Parts.size() == 1) && !matchRepeatedLoad(Pair))
        return Excuse::IndexFromData;
      continue;
    }
    if (Pair.First == Pair.Second &&
        (foldsWorkers(Pair.First) ||
         foldsIterations(Pair.First, *Accesses[0], Runs)))
      continue;
    for (const TermRef Index : {Pair.First, Pair.Second}) {
      // Where a chunk starts depends on a partitioner that is not modelled.
      const auto Walks = [](TermRef Atom) {
        return isCounter(Atom) && !Atom->has(FromChunk);
      };
      if (Index->has(FromChunk | FromChunkSize) &&
          Index->variesSince(Runs.PrivateFrom) &&
          llvm::none_of(atomsOf(Index), Walks))
        return Excuse::OwnElements;
      // Tasks that run together are on different workers.
      if (Index->has(FromWorker) && !Runs.Worker)
        return Excuse::OwnElements;
    }
    for (const TermRef Atom : Parts)
      if (!isChunkSize(Atom) && !isWorkerCount(Atom))
        (isSteered(Atom) ? IndexCounters : Parameters).insert(Atom);
    const auto Word = [&](TermRef Index) {
      return IsBit ? Make.binary(Op::Divide, Index, Make.constant(BitsPerWord))
                   : Index;
    };
    Search.requireEqual(Word(Pair.First), Word(Pair.Second));
    LastIndex = IsBit ? nullptr : Pair.First;
  }
  return std::nullopt;
}

bool CollisionProof::canEvaluate(TermRef Condition) const {
  return llvm::all_of(atomsOf(Condition), [&](TermRef Atom) {
    return isSteered(Atom) || Parameters.contains(Atom);
  });
}

/// '7 - radius' for a test such as 'radius <= 6'; null for any other.
TermRef CollisionProof::roomLeftBy(const Guard &Test) const {
  const TermRef Room = marginOf(Make, Test.From->Condition, Test.From->Holds);
  return Room && Room->is(TermKind::Sum) && Room->Operands.size() == 1 &&
                 Room->Factors[0] == -1 && !isSteered(Room->operand(0))
             ? Room
             : nullptr;
}

/// The largest value that the tests allow, for each parameter that they bound.
llvm::SmallDenseMap<TermRef, int64_t, 2> CollisionProof::ceilings() const {
  llvm::SmallDenseMap<TermRef, int64_t, 2> Ceilings;
  for (const Guard &Test : Guards)
    if (const TermRef Room = roomLeftBy(Test);
        Room && Parameters.contains(Room->operand(0)) &&
        constantPartOf(Room) > INT64_MIN) {
      int64_t &Least =
          Ceilings.try_emplace(Room->operand(0), INT64_MAX).first->second;
      Least = std::min(Least, constantPartOf(Room) - 1);
    }
  return Ceilings;
}

/// \p Margin, with each run-time value as large as earlier tests allow.
TermRef CollisionProof::atMost(TermRef Margin) const {
  for (const Guard &Test : Guards)
    if (const TermRef Room = roomLeftBy(Test))
      if (const int64_t Factor = factorOf(Margin, Room->operand(0)); Factor > 0)
        Margin = Make.add(Margin, Make.add(Room, Make.constant(-1)), Factor);
  return Margin;
}

void CollisionProof::requireGuard(TermRef Condition, bool Holds,
                                  const Guard &Source) {
  const TermRef Margin = marginOf(Make, Condition, Holds);
  if (Margin && Margin->is(TermKind::Sum))
    for (auto [Part, Factor] : llvm::zip(Margin->Operands, Margin->Factors))
      if (Part->is(TermKind::Minimum) && Factor == 1) {
        // Beside a bound that is known, one that is not only clamps.
        const auto Under = [&](TermRef Bound) {
          return Make.less(Part, Make.add(Margin, Bound));
        };
        const bool HasKnownBound =
            llvm::any_of(Part->Operands, [&](TermRef Bound) {
              return canEvaluate(Under(Bound));
            });
        for (const TermRef Bound : Part->Operands)
          if (!HasKnownBound || canEvaluate(Under(Bound)))
            requireGuard(Under(Bound), true, Source);
        return;
      }
  const Atoms Parts = atomsOf(Condition);
  // A bound that grew too large to keep may be any bound.
  if (const TermRef Counter = Source.From->Counter;
      Counter && !Runs.identifiesRun(Counter) &&
      !mentions(Source.From->Condition, Counter))
    Search.limit(Counter, Source.In, SureInnerIteration);
  if (llvm::none_of(Parts, isSteered) || allowsSeveralWorkers(Condition, Holds))
    return;
  if (canEvaluate(Condition))
    return Search.require(Condition, Holds, Source.In);
  if (Margin && canEvaluate(atMost(Margin)))
    Search.require(Make.less(Make.constant(0), atMost(Margin)), true,
                   Source.In);
  const TermRef Bounded = Source.From->Counter;
  for (const TermRef Atom : Parts)
    if (isCounter(Atom) && (!Bounded || Bounded == Atom))
      Search.limit(Atom, Source.In, lastSureIteration(Atom, Bounded));
}

/// How far a counter is trusted to get under a test that cannot be evaluated:
/// its loop's own bound, or some other.
int64_t CollisionProof::lastSureIteration(TermRef Counter,
                                          bool IsOwnBound) const {
  const bool IsParallel = Runs.identifiesRun(Counter);
  const bool IsOuter =
      !Runs.FirstCounters.empty() && !Counter->variesSince(Runs.PrivateFrom);
  if (IsOwnBound && (IsParallel || IsOuter))
    return SureParallelIteration + Runs.ChunkLength + 2 * Period;
  return SureInnerIteration + (IsParallel ? Runs.ChunkLength - 1 : 0);
}

void CollisionProof::requireDistinctRuns() {
  const auto ChunkOf = [&](TermRef Counter) {
    return Make.binary(Op::Divide, Counter, Make.constant(Runs.ChunkLength));
  };
  if (Runs.SecondIsLater || Runs.FirstIsLater) {
    // With its sign changed, the later counter is the lesser.
    const TermRef Sign = Make.constant(Runs.SecondIsLater ? 1 : -1),
                  Zero = Make.constant(0);
    const TermRef First = Make.multiply(Runs.FirstCounters[0], Sign),
                  Second = Make.multiply(Runs.SecondCounters[0], Sign);
    Search.requireLess(First, Second);
    if (Runs.Window)
      Search.requireLess(Make.subtract(Make.constant(-Runs.Window), First),
                         Make.subtract(Zero, Second));
  }
  if (Runs.FirstCounters.size() == 1)
    Search.requireDifferent(ChunkOf(Runs.FirstCounters[0]),
                            ChunkOf(Runs.SecondCounters[0]));
  else if (!Runs.FirstCounters.empty())
    Search.requireDifferent(Runs.FirstCounters, Runs.SecondCounters);
  if (!Runs.Worker)
    return;
  Search.requireDifferent(Runs.Worker, Runs.Worker);
  for (const Side In : {0, 1})
    if (Accesses[In]->In->isInside(ScopeKind::Master))
      Search.require(Runs.Worker, false, In);
}

bool CollisionProof::holdsForAnyParameters(int64_t &Budget) {
  struct Trial {
    int64_t Unit;
    bool Descends;
    /// The parameter that dwarfs the others, if any.
    TermRef Dominant = nullptr;
    bool HeedsCeilings = false;
  };
  llvm::SmallVector<Trial, 8> Trials = {
      {1009, false}, {200'006, true}, {200'006, false}, {1009, true}};
  if (Parameters.size() < 2)
    Trials.truncate(Parameters.size() + 1);
  if (Parameters.size() > 2)
    for (const TermRef Each : Parameters)
      Trials.append({{1009, false, Each}, {1009, true, Each}});
  const auto Ceilings = ceilings();
  if (!Ceilings.empty())
    Trials.push_back({1009, false, nullptr, true});
  bool Shown = false;
  for (const Trial &Each : Trials) {
    const auto ValueOf = [&](TermRef Atom) -> std::optional<int64_t> {
      if (isChunkSize(Atom) || isWorkerCount(Atom))
        return isChunkSize(Atom) ? 1 : 2;
      if (Residues.contains(Atom))
        return Each.Descends;
      if (Each.HeedsCeilings && Ceilings.contains(Atom))
        return Ceilings.lookup(Atom);
      if (Atom == Each.Dominant)
        return 50'000'017;
      int64_t Rank = llvm::find(Parameters, Atom) - Parameters.begin();
      if (Each.Descends)
        Rank = Parameters.size() - 1 - Rank;
      // No value is a sum or a multiple of the others.
      return Each.Unit * (2 * Rank * Rank + 2 * Rank + 1) + 202 * Rank * Rank;
    };
    const auto Solves = [&](bool WithEqualities) {
      const int64_t Allowed = std::min(Budget, limit::StepsPerSearch);
      int64_t Left = Allowed;
      const bool Solved = Search.solve(ValueOf, WithEqualities, Left);
      Budget -= Allowed - Left;
      return Solved;
    };
    if (Solves(/*WithEqualities=*/true)) {
      const auto Index =
          LastIndex ? Search.valueOf(LastIndex, 0) : std::nullopt;
      Found.Index = !Shown || Found.Index == Index ? Index : std::nullopt;
      Shown = true;
    } else if (Parameters.size() < 2 || Solves(/*WithEqualities=*/false)) {
      // Only values with which the code cannot run at all may be passed over.
      return false;
    }
  }
  return Shown && Budget > 0;
}

std::variant<Collision, Excuse>
CollisionProof::find(llvm::ArrayRef<IndexPair> Pairs, int64_t &Budget) {
  if (const MaybeExcuse Apart = matchIndices(Pairs))
    return *Apart;
  if (Budget <= 0)
    return Excuse::NoWitness;
  collectGuards();
  // Reading the formulas costs as much as searching does.
  int64_t Nodes = 0;
  for (const Guard &Test : Guards)
    Nodes += Test.From->Condition->Size;
  for (const IndexPair &Pair : Pairs)
    Nodes += Pair.First->Size + Pair.Second->Size;
  Budget -= Pairs.empty() ? 0 : Nodes / NodesPerStep + 1;
  if (const MaybeExcuse Apart = guardsExclude())
    return *Apart;
  if (llvm::any_of(Pairs, [&](IndexPair Pair) { return areMaskedApart(Pair); }))
    return Excuse::OppositeTests;
  if (dependsOnOneIteration(Pairs))
    return Excuse::Pivot;
  // In 'i % 2 == colour' or 'i == last', the value decides who gets through.
  for (const Guard &Test : Guards) {
    const TermRef Condition = Test.From->Condition;
    if (!mayBeSteered(Condition))
      continue;
    const Atoms Parts = atomsOf(Condition);
    if (llvm::all_of(Parts, isSteered))
      Period = std::max(Period, samplingPeriodOf(Condition, Test.From->Holds));
    if (!Test.From->Counter && !marginOf(Make, Condition) &&
        llvm::any_of(Parts, isSteered) &&
        llvm::none_of(
            Parts, [&](TermRef Atom) { return Runs.isPrivateUnknown(Atom); }))
      for (const TermRef Atom : Parts)
        if (!isSteered(Atom) && Parameters.insert(Atom) &&
            isComparedWithResidue(Atom, Condition))
          Residues.insert(Atom);
  }
  for (const Guard &Test : Guards)
    if (Test.From->Counter || mayBeSteered(Test.From->Condition))
      requireGuard(Test.From->Condition, Test.From->Holds, Test);
  requireDistinctRuns();
  if (Search.isTooLarge())
    Budget = 0;
  if (!holdsForAnyParameters(Budget))
    return Excuse::NoWitness;
  return Found;
}

/// The constant by which two indices differ, if all else is the same for both
/// and only \p Left and \p Right, with one factor, tell the runs apart.
std::optional<int64_t> offsetBetween(IndexPair Pair, TermRef Left,
                                     TermRef Right, const Concurrency &Runs) {
  if (factorOf(Pair.First, Left) == 0 ||
      factorOf(Pair.First, Left) != factorOf(Pair.Second, Right))
    return std::nullopt;
  Atoms First = atomsOf(Pair.First), Second = atomsOf(Pair.Second);
  const auto IsLinear = [](TermRef Index) {
    return !Index->is(TermKind::Sum) ||
           llvm::none_of(Index->Operands, std::mem_fn(&Term::isArithmetic));
  };
  First.remove(Left);
  Second.remove(Right);
  if (First != Second || !IsLinear(Pair.First) || !IsLinear(Pair.Second) ||
      !llvm::all_of(First, [&](TermRef Atom) {
        return !Atom->variesSince(Runs.PrivateFrom) &&
               factorOf(Pair.First, Atom) == factorOf(Pair.Second, Atom);
      }))
    return std::nullopt;
  return llvm::checkedSub(constantPartOf(Pair.First),
                          constantPartOf(Pair.Second));
}

} // namespace

/// The thread's number, or each counter that tells the runs apart, is by itself
/// an index of both accesses; or some index takes strides that step over the
/// other's.
bool areDisjoint(llvm::ArrayRef<IndexPair> Pairs, const Concurrency &Runs) {
  if (Runs.Worker && llvm::any_of(Pairs, [&](IndexPair Pair) {
        return offsetBetween(Pair, Runs.Worker, Runs.Worker, Runs) == 0;
      }))
    return true;
  bool EachIsOwn = !Runs.FirstCounters.empty();
  for (const auto [Left, Right] :
       llvm::zip(Runs.FirstCounters, Runs.SecondCounters)) {
    bool IsOwn = false;
    for (const IndexPair Pair : Pairs) {
      const auto Offset = offsetBetween(Pair, Left, Right, Runs);
      if (Offset &&
          fold(TermKind::Remainder, *Offset, factorOf(Pair.First, Left))
                  .value_or(0) != 0)
        return true;
      IsOwn |= Offset == 0;
    }
    EachIsOwn &= IsOwn;
  }
  return EachIsOwn;
}

std::variant<Collision, Excuse> findCollision(Terms &Make, const Event &First,
                                              const Event &Second,
                                              llvm::ArrayRef<IndexPair> Pairs,
                                              const Concurrency &Runs,
                                              Keys &Keyed, int64_t &Budget) {
  return CollisionProof(Make, First, Second, Runs, Keyed).find(Pairs, Budget);
}

} // namespace forkjoin
