#include "races/Pairs.h"
#include "facts/Limits.h"
#include "races/Exclusion.h"
#include "races/Teams.h"

namespace forkjoin {

/// An index such as npos marks a path that the program does not take.
static bool isAtSentinel(TermRef Address) {
  return Address->is(TermKind::Element) &&
         Address->operand(0)->Name == member::Elements &&
         Address->operand(1)->is(TermKind::Constant) &&
         (Address->operand(1)->Value < 0 ||
          Address->operand(1)->Value >= INT32_MAX);
}

/// A change to a whole container is the mistake, rather than a use of it.
static bool isTheMistake(const Event &First, const Event &Second) {
  return First.is(EventKind::Write) &&
         (First.has(Mutates | Frees) || !Second.has(Mutates | Frees));
}

/// A container that grows moves the elements that others use, unless room was
/// reserved, or they hold on to an element that it has just added.
bool PairJudge::keepsElementsInPlace(const Event &Growth,
                                     const Event &Other) const {
  if (!Growth.has(Mutates) ||
      !liesWithin(Other.Subject,
                  Run.Make.field(Growth.Subject, member::Elements)))
    return false;
  const auto Earlier = llvm::ArrayRef(Run.Events).take_front(Growth.Index);
  return !Growth.has(Relocates) || llvm::any_of(Earlier, [&](const Event &One) {
    return One.is(EventKind::Write) && One.has(Reserves) &&
           One.Subject == Growth.Subject;
  });
}

void PairJudge::noteGap(Gap Stop, const Task &Of) {
  if (llvm::none_of(Result.Gaps, [&](const TaskGap &Known) {
        return Known.Of == &Of && Known.Why == Stop.Why;
      }))
    Result.Gaps.push_back({Stop, &Of});
}

/// These hold for all the accesses that are like the two.
MaybeExcuse PairJudge::excuseForAll(const Event &First, const Event &Second,
                                    llvm::ArrayRef<IndexPair> Pairs,
                                    const Occasion &Both) {
  if (!First.has(Packed) && areDisjoint(Pairs, Both.Runs))
    return Excuse::OwnElements;
  if (isAtSentinel(First.Subject) || isAtSentinel(Second.Subject))
    return Excuse::Sentinel;
  if (const MaybeExcuse Apart =
          exclusionOf(First, Second, Both.Cause, Both.Runs.PrivateFrom))
    return Apart;
  if (Query.IsHeldByCallers && !Second.task() &&
      llvm::any_of(ownLocksOf(First), [&](const HeldLock *Lock) {
        return Query.IsHeldByCallers(*Lock);
      }))
    return Excuse::CallersLock;
  return std::nullopt;
}

MaybeExcuse PairJudge::excuseFor(const Event &Write, const Event &Other,
                                 const Occasion &Both) {
  if (const MaybeExcuse Found = Ordered.between(
          Write, Other, Both.Cause, Both.AmongCopies,
          std::min(Both.Runs.PrivateFrom, Both.Cause.Body->Start)))
    return Found;
  if (keepsElementsInPlace(Write, Other) || keepsElementsInPlace(Other, Write))
    return Excuse::ElementsStay;
  return Lazy.between(Write, Other, Both.Cause, Both.Runs.PrivateFrom);
}

MaybeExcuse PairJudge::judge(const Event &First, const Event &Second,
                             llvm::ArrayRef<IndexPair> Pairs,
                             const Occasion &Both) {
  if (const MaybeExcuse Found =
          Both.Excuses ? Both.Excuses(First, Second) : std::nullopt)
    return Found;
  const bool FirstWrites = isTheMistake(First, Second);
  const Event &Write = FirstWrites ? First : Second;
  const Event &Other = FirstWrites ? Second : First;
  const Task &Cause = Both.Cause;
  const Concurrency &Runs = Both.Runs;
  // Two guesses, one among many, lead to nearly every global of a program.
  const bool IsBelieved = &Write == &Other && Write.has(Updates | Mutates) &&
                          !(Write.In->isInside(ScopeKind::OneOfMany) &&
                            PathOf[Write.Subject].Root->isGlobal());
  if (!IsBelieved && (Write.In->isInside(ScopeKind::SecondGuess) ||
                      Other.In->isInside(ScopeKind::SecondGuess)))
    return Excuse::SecondGuess;

  // An access with no index needs next to no search, so it is always judged.
  int64_t Allowance = limit::StepsPerSearch;
  int64_t &Budget =
      Pairs.empty() ? Allowance
                    : Budgets
                          .try_emplace({&Cause, PathOf[Write.Subject].shape()},
                                       limit::StepsPerArray)
                          .first->second;
  for (const Event *Access : {&First, &Second})
    if (!Pairs.empty() && Funded.insert({&Cause, Access}).second)
      Budget += limit::StepsPerAccess;
  const auto Found = findCollision(
      Run.Make, First, Second, Pairs, Runs,
      KeysOf.try_emplace(&Cause, Run, Cause, Query.IsGuardedSomewhere)
          .first->second,
      Budget);
  const Excuse *const Apart = std::get_if<Excuse>(&Found);
  const bool IsVague = First.has(Blurred) || Second.has(Blurred);
  std::optional<Gap::Cause> Doubt;
  if (Apart && *Apart == Excuse::NoWitness && Budget <= 0)
    Doubt = Gap::TooManySubscripts;
  else if (Apart && *Apart == Excuse::IndexFromData && &First == &Second &&
           Write.Subject->has(FromLimit))
    Doubt = Gap::SubscriptTooLarge;
  else if (IsVague && (!Apart || *Apart == Excuse::IndexFromData))
    Doubt = Gap::SummaryIsVague;
  if (Apart && !Doubt)
    return *Apart;
  if (const MaybeExcuse Ordering = excuseFor(Write, Other, Both))
    return Ordering;
  if (Doubt) {
    noteGap({*Doubt, Write.Where}, Cause);
    return Excuse::NoWitness;
  }
  if (!Racing.insert(&Write).second)
    return std::nullopt;

  const Task *const Shared =
      Runs.Worker ? worksharingLoopOf(Write, Cause) : nullptr;
  const auto Indexes = [&](TermRef Counter) {
    return llvm::any_of(Pairs, [&](IndexPair Pair) {
      return mentions(FirstWrites ? Pair.First : Pair.Second, Counter);
    });
  };
  const Collision &At = std::get<Collision>(Found);
  const bool Overlaps =
      !Write.has(Packed) &&
      (At.ByData || llvm::any_of(Runs.FirstCounters, Indexes) ||
       (Runs.Worker && Indexes(Runs.Worker)) ||
       (Shared && llvm::any_of(Shared->copies().Counters, Indexes)));
  Result.Races.push_back({Overlaps ? Race::Overlap : Race::SharedObject, &Write,
                          &Other, &Cause, Both.AmongCopies, At});
  return std::nullopt;
}

void PairJudge::judge(llvm::ArrayRef<const Event *> Firsts,
                      llvm::ArrayRef<const Event *> Seconds,
                      const Occasion &Both) {
  const Event &Left = *Firsts.front(), &Right = *Seconds.front();
  if (!Left.is(EventKind::Write) && !Right.is(EventKind::Write))
    return;
  auto Pairs = indicesToMatch(PathOf[Left.Subject], PathOf[Right.Subject]);
  if (!Pairs)
    return;
  // To free an array is to write every element.
  const Event *const Free = Left.has(Frees)    ? &Left
                            : Right.has(Frees) ? &Right
                                               : nullptr;
  if (Free && !Pairs->empty() && !Free->Subject->is(TermKind::Element) &&
      (Free == &Left ? Pairs->back().First : Pairs->back().Second)
          ->isConstant(0))
    Pairs->pop_back();
  const MaybeExcuse ForAll = excuseForAll(Left, Right, *Pairs, Both);
  if (ForAll && !Query.IsAsked)
    return;
  for (const Event *First : Firsts)
    for (const Event *Second : Seconds) {
      const bool IsAsked = isAsked(First) || isAsked(Second);
      const bool FirstIsKnown = Racing.contains(First);
      if (!IsAsked && FirstIsKnown && !Query.IsAsked)
        break;
      if (!IsAsked && (FirstIsKnown || Racing.contains(Second)))
        continue;
      // One that races with its own copies is judged in a group of one.
      if (Firsts.size() * Seconds.size() > 1 &&
          ++PairsJudged[&Both.Cause] > limit::Pairs)
        return noteGap({Gap::TooManyAccesses, First->Where}, Both.Cause);
      const MaybeExcuse Why =
          ForAll ? ForAll : judge(*First, *Second, *Pairs, Both);
      if (IsAsked)
        Result.Verdicts.push_back({isAsked(First) ? First : Second,
                                   isAsked(First) ? Second : First, &Both.Cause,
                                   Why});
    }
}

} // namespace forkjoin
