#include "trace/Recursion.h"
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

} // namespace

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
