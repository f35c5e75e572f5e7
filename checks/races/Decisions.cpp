#include "races/Decisions.h"
#include "model/Conventions.h"
#include "model/Guesses.h"
#include "races/Exclusion.h"
#include "symbolic/AccessPath.h"
#include "symbolic/Arithmetic.h"

namespace forkjoin {
namespace {

Tick startOf(const Event &Step) {
  return Step.task() ? Step.task()->PrivateFrom : 0;
}

/// The newest test of \p Object that \p Act depends on, made by its own task.
const Passage *testBefore(const Event &Act) {
  for (const Passage &Gate : llvm::reverse(Act.State.Passed))
    if (Gate.When > startOf(Act) && mayAlias(Gate.Object, Act.Subject))
      return &Gate;
  return nullptr;
}

bool hasWon(const Event &Act) {
  return llvm::any_of(Act.State.Locks, std::mem_fn(&HeldLock::IsWon));
}

/// An atomic load, and then a store or a step that depends on it.
const Event *loadBefore(const Trace &Run, const Event &Act) {
  const bool IsStore = Act.is(EventKind::Atomic)
                           ? Act.has(Stores)
                           : Act.IsIndivisible && !Act.has(Updates);
  const bool IsStep = Act.is(EventKind::Atomic) && Act.has(Discards);
  if (!(IsStore || IsStep) || Act.has(Guessed) || !ownLocksOf(Act).empty() ||
      (IsStore && (!Act.Value || Act.Value->is(TermKind::Constant))))
    return nullptr;
  const Passage *const Test = testBefore(Act);
  // To wait for one's turn is to have the object to oneself.
  if (Test && (Test->Is != Passage::Tested || Test->Seen->has(FromClaim)))
    return nullptr;
  Atoms Seen = IsStore ? atomsOf(Act.Value) : Atoms();
  if (Test && (IsStore || Test->Condition->is(TermKind::Positive)))
    Seen.insert(Test->Seen);
  for (const TermRef Value : Seen)
    if (const auto Found = Run.Observed.find(Value);
        Found != Run.Observed.end() && Value->has(FromAtomicLoad) &&
        Found->second.Object == Act.Subject && Value->variesSince(startOf(Act)))
      return &Run.Events[Found->second.Event];
  return nullptr;
}

/// As in 'slot = map[key]; if (!slot) ...' or '++map[key]', where an entry that
/// another thread has made meanwhile will do.
bool keepsEntry(const Trace &Run, const Event &Act) {
  constexpr size_t Nearby = 16;
  if (!convention::isSubscript(Act.Name))
    return false;
  for (const Event &Next :
       llvm::ArrayRef(Run.Events).drop_front(Act.Index).take_front(Nearby))
    if ((Next.isAccess() || Next.is(EventKind::Atomic)) &&
        Next.Subject != containerOf(Next.Subject) &&
        liesWithin(Next.Subject, Act.Subject))
      return Next.is(EventKind::Read) ||
             (Next.has(Updates) && !Next.has(Stores));
  return false;
}

/// A read under an earlier hold of the same lock, on which \p Act depends.
const Event *lookBefore(const Trace &Run, const Event &Act,
                        llvm::ArrayRef<const Event *> Reads,
                        const HeldLock &Lock) {
  const Passage *const Test = testBefore(Act);
  if ((Test && (Test->When > Lock.Taken || Test->Is != Passage::Tested)) ||
      (Act.has(Mutates) &&
       (guess::toleratesStaleTest(Act.Name) || keepsEntry(Run, Act))))
    return nullptr;
  for (const Event *Look : llvm::reverse(Reads)) {
    if (Look->task() != Act.task() || !mayAlias(Look->Subject, Act.Subject))
      continue;
    const auto Held = ownLocksOf(*Look);
    const bool Feeds = !Act.has(Updates | Mutates) &&
                       Look->Subject == Act.Subject &&
                       !Look->Value->is(TermKind::Constant) &&
                       mentions(Act.Value, Look->Value);
    const auto IsStillHeld = [&](const HeldLock *One) {
      return llvm::any_of(Act.State.Locks, [&](const HeldLock &Now) {
        return Now.Taken == One->Taken;
      });
    };
    if (llvm::any_of(Held, IsStillHeld)) {
      // A plain store is made with a fresh look; an update needed the old one.
      if (Test && !Feeds &&
          (Act.has(Updates | Mutates) || Look->Subject != Act.Subject))
        continue;
      return nullptr;
    }
    const auto *Same = llvm::find_if(Held, [&](const HeldLock *One) {
      return One->Address == Lock.Address;
    });
    if (Same == Held.end() || !(Feeds || (Test && Test->Seen == Look->Value)))
      continue;
    // A first step that also writes has staked its claim.
    const auto Between =
        llvm::ArrayRef(Run.Events).slice(Look->Index, Act.Index - Look->Index);
    return llvm::any_of(
               Between,
               [&](const Event &Step) {
                 return Step.is(EventKind::Write) &&
                        (Act.task()
                             ? !rootOf(Step.Subject)->variesSince(startOf(Act))
                             : !rootOf(Step.Subject)->isLocal()) &&
                        llvm::any_of(Step.State.Locks,
                                     [&](const HeldLock &One) {
                                       return One.Taken == (*Same)->Taken;
                                     });
               })
               ? nullptr
               : Look;
  }
  return nullptr;
}

/// As in 'if (!made) { lock; made = new T; }', with no second test.
const Event *bareLookBefore(const Trace &Run, const Event &Act,
                            const HeldLock &Lock) {
  const Scope *const Call = Act.In->InCall;
  const Event *Look = nullptr;
  for (const Event &Step :
       Run.eventsIn(*Call).take_front(Act.Index - Call->FirstEvent))
    if (Step.is(EventKind::Read) && Step.Subject == Act.Subject)
      Look = &Step;
  const Scope *const Test = Act.In->InCondition;
  // A summary does not keep what was read.
  if (!Look || !Look->Value || !Test || Look->State.mayHoldLock() ||
      Test->Start > Lock.Taken || Act.has(Updates | Mutates) ||
      Look->task() != Act.task())
    return nullptr;
  const bool WasEmpty = Test->Holds
                            ? Test->Condition == Run.Make.negate(Look->Value)
                            : Test->Condition == Look->Value;
  return WasEmpty ? Look : nullptr;
}

/// As in 'set(get() + 1)', in a method of the same object.
bool storesWhatItGot(const Event &Act, const Event &Look) {
  return Act.is(EventKind::Write) && !Act.has(Mutates) && Look.Value &&
         accumulates(Act.Value) && mentions(Act.Value, Look.Value) &&
         Act.In->InCall != Look.In->InCall &&
         !Act.In->InCall->outerCall()->outerCall() &&
         Act.In->InCall->Receiver == Act.In->InCall->outerCall()->Receiver;
}

} // namespace

std::vector<SplitDecision> findSplitDecisions(const Trace &Run) {
  std::vector<SplitDecision> Found;
  llvm::DenseMap<TermRef, std::vector<const Event *>> LockedReads;
  for (const Event &Act : Run.Events) {
    const bool IsLocked = Act.isAccess() && Act.State.mayHoldLock();
    if (!Act.Subject ||
        !(IsLocked || Act.IsIndivisible || Act.is(EventKind::Atomic)) ||
        Act.In->isInside(ScopeKind::Elsewhere) ||
        Act.In->isInside(ScopeKind::Trusted) ||
        Act.In->isInside(ScopeKind::Once) || hasWon(Act))
      continue;
    const TermRef Root = AccessPath(Act.Subject).Root;
    if (Act.is(EventKind::Read)) {
      if (IsLocked && Act.Value)
        LockedReads[Root].push_back(&Act);
      continue;
    }
    const auto Held = ownLocksOf(Act);
    const HeldLock *const Lock = Held.empty() ? nullptr : Held.back();
    const Event *Look = loadBefore(Run, Act);
    if (Lock && Act.is(EventKind::Write) &&
        !Act.Value->is(TermKind::Constant)) {
      Look = lookBefore(Run, Act, LockedReads[Root], *Lock);
      if (!Look && !Act.Value->isArithmetic())
        Look = bareLookBefore(Run, Act, *Lock);
    }
    if (Look)
      Found.push_back(
          {&Act, Look->Where, Act.Where, nameOf(Act.Subject),
           Lock ? nameOf(Lock->Address) : "",
           Lock &&
               (Root->isGlobal() ? AccessPath(Lock->Address).Root->isGlobal()
                                 : Root->has(FromCaller) &&
                                       AccessPath(Lock->Address).Root == Root),
           !Act.In->InCall->outerCall() || storesWhatItGot(Act, *Look),
           Lock && !Look->State.mayHoldLock(),
           Act.In->InCall->outerCall() ? Act.In->InCall->Where : Place()});
  }
  return Found;
}

} // namespace forkjoin
