#include "trace/Branches.h"
#include "trace/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

namespace forkjoin {

/// Takes && and || apart, where only one way through them fits.
static void forEachClause(TermRef Condition, bool Holds,
                          llvm::function_ref<void(TermRef, bool)> Visit) {
  if (Condition->is(TermKind::Not))
    return forEachClause(Condition->operand(0), !Holds, Visit);
  if (Condition->is(TermKind::Choice))
    for (const bool Taken : {true, false})
      if (truthOf(Condition->operand(Taken ? 2 : 1)) == !Holds) {
        forEachClause(Condition->operand(0), Taken, Visit);
        if (const TermRef Rest = Condition->operand(Taken ? 1 : 2);
            !truthOf(Rest))
          forEachClause(Rest, Holds, Visit);
        return;
      }
  Visit(Condition, Holds);
}

void Branches::assume(TermRef Condition, bool Holds, Place Where) {
  forEachClause(Condition, Holds, [&](TermRef Clause, bool ClauseHolds) {
    State.openGuard(Clause, ClauseHolds, Where);
    Run.Handle.dropContradicted(Clause, ClauseHolds);
  });
  learn(Condition, Holds, Where);
}

void Branches::learn(TermRef Condition, bool Holds, Place Where) {
  forEachClause(Condition, Holds, [&](TermRef Clause, bool ClauseHolds) {
    if (Clause->is(TermKind::Constant))
      return;
    Run.Lock.learn(Clause, ClauseHolds);
    Run.Wait.learn(Clause, ClauseHolds);
    Run.Signal.learn(Clause, ClauseHolds, Where);
  });
}

Flow Branches::merge(const Flow &Left, const Flow &Right, Producer Which) {
  if (!Left.Live || !Right.Live)
    return Left.Live ? Left : Right;
  Flow Merged = Left;
  Merged.Phase = std::max(Left.Phase, Right.Phase);
  Merged.Pending = Run.Handle.merge(Left.Pending, Right.Pending);
  Merged.Locks = Run.Lock.merge(Left.Locks, Right.Locks, Which);
  Merged.Passed = Run.Signal.merge(Left.Passed, Right.Passed);
  return Merged;
}

struct Branches::Side {
  TermRef Value = nullptr;
  Flow After;
  const Scope *Guard = nullptr, *End = nullptr;
  llvm::SmallVector<std::pair<TermRef, TermRef>, 4> Writes;
  bool Jumped = false;
};

Branches::Side Branches::take(TermRef Condition, bool Holds, Place Where,
                              Producer Body, Memory::Mark From, Tick Start) {
  assume(Condition, Holds, Where);
  Side Taken;
  Taken.Guard = Here;
  Taken.Value = Body();
  Taken.After = Now;
  Taken.End = Here;
  Taken.Jumped = !Now.Live && (Out.Departures.empty() ||
                               Out.Departures.back() + 1 < Out.Events.size());
  auto Written = Mem.writtenSince(From, Start);
  State.Work += Written.size();
  for (const TermRef Address : Written)
    Taken.Writes.emplace_back(Address, Mem.load(Address));
  if (Taken.Jumped)
    Run.Jump.noteLost(From, std::move(Written));
  return Taken;
}

void Branches::mergeMemory(TermRef Condition, const Side &First,
                           const Side &Second) {
  llvm::SmallMapVector<TermRef, std::pair<TermRef, TermRef>, 8> Merged;
  for (auto [Address, Value] : First.Writes)
    Merged[Address] = {Value, Mem.load(Address)};
  for (auto [Address, Value] : Second.Writes)
    Merged.insert({Address, {Mem.load(Address), Value}}).first->second.second =
        Value;
  // What one thread stores in shared memory, the others see too.
  const Task *const Team =
      Condition->has(FromWorker) ? State.enclosingTeam() : nullptr;
  // A pointer to one element or another still points into their array.
  const auto Either = [&](TermRef Left, TermRef Right) {
    if (Left->is(TermKind::Element) && Right->is(TermKind::Element) &&
        Left->operand(0) == Right->operand(0) &&
        (Left->Value == Right->Value || Left->Value == 0 || Right->Value == 0))
      return Make.element(
          Left->operand(0),
          Make.choice(Condition, Left->operand(1), Right->operand(1)),
          std::max(Left->Value, Right->Value));
    return Make.choice(Condition, Left, Right);
  };
  for (auto &[Address, Values] : Merged)
    Mem.store(Address, Team && !Address->variesSince(Team->PrivateFrom)
                           ? Make.symbol()
                           : Either(Values.first, Values.second));
}

TermRef Branches::branch(TermRef Condition, Place Where, Producer Then,
                         Producer Else) {
  if (!Now.Live)
    return nullptr;
  const Scope *const Around = Here;
  if (const std::optional<bool> Truth = State.decide(Condition)) {
    // The guard stays visible: a cutoff that a caller settles is still one.
    assume(Condition, *Truth, Where);
    const Scope *const Guard = Here;
    const TermRef Value = *Truth ? Then() : Else();
    if (Here == Guard && !Condition->is(TermKind::Constant))
      Here = Around;
    return Value;
  }

  const Flow Before = Now;
  const Memory::Mark From = Mem.mark();
  const Tick Start = Make.advance();
  Side First = take(Condition, true, Where, Then, From, Start);
  Mem.undo(From);
  Now = Before;
  Here = Around;
  Side Second = take(Condition, false, Where, Else, From, Start);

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
  mergeMemory(Condition, First, Second);
  Run.Handle.settleConditionalJoins(First.After, Second.After, Start);
  Now = merge(First.After, Second.After, [&] { return Condition; });
  if (!First.Value || !Second.Value)
    return nullptr;
  return Make.choice(Condition, First.Value, Second.Value);
}

TermRef Branches::evalIf(const Node &Step) {
  // A guard's destructor makes no choice that a reader would see.
  if (Step.has(IsImplicit)) {
    const TermRef Owns = Run.Values.name(operand(Step, 0));
    return evalOperand(Step, State.decide(Owns) == false ? 2 : 1);
  }
  const auto Side = [&](unsigned Index) -> TermRef {
    if (!Step.has(Asserts))
      return evalOperand(Step, Index);
    inScope(ScopeKind::Assertion, place(Step),
            [&] { evalOperand(Step, Index); });
    return nullptr;
  };
  return branch(
      evalOperand(Step, 0), place(Step), [&] { return Side(1); },
      [&] { return Side(2); });
}

void Branches::anyOf(size_t Count, llvm::function_ref<void(size_t)> Way) {
  const Scope *const Around = Here;
  const Flow Before = Now;
  const Memory::Mark From = Mem.mark();
  const Tick Start = Make.advance();
  Flow After{{}, false};
  llvm::SmallSetVector<TermRef, 8> Written;
  for (size_t Index = 0; Index < Count; ++Index) {
    Now = Before;
    Way(Index);
    Here = Around;
    After = merge(Now, After, [&] { return Make.symbol(); });
    Written.set_union(Mem.writtenSince(From, Start));
    Mem.undo(From);
  }
  Now = After;
  for (const TermRef Address : Written)
    Mem.forget(Address);
}

void Branches::evalCases(const Node &Step, TermRef Value, unsigned Next) {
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
      IsPlain ? Make.equal(Value, Make.constant(Label.Value))
              : Make.make(TermKind::Opaque, {Value, Make.constant(Next)}),
      place(Case), [&] { return evalOperand(Case, 1); },
      [&] {
        evalCases(Step, Value, Next + 1);
        return nullptr;
      });
}

