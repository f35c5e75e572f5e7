// Scopes, branches and jumps.

#include "trace/Arithmetic.h"
#include "trace/Interpreter.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace forkjoin {
namespace {

constexpr uint16_t bit(ScopeKind Kind) {
  return 1U << static_cast<unsigned>(Kind);
}

} // namespace

/// Whether testing \p Condition picks one winner among threads. Comparing a
/// ticket with a limit does not.
bool Interpreter::picksWinner(TermRef Condition) const {
  if (!Condition->has(FromClaim) && Claims.empty())
    return false;
  const auto Picks = [&](TermRef Part) { return picksWinner(Part); };
  switch (Condition->Kind) {
  case TermKind::Not:
  case TermKind::Choice:
  case TermKind::Sum:
  case TermKind::BitAnd:
    return llvm::any_of(Condition->Operands, Picks);
  case TermKind::Positive:
    return Condition->Size <= 3 &&
           std::abs(Condition->operand(0)->Value) <= 2 &&
           Picks(Condition->operand(0));
  default:
    return (Condition->is(TermKind::Symbol) && Condition->has(FromClaim)) ||
           Claims.contains(Condition);
  }
}

Scope &Interpreter::open(ScopeKind Kind, Place Where) {
  Scope &Opened = Out.OwnedScopes.emplace_back();
  if (Here) {
    Opened.InCall = Here->InCall;
    Opened.InLoop = Here->InLoop;
    Opened.InCondition = Here->InCondition;
    Opened.InOneThread = Here->InOneThread;
    Opened.InTask = Here->InTask;
    Opened.Pool = Here->Pool;
    Opened.Kinds = Here->Kinds;
  }
  Opened.Kind = Kind;
  Opened.Where = Where || !Here ? Where : Here->Where;
  Opened.Parent = Here;
  Opened.Start = Make.advance();
  Opened.FirstEvent = Opened.EndEvent = Out.Events.size();
  Opened.Kinds |= bit(Kind);
  if (Kind == ScopeKind::Task)
    Opened.Kinds &= ~(bit(ScopeKind::Managed) | bit(ScopeKind::Isolate) |
                      bit(ScopeKind::Try));
  if (Kind == ScopeKind::Call)
    Opened.InCall = &Opened;
  if (Kind == ScopeKind::Loop)
    Opened.InLoop = &Opened;
  if (Kind == ScopeKind::Loop || Kind == ScopeKind::Guard)
    Opened.InCondition = &Opened;
  if (Kind == ScopeKind::Single || Kind == ScopeKind::Master ||
      Kind == ScopeKind::Once)
    Opened.InOneThread = &Opened;
  Here = &Opened;
  return Opened;
}

void Interpreter::close(Scope &Opened) {
  Opened.EndEvent = Out.Events.size();
  Here = Opened.Parent;
}

void Interpreter::inScope(ScopeKind Kind, const Node &Step, Action Body) {
  Scope &Opened = open(Kind, place(Step));
  Opened.Name = text(Step.Name);
  Body();
  close(Opened);
}

void Interpreter::assume(TermRef Condition, bool Holds, Place Where) {
  if (Condition->is(TermKind::Not))
    return assume(Condition->operand(0), !Holds, Where);
  // Takes && and || apart, where only one way through them fits.
  if (Condition->is(TermKind::Choice))
    for (const bool Taken : {true, false})
      if (truthOf(Condition->operand(Taken ? 2 : 1)) == !Holds) {
        assume(Condition->operand(0), Taken, Where);
        if (const TermRef Rest = Condition->operand(Taken ? 1 : 2);
            !truthOf(Rest))
          assume(Rest, Holds, Where);
        return;
      }
  Scope &Guard = open(ScopeKind::Guard, Where);
  Guard.Condition = Condition;
  Guard.Holds = Holds;
  dropContradicted(Condition, Holds);
}

