#include "trace/Replay.h"
#include "symbolic/AccessPath.h"
#include "trace/Interpreter.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace forkjoin {

TermRef Replay::translate(TermRef Whole) {
  if (!Whole)
    return nullptr;
  TermRef &Result = Translated[Whole->Id];
  if (Result)
    return Result;
  if (Whole->isUnique())
    return Result = Whole->has(FromInParallel) && State.enclosingTeam()
                        ? Make.constant(1)
                        : Make.another(*Whole);
  const auto Operands = llvm::map_to_vector<4>(
      Whole->Operands, [&](TermRef Operand) { return translate(Operand); });
  return Result = Whole->is(TermKind::Initial)
                      ? Run.Data.peek(withoutLength(Operands[0]))
                      : Make.rebuild(*Whole, Operands);
}

/// What the callee had met by then must be older than this moment is.
Tick Replay::translate(Tick Moment) {
  for (; NextUnknown < Known.Unknowns.size() &&
         Known.Unknowns[NextUnknown]->Born < Moment;
       ++NextUnknown)
    translate(Known.Unknowns[NextUnknown]);
  const auto [Entry, IsNew] = Moments.try_emplace(Moment);
  return IsNew ? Entry->second = Make.advance() : Entry->second;
}

bool Replay::enter(uint32_t Context) {
  llvm::SmallVector<uint32_t, 8> Unopened;
  for (; Context != NoId && !Scopes[Context];
       Context = Known.Contexts[Context].Parent)
    Unopened.push_back(Context);
  const Scope *At = Context == NoId ? Own : *Scopes[Context];
  for (const uint32_t Index : llvm::reverse(Unopened)) {
    const Region &Next = Known.Contexts[Index];
    Scopes[Index] = nullptr;
    if (!At)
      continue;
    Here = At;
    translate(Next.Start);
    const TermRef Condition = translate(Next.Condition);
    if (Condition && State.decide(Condition) == !Next.Holds) {
      At = nullptr;
      continue;
    }
    Scope &Opened = Next.Kind == ScopeKind::Guard
                        ? State.openGuard(Condition, Next.Holds, Next.Where)
                        : State.open(Next.Kind, Next.Where);
    Opened.Name = Next.Name;
    Opened.Callee = Next.Callee;
    Opened.IsAssertion = Next.IsAssertion;
    // A loop's counter is younger than the loop, though its test was needed.
    if (Next.Counter && Next.Counter->Born >= Next.Start)
      Opened.Start = std::max(translate(Next.Counter)->Born, At->Start + 1);
    Opened.Counter = translate(Next.Counter);
    Opened.Condition = Condition;
    Scopes[Index] = At = &Opened;
  }
  if (At)
    Here = At;
  return At;
}

const Protection &Replay::protectionOf(uint32_t Index) {
  if (Protections[Index])
    return *Protections[Index];
  const Protection &Inner = Known.Protections[Index];
  static_cast<Protection &>(Now) = Outside;
  for (HeldLock Lock : Inner.Locks) {
    Lock.Address = translate(Lock.Address);
    Lock.If = translate(Lock.If);
    Lock.Taken = translate(Lock.Taken);
    Lock.InLoop = 0;
    if (Lock.How == HeldLock::Released)
      Run.Lock.release(Lock.Address);
    else
      Run.Lock.hold(Lock);
  }
  llvm::SmallVector<Passage, 4> Passed(Inner.Passed);
  for (Passage &Gate : Passed) {
    Gate.Object = translate(Gate.Object);
    Gate.Seen = translate(Gate.Seen);
    Gate.Condition = translate(Gate.Condition);
    Gate.When = translate(Gate.When);
  }
  if (!Passed.empty())
    Run.Signal.passAll(Passed);
  return Protections[Index].emplace(Now);
}

void Replay::performPostponed(const Action &Step) {
  Arguments Given;
  for (const TermRef Value : Step.Arguments)
    Given.push_back({Value, Argument::AsDeclared});
  if (Step.Name.empty())
    Run.Callable.callValue(Step.Value, Given, Step.Where);
  else
    Run.Targets.callAny(
        functionOf(Step.Value), Step.has(Virtual), Step.Subject,
        [&](Parameters) { return Given; }, Step.Where);
  Now.Live = Out.Complete;
}

void Replay::perform(const Summary::Effect &Effect) {
  // Of a guess inside a guess, only the writes are believed.
  if (Here->isInside(ScopeKind::SecondGuess) && !Effect.is(EventKind::Write) &&
      !Effect.has(Postponed))
    return;
  Action Step = Effect;
  Step.Subject = translate(Effect.Subject);
  if (Step.isAccess())
    Step.Subject = withoutLength(Step.Subject);
  if (!enter(Effect.In))
    return;
  Step.Value = translate(Effect.Value);
  Step.Arguments = Make.keep<TermRef>(llvm::map_to_vector<4>(
      Effect.Arguments, [&](TermRef Value) { return translate(Value); }));
  static_cast<Protection &>(Now) = protectionOf(Effect.Under);
  const Scope *const Around = Here;
  if (Step.has(Postponed))
    performPostponed(Step);
  else if (Step.has(OnStream))
    Run.Stream.use(Step.Subject, Step.Name, Step.Waits, Step.Where);
  else if (Step.is(EventKind::Fork))
    Run.Fork.forkUnseen(Known.Forks[Effect.Starts], Step.Value, Step.Subject);
  else if (Step.is(EventKind::Join))
    Run.Handle.joinUnseen(Step.Subject, Step.Where);
  else
    static_cast<Action &>(record(Step.Kind, Step.Where)) = Step;
  for (const Scope *At = Around; At != Own; At = At->Parent)
    const_cast<Scope *>(At)->EndEvent = Out.Events.size();
}

TermRef Replay::apply(FunctionId Callee, TermRef This,
                      llvm::ArrayRef<TermRef> Values, Place Where) {
  Translated[Known.This->Id] = This ? This : Make.symbol();
  Translated[Known.Worker->Id] = Run.Roles.workerIndex();
  for (const auto [Parameter, Value] : llvm::zip(Known.Parameters, Values))
    Translated[Parameter->Id] = Value;
  Own = &State.open(ScopeKind::Call, Where);
  Own->Callee = Callee;
  Own->Receiver = This;
  Own->Name = Linked.nameOf(Callee);
  Own->Arguments = Make.keep<TermRef>(Values);
  Outside = Now;
  State.Work += Known.Effects.size();
  for (const Gap &Stop : Known.Gaps)
    State.noteGap(Stop);
  for (const Summary::Effect &Step : Known.Effects) {
    Here = Own;
    if (Out.Complete)
      perform(Step);
  }

  Here = Own;
  static_cast<Protection &>(Now) = protectionOf(Known.LeavesProtection);
  const TermRef Result = translate(Known.Result);
  // All of these speak of memory as it was before the call.
  const auto Stores = llvm::map_to_vector<8>(Known.Stores, [&](auto Store) {
    return std::pair(withoutLength(translate(Store.first)),
                     translate(Store.second));
  });
  for (const auto &[Address, Value] : Stores)
    if (!Address->is(TermKind::Constant))
      Mem.store(Address, Value);
  State.close(*Own);
  Now.Live &= Known.Returns;
  return Result;
}

} // namespace forkjoin
