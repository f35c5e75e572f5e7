// A task starts parallel work with no shared limit on threads.

#include "rules/Rules.h"
#include <map>

namespace forkjoin {
namespace {

enum class Nesting : uint8_t {
  None,
  Thread,
  Region,
  OtherRuntime,
  OtherPool,
  SameScheduler,
};

bool isTurnedOffInside(const Task &Region) {
  if (Region.IsSerial ||
      (Region.Enabled && (Region.Enabled->has(FromInParallel) ||
                          (!Region.Enabled->isArithmetic() &&
                           !Region.Enabled->is(TermKind::Constant)))))
    return true;
  for (const Scope *Test = Region.From->InCondition; Test;
       Test = Test->outerCondition())
    if (Test->Condition->has(FromInParallel))
      return true;
  return false;
}

/// 'num_threads(budget / outer)' keeps the two levels within one limit.
bool dividesItsThreads(const Task &Region) {
  const TermRef Margin =
      Region.Enabled && Region.Enabled->is(TermKind::Positive)
          ? Region.Enabled->operand(0)
          : nullptr;
  const std::function<bool(TermRef)> Divides = [&](TermRef Part) {
    return Part->is(TermKind::Quotient)
               ? !Part->operand(1)->is(TermKind::Constant)
               : Part->isArithmetic() && llvm::any_of(Part->Operands, Divides);
  };
  return Margin && constantPartOf(Margin) == -1 && Region.Parent->IsDirective &&
         Divides(Margin);
}

bool isRecursive(const Task &Inner) {
  for (const Task *Outer = Inner.Parent; Outer; Outer = Outer->Parent)
    if (Outer->From->InCall && Inner.From->InCall &&
        Outer->From->InCall != Inner.From->InCall &&
        Outer->From->InCall->Callee == Inner.From->InCall->Callee)
      return true;
  return false;
}

/// A pool that comes from a call may be any pool.
bool arePlainlyDifferent(TermRef Left, TermRef Right) {
  return Left && Right && Left != Right && !nameOf(Left).empty() &&
         !nameOf(Right).empty() && nameOf(Left) != nameOf(Right);
}

Nesting nestingOf(const Task &Inner) {
  if (Inner.From->isInside(ScopeKind::Once) ||
      Inner.Means.Does == Role::Offload ||
      Inner.Means.Does == Role::Continuation)
    return Nesting::None;
  const Task *const Outer = workerAt(*Inner.From);
  if (Inner.Kind == TaskKind::Team) {
    const bool InManyThreads =
        Inner.Parent && Inner.Parent->ownsThread() && Inner.Parent->hasCopies();
    if ((!Outer && !InManyThreads) || isTurnedOffInside(Inner) ||
        dividesItsThreads(Inner) || isRecursive(Inner))
      return Nesting::None;
    return Inner.Parent->IsDirective ? Nesting::Region : Nesting::OtherRuntime;
  }
  if (!Outer || Inner.IsDirective)
    return Nesting::None;
  // A lone task that leaves a thread running hands its work over.
  if (Inner.ownsThread())
    return Inner.Held.Joined || Inner.hasCopies() || Outer->hasCopies() ||
                   Outer->Parent
               ? Nesting::Thread
               : Nesting::None;
  // Work that is only handed on keeps no worker waiting.
  if (!Inner.Held.JoinedIn || !Inner.Held.JoinedIn->isWithin(*Outer))
    return Nesting::None;
  if (!Outer->Scheduler.empty() && Inner.Scheduler != Outer->Scheduler)
    return Nesting::OtherRuntime;
  if (arePlainlyDifferent(Inner.Pool, Outer->Pool) &&
      !Inner.Pool->variesSince(Outer->Body->Start))
    return Nesting::OtherPool;
  return isRecursive(Inner) ? Nesting::None : Nesting::SameScheduler;
}

/// The outer loop does nothing but run the inner one, over fixed bounds.
bool isPerfectNest(const Trace &Run, const Task &Inner) {
  const Task &Outer = *Inner.Parent;
  const auto IsPlainLoop = [](const Task &Loop) {
    return Loop.Means.Does == Role::ParallelFor &&
           Loop.copies().Counters.size() == 1 && Loop.copies().Extents[0] &&
           !Loop.Means.has(Deferred);
  };
  if (!IsPlainLoop(Outer) || !IsPlainLoop(Inner) ||
      Inner.copies().Extents[0]->variesSince(Outer.Body->Start) ||
      isConditional(*Inner.From, *Outer.Body) ||
      Inner.From->isInside(ScopeKind::Isolate))
    return false;
  return llvm::all_of(Run.eventsIn(Outer), [&](const Event &Step) {
    if (Inner.contains(Step) || llvm::is_contained(Step.Tasks, &Inner))
      return true;
    if (Step.is(EventKind::Loop))
      return Step.In->Condition->has(FromChunkSize);
    return Step.is(EventKind::Read) || Step.is(EventKind::Call) ||
           Step.is(EventKind::Jump) || Step.is(EventKind::Die) ||
           (Step.is(EventKind::Write) && Step.has(Steps));
  });
}

std::string messageFor(const Trace &Run, const Task &Inner, bool IsStrict) {
  const std::string Name = quoted(Inner.Name);
  const Nesting Kind = nestingOf(Inner);
  if (Kind == Nesting::None)
    return {};
  const Task &Outer = *Inner.Parent;
  const std::string Around = kindOf(Outer).str();
  switch (Kind) {
  case Nesting::Thread:
    return Name + " starts a thread inside a " + Around +
           ", so nothing limits the number of threads; fork onto the same pool "
           "instead";
  case Nesting::Region:
    return "a parallel region inside another either runs on one thread or "
           "multiplies the threads; use one region, with " +
           std::string(Outer.isLoop() ? "'collapse' or " : "") + "tasks";
  case Nesting::OtherRuntime:
    return Name + " runs " + Inner.Library.str() + " workers inside a " +
           Around + " of " + Outer.Library.str() +
           ", and the two share no limit on threads; use one runtime for both "
           "levels, or make this level serial";
  case Nesting::OtherPool:
    return "a task on " + objectAt(Outer.Pool) + " waits for work on " +
           objectAt(Inner.Pool) +
           ", so its pool stalls or keeps adding threads; use one pool, or "
           "wait from outside both";
  default:
    break;
  }
  if (isPerfectNest(Run, Inner))
    return "these parallel loops are perfectly nested, which pays for a fork "
           "and a join in every outer iteration; make them one loop" +
           advice(" with ", Inner, Word::Flatten);
  return IsStrict && Outer.Kind != TaskKind::InPool
             ? Name + " is nested inside a " + Around +
                   "; make sure that the outer level leaves workers idle"
             : "";
}

/// Of a call with several targets, only the call is sure to be at fault.
Site siteOf(const Task &Inner) {
  for (const Scope *Test = Inner.From->InCondition;
       Test && Test->Start > Inner.Parent->Body->Start;
       Test = Test->outerCondition())
    if (Test->Kind == ScopeKind::Guess)
      return {Test->Where, Test};
  return {Inner.node().RunWhere ? Inner.node().RunWhere : Inner.Where,
          Inner.From};
}

} // namespace

bool leavesItsPool(const Task &Inner) {
  const Nesting Kind = nestingOf(Inner);
  return Kind != Nesting::None && Kind != Nesting::SameScheduler;
}

void checkNestedParallelism(const Trace &Run, Reporter &Out) {
  const Task *Previous = nullptr;
  // A call that starts parallel work several times is one mistake.
  std::map<const Scope *, Draft> ByCall;
  for (const Task *Inner : Run.Tasks) {
    const std::string Message = messageFor(Run, *Inner, Out.isStrict());
    if (Message.empty() || (isFarFetched(*Inner->From) && !Out.isStrict()))
      continue;
    // The tasks of one graph or group are one mistake.
    if (Previous && Previous->Parent == Inner->Parent && Inner->Subject &&
        Previous->Subject == Inner->Subject)
      continue;
    Previous = Inner;
    const Site At = siteOf(*Inner);
    const Scope *const Call = helperCalledBy(Run, *Inner->Parent, *Inner->From);
    if (auto Earlier = ByCall.find(Call); Earlier != ByCall.end()) {
      Earlier->second.note(At.Where, "more parallel work starts here");
      continue;
    }
    Draft Found = Out.report(At, Message);
    if (Call)
      ByCall.emplace(Call, Found);
    Found.fork(*Inner->Parent)
        .calls(ownCodeOf(Run, *Inner->Parent, *Inner->From), Inner->From)
        .fork(*Inner)
        .note(Inner->Held.JoinWhere, "it is waited for here");
  }
}

} // namespace forkjoin