std::optional<bool> Interpreter::decide(TermRef Condition) const {
  if (const std::optional<bool> Truth = truthOf(Condition))
    return Truth;
  if (Condition->is(TermKind::Not)) {
    const std::optional<bool> Inner = decide(Condition->operand(0));
    return Inner ? std::optional(!*Inner) : std::nullopt;
  }
  constexpr unsigned RecentGuards = 24;
  const Scope *Guard = Here->InCondition;
  for (unsigned Seen = 0; Guard && Seen < RecentGuards; ++Seen) {
    if (Guard->Condition == Condition)
      return Guard->Holds;
    Guard = Guard->outerCondition();
  }
  return std::nullopt;
}

TermRef Interpreter::evalBlock(const Node &Step) {
  TermRef Last = nullptr;
  for (unsigned Index = 0; Index < Step.NumOperands; ++Index) {
    const Node *First = &operand(Step, Index);
    while (First->Kind == Op::Block && First->NumOperands > 0 && !Now.Live)
      First = &operand(*First, 0);
    if (First->Kind == Op::Label)
      evalLabel();
    if (Now.Live)
      Last = evalOperand(Step, Index);
  }
  return Last;
}

TermRef Interpreter::evalScope(const Node &Step) {
  const size_t FirstAlive = Alive.size();
  const TermRef Last = evalBlock(Step);
  JustEscaped = nullptr;
  if (Last)
    noteHandles(nullptr, Last);
  endLives(FirstAlive, {});
  Alive.resize(FirstAlive);
  return Last;
}

void Interpreter::endLives(size_t FirstAlive, Place Where) {
  for (size_t Index = Alive.size(); Index > FirstAlive && Now.Live; --Index) {
    const AliveVariable Dying = Alive[Index - 1];
    if (Dying.Destructor) {
      const llvm::SaveAndRestore Destroying(NamingSubject, true);
      eval(*Dying.Destructor);
    }
    if (!Now.Pending.empty())
      die(Dying.Address, Where);
  }
}

Interpreter::Flow Interpreter::merge(const Flow &Left, const Flow &Right) {
  if (!Left.Live || !Right.Live)
    return Left.Live ? Left : Right;
  Flow Merged = Left;
  Merged.Phase = std::max(Left.Phase, Right.Phase);
  if (Left.Pending != Right.Pending) {
    llvm::SmallVector<PendingTask, 8> Either(Left.Pending);
    for (const PendingTask Entry : Right.Pending) {
      auto *Same = llvm::find_if(
          Either, [&](PendingTask Seen) { return Seen.Which == Entry.Which; });
      if (Same == Either.end())
        Either.push_back(Entry);
      else
        Same->Started |= Entry.Started;
    }
    Merged.Pending = Make.keep<PendingTask>(Either);
  }
  if (Left.Locks.data() != Right.Locks.data() ||
      Left.Locks.size() != Right.Locks.size()) {
    const auto Holds = [](llvm::ArrayRef<HeldLock> Locks, const HeldLock &One) {
      return llvm::find_if(Locks, [&](const HeldLock &Other) {
        return Other.Address == One.Address;
      });
    };
    llvm::SmallVector<HeldLock, 4> Either(Left.Locks);
    for (HeldLock &Lock : Either) {
      const HeldLock *Other = Holds(Right.Locks, Lock);
      Lock.Certain &= Other != Right.Locks.end() && Other->Certain;
    }
    for (HeldLock Lock : Right.Locks)
      if (Holds(Left.Locks, Lock) == Left.Locks.end()) {
        Lock.Certain = false;
        Either.push_back(Lock);
      }
    Merged.Locks = Make.keep<HeldLock>(Either);
  }
  return Merged;
}

