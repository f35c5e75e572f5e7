#include "trace/Recursion.h"
#include "symbolic/Arithmetic.h"
#include "llvm/ADT/STLExtras.h"

namespace forkjoin {
namespace {

llvm::SmallVector<const Scope *, 2> activationsBelow(const Trace &Run,
                                                     const Scope &Parent) {
  llvm::SmallVector<const Scope *, 2> Children;
  for (uint32_t Index = Parent.FirstEvent + 1; Index < Parent.EndEvent; ++Index)
    if (const Event &Inner = Run.Events[Index];
        Inner.is(EventKind::Call) && Inner.In->Callee == Parent.Callee) {
      Children.push_back(Inner.In);
      Index = Inner.In->EndEvent - 1;
    }
  return Children;
}

/// The outermost call around \p Forked that its body makes again.
const Scope *repeatedCall(const Trace &Run, const Task &Forked) {
  llvm::SmallDenseSet<uint64_t, 16> Called;
  for (const Event &Inner : Run.eventsIn(Forked))
    if (Inner.is(EventKind::Call))
      Called.insert(Inner.In->Callee.key());
  const Scope *Outermost = nullptr;
  for (const Scope *Call = Forked.From->InCall; Call; Call = Call->outerCall())
    if (Called.contains(Call->Callee.key()))
      Outermost = Call;
  return Outermost;
}

Interval intervalOfLoop(const Trace &Run, const Scope &Loop) {
  Terms &Make = Run.Make;
  const TermRef Margin = marginOf(Make, Loop.Condition);
  if (!Margin || factorOf(Margin, Loop.Counter) != -1 || Loop.Arguments.empty())
    return {};
  TermRef First = Loop.Arguments[0];
  for (const Event &Step : Run.eventsIn(Loop)) {
    const TermRef Address =
        Step.isAccess() ? withoutFields(Step.Subject) : nullptr;
    // A loop from zero walks a pointer that stands for the start of the range.
    if (First->is(TermKind::Constant) && Address &&
        Address->is(TermKind::Element) &&
        factorOf(Address->operand(1), Loop.Counter) == 1)
      First = Make.subtract(Address, Loop.Counter);
  }
  if (First->is(TermKind::Constant))
    return {};
  return {Make.add(First, Make.constant(0)), Make.add(Margin, Loop.Counter),
          Loop.Where};
}

} // namespace

Interval leafOf(const Trace &Run, const Scope &Call) {
  const Event *Fork = nullptr;
  for (const Event &Step : Run.eventsIn(Call))
    if (!Fork && Step.is(EventKind::Fork))
      Fork = &Step;
  if (!Fork)
    return {};
  const auto Splitting = conditionsBetween(Call, *Fork->In);
  const auto SharesAtom = [&](TermRef Value, TermRef Count) {
    return llvm::any_of(atomsOf(Run.Make.add(Value, Run.Make.constant(0))),
                        [&](TermRef Atom) { return mentions(Count, Atom); });
  };
  const auto IsGiven = [&](TermRef Count) {
    return llvm::any_of(Call.Arguments, [&](TermRef Argument) {
      return SharesAtom(Argument, Count);
    });
  };
  const auto IsTested = [&](TermRef Count) {
    return llvm::any_of(Splitting, [&](const Scope *Test) {
      return SharesAtom(Test->Condition, Count);
    });
  };
  Interval Found;
  for (const Event &Step : Run.eventsIn(Call)) {
    Interval Next;
    if (Step.is(EventKind::Loop))
      Next = intervalOfLoop(Run, *Step.In);
    else if (Step.is(EventKind::UnknownCall) && Step.has(InLibrary) &&
             Step.Arguments.size() >= 2 &&
             Step.Arguments[1]->is(TermKind::Element))
      Next = {Run.Make.add(Step.Arguments[0], Run.Make.constant(0)),
              Run.Make.subtract(Step.Arguments[1], Step.Arguments[0]),
              Step.Where};
    if (!Next.First || Splitting.empty() ||
        Step.In->isWithin(*Splitting.back()) || Step.task() != Fork->task() ||
        Next.Count->is(TermKind::Constant) ||
        Next.Count->variesSince(Call.Start) ||
        !(IsGiven(Next.Count) || IsTested(Next.Count)))
      continue;
    if (!Found.First)
      Found = Next;
    else if (Run.Make.subtract(Found.Count, Next.Count)->Kind !=
                 TermKind::Constant &&
             !Next.Count->has(FromCounter))
      return {};
  }
  return Found;
}

bool Recursion::isInChild(const Event &Inner) const {
  return llvm::any_of(Children, [&](const Scope *Child) {
    return Inner.Index >= Child->FirstEvent && Inner.Index < Child->EndEvent;
  });
}

std::vector<Recursion> findRecursions(const Trace &Run) {
  std::vector<Recursion> Found;
  for (const Task *Forked : Run.Tasks) {
    if (Forked->Kind == TaskKind::Team || Forked->Kind == TaskKind::InPool ||
        (!Found.empty() && Forked->From->isWithin(*Found.back().Parent)))
      continue;
    if (const Scope *Parent = repeatedCall(Run, *Forked))
      Found.push_back({Parent, Forked, activationsBelow(Run, *Parent)});
  }
  return Found;
}

llvm::SmallVector<const Scope *, 4> conditionsBetween(const Scope &Outer,
                                                      const Scope &Inner) {
  llvm::SmallVector<const Scope *, 4> Found;
  for (const Scope *Test = Inner.InCondition; Test && Test->Start > Outer.Start;
       Test = Test->outerCondition())
    Found.push_back(Test);
  std::reverse(Found.begin(), Found.end());
  return Found;
}

} // namespace forkjoin
