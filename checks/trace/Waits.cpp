#include "trace/Waits.h"
#include "model/Guesses.h"
#include "symbolic/Arithmetic.h"
#include "trace/Interpreter.h"

namespace forkjoin {

TermRef Waits::finishedHandle() {
  return Ready.emplace_back(Make.make(TermKind::Handle, Make.symbol()));
}

/// A null pointer and a negative number mean that there is no limit.
Waits::Patience Waits::patienceOf(const LibraryCall &Call) {
  const TermRef Timeout = Call[Slot::Timeout];
  if (!Timeout || Call.node(Slot::Timeout)->Kind == Op::Null ||
      (Timeout->is(TermKind::Constant) && Timeout->Value < 0))
    return Patience::Endless;
  const TermRef Parts = Timeout->isLocal() ? Mem.load(Timeout) : Timeout;
  const bool IsZero =
      Parts->isConstant(0) ||
      (Parts->is(TermKind::Object) &&
       llvm::all_of(Parts->Operands, [](TermRef Member) {
         return Member->is(TermKind::Init) && Member->operand(0)->isConstant(0);
       }));
  return IsZero ? Patience::None : Patience::Limited;
}

/// Whether a call in some scope that began at \p Since or later put such a
/// question to \p Object. This guess may only silence a warning.
bool Waits::wasAsked(TermRef Object, bool (*IsQuestion)(llvm::StringRef),
                     Tick Since) const {
  for (const Event &Earlier : llvm::reverse(Out.Events)) {
    if (Earlier.In->Start < Since)
      break;
    const bool IsCall = Earlier.is(EventKind::Call);
    if ((IsCall || Earlier.is(EventKind::UnknownCall)) &&
        (!Object || !Earlier.Subject || Earlier.Subject == Object) &&
        IsQuestion(IsCall ? Earlier.In->Name : Earlier.Name))
      return true;
  }
  return false;
}

bool Waits::isReady(TermRef Future) {
  const auto Covers = [&](TermRef Seen) {
    // A loop that is over has waited for every element.
    return Seen == Future ||
           (Seen->is(TermKind::Element) && Future->is(TermKind::Element) &&
            Seen->operand(0) == Future->operand(0) && Seen->has(FromCounter) &&
            !Seen->variesSince(Here->RepeatStart));
  };
  // The function has itself kept a promise of its own since it took the future.
  const auto KeepsPromise = [&](const Event &Step) {
    return Step.is(EventKind::Signal) && Step.Subject &&
           Step.Subject->isLocal() &&
           Step.Subject->variesSince(Here->InCall->Start) &&
           Here->isWithin(*Step.In);
  };
  const bool IsKept =
      Future->isLocal() && Future->variesSince(Here->InCall->Start) &&
      llvm::any_of(llvm::drop_begin(Out.Events, Here->InCall->FirstEvent),
                   KeepsPromise);
  return IsKept || llvm::any_of(Ready, Covers) ||
         llvm::is_contained(Ready, Mem.load(Future)) ||
         (Here->InCondition && wasAsked(Future, guess::asksIfReady,
                                        Here->InCondition->InCall->Start));
}

void Waits::recordBlock(const LibraryCall &Call, WaitKind Kind) {
  const TermRef Subject = Call[Slot::Subject];
  // The descriptors of standard output and standard error.
  if (Kind == WaitKind::File && Subject &&
      (Subject->isConstant(1) || Subject->isConstant(2))) {
    record(EventKind::Log, Call.Where).Name = Call.Name;
    return;
  }
  const bool IsFuture = Kind == WaitKind::Future && Subject;
  const Patience Limit = patienceOf(Call);
  if (!(IsFuture && isReady(Subject)) && Limit != Patience::None) {
    const bool IsLimited =
        Limit == Patience::Limited ||
        (IsFuture && Subject->has(FromTemporary) &&
         wasAsked(nullptr, guess::setsTimeout, Here->InCall->Start));
    Event &Waited = record(EventKind::Block, Call.Where, Subject);
    Waited.Waits = Kind;
    Waited.Name = Call.Name;
    Waited.Flags = IsLimited ? HasTimeout : 0;
  }
  if (IsFuture)
    Ready.push_back(Subject);
}

TermRef Waits::attempt(const LibraryCall &Call) {
  const TermRef Outcome = Make.symbol({}, FromOutcome);
  Attempts[Outcome] = {Call[Slot::Subject], Call.Means.Succeeds, Call.Where,
                       Call.Means.Does == Role::Join};
  return Outcome;
}

/// Nothing ties a future to the promise behind it, so any signal may end that.
void Waits::haveWaitedFor(TermRef Subject, Place Where) {
  Run.Signal.pass(
      {.Object = Subject ? Subject : Make.symbol(), .Where = Where});
}

TermRef Waits::block(const LibraryCall &Call) {
  const WaitKind Kind =
      Call.Means.Blocks == WaitKind::None ? WaitKind::Other : Call.Means.Blocks;
  recordBlock(Call, Kind);
  const TermRef Subject = Call[Slot::Subject];
  if (Call.Means.Does == Role::Barrier) {
    Run.Signal.pass({.Is = Passage::Barrier,
                     .Object = Subject ? Subject : Make.symbol(),
                     .Where = Call.Where});
    return nullptr;
  }
  if (Kind < WaitKind::Condition)
    return nullptr;
  // A condition variable is given the mutex that its caller holds.
  for (const TermRef Mutex : Call.all(Slot::Other))
    if (Kind == WaitKind::Condition && !Run.Lock.holds(Mutex) &&
        !Mutex->is(TermKind::Constant))
      record(EventKind::Lock, Call.Where, Mutex).Flags = Implicit | Guessed;
  const TermRef Condition = Run.Roles.callBodies(Call);
  if (patienceOf(Call) != Patience::Endless)
    return Condition ? Condition : attempt(Call);
  if (!Run.Signal.waitUntil(Condition, Call.Where))
    haveWaitedFor(Subject, Call.Where);
  return nullptr;
}

TermRef Waits::join(const LibraryCall &Call) {
  const TermRef Subject = Call[Slot::Subject];
  if (Subject)
    Run.Handle.startTasksHeldIn(Subject);
  const bool IsKnown = Subject && Run.Handle.ownsAny(Subject);
  const bool ByDestructor = Call.At->has(IsImplicit);
  // Moving a handle leaves nothing behind for its destructor to join.
  if (ByDestructor && !IsKnown)
    return nullptr;

  const size_t FirstEvent = Out.Events.size();
  const bool Blocks = Call.Means.Blocks != WaitKind::None;
  if (Blocks)
    recordBlock(Call, Call.Means.Blocks);
  const auto Before = Now.Pending;
  Event &Joined = Run.Handle.joinOwned(Subject, Call.Where);
  for (Task *Finished : Joined.Tasks) {
    (ByDestructor ? Finished->Held.IsDropped : Finished->Held.IsAwaited) = true;
    if (Call.Means.has(Suspends))
      Finished->Held.JoinedIn = nullptr;
  }
  Joined.Name = Call.Name;
  Joined.Flags |=
      (Call[Slot::Timeout] ? HasTimeout : 0) | (ByDestructor ? Implicit : 0);
  if (Blocks)
    Joined.Flags &= ~Steals;
  else if (Call.Means.has(Suspends))
    Joined.Flags = Implicit;
  else if (Run.Roles.runtimeOf(Call.Means).Steals)
    Joined.Flags |= Steals;
  if (Joined.Index > FirstEvent) {
    Event &Waited = Out.Events[FirstEvent];
    Waited.Tasks = Joined.Tasks;
    Waited.Flags |= Joins;
    Joined.Flags |= Joins;
  }
  if (patienceOf(Call) != Patience::Endless) {
    Now.Pending = Before;
    return attempt(Call);
  }
  if (!IsKnown)
    Run.Handle.joinPossible(Subject);
  // A future may be the promise that some running task keeps.
  if (!IsKnown && Call.Means.Blocks == WaitKind::Future)
    haveWaitedFor(Make.symbol(), Call.Where);
  return nullptr;
}

void Waits::learn(TermRef Condition, bool Holds) {
  if (!Condition->has(FromOutcome))
    return;
  for (const TermRef Outcome : atomsOf(Condition)) {
    const auto Found = Attempts.find(Outcome);
    if (Found == Attempts.end() ||
        allowsSuccess(Outcome, Found->second.Succeeds, Condition, Holds) !=
            true)
      continue;
    const Attempt &Made = Found->second;
    if (Made.Joins && Made.Subject && Run.Handle.ownsAny(Made.Subject)) {
      Run.Handle.takeOwned(Made.Subject);
      continue;
    }
    if (Made.Joins)
      Run.Handle.joinPossible(Made.Subject);
    Run.Signal.pass(
        {.IsAttempt = true,
         .Object = !Made.Joins && Made.Subject ? Made.Subject : Make.symbol(),
         .Where = Made.Where});
  }
}

} // namespace forkjoin