TermRef Interpreter::branch(TermRef Condition, Place Where, Producer Then,
                            Producer Else) {
  if (!Now.Live)
    return nullptr;
  const Scope *const Around = Here;
  if (const std::optional<bool> Truth = decide(Condition)) {
    // The guard stays visible: a cutoff that a caller settles is still one.
    assume(Condition, *Truth, Where);
    const Scope *const Guard = Here;
    const TermRef Value = *Truth ? Then() : Else();
    if (Here == Guard && !Condition->is(TermKind::Constant))
      Here = Around;
    return Value;
  }

  struct Side {
    TermRef Value;
    Flow After;
    const Scope *Guard, *End;
    llvm::SmallVector<std::pair<TermRef, TermRef>, 4> Writes;
    bool Jumped;
  };
  const Flow Before = Now;
  const Memory::Mark From = Mem.mark();
  const Tick Start = Make.advance();
  const bool PicksWinner = picksWinner(Condition);
  TermRef Won = nullptr;
  if (PicksWinner)
    for (const TermRef Atom : atomsOf(Condition))
      Won = Claims.contains(Atom) ? Claims.lookup(Atom) : Won;
  const auto Take = [&](bool Holds, Producer Body) {
    Now = Before;
    Here = Around;
    assume(Condition, Holds, Where);
    if (PicksWinner)
      shakeHands(Where, Won);
    Side Taken{nullptr, {}, Here, nullptr, {}, false};
    Taken.Value = Body();
    Taken.After = Now;
    Taken.End = Here;
    Taken.Jumped = !Now.Live && !Out.Events.empty() &&
                   !Out.Events.back().is(EventKind::Throw) &&
                   !Out.Events.back().is(EventKind::Exit);
    auto Written = Mem.writtenSince(From, Start);
    for (const TermRef Address : Written)
      Taken.Writes.emplace_back(Address, Mem.load(Address));
    if (Taken.Jumped)
      Lost.push_back({From, std::move(Written)});
    return Taken;
  };
  Side First = Take(true, Then);
  Mem.undo(From);
  Side Second = Take(false, Else);

  if (First.After.Live != Second.After.Live) {
    const Side &Goes = First.After.Live ? First : Second;
    const Side &Stops = First.After.Live ? Second : First;
    if (First.After.Live) {
      Mem.undo(From);
      for (auto [Address, Value] : First.Writes)
        Mem.store(Address, Value);
    }
    for (const Scope *Guard = Goes.Guard; !Stops.Jumped && Guard != Around;
         Guard = Guard->Parent)
      const_cast<Scope *>(Guard)->IsAssertion = true;
    Now = Goes.After;
    Here = Goes.End;
    return Goes.Value;
  }

  Mem.undo(From);
  Here = Around;
  llvm::SmallMapVector<TermRef, std::pair<TermRef, TermRef>, 8> Merged;
  for (auto [Address, Value] : First.Writes)
    Merged[Address] = {Value, Mem.load(Address)};
  for (auto [Address, Value] : Second.Writes)
    Merged.insert({Address, {Mem.load(Address), Value}}).first->second.second =
        Value;
  // What one thread stores in shared memory, the others see too.
  const Task *const Team =
      Condition->has(FromWorker) ? enclosingTeam() : nullptr;
  for (auto &[Address, Values] : Merged)
    Mem.store(Address,
              Team && !Address->variesSince(Team->PrivateFrom)
                  ? Make.symbol()
                  : Make.choice(Condition, Values.first, Values.second));
  settleConditionalJoins(First.After, Second.After, *Around, Start);
  Now = merge(First.After, Second.After);
  if (PicksWinner && Now.Locks.size() == Before.Locks.size() + 1)
    Now.Locks = Before.Locks;
  if (!First.Value || !Second.Value)
    return nullptr;
  return Make.choice(Condition, First.Value, Second.Value);
}

void Interpreter::evalCases(const Node &Step, TermRef Value, unsigned Next) {
  if (Next == Step.NumOperands)
    return;
  const Node &Case = operand(Step, Next);
  const Node &Label = operand(Case, 0);
  const bool IsPlain = Label.Kind == Op::Constant;
  if (!IsPlain && Next + 1 == Step.NumOperands) {
    evalOperand(Case, 1);
    return;
  }
  branch(
      IsPlain
          ? Make.binary(Op::Equal, Value, Make.constant(Label.Value))
          : Make.make(TermKind::Opaque, {Value, Make.constant(Next)}, "case"),
      place(Case), [&] { return evalOperand(Case, 1); },
      [&] {
        evalCases(Step, Value, Next + 1);
        return nullptr;
      });
}