void Branches::evalSwitch(const Node &Step) {
  const TermRef Value = evalOperand(Step, 0);
  const Scope *const Around = Here;
  const size_t FirstLost = Run.Jump.mark();
  Target Breaks = Run.Jump.newTarget();
  const llvm::SaveAndRestore Inside(Active->Breaks, &Breaks);
  evalCases(Step, Value, 1);
  Run.Jump.arrive(Breaks, FirstLost);
  Here = Around;
}

void Branches::evalTry(const Node &Step) {
  const Flow Before = Now;
  Scope &Tried = State.open(ScopeKind::Try, place(Step));
  Tried.Name = text(Step.Name);
  evalOperand(Step, 0);
  State.close(Tried);
  for (unsigned Index = 1; Index < Step.NumOperands; ++Index) {
    // A handler is taken to start from whichever state warns less.
    const Flow Finished = Now;
    Now = Finished.Live && Finished.Pending.size() <= Before.Pending.size()
              ? Finished
              : Before;
    if (Before.Locks.size() > Now.Locks.size())
      Now.Locks = Before.Locks;
    const Memory::Mark From = Mem.mark();
    Scope &Handler =
        State.openGuard(Make.symbol(), true, place(operand(Step, Index)));
    evalOperand(Step, Index);
    State.close(Handler);
    const auto Written = Mem.writtenSince(From, Handler.Start);
    Mem.undo(From);
    if (Now.Live)
      for (const TermRef Address : Written)
        Mem.forget(Address);
    if (Finished.Live)
      Now = Finished;
  }
}

} // namespace forkjoin
