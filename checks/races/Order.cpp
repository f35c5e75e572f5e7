#include "races/Order.h"
#include "symbolic/AccessPath.h"
#include "symbolic/Arithmetic.h"

namespace forkjoin {

static bool hasPassed(const Event &Step, const Passage &Gate) {
  return llvm::any_of(Step.State.Passed, [&](const Passage &Other) {
    return Other.When == Gate.When;
  });
}

/// A wait for a promise, say, whose sender the trace cannot tie to it.
static bool hasNoAddress(const Passage &Gate) {
  return Gate.Object->is(TermKind::Symbol) && !Gate.Object->has(FromCaller);
}

/// Storing a value that fails the test lets nobody through.
static bool canOpen(const Event &Signal, const Passage &Gate) {
  const bool IsStore = Signal.is(EventKind::Write)
                           ? !Signal.has(Updates | Mutates)
                           : Signal.has(Stores);
  // What a test under a lock relies on is written under one too.
  if (Gate.Is == Passage::Tested && Signal.is(EventKind::Write) &&
      !Signal.IsIndivisible && !Signal.State.mayHoldLock())
    return false;
  if (!Gate.Condition || !IsStore || !Signal.Value ||
      !Signal.Value->is(TermKind::Constant))
    return true;
  const auto Value = evaluate(Gate.Condition, [&](TermRef Atom) {
    return Atom == Gate.Seen ? std::optional(Signal.Value->Value)
                             : std::nullopt;
  });
  return !Value || (*Value != 0) == Gate.Holds || Gate.Seen->has(FromClaim);
}

llvm::ArrayRef<const Event *> Order::signalsFor(const Passage &Gate) {
  if (!ByRoot) {
    ByRoot.emplace();
    for (const Event &Step : Run.Events) {
      if (Step.Subject &&
          (Step.is(EventKind::Write) || Step.is(EventKind::Signal) ||
           (Step.is(EventKind::Atomic) && Step.has(Updates))))
        (*ByRoot)[AccessPath(Step.Subject).Root].push_back(&Step);
      if (Step.is(EventKind::Signal))
        (*ByRoot)[nullptr].push_back(&Step);
    }
  }
  auto [Entry, IsNew] = ByPassage.try_emplace(Gate.When);
  const bool TakesAny = hasNoAddress(Gate);
  const auto Found =
      ByRoot->find(TakesAny ? nullptr : AccessPath(Gate.Object).Root);
  if (IsNew && Found != ByRoot->end())
    llvm::copy_if(Found->second, std::back_inserter(Entry->second),
                  [&](const Event *Signal) {
                    return TakesAny ||
                           (mayAlias(Signal->Subject, Gate.Object) &&
                            canOpen(*Signal, Gate));
                  });
  return Entry->second;
}

/// By the run that made the earlier access, or by one that has heard from it.
bool Order::isSentAfter(const Event &Signal, const Question &Asked,
                        unsigned Hops) {
  const Event &Earlier = Asked.Earlier;
  bool Follows = Signal.Index > Earlier.Index &&
                 (!Asked.AmongCopies || Asked.Cause.contains(Signal));
  for (const Task *Inner = Earlier.task();
       Follows && Inner && !Inner->contains(Signal); Inner = Inner->Parent)
    Follows = !Signal.State.isRunning(*Inner);
  if (Follows || Hops == 0 || Asked.AmongCopies)
    return Follows;
  for (const Passage &Gate : Signal.State.Passed)
    for (const Event *Heard : llvm::to_vector<4>(signalsFor(Gate)))
      if (Heard->task() != Signal.task() &&
          isSentAfter(*Heard, Asked, Hops - 1))
        return true;
  return false;
}

/// The test is part of the condition of a loop that waits.
bool Order::gatesWait(const Passage &Gate, const Event &Later) {
  const Scope *const Loop = Later.In->InLoop;
  if (Gate.Is == Passage::Waited || !Loop || Gate.When < Loop->Start)
    return Gate.Is == Passage::Waited;
  const auto [LastWait, IsNew] = LastWaitIn.try_emplace(Loop, 0);
  if (IsNew)
    for (const Event &Step : Run.eventsIn(*Loop))
      if (Step.is(EventKind::Block) && Step.In->InLoop == Loop &&
          Step.Waits == WaitKind::Condition)
        LastWait->second = Step.Index;
  return LastWait->second > Later.Index;
}

MaybeExcuse Order::through(const Passage &Gate, const Question &Asked) {
  const auto &[Earlier, Later, Cause, AmongCopies] = Asked;
  const bool BothPassed = hasPassed(Earlier, Gate);
  if (Gate.Is == Passage::Barrier) {
    const auto Count = [&](const Event &Step) {
      return llvm::count_if(Step.State.Passed, [&](const Passage &Other) {
        return Other.Is == Passage::Barrier &&
               mayAlias(Other.Object, Gate.Object);
      });
    };
    return Count(Earlier) != Count(Later) ? MaybeExcuse(Excuse::Barrier)
                                          : std::nullopt;
  }
  // A test of the very object that they race on orders nothing, unless it has
  // waited for the only atomic store that any run makes.
  if (mayAlias(Gate.Object, Earlier.Subject)) {
    const Scope *const Test = Earlier.In->InCondition;
    const bool IsOnlyStore =
        Earlier.IsIndivisible && !Earlier.has(Updates) && Test &&
        Test->Kind == ScopeKind::Guard && Test->Condition->has(FromWorker) &&
        equationOf(Test->Condition, Test->Holds) &&
        !Later.In->isWithin(*Test) &&
        llvm::all_of(signalsFor(Gate), [&](const Event *Signal) {
          return Signal == &Earlier || Signal->Index < Cause.ForkEvent;
        });
    return IsOnlyStore && Earlier.is(EventKind::Write) &&
                   Gate.Is == Passage::Waited && Gate.Seen
               ? MaybeExcuse(Excuse::Signal)
               : std::nullopt;
  }
  if (Gate.Is == Passage::Once || (BothPassed && Gate.Is == Passage::Tested))
    return std::nullopt;
  const auto Signals = llvm::to_vector<4>(signalsFor(Gate));
  const auto IsWaitersOwn = [&](const Event *Signal) {
    return Signal->task() == Later.task() &&
           (Signal->Index < Later.Index || !AmongCopies);
  };
  // Runs that take turns are apart only until the turn is handed on.
  if (BothPassed && llvm::any_of(Signals, [&](const Event *Signal) {
        return Signal->Index < std::max(Earlier.Index, Later.Index) &&
               hasPassed(*Signal, Gate) && !Signal->State.mayHoldLock();
      }))
    return std::nullopt;
  constexpr unsigned GoBetweens = 2;
  for (const Event *Signal : Signals)
    if ((AmongCopies || !IsWaitersOwn(Signal)) &&
        isSentAfter(*Signal, Asked, GoBetweens))
      return Excuse::Signal;
  // What was signalled before the waiter started cannot be what it waits for.
  const bool IsUnexplained = llvm::all_of(Signals, [&](const Event *Signal) {
    return Signal->task() == Later.task() || Signal->Index < Cause.ForkEvent;
  });
  if (!BothPassed && IsUnexplained && gatesWait(Gate, Later) &&
      (!AmongCopies || !Gate.Seen))
    return Excuse::UnseenSignal;
  return std::nullopt;
}

MaybeExcuse Order::between(const Event &First, const Event &Second,
                           const Task &Cause, bool AmongCopies, Tick Start) {
  for (const Question &Asked : {Question{First, Second, Cause, AmongCopies},
                                Question{Second, First, Cause, AmongCopies}})
    for (const Passage &Gate : Asked.Later.State.Passed)
      if (Gate.When > Start)
        if (const MaybeExcuse Found = through(Gate, Asked))
          return Found;
  return std::nullopt;
}

bool Order::hasHeardFrom(const Task &Earlier, const Event &Later) {
  return llvm::any_of(Later.State.Passed, [&](const Passage &Gate) {
    if (Gate.When < Earlier.Body->Start || Gate.Is == Passage::Once)
      return false;
    const auto Signals = signalsFor(Gate);
    return Gate.Is != Passage::Tested ||
           llvm::any_of(Signals, [&](const Event *Signal) {
             return Earlier.contains(*Signal);
           });
  });
}

} // namespace forkjoin