void Interpreter::evalSwitch(const Node &Step) {
  const TermRef Value = evalOperand(Step, 0);
  const Scope *const Around = Here;
  const size_t FirstLost = Lost.size();
  Target Breaks;
  Breaks.FirstAlive = Alive.size();
  const llvm::SaveAndRestore Inside(Active->Breaks, &Breaks);
  evalCases(Step, Value, 1);
  arrive(Breaks, FirstLost);
  Here = Around;
}

void Interpreter::evalTry(const Node &Step) {
  const Flow Before = Now;
  inScope(ScopeKind::Try, Step, [&] { evalOperand(Step, 0); });
  for (unsigned Index = 1; Index < Step.NumOperands; ++Index) {
    // A handler is taken to start from whichever state warns less.
    const Flow Finished = Now;
    Now = Finished.Live && Finished.Pending.size() <= Before.Pending.size()
              ? Finished
              : Before;
    const Memory::Mark From = Mem.mark();
    Scope &Handler = open(ScopeKind::Guard, place(operand(Step, Index)));
    Handler.Condition = Make.symbol();
    evalOperand(Step, Index);
    close(Handler);
    const auto Written = Mem.writtenSince(From, Handler.Start);
    Mem.undo(From);
    if (Now.Live)
      for (const TermRef Address : Written)
        Mem.forget(Address);
    if (Finished.Live)
      Now = Finished;
  }
}

void Interpreter::evalReturn(const Node &Step) {
  if (Step.NumOperands > 0) {
    const TermRef Value = evalOperand(Step, 0);
    constexpr unsigned MaxGuards = 4;
    TermRef Condition = Make.constant(1);
    unsigned Seen = 0;
    for (const Scope *Guard = Here->InCondition;
         Guard && Guard->Start > Active->Own->Start && Seen <= MaxGuards;
         Guard = Guard->outerCondition(), ++Seen) {
      TermRef Part =
          Guard->Holds ? Guard->Condition : Make.negate(Guard->Condition);
      if (Guard->Kind == ScopeKind::Loop || Seen == MaxGuards)
        Part = Make.symbol();
      Condition =
          Seen == 0 ? Part : Make.choice(Part, Condition, Make.constant(0));
    }
    if (Now.Live) {
      Active->Results.emplace_back(Condition, Value);
      noteHandles(nullptr, Value);
    }
  }
  jump(&Active->Returns, place(Step),
       Step.NumOperands > 0 && Now.Live ? Active->Results.back().second
                                        : nullptr);
}

void Interpreter::evalLabel() {
  if (Active->Gotos.Jumps > 0) {
    Now = merge(Now, Active->Gotos.Arrived);
    while (Here->Kind == ScopeKind::Guard && !Here->Counter)
      Here = Here->Parent;
  }
  if (Now.Live)
    forgetAssignedIn(Active->Facts->Nodes[Linked.function(Active->Id).Body]);
}

void Interpreter::jump(Target *To, Place Where, TermRef Result) {
  if (To && Now.Live) {
    record(EventKind::Jump, Where).Flags = To == &Active->Returns ? Returns : 0;
    Out.Events.back().Value = Result;
    endLives(To->FirstAlive, Where);
    To->Arrived = merge(To->Arrived, Now);
    ++To->Jumps;
  }
  Now.Live = false;
}

void Interpreter::arrive(const Target &At, size_t FirstLost) {
  Now = merge(Now, At.Arrived);
  if (At.Jumps == 0 || Lost.size() == FirstLost)
    return;
  // The paths that meet here disagree about all that was written once the
  // first of them had left.
  Memory::Mark From = Mem.mark();
  llvm::SmallSetVector<TermRef, 8> Disputed;
  for (const LostWrites &Path : llvm::drop_begin(Lost, FirstLost)) {
    From = std::min(From, Path.From);
    Disputed.set_union(Path.Addresses);
  }
  Disputed.set_union(Mem.writtenSince(From, Make.now() + 1));
  for (const TermRef Address : Disputed)
    if (!rootOf(Address)->has(FromHeap) ||
        !rootOf(Address)->is(TermKind::Variable))
      Mem.forget(Address);
}

} // namespace forkjoin
