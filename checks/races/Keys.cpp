#include "races/Keys.h"
#include "model/Conventions.h"
#include "races/Exclusion.h"
#include "symbolic/AccessPath.h"

namespace forkjoin {
namespace {

bool isLoad(TermRef Value) {
  return Value->is(TermKind::Initial) || Value->Name == member::Elements;
}

bool loadsOwnElement(TermRef Value, const Concurrency &Runs) {
  if (isLoad(Value))
    return Runs.dependsOnRun(Value);
  return llvm::any_of(Value->Operands, [&](TermRef Part) {
    return loadsOwnElement(Part, Runs);
  });
}

/// It is loaded from a shared table, at a place that the run's own state chose.
bool isLookedUp(TermRef Key, const Concurrency &Runs) {
  if (!Key->is(TermKind::Initial))
    return false;
  const AccessPath Path(Key->operand(0));
  return !Path.Root->variesSince(Runs.PrivateFrom) &&
         llvm::any_of(Path.Steps, [&](const AccessPath::Step &One) {
           return One.At && llvm::any_of(atomsOf(One.At), [&](TermRef Atom) {
                    return Runs.isPrivateUnknown(Atom);
                  });
         });
}

/// It is read or worked out for this run, and is no count that the run keeps.
bool comesFromData(TermRef Key, const Concurrency &Runs) {
  return Runs.dependsOnRun(Key) || Key->has(FromHelper) ||
         isLookedUp(Key, Runs) ||
         (!memberOf(Key).empty() && !Key->has(FromLoop));
}

/// The index is cut down from something finer, as in 'x % 16' or 'int(x / w)'.
bool isBinned(TermRef Index, const Concurrency &Runs) {
  return (Index->Kind >= TermKind::Quotient &&
          Index->Kind <= TermKind::BitAnd) ||
         llvm::any_of(atomsOf(Index), [&](TermRef Atom) {
           return Atom->Name == pure::Truncation &&
                  llvm::none_of(atomsOf(Atom->operand(0)), isSteered) &&
                  (loadsOwnElement(Atom, Runs) || Atom->has(FromHelper));
         });
}

/// As in 'bits[id / 8] |= mask': distinct ids still share a word.
bool packsNeighbours(const Event &Write, TermRef Index) {
  // A short cut for one id changes nothing for the others.
  if (Index->is(TermKind::Choice))
    return packsNeighbours(Write, Index->operand(1)) ||
           packsNeighbours(Write, Index->operand(2));
  return Write.has(Updates) && Index->is(TermKind::Quotient) &&
         Index->operand(1)->is(TermKind::Constant);
}

/// The innermost loop of the task's own around \p Write, if any.
const Scope *innerLoopOf(const Event &Write, const Concurrency &Runs) {
  const Scope *const Loop = Write.In->InLoop;
  return Loop && Loop->Start > Runs.PrivateFrom &&
                 Loop->InTask == Write.task() && Write.task()->isLoop()
             ? Loop
             : nullptr;
}

/// What an inner loop builds up at one place, or counts up from it, is this
/// iteration's own. A whole row that it adds to is no more its own than a cell.
bool startsAtOwnOffset(const Event &Write, TermRef Index, TermRef Key,
                       const Concurrency &Runs) {
  if (factorOf(Index, Key) == 1 &&
      llvm::any_of(atomsOf(Index), [&](TermRef Other) {
        return Other != Key && Other->variesSince(Runs.PrivateFrom) &&
               factorOf(Index, Other) != 0 &&
               (isCounter(Other) || !comesFromData(Other, Runs));
      }))
    return true;
  const Scope *const Loop = innerLoopOf(Write, Runs);
  if (!Loop || Key->variesSince(Loop->Start))
    return false;
  const Scope *const Outer = Loop->outerLoop();
  return !AccessPath(Write.Subject).isIndexedBy(Loop->Counter) ||
         (Outer && Outer->Start > Key->Born) ||
         llvm::none_of(atomsOf(Write.Value), [&](TermRef Amount) {
           return isLoad(Amount) && Runs.dependsOnRun(Amount) &&
                  mentions(Amount, Loop->Counter);
         });
}

/// The key has an amount of its own, as in 'sum[key[i]] += x[i]'.
bool hasOwnAmount(const Event &Write, TermRef Key, const Concurrency &Runs) {
  // A list of distinct items also picks what is added, as in 'x[v] += y[v]',
  // or is one of several, as the colours of a mesh are.
  if (mentions(Write.Value, Key))
    return false;
  for (const Scope *Loop = Write.task()->From->InLoop; Loop;
       Loop = Loop->outerLoop())
    if (Loop->Start < Runs.PrivateFrom && mentions(Key, Loop->Counter) &&
        !mentions(withoutFields(Write.Subject)->operand(0), Loop->Counter))
      return false;
  if (!memberOf(Key).empty())
    return true;
  // The youngest part of an update is the old value.
  const auto IsAmount = [&](TermRef Part) {
    return Part->variesSince(Runs.PrivateFrom) &&
           Part->Born < Write.Value->Born && !Part->has(FromLoop) &&
           (!isLoad(Part) || Runs.dependsOnRun(Part));
  };
  return (isLoad(Key) || Key->has(FromHelper)) &&
         !Write.task()->copies().VisitsElements &&
         (Write.has(Mutates) || llvm::any_of(atomsOf(Write.Value), IsAmount));
}

/// A test such as 'key >= first' may give each run keys of its own.
bool isRangeTested(const Event &Write, TermRef Key, const Concurrency &Runs) {
  const auto Varies = [&](TermRef Part) {
    return Part->variesSince(Runs.PrivateFrom);
  };
  const auto IsOfRun = [&](TermRef Part) {
    return isSteered(Part) || Part->has(FromWorker);
  };
  for (const Scope *Test = Write.In->InCondition;
       Test && Test->Start > Runs.PrivateFrom; Test = Test->outerCondition()) {
    const Atoms Parts = atomsOf(Test->Condition);
    // To equal some other datum is not to lie in a range.
    const bool Bounds =
        Parts.contains(Key) && !equationOf(Test->Condition, Test->Holds);
    if (mentions(Test->Condition, Key) && llvm::count_if(Parts, Varies) > 1 &&
        (Bounds || llvm::any_of(Parts, IsOfRun)))
      return true;
  }
  return false;
}

bool adds(const Event &Write) {
  return Write.has(Updates) && !Write.has(Scrambles) &&
         accumulates(Write.Value) &&
         llvm::all_of(Write.Value->Factors,
                      [&](int64_t Factor) {
                        return Write.Applies != Op::Unknown ||
                               std::abs(Factor) == 1;
                      }) &&
         Write.Applies != Op::Multiply;
}

} // namespace

bool foldsWorkers(TermRef Index) {
  return Index->Kind >= TermKind::Quotient && Index->Kind <= TermKind::BitAnd &&
         isWorker(Index->operand(0)) &&
         Index->operand(1)->is(TermKind::Constant) &&
         Index->operand(1)->Value < 64;
}

bool foldsIterations(TermRef Index, const Event &Access,
                     const Concurrency &Runs) {
  if (!Index->is(TermKind::Remainder) || !Access.task() ||
      Runs.FirstCounters.size() != 1 ||
      Index->operand(0) != Runs.FirstCounters[0] ||
      Index->operand(1)->variesSince(Runs.PrivateFrom))
    return false;
  return llvm::any_of(Access.task()->copies().Extents, [&](TermRef Extent) {
    return Extent && Extent->is(TermKind::Product) &&
           llvm::is_contained(Extent->Operands, Index->operand(1));
  });
}

bool clearsCounts(const Event &Clear, TermRef Index, const Event &Count) {
  const Task *const Loop = Clear.task();
  return Loop && Loop->Kind == TaskKind::Worksharing && Count.task() != Loop &&
         Clear.is(EventKind::Write) && Clear.Value->is(TermKind::Constant) &&
         llvm::is_contained(Loop->copies().Counters, Index) &&
         Count.is(EventKind::Write) && Count.Index > Clear.Index && adds(Count);
}

/// A maximum for each key, or a list for each key that is pushed onto: the
/// store depends on the old value, and on something of the run's own.
bool Keys::foldsIn(const Event &Write, TermRef Key,
                   const Concurrency &Runs) const {
  if (Write.has(Updates | Mutates) || !isLoad(Key) ||
      !Runs.dependsOnRun(Write.Value) || mentions(Write.Value, Key))
    return false;
  constexpr size_t Nearby = 32;
  const auto Before =
      llvm::ArrayRef(Run.Events).take_front(Write.Index).take_back(Nearby);
  const auto *Look = llvm::find_if(Before, [&](const Event &Step) {
    return Step.is(EventKind::Read) && Step.Subject == Write.Subject &&
           Step.Value;
  });
  if (Look == Before.end())
    return false;
  const Scope *const Test = Write.In->InCondition;
  if (Test && Test->Condition->is(TermKind::Positive) &&
      mentions(Test->Condition, Look->Value))
    return llvm::all_of(atomsOf(Write.Value), [&](TermRef Part) {
      return mentions(Test->Condition, Part);
    });
  return llvm::any_of(atomsOf(Write.Value),
                      [&](TermRef Part) { return Runs.identifiesRun(Part); }) &&
         llvm::any_of(Before, [&](const Event &Link) {
           return Link.is(EventKind::Write) && Link.Value == Look->Value &&
                  Link.Subject->is(TermKind::Element) &&
                  Link.Subject->operand(1) == Write.Value;
         });
}

void Keys::survey() {
  if (std::exchange(IsSurveyed, true))
    return;
  for (const Event &Write : Run.eventsIn(Cause)) {
    if (!Write.is(EventKind::Write) ||
        !Write.Subject->variesSince(Cause.Body->Start))
      continue;
    const bool IsGuarded = Write.IsIndivisible || !ownLocksOf(Write).empty();
    if (IsGuarded && Write.has(Updates | Mutates))
      Guarded.insert(AccessPath(Write.Subject).shape());
    const TermRef Cell = withoutFields(Write.Subject);
    if (adds(Write) && Write.task()->isLoop() &&
        llvm::any_of(AccessPath(Write.Subject).Steps,
                     [&](const AccessPath::Step &One) {
                       return llvm::is_contained(
                           Write.task()->copies().Counters, One.At);
                     }))
      AddedToAtOwnIndex.insert(AccessPath(Write.Subject).shape());
    if (!IsGuarded && !adds(Write) && !Write.has(Mutates) &&
        Cell != Write.Subject && Write.In->InCondition &&
        Write.Applies == Op::Unknown)
      Overwritten.insert(Cell);
  }
}

bool Keys::repeat(const Event &Write, TermRef Index, const Concurrency &Runs) {
  const TermRef Cell = withoutFields(Write.Subject);
  const bool Folds = foldsIn(Write, Index, Runs);
  const bool Packs = packsNeighbours(Write, Index);
  if (!(Folds || Write.has(Updates | Appends)) || !Write.task() ||
      !(Cell->is(TermKind::Element) || Cell->is(TermKind::Initial)) ||
      Index->has(FromWorker | FromPosition) ||
      (Index->has(FromClaim) && !isLoad(Index)))
    return false;
  llvm::SmallVector<TermRef, 2> Found;
  for (const TermRef Atom : atomsOf(Index)) {
    if (Runs.identifiesRun(Atom) || isChunkSize(Atom))
      return false;
    if (!Runs.isPrivateUnknown(Atom))
      continue;
    // What a thread keeps for life, and indexes by, is its number.
    if (Cause.ownsThread() &&
        !Atom->has(FromHelper | FromLoop | FromAtomicLoad) &&
        !Atom->variesSince(Cause.Body->Start))
      return false;
    const bool IsListedId = Packs && Atom->has(FromCounter);
    if (!(IsListedId || comesFromData(Atom, Runs)) ||
        (!Folds && isRangeTested(Write, Atom, Runs)) ||
        startsAtOwnOffset(Write, Index, Atom, Runs))
      return false;
    Found.push_back(Atom);
  }
  survey();
  // As in 'f[i] += d; f[neighbour] -= d', where the key is another iteration.
  if (adds(Write) && isLoad(Index) &&
      AddedToAtOwnIndex.contains(AccessPath(Write.Subject).shape()))
    return true;
  if (!Cell->is(TermKind::Element))
    return false;
  if (Folds || Packs || Guarded.contains(AccessPath(Write.Subject).shape()))
    return true;
  if (!(adds(Write) || Write.has(Appends)) || Overwritten.contains(Cell))
    return false;
  if (IsGuardedSomewhere && IsGuardedSomewhere(Write.Subject))
    return true;
  const bool Counts = Write.has(Updates) && Write.Value->Value != 0;
  const bool IsLast = Index == Cell->operand(1);
  // An earlier index matters only in a table whose cells are chosen by data.
  const bool ChoosesCell =
      IsLast || (Cell->operand(1)->variesSince(Runs.PrivateFrom) &&
                 llvm::none_of(atomsOf(Cell->operand(1)), isSteered));
  if (ChoosesCell && (Counts ? IsLast || Cell == Write.Subject
                             : IsLast && isBinned(Index, Runs)))
    return true;
  const bool AddsWhole =
      Cell == Write.Subject || (Write.In->InCall->Receiver == Cell &&
                                convention::addsTo(Write.In->InCall->Name));
  return AddsWhole && (IsLast || !ChoosesCell) &&
         llvm::all_of(Found, [&](TermRef Key) {
           return hasOwnAmount(Write, Key, Runs);
         });
}

} // namespace forkjoin
