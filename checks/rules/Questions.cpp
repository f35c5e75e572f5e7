#include "rules/Questions.h"
#include "symbolic/Arithmetic.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace forkjoin {

const Task *workerAt(const Scope &At) {
  const Task *Owner = At.InTask;
  while (Owner && Owner->IsSerial)
    Owner = Owner->Parent;
  return Owner && Owner->isOnWorker() ? Owner : nullptr;
}

const Scope *ownCodeOf(const Trace &Run, const Task &Started,
                       const Scope &Inner) {
  llvm::SmallVector<const Scope *, 8> Chain;
  for (const Scope *Call = Inner.InCall;
       Call && Call->Start > Started.Body->Start; Call = Call->outerCall())
    Chain.push_back(Call);
  const Scope *const Forker = Started.From->InCall;
  if (Forker && Run.Linked.function(Forker->Callee).has(TakesCallable))
    for (const Scope *Call : llvm::reverse(Chain))
      if ((Run.Linked.function(Call->Callee).has(IsLambda) ||
           Call->Name.ends_with("operator()")) &&
          !Call->Name.starts_with(Forker->Name))
        return Call;
  return Started.IsDirective || Started.IsCoroutine || Chain.empty()
             ? Forker
             : Chain.back();
}

bool isBuried(const Event &Step, const Scope &Own) {
  constexpr unsigned Deep = 4;
  unsigned Depth = 0;
  for (const Scope *Call = Step.In->InCall; Call && Call->Start > Own.Start;
       Call = Call->outerCall())
    ++Depth;
  return Depth >= Deep;
}

const Scope *helperCalledBy(const Trace &Run, const Task &Started,
                            const Scope &Inner) {
  const Scope *const Own = ownCodeOf(Run, Started, Inner);
  const Scope *Call = Inner.InCall;
  while (Call && Call != Own && Call->outerCall() != Own)
    Call = Call->outerCall();
  return Call == Own ? nullptr : Call;
}

Site seenFrom(const Scope *Frame, Site Inner) {
  while (Frame && Inner.Frame && Inner.Frame->Start > Frame->Start)
    Inner = Site(Inner.Frame->Where, Inner.Frame->Parent);
  return Inner;
}

const Scope *commonFrame(const Scope &First, const Scope &Second) {
  const Scope *Frame = First.InCall;
  while (Frame && !Second.isWithin(*Frame))
    Frame = Frame->outerCall();
  return Frame;
}

bool isConditional(const Scope &Inner, const Scope &Outer) {
  for (const Scope *Test = Inner.InCondition; Test && Test->Start > Outer.Start;
       Test = Test->outerCondition())
    if (Test->Kind != ScopeKind::Loop && !Test->IsAssertion &&
        !Test->Condition->is(TermKind::Constant))
      return true;
  return false;
}

std::optional<int64_t> tripCountOf(const Trace &Run, const Scope &Loop) {
  const TermRef Margin = marginOf(Run.Make, Loop.Condition);
  if (!Margin || atomsOf(Margin).size() != 1 ||
      factorOf(Margin, Loop.Counter) >= 0)
    return std::nullopt;
  return fold(TermKind::Quotient, constantPartOf(Margin),
              -std::max(factorOf(Margin, Loop.Counter), -INT64_MAX));
}

bool happensPerElement(const Event &Step) {
  const Task *const Owner = workerAt(*Step.In);
  if (!Owner || Step.In->InOneThread || isConditional(*Step.In, *Owner->Body))
    return false;
  const Scope *const Loop = Step.In->InLoop;
  const bool IsInLoop = Loop && Loop->Start > Owner->Body->Start;
  // A loop that data end may not run at all.
  if (IsInLoop && llvm::any_of(atomsOf(Loop->Condition), [&](TermRef Atom) {
        return Atom->variesSince(Owner->Body->Start) && !isCounter(Atom) &&
               !isChunkSize(Atom);
      }))
    return false;
  if (Owner->Kind == TaskKind::Team || Owner->copies().ChunkSize)
    return IsInLoop && Owner->copies().ChunkSize &&
           Loop->Condition->has(FromChunkSize);
  return Owner->Kind == TaskKind::Worksharing ||
         (Owner->isLoop() && Owner->Means.Does != Role::Fork &&
          Owner->copies().Counters.size() > 0) ||
         (Owner->Kind == TaskKind::Fork && !Owner->CarriedBy.empty());
}

const Task *taskLeftBy(const Trace &Run, const Event &Throw) {
  const auto Thrown = llvm::split(Throw.Name, ';');
  for (const Scope *At = Throw.In; At; At = At->Parent) {
    if (At->Kind == ScopeKind::Task)
      return At->InTask;
    if (At->Kind == ScopeKind::Call &&
        Run.Linked.function(At->Callee).has(IsNoexcept))
      return nullptr;
    // The type of an exception that is thrown again is not known.
    if (At->Kind == ScopeKind::Try &&
        llvm::any_of(llvm::split(At->Name, ';'), [&](llvm::StringRef Caught) {
          return Caught == "..." || Throw.Name.empty() ||
                 (Caught.ends_with("*") && Throw.Name.ends_with("*")) ||
                 llvm::is_contained(Thrown, Caught);
        }))
      return nullptr;
  }
  return nullptr;
}

} // namespace forkjoin
