#include "trace/CallPolicy.h"
#include "facts/Limits.h"
#include "trace/Summaries.h"

namespace forkjoin {

const Summary &CallPolicy::summaryOf(FunctionId Callee) const {
  return Known->of(Callee);
}

/// Outside tasks, a call matters for the tasks that it starts, the pointers
/// that it sets up and the locks that it leaves taken.
bool RootPolicy::addsContext(FunctionId Callee, const Machine &State) const {
  const Outline &About = Graph[Callee];
  const Function &Defined = Graph.Linked.function(Callee);
  const bool SetsUp =
      Defined.has(IsConstructor) || (About.Does & (MayLock | MayUnlock));
  return About.causes(MayFork) || Defined.has(IsLambda) ||
         About.Size <= (SetsUp ? limit::SetUpSize : limit::AccessorSize) ||
         (About.causes(MayWait) && State.Now.mayHoldLock());
}

bool RootPolicy::retraces(FunctionId Callee, const Machine &State) const {
  const Function &Defined = Graph.Linked.function(Callee);
  return State.Active && !State.Active->Own->outerCall() &&
         !State.isConcurrent() && Graph[Callee].causes(MayFork) &&
         !Defined.has(OnlyCalledHere) && !Defined.has(TakesCallable);
}

Approach RootPolicy::choose(FunctionId Callee, const Machine &State) const {
  const Outline &About = Graph[Callee];
  // Rules read a recursion from its own root, whatever it weighs.
  const bool Recurses = State.Active && About.causes(MayFork) &&
                        About.Component == Graph[State.Active->Id].Component;
  const bool JoinsTeam = About.causes(SharesTeam) && State.enclosingTeam();
  const bool CanWait = State.isHurried() && About.Weight > limit::SetUpSize &&
                       !Graph.Linked.function(Callee).has(IsLambda);
  const bool IsAffordable = (Graph.isLight(Callee) && !CanWait) ||
                            (!About.IsTangled && (Recurses || JoinsTeam));
  if (!State.isConcurrent())
    return IsAffordable && addsContext(Callee, State) ? Approach::Follow
                                                      : Approach::PassOver;
  return IsAffordable && !State.Here->isInside(ScopeKind::SecondGuess) &&
                 State.Here->Kind != ScopeKind::Summary
             ? Approach::Follow
             : Approach::Summarise;
}

Approach SummaryPolicy::choose(FunctionId Callee, const Machine &) const {
  if (Graph.isLight(Callee))
    return Approach::Follow;
  return Graph[Callee].Component < Component ? Approach::Summarise
                                             : Approach::Postpone;
}

} // namespace forkjoin
