// Tasks are made for pieces too small to repay them.

#include "rules/Rules.h"
#include "trace/Recursion.h"
#include <cmath>

namespace forkjoin {
namespace {

constexpr llvm::StringLiteral HowToChoose =
    "start from n / (workers * 4 to 16) and measure";

/// What the tests on the way to a recursive fork amount to.
class CutoffSearch {
public:
  CutoffSearch(const Trace &Run, const Recursion &Split, int64_t MinimumLeaf)
      : Run(Run), Split(Split), MinimumLeaf(MinimumLeaf) {}

  bool findsNone();

  /// The test that ends the recursion by size, and the size at which it does.
  const Scope *BaseCase = nullptr;
  int64_t LeafSize = 0;
  /// The same test in a child.
  const Scope *ChildBaseCase = nullptr;

private:
  bool isOnlyBaseCase(const Scope &Test,
                      llvm::ArrayRef<const Scope *> InChildren);
  bool testsPresence(TermRef Condition) const;
  bool isGiven(TermRef Atom) const;

  const Trace &Run;
  const Recursion &Split;
  int64_t MinimumLeaf;
};

/// An argument, or something loaded through one.
bool CutoffSearch::isGiven(TermRef Atom) const {
  return !Atom->variesSince(Split.Parent->Start) &&
         (!Atom->is(TermKind::Opaque) || Atom->Name == member::Size);
}

/// Null pointers and empty lists end a structure; they do not cut it off.
bool CutoffSearch::testsPresence(TermRef Condition) const {
  if (Condition->is(TermKind::Choice) || Condition->is(TermKind::Not))
    return llvm::all_of(Condition->Operands,
                        [&](TermRef Part) { return testsPresence(Part); });
  return Condition->is(TermKind::Constant) ||
         (!Condition->isArithmetic() && isGiven(Condition));
}

bool CutoffSearch::isOnlyBaseCase(const Scope &Test,
                                  llvm::ArrayRef<const Scope *> InChildren) {
  const auto MeasureOf = [&](const Scope &Guard) {
    const TermRef Margin = marginOf(Run.Make, Guard.Condition, Guard.Holds);
    return Margin ? Margin : Guard.Condition;
  };
  const TermRef Measure = MeasureOf(Test);
  llvm::SmallSetVector<int64_t, 2> Steps;
  for (const Scope *Child : InChildren) {
    const TermRef Step = Run.Make.subtract(MeasureOf(*Child), Measure);
    if (Child->Condition->is(TermKind::Constant))
      return false;
    Steps.insert(Step->is(TermKind::Constant) ? Step->Value : INT64_MIN);
  }
  // A flag stays the same, and a depth moves by one step in every call.
  const bool MovesBySteps = !Steps.contains(INT64_MIN);
  if (MovesBySteps && Steps.size() == 1)
    return false;
  if (!MovesBySteps && testsPresence(Test.Condition))
    return true;

  const Atoms Parts = atomsOf(Measure);
  bool Grows = false;
  for (const TermRef Atom : Parts) {
    const int64_t Factor = factorOf(Measure, Atom);
    const bool IsRunTimeLimit =
        !MovesBySteps && llvm::all_of(InChildren, [&](const Scope *Child) {
          return factorOf(MeasureOf(*Child), Atom) == Factor;
        });
    // A member such as a height need not count elements.
    const bool MayBeDepth = Atom->is(TermKind::Initial) && Parts.size() == 1 &&
                            Atom->operand(0)->Name != member::Size &&
                            constantPartOf(Measure) < -2;
    if (!isGiven(Atom) || (Factor != 1 && Factor != -1) || IsRunTimeLimit ||
        MayBeDepth)
      return false;
    Grows |= Factor > 0;
  }
  const bool IsEquation = Measure == Test.Condition;
  if (IsEquation ? !Test.Holds : !Grows)
    return false;
  const double Limit = IsEquation ? std::abs(double(constantPartOf(Measure)))
                                  : -double(constantPartOf(Measure));
  // With n - 1 and n - 2, the work of a call grows by the golden ratio.
  if ((MovesBySteps ? std::pow(1.6, Limit) : Limit + 1) >= double(MinimumLeaf))
    return false;
  if (!BaseCase || Limit > double(LeafSize)) {
    BaseCase = &Test;
    ChildBaseCase = InChildren.front();
    LeafSize = std::max<int64_t>(0, static_cast<int64_t>(Limit));
  }
  return true;
}

bool CutoffSearch::findsNone() {
  // The same fork, one level down in each child.
  llvm::SmallVector<llvm::SmallVector<const Scope *, 4>, 2> Below;
  for (const Scope *Child : Split.Children)
    for (const Event &Inner : Run.eventsIn(*Child))
      if (Inner.is(EventKind::Fork) && Inner.Where == Split.Fork->Where) {
        Below.push_back(conditionsBetween(*Child, *Inner.In));
        break;
      }
  if (Below.size() < Split.Children.size())
    return false;
  for (const Scope *Test :
       conditionsBetween(*Split.Parent, *Split.Fork->From)) {
    if (Test->Kind == ScopeKind::Loop || Test->IsAssertion)
      continue;
    // A test that a caller's constants settle is judged without that caller.
    if (Test->Condition->is(TermKind::Constant)) {
      if (Split.Parent->Parent)
        return false;
      continue;
    }
    const auto Position = [&](llvm::ArrayRef<const Scope *> Tests) {
      return llvm::count_if(Tests, [&](const Scope *Other) {
        return Other->Where == Test->Where && Other->Start < Test->Start;
      });
    };
    const auto Own = conditionsBetween(*Split.Parent, *Split.Fork->From);
    llvm::SmallVector<const Scope *, 2> InChildren;
    for (const auto &Tests : Below) {
      auto Same = llvm::to_vector<2>(
          llvm::make_filter_range(Tests, [&](const Scope *Other) {
            return Other->Where == Test->Where;
          }));
      if (static_cast<size_t>(Position(Own)) >= Same.size())
        return false;
      InChildren.push_back(Same[Position(Own)]);
    }
    if (!isOnlyBaseCase(*Test, InChildren))
      return false;
  }
  return true;
}

/// Work whose amount does not follow from \p Sizes.
bool isHeavy(const Trace &Run, const Event &Step, const Atoms &Sizes) {
  constexpr int64_t ShortLoop = 64;
  const auto IsSize = [&](TermRef Atom) { return Sizes.contains(Atom); };
  if (Step.is(EventKind::UnknownCall)) {
    const bool WalksRange =
        Step.Arguments.size() >= 2 && Step.Arguments[1]->is(TermKind::Element);
    return !Step.has(InLibrary) ||
           (WalksRange && Step.In->InCondition &&
            llvm::none_of(atomsOf(Run.Make.subtract(Step.Arguments[1],
                                                    Step.Arguments[0])),
                          IsSize) &&
            !Run.Make.subtract(Step.Arguments[1], Step.Arguments[0])
                 ->is(TermKind::Constant));
  }
  if (Step.is(EventKind::Block))
    return !Step.has(Joins);
  if (!Step.is(EventKind::Loop))
    return false;
  if (const auto Count = tripCountOf(Run, *Step.In))
    return *Count >= ShortLoop;
  // The recursion counts blocks, and a leaf walks their elements.
  if (const TermRef Margin = marginOf(Run.Make, Step.In->Condition);
      Margin && llvm::any_of(Sizes, [&](TermRef Size) {
        return factorOf(Margin, Size) >= ShortLoop;
      }))
    return true;
  return llvm::none_of(Run.eventsIn(*Step.In),
                       [](const Event &Inner) {
                         return Inner.is(EventKind::Fork) ||
                                Inner.is(EventKind::Join) ||
                                Inner.is(EventKind::Recursion);
                       }) &&
         llvm::none_of(atomsOf(Step.In->Condition), IsSize);
}

/// Looks at a child, since every call is followed inside a task.
bool hasHeavyLeaves(const Trace &Run, const Recursion &Split,
                    const Scope *BaseCase) {
  const Scope &Child = *Split.Children.front();
  const Atoms Sizes = BaseCase ? atomsOf(BaseCase->Condition) : Atoms();
  return llvm::any_of(Run.eventsIn(Child), [&](const Event &Step) {
    const bool IsSquare =
        Step.is(EventKind::Loop) && BaseCase && Step.In->outerLoop() &&
        Step.In->outerLoop()->outerLoop() &&
        Step.In->outerLoop()->outerLoop()->Start > Child.Start;
    return !(BaseCase && Step.In->isWithin(*BaseCase)) &&
           (IsSquare || isHeavy(Run, Step, Sizes));
  });
}

void checkRecursion(const Trace &Run, const Recursion &Split, Reporter &Out) {
  const Task &Fork = *Split.Fork;
  CutoffSearch Search(Run, Split, Out.Values.MinimumLeafSize);
  if (Fork.Means.Does == Role::Continuation ||
      Fork.Means.Does == Role::Offload || Fork.Enabled ||
      Fork.clauses().Cutoff || Fork.isLoop() || Fork.IsSerial ||
      !Search.findsNone() || hasHeavyLeaves(Run, Split, Search.ChildBaseCase))
    return;
  // A task that is left to whoever waits for the whole group feeds a work list.
  const bool FeedsWorkList =
      !Search.BaseCase && !Fork.IsDirective && Fork.Subject &&
      !Fork.Subject->variesSince(Split.Parent->Start) && !Fork.Held.Joined;
  if (FeedsWorkList)
    return;
  const std::string Name = calleeOf(*Split.Parent);
  Draft Found = Out.report(
      seenFrom(Split.Parent, Fork),
      Search.BaseCase
          ? Name + " keeps forking down to a size of " +
                std::to_string(Search.LeafSize + 1) +
                ", where a task costs more than its work; go sequential below "
                "a threshold: " +
                HowToChoose.str()
          : Name +
                " forks at every level, and near the leaves a task costs "
                "more than its work; go sequential below a size or depth: " +
                HowToChoose.str());
  if (Search.BaseCase)
    Found.note(Search.BaseCase->Where, "this is the only cutoff");
  Found.note(Split.Children.front()->Where, "it calls itself here");
}

/// A few steps on the element that \p Counter picks, and nothing else.
bool isTrivialPerElement(const Trace &Run, const Task &Body, TermRef Counter) {
  constexpr size_t FewAccesses = 24;
  size_t Accesses = 0;
  bool TouchesElement = false;
  for (const Event &Step : Run.eventsIn(Body)) {
    const bool WalksChunk =
        Step.is(EventKind::Loop) && Step.In->Condition->has(FromChunkSize);
    if (Step.isAccess() || Step.is(EventKind::Atomic)) {
      Accesses += !Step.Subject || !Step.Subject->isLocal();
      TouchesElement |=
          Step.Subject && AccessPath(Step.Subject).isIndexedBy(Counter);
    } else if (!Step.is(EventKind::Call) && !Step.is(EventKind::Jump) &&
               !Step.is(EventKind::Die) && !WalksChunk) {
      return false;
    }
  }
  // Or the parent has read the element for it.
  const Event *const Fork = &Run.Events[Body.ForkEvent];
  if (const Scope *Loop = Body.From->InLoop; Loop && Loop->Counter == Counter)
    for (const Event *Step = &Run.Events[Loop->FirstEvent]; Step != Fork;
         ++Step)
      TouchesElement |= Step->is(EventKind::Read) &&
                        Step->Subject->is(TermKind::Element) &&
                        mentions(Step->Subject, Counter);
  return TouchesElement && Accesses <= FewAccesses;
}

void checkTaskPerElement(const Trace &Run, const Task &Body, Reporter &Out) {
  const int64_t Minimum = Out.Values.MinimumLeafSize;
  if (Body.Kind == TaskKind::Fork && !Body.CarriedBy.empty() && !Body.Enabled) {
    const Scope &Loop = *Body.CarriedBy.front();
    const bool CountsThreads =
        Body.ownsThread() &&
        llvm::none_of(atomsOf(Loop.Condition), [](TermRef Atom) {
          return Atom->Name == member::Size ||
                 (Atom->is(TermKind::Initial) &&
                  Atom->operand(0)->Name == member::Size);
        });
    if (CountsThreads ||
        tripCountOf(Run, Loop).value_or(INT64_MAX) <= 4 * Minimum ||
        !isTrivialPerElement(Run, Body, Loop.Counter))
      return;
    Out.report(seenFrom(Loop.InCall, Body),
               "a " + kindOf(Body) +
                   " is made for each element, and costs more than the work "
                   "that it does; give each a chunk of elements" +
                   advice(", as with ", Body, Word::ParallelFor))
        .note(Loop.Where, "this loop forks in every iteration");
    return;
  }
  const bool HasGrain = Body.Means.has(SplitsToGrain) ||
                        (Body.IsDirective && Body.Kind == TaskKind::Loop);
  const TermRef Grain = Body.copies().Grain || Body.IsDirective
                            ? Body.copies().Grain
                            : Run.Make.constant(1);
  if (!Body.isLoop() || !HasGrain || Body.copies().Counters.size() != 1 ||
      !Grain || !Grain->is(TermKind::Constant) || Grain->Value < 1 ||
      Grain->Value + 1 >= Minimum ||
      !isTrivialPerElement(Run, Body, Body.copies().Counters[0]))
    return;
  Out.report(Body, quoted(Body.Name) + " splits down to a grain of " +
                       llvm::Twine(Grain->Value) +
                       ", where a task costs more than its work; raise the "
                       "grain: " +
                       HowToChoose);
}

} // namespace

void checkMissingThreshold(const Trace &Run, Reporter &Out) {
  for (const Recursion &Split : findRecursions(Run))
    checkRecursion(Run, Split, Out);
  for (const Task *Body : Run.Tasks)
    if (Body->Resolved && !Body->IsSerial)
      checkTaskPerElement(Run, *Body, Out);
}

} // namespace forkjoin
