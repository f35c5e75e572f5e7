// A task blocks a pool worker.

#include "rules/Rules.h"
#include <map>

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

static bool isInputOrOutput(WaitKind Kind) {
  return Kind >= WaitKind::File && Kind <= WaitKind::Database;
}

/// A graph's serial node, or one thread of a team that feeds the others.
static bool isSerialStage(const Event &Wait, const Task &Owner) {
  if (Owner.Kind != TaskKind::Team)
    return Owner.node().IsSerialStage && isInputOrOutput(Wait.Waits);
  if (const Scope *Alone = Wait.In->InOneThread)
    return Alone->Kind != ScopeKind::Section;
  for (const Scope *Test = Wait.In->InCondition; Test;
       Test = Test->outerCondition())
    if (Test->Condition->has(FromWorker) &&
        equationOf(Test->Condition, Test->Holds))
      return true;
  return false;
}

/// Code that asks whether it is on a worker knows when it may wait.
static bool testsForWorker(const Event &Wait, const Task &Owner) {
  const Scope *const Test = Wait.In->InCondition;
  return Wait.Waits == WaitKind::Future && Test &&
         Test->Start > Owner.Body->Start && Test->Condition->has(FromWorker);
}

/// A team is the program's own, and may be there to read and write files. It is
/// not, if its threads only queue up at one stream.
static bool isJobOfTeam(const Event &Wait, const Task &Owner) {
  const bool SharesStream = Wait.Subject &&
                            !Wait.Subject->variesSince(Owner.PrivateFrom) &&
                            !Wait.State.mayHoldLock();
  return Owner.IsDirective && Wait.Waits == WaitKind::File && !SharesStream;
}

static bool isIdle(const Event &Wait, const Task &Owner) {
  return isJobOfTeam(Wait, Owner) ||
         (Wait.Waits >= WaitKind::Condition && isFarFetched(*Wait.In));
}

static bool holdsUpWorker(const Trace &Run, const Event &Wait,
                          const Task &Owner) {
  return !Wait.In->isInside(ScopeKind::Managed) &&
         !Wait.In->isInside(ScopeKind::Once) && !isSerialStage(Wait, Owner) &&
         !testsForWorker(Wait, Owner) &&
         llvm::none_of(
             Wait.Tasks,
             [](const Task *Inner) { return leavesItsPool(*Inner); }) &&
         !Run.endsProgram(Wait);
}

static std::string remedyFor(const Event &Wait, const Task &Owner) {
  if (Wait.is(EventKind::Lock))
    return "give each task its own data";
  if (Wait.is(EventKind::Spin) || Wait.Waits == WaitKind::Future)
    return "start this work once the result is there";
  return "move it out of the " + kindOf(Owner).str() +
         advice(", or wrap it in ", Owner, Word::ManagedBlock);
}

void checkBlockingCall(const Trace &Run, Reporter &Out) {
  // Opening, reading and closing one file are one mistake.
  std::map<std::pair<const Scope *, WaitKind>, Draft> Reported;
  for (const Event &Wait : Run.Events) {
    const bool IsBrief =
        Wait.is(EventKind::Spin) ||
        (Wait.is(EventKind::Lock) && !Wait.has(Spins | Guessed));
    const Task *const Owner = workerAt(*Wait.In);
    if (!(Wait.is(EventKind::Block) || (IsBrief && Out.isStrict())) || !Owner ||
        llvm::is_contained(Out.Values.IgnoredKinds, Wait.Waits) ||
        (isIdle(Wait, *Owner) && !Out.isStrict()) ||
        !holdsUpWorker(Run, Wait, *Owner))
      continue;

    const std::string Cause =
        Wait.is(EventKind::Lock)
            ? "locking " + objectAt(Wait.Subject, "a mutex")
        : IsBrief ? "a loop"
                  : quoted(Wait.Name);
    const llvm::StringRef Effect = Wait.is(EventKind::Lock)
                                       ? "may wait for another thread"
                                   : IsBrief ? "spins"
                                             : describeWait(Wait.Waits);
    const Scope *const Own = ownCodeOf(Run, *Owner, *Wait.In);
    const Site At = seenFrom(Own, Wait);
    const std::pair Key(Owner->Body, Wait.Waits);
    if (auto Earlier = Reported.find(Key);
        Earlier != Reported.end() && isInputOrOutput(Wait.Waits)) {
      Earlier->second.note(At.Where, "this " + Effect + " too");
      continue;
    }
    const Scope *const Callee = helperCalledBy(Run, *Owner, *Wait.In);
    Draft Found = Out.report(
        At, (Callee ? calleeOf(*Callee) : Cause) + " " + Effect +
                " on a pool worker, which stalls every other user of "
                "the pool; " +
                remedyFor(Wait, *Owner));
    Found.fork(*Owner)
        .calls(Own, Wait.In)
        .note(Wait.Where, Cause + " " + Effect + " here");
    if (isBuried(Wait, *Own))
      Found.stemsFrom(Wait.Where, "another task gets there from here");
    Reported.emplace(Key, Found);
  }
}

} // namespace forkjoin
