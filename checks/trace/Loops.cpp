// Serial loops, and running any body as one iteration among many.

#include "trace/Arithmetic.h"
#include "trace/Interpreter.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/SaveAndRestore.h"

namespace forkjoin {

/// Whether only another thread can end a loop: it looks at the same shared
/// places each time, and changes nothing but flags.
static bool onlyPolls(llvm::ArrayRef<Event> Iteration, Tick Start) {
  bool Looks = false, IsSynchronised = false, Changes = false;
  for (const Event &Step : Iteration) {
    if (Step.is(EventKind::Fork) || Step.is(EventKind::Join))
      return false;
    const bool IsOwn =
        Step.Subject && Step.Subject->isLocal() &&
        (!Step.task() || Step.Subject->variesSince(Step.task()->PrivateFrom));
    const bool IsGuarded =
        Step.IsIndivisible || Step.is(EventKind::Atomic) ||
        llvm::any_of(Step.State.Locks, [&](const HeldLock &One) {
          return One.Address && One.Taken > Start;
        });
    if (Step.is(EventKind::Write) || Step.is(EventKind::UnknownCall))
      Changes |= !IsGuarded || Step.has(Updates | Mutates);
    if ((Step.is(EventKind::Read) || Step.is(EventKind::Atomic)) && !IsOwn &&
        Step.Subject && !Step.Subject->variesSince(Start)) {
      Looks = true;
      IsSynchronised |= Step.IsIndivisible || Step.is(EventKind::Atomic) ||
                        (IsGuarded && !Changes);
    }
  }
  return Looks && (IsSynchronised || !Changes);
}

void Interpreter::forgetAssignedIn(const Node &Region) {
  auto [Entry, IsNew] = Assigned.try_emplace(&Region);
  llvm::SmallVector<const Node *, 32> Open;
  if (IsNew)
    Open.push_back(&Region);
  while (!Open.empty()) {
    const Node &Step = *Open.pop_back_val();
    for (unsigned Index = 0; Index < Step.NumOperands; ++Index)
      Open.push_back(&operand(Step, Index));
    const bool Writes = Step.Kind == Op::Store || Step.Kind == Op::Update ||
                        Step.Kind == Op::Mutate || Step.Kind == Op::Clobber;
    if (Writes && operand(Step, 0).Kind == Op::Local)
      Entry->second.insert(operand(Step, 0).Value);
  }
  for (const uint32_t Number : Entry->second)
    if (const TermRef Address = Active->Variables[Number])
      Mem.forget(Address);
}

/// The first run assumes that memory keeps its value from before the loop. If
/// the body writes what it read on that assumption, it is run again without.
void Interpreter::repeat(const Node &Step, llvm::function_ref<Scope &()> Open,
                         llvm::function_ref<void(Scope &)> Body) {
  constexpr unsigned MaxRuns = 3;
  const Flow Before = Now;
  const Memory::Mark From = Mem.mark();
  const size_t Events = Out.Events.size(), Tasks = Out.Tasks.size(),
               FirstRead = Reads.size(), FirstLost = Lost.size(),
               FirstReady = Ready.size(), Results = Active->Results.size();
  const Target Returns = Active->Returns, Gotos = Active->Gotos;
  // After 'p = q', where q never changes, later iterations see the two alias.
  llvm::SmallDenseMap<TermRef, TermRef, 2> Steady;
  for (unsigned Run = 1;; ++Run) {
    Scope &Region = Open();
    const llvm::SaveAndRestore Inside(RepeatStart, Region.Start);
    for (const TermRef Address : Unstable[&Step]) {
      const TermRef Alias = Steady.lookup(Address);
      Mem.store(Address, Alias ? Alias : Make.symbol());
    }
    Body(Region);
    close(Region);

    auto Written = Mem.writtenSince(From, Region.Start);
    for (const LostWrites &Path : llvm::drop_begin(Lost, FirstLost))
      for (const TermRef Address : Path.Addresses)
        if (!Address->variesSince(Region.Start))
          Written.insert(Address);
    bool Misled = false;
    for (const TermRef Read : llvm::drop_begin(Reads, FirstRead))
      for (TermRef Part = Read; Part; Part = Mem.around(Part))
        if (Written.contains(Part))
          Misled |= Unstable[&Step].insert(Part);
    llvm::SmallVector<std::pair<TermRef, TermRef>, 4> Pointers;
    for (const TermRef Address : Written)
      if (Run == 1 && Misled && Address->is(TermKind::Variable))
        Pointers.emplace_back(Address, Mem.load(Address));
    Mem.undo(From);
    Steady.clear();
    for (auto [Address, Value] : Pointers)
      if (Value->is(TermKind::Variable) && Value->has(FromHeap) &&
          !Value->variesSince(Region.Start) &&
          llvm::none_of(
              Written,
              [&](TermRef Other) { return Mem.load(Other) == Value; }) &&
          llvm::any_of(llvm::drop_begin(Reads, FirstRead), [&](TermRef Read) {
            return Read->is(TermKind::Variable) && Mem.load(Read) == Value;
          }))
        Steady[Address] = Value;
    // Where no task is near, nothing that the loop did is looked at.
    const bool Matters =
        Region.InTask || !Before.Pending.empty() || Out.Tasks.size() > Tasks;
    if (!Misled || !Matters || Run == MaxRuns) {
      for (const TermRef Address : Written)
        Mem.store(Address, Make.symbol({}, FromLoop));
      break;
    }
    Now = Before;
    Out.Events.resize(Events);
    Out.Tasks.resize(Tasks);
    Reads.resize(FirstRead);
    Ready.resize(FirstReady);
    Lost.resize(FirstLost);
    Active->Results.resize(Results);
    Active->Returns = Returns;
    Active->Gotos = Gotos;
  }
  if (Active->Returns.Jumps == Returns.Jumps)
    Lost.resize(FirstLost);
  Reads.erase(std::remove_if(
                  Reads.begin() + FirstRead, Reads.end(),
                  [&](TermRef Read) { return Read->variesSince(RepeatStart); }),
              Reads.end());
}

TermRef Interpreter::stepped(TermRef First, TermRef Distance,
                             int64_t ElementBytes) {
  return ElementBytes ? Make.element(First, Distance, ElementBytes)
                      : Make.add(First, Distance);
}

/// Turns 'i != end' into 'i < end', which still says so past the end.
TermRef Interpreter::boundOf(TermRef Condition, TermRef Counter) {
  TermRef Gap = Condition;
  if (Gap->is(TermKind::Not) && Gap->operand(0)->is(TermKind::Not))
    Gap = Gap->operand(0)->operand(0);
  if (!Gap->is(TermKind::Sum))
    return Condition;
  for (auto [Part, Factor] : llvm::zip(Gap->Operands, Gap->Factors))
    if (Part == Counter)
      return Factor < 0 ? Make.less(Make.constant(0), Gap)
                        : Make.less(Gap, Make.constant(0));
  return Condition;
}

void Interpreter::markCarried(const Scope &Loop) {
  const auto Events = llvm::ArrayRef(Out.Events).drop_front(Loop.FirstEvent);
  for (const PendingTask Entry : Now.Pending) {
    Task &Carried = *Entry.Which;
    if (Carried.Body->Start < Loop.Start ||
        Carried.Means.Does == Role::Continuation ||
        dependencesMayOrder(Carried, Loop))
      continue;
    // A join before the fork may be for the previous iteration's task.
    const bool MayBeJoined = llvm::any_of(Events, [&](const Event &Earlier) {
      return Earlier.is(EventKind::Join) && !Earlier.has(Implicit) &&
             Earlier.task() == Loop.InTask && Earlier.Tasks.empty();
    });
    // Replacing a handle waits for the task that it held, or fails.
    const bool Replaces = Carried.Holder && !Carried.Detached &&
                          !Carried.Holder->variesSince(Loop.Start) &&
                          !Carried.Means.has(Deferred);
    if (!MayBeJoined && !Replaces)
      Carried.CarriedBy.push_back(&Loop);
  }
}

void Interpreter::iterate(const Node &Step, Scope &Loop) {
  record(EventKind::Loop, place(Step));
  Loop.Counter = Make.symbol({}, FromCounter);
  Loop.Condition = Make.constant(1);
  forgetAssignedIn(Step);
  llvm::SmallVector<std::pair<const Node *, TermRef>, 2> Stepped;
  for (unsigned Index = 3; Index < Step.NumOperands; ++Index) {
    const Node &Induction = operand(Step, Index);
    const TermRef Address = evalOperand(Induction, 0);
    const TermRef Stride = evalOperand(Induction, 1);
    Mem.store(Address, Stride->variesSince(Loop.Start)
                           ? Make.symbol()
                           : stepped(Loop.Arguments[Index - 3],
                                     Make.multiply(Loop.Counter, Stride),
                                     Induction.Value));
    Stepped.emplace_back(&Induction, Address);
  }

  Target Breaks, Continues;
  Breaks.FirstAlive = Continues.FirstAlive = Alive.size();
  const llvm::SaveAndRestore InLoop(Active->Breaks, &Breaks);
  const llvm::SaveAndRestore InBody(Active->Continues, &Continues);
  TermRef Test = nullptr;
  if (!Step.has(TestsLast)) {
    Test = evalOperand(Step, 0);
    Loop.Condition = boundOf(Test, Loop.Counter);
    const auto AtStart = [&](TermRef Atom) {
      return Atom == Loop.Counter ? std::optional<int64_t>(0) : std::nullopt;
    };
    if (evaluate(Test, AtStart) == 0)
      return;
  }
  const Flow Skipped = Now;
  const size_t FirstLost = Lost.size();
  evalOperand(Step, 1);
  arrive(Continues, FirstLost);
  Here = &Loop;
  evalOperand(Step, 2);
  for (auto [Induction, Address] : Stepped)
    if (Now.Live)
      write(Address, Make.symbol(), place(*Induction), Updates | Steps);
  if (!Test)
    Test = evalOperand(Step, 0);
  if (Now.Live)
    markCarried(Loop);

  // A loop is taken to run at least once, so that it does join what it joins.
  if (truthOf(Test) == true)
    Now.Live = false;
  else if (!Now.Live && !Breaks.Arrived.Live && !Step.has(TestsLast))
    Now = Skipped;
  Now = merge(Now, Breaks.Arrived);
  if (Test->has(FromClaim | FromAtomicLoad) ||
      (!mentions(Test, Loop.Counter) &&
       (Here->InTask || !Now.Pending.empty()) &&
       onlyPolls(llvm::ArrayRef(Out.Events).drop_front(Loop.FirstEvent),
                 Loop.Start))) {
    const bool Waits = llvm::none_of(
        llvm::drop_begin(Out.Events, Loop.FirstEvent), [](const Event &Inner) {
          return Inner.is(EventKind::Write) || Inner.has(Updates) ||
                 Inner.is(EventKind::Block) ||
                 (Inner.is(EventKind::UnknownCall) && !Inner.has(InLibrary));
        });
    if (Waits && Now.Live)
      record(EventKind::Spin, place(Step));
    shakeHands(place(Step));
  }
}

void Interpreter::evalLoop(const Node &Step) {
  // do { ... } while (0) is no loop.
  if (const Node &Test = operand(Step, 0);
      Step.has(TestsLast) && Test.Kind == Op::Constant && Test.Value == 0) {
    const Scope *const Around = Here;
    const size_t FirstLost = Lost.size();
    Target Leaves;
    Leaves.FirstAlive = Alive.size();
    const llvm::SaveAndRestore Breaks(Active->Breaks, &Leaves);
    const llvm::SaveAndRestore Continues(Active->Continues, &Leaves);
    evalOperand(Step, 1);
    arrive(Leaves, FirstLost);
    if (Leaves.Jumps > 0)
      Here = Around;
    return;
  }
  llvm::SmallVector<TermRef, 2> Firsts;
  for (unsigned Index = 3; Index < Step.NumOperands; ++Index)
    Firsts.push_back(peek(evalOperand(operand(Step, Index), 0)));
  repeat(
      Step,
      [&]() -> Scope & {
        Scope &Loop = open(ScopeKind::Loop, place(Step));
        Loop.Arguments = Make.keep<TermRef>(Firsts);
        return Loop;
      },
      [&](Scope &Loop) { iterate(Step, Loop); });
}

} // namespace forkjoin
