// A task blocks a pool worker.

#include "rules/Rules.h"

namespace forkjoin {

static llvm::StringRef describeWait(WaitKind Kind) {
  switch (Kind) {
  case WaitKind::Sleep:
    return "sleeps";
  case WaitKind::File:
    return "waits for file I/O";
  case WaitKind::Socket:
    return "waits for the network";
  case WaitKind::Process:
    return "waits for another process";
  case WaitKind::Http:
    return "waits for a remote server";
  case WaitKind::Database:
    return "waits for a database";
  case WaitKind::Condition:
    return "waits for a signal from another thread";
  case WaitKind::Queue:
    return "waits on a queue";
  case WaitKind::Thread:
    return "waits for a thread";
  case WaitKind::Future:
    return "waits for a future";
  case WaitKind::None:
  case WaitKind::Other:
    break;
  }
  return "blocks";
}

/// A graph's serial node, or one thread of a team that feeds the others.
static bool isSerialStage(const Event &Wait, const Task &Owner) {
  if (Owner.Kind != TaskKind::Team)
    return Owner.IsSerialStage && Wait.Waits >= WaitKind::File &&
           Wait.Waits <= WaitKind::Database;
  if (const Scope *Alone = Wait.In->InOneThread)
    return !Alone->Name.contains("section");
  for (const Scope *Test = Wait.In->InCondition; Test;
       Test = Test->outerCondition())
    if (Test->Condition->has(FromWorker) &&
        equationOf(Test->Condition, Test->Holds))
      return true;
  return false;
}

void checkBlockingCall(const Trace &Run, Reporter &Out) {
  for (const Event &Wait : Run.Events) {
    const bool IsLock = Wait.is(EventKind::Lock) && Out.isStrict() &&
                        !Wait.has(Spins | Guessed);
    if (!Wait.is(EventKind::Block) && !IsLock)
      continue;
    const Task *const Owner = workerAt(*Wait.In);
    if (!Owner || Wait.In->isInside(ScopeKind::Managed) ||
        Wait.In->isInside(ScopeKind::Once) || isSerialStage(Wait, *Owner) ||
        llvm::is_contained(Out.Values.IgnoredKinds, Wait.Waits) ||
        llvm::any_of(Wait.Tasks,
                     [](const Task *Inner) { return leavesItsPool(*Inner); }) ||
        Run.endsProgram(Wait))
      continue;

    const std::string Cause =
        IsLock ? "locking " + objectAt(Wait.Subject, "a mutex")
               : quoted(Wait.Name);
    const llvm::StringRef Effect =
        IsLock ? "may wait for another thread" : describeWait(Wait.Waits);
    const Scope *const Own = ownCodeOf(Run, *Owner, *Wait.In);
    const Site At = seenFrom(Own, Wait);
    const Scope *Callee = Wait.In->InCall;
    while (Callee != Own && Callee->outerCall() != Own)
      Callee = Callee->outerCall();
    Out.report(At, (Callee == Own ? Cause : calleeOf(*Callee)) + " " + Effect +
                       " on a pool worker, which stalls every other user of "
                       "the pool; " +
                       (IsLock ? "give each task its own data"
                               : "move it out of the " + kindOf(*Owner).str() +
                                     advice(", or wrap it in ", *Owner,
                                            Word::ManagedBlock)))
        .fork(*Owner)
        .calls(Own, Wait.In)
        .note(Wait.Where, Cause + " " + Effect + " here");
  }
}

} // namespace forkjoin
