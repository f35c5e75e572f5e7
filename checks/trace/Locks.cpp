#include "trace/Locks.h"
#include "facts/Limits.h"
#include "symbolic/AccessPath.h"
#include "symbolic/Arithmetic.h"
#include "trace/Interpreter.h"

namespace forkjoin {

std::optional<bool> allowsSuccess(TermRef Outcome, Success Succeeds,
                                  TermRef Condition, bool Holds) {
  if (!mentions(Condition, Outcome))
    return std::nullopt;
  const auto Value = evaluate(Condition, [&](TermRef Atom) {
    return Atom == Outcome && Succeeds != Success::Unknown
               ? std::optional<int64_t>(Succeeds == Success::Nonzero)
               : std::nullopt;
  });
  return !Value || (*Value != 0) == Holds;
}

/// The callee's body is in sight, and has nothing to make a lock from; or it
/// lets go of what it takes, and waits for nothing in between.
bool Locks::isWrongGuess(const LibraryCall &Call) const {
  const TermRef Callee = Call[Slot::Setup];
  if (!Callee || !Callee->is(TermKind::Function) ||
      Linked.function(functionOf(Callee)).has(IsVirtual))
    return false;
  const Functions Bodies = Linked.definitionsOf(functionOf(Callee));
  return !Bodies.empty() && llvm::none_of(Bodies, [&](FunctionId Body) {
    const Outline &About = Run.Policy.Graph[Body];
    const bool IsBalanced =
        Call.Means.Does == Role::Lock && (About.Does & MayLock) &&
        (About.Does & MayUnlock) && !About.causes(MayWait) &&
        !Linked.function(Body).has(IsMethod);
    return About.causes(MaySynchronise) && !IsBalanced;
  });
}

TermRef Locks::take(const LibraryCall &Call) {
  if (isWrongGuess(Call))
    return nullptr;
  const Role Does = Call.Means.Does;
  HeldLock Taken{.Address =
                     Call[Slot::Subject] ? Call[Slot::Subject] : Make.symbol(),
                 .How = Does == Role::LockShared || Does == Role::TryLockShared
                            ? HeldLock::Shared
                            : HeldLock::Exclusive,
                 .IsGuessed = Call.Means.has(IsGuessed),
                 .Where = Call.Where};
  if (Does == Role::TryLock || Does == Role::TryLockShared) {
    // The callee of a guessed attempt has just made a real one.
    if (Taken.IsGuessed)
      keep(llvm::to_vector<4>(
          llvm::make_filter_range(Now.Locks, [&](const HeldLock &One) {
            return !Attempts.contains(One.If) ||
                   !liesWithin(One.Address, Taken.Address);
          })));
    Taken.If = Make.symbol({}, FromOutcome);
    Attempts[Taken.If] = Call.Means.Succeeds;
  }
  take(Taken);
  return Taken.If;
}

void Locks::take(HeldLock Taken) {
  record(EventKind::Lock, Taken.Where, Taken.Address).Flags =
      (Taken.If ? Spins : 0) | (Taken.IsGuessed ? Guessed : 0) |
      (Taken.How == HeldLock::Exclusive ? Updates : 0);
  hold(Taken);
}

void Locks::hold(HeldLock Taken) {
  if (const std::optional<bool> Truth =
          Taken.If ? State.decide(Taken.If) : std::nullopt) {
    if (!*Truth)
      return;
    Taken.If = nullptr;
  }
  if (Taken.Taken == 0) {
    Taken.Taken = Make.advance();
    Taken.InLoop = Here->InLoop ? Here->InLoop->Start : 0;
  }
  const Tick TaskStart = Here->InTask ? Here->InTask->Body->Start : 0;
  llvm::SmallVector<HeldLock, 4> Held(Now.Locks);
  // It is taken again, made a writer's, or was never surely held.
  llvm::erase_if(Held, [&](const HeldLock &One) {
    return One.Address == Taken.Address && One.Taken > TaskStart &&
           (One.How != Taken.How || One.If || One.IsWon);
  });
  Held.push_back(Taken);
  keep(Held);
}

void Locks::release(TermRef Address, bool IsGuessed) {
  if (!Address || Address->is(TermKind::Constant))
    return;
  Run.Signal.noteUnlock();
  llvm::SmallVector<HeldLock, 4> Held(Now.Locks);
  const auto Newest = [&](auto Fits) {
    return llvm::find_if(llvm::reverse(Held), [&](const HeldLock &One) {
      return One.mayBeHeld() && !One.IsWon && Fits(One);
    });
  };
  auto Found =
      Newest([&](const HeldLock &One) { return One.Address == Address; });
  if (Found == Held.rend())
    Found = Newest(
        [&](const HeldLock &One) { return mayAlias(One.Address, Address); });
  // A lock that is chosen at run time may be any of them under another name.
  const auto IsChosen = [](TermRef Lock) {
    const TermRef Root = AccessPath(Lock).Root;
    return !Root->is(TermKind::Variable) &&
           !(Root->is(TermKind::Symbol) && Root->has(FromCaller));
  };
  if (Found == Held.rend())
    Found = Newest([&](const HeldLock &One) {
      return One.IsGuessed == IsGuessed &&
             (IsChosen(Address) || IsChosen(One.Address)) &&
             (!Address->is(TermKind::Field) ||
              !One.Address->is(TermKind::Field) ||
              Address->Name == One.Address->Name);
    });
  if (Found != Held.rend())
    Held.erase(std::prev(Found.base()));
  else if (llvm::none_of(Held, [&](const HeldLock &One) {
             return One.Address == Address;
           }))
    Held.push_back({.Address = Address,
                    .How = HeldLock::Released,
                    .IsGuessed = IsGuessed,
                    .Taken = Make.advance(),
                    .Where = Here->Where});
  keep(Held);
}

void Locks::releaseWon(TermRef Address) {
  const auto Stays = [&](const HeldLock &One) {
    return !One.IsWon || One.Address != Address;
  };
  if (!llvm::all_of(Now.Locks, Stays))
    keep(llvm::to_vector<4>(llvm::make_filter_range(Now.Locks, Stays)));
}

bool Locks::holds(TermRef Address) const {
  return llvm::any_of(Now.Locks, [&](const HeldLock &One) {
    return One.Address == Address && One.mayBeHeld();
  });
}

void Locks::learn(TermRef Condition, bool Holds) {
  if (llvm::none_of(Now.Locks, [](const HeldLock &One) { return One.If; }))
    return;
  llvm::SmallVector<HeldLock, 4> Held;
  for (HeldLock One : Now.Locks) {
    std::optional<bool> IsHeld;
    if (const auto Tried = Attempts.find(One.If); Tried != Attempts.end())
      IsHeld = allowsSuccess(One.If, Tried->second, Condition, Holds);
    else if (One.If)
      IsHeld = State.decide(One.If);
    if (IsHeld == true)
      One.If = nullptr;
    if (IsHeld != false)
      Held.push_back(One);
  }
  keep(Held);
}

llvm::ArrayRef<HeldLock> Locks::merge(llvm::ArrayRef<HeldLock> Left,
                                      llvm::ArrayRef<HeldLock> Right,
                                      Producer Which) {
  if (Left.size() == Right.size() &&
      (Left.empty() || Left.data() == Right.data()))
    return Left;
  const TermRef TakesLeft = Which();
  llvm::SmallVector<HeldLock, 4> Unmatched(Right), Merged;
  const auto Add = [&](HeldLock One, TermRef OnLeft, TermRef OnRight) {
    const TermRef If = Make.choice(TakesLeft, OnLeft, OnRight);
    // A race that was won on some paths only has kept nobody out.
    if (One.IsWon && !If->isConstant(1))
      return;
    One.If = If->isConstant(1) || One.How == HeldLock::Released ? nullptr : If;
    // The paths part on the outcome of an attempt, so they can meet on it.
    if (Attempts.contains(TakesLeft) && One.If &&
        (Attempts[TakesLeft] != Success::Zero) == OnLeft->isConstant(1))
      One.If = TakesLeft;
    Merged.push_back(One);
  };
  const auto ConditionOf = [&](const HeldLock &One) {
    return One.If ? One.If : Make.constant(1);
  };
  for (const HeldLock &One : Left) {
    const auto *Twin = llvm::find_if(Unmatched, [&](const HeldLock &Other) {
      return Other.Address == One.Address &&
             Other.mayBeHeld() == One.mayBeHeld();
    });
    Add(One, ConditionOf(One),
        Twin == Unmatched.end() ? Make.constant(0) : ConditionOf(*Twin));
    if (Twin != Unmatched.end())
      Unmatched.erase(Twin);
  }
  for (const HeldLock &One : Unmatched)
    Add(One, Make.constant(0), ConditionOf(One));
  return withFewDoubts(Merged);
}

/// Unlocks that match no lock, and locks that only some paths take, would pile
/// up over a long run.
llvm::ArrayRef<HeldLock> Locks::withFewDoubts(llvm::ArrayRef<HeldLock> Held) {
  if (Held.size() <= limit::DoubtfulLocks)
    return Make.keep(Held);
  llvm::SmallVector<Tick, 16> Doubtful;
  for (const HeldLock &One : Held)
    if (!One.isHeld())
      Doubtful.push_back(One.Taken);
  llvm::sort(Doubtful, std::greater());
  const Tick Oldest = Doubtful.size() > limit::DoubtfulLocks
                          ? Doubtful[limit::DoubtfulLocks - 1]
                          : 0;
  return Make.keep<HeldLock>(llvm::to_vector<16>(
      llvm::make_filter_range(Held, [&](const HeldLock &One) {
        return One.isHeld() || One.Taken >= Oldest;
      })));
}

} // namespace forkjoin
