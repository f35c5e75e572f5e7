// Library calls that start no task: waits, locks, atomics, streams.

#include "trace/Interpreter.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace forkjoin {

const Node *Interpreter::LibraryCall::node(Slot Wanted) const {
  for (auto [Operand, Value] : Operands)
    if (Operand->Fills == Wanted)
      return Operand;
  return nullptr;
}

TermRef Interpreter::LibraryCall::operator[](Slot Wanted) const {
  const auto Values = all(Wanted);
  return Values.empty() ? nullptr : Values.front();
}

llvm::SmallVector<TermRef, 2> Interpreter::LibraryCall::all(Slot Wanted) const {
  llvm::SmallVector<TermRef, 2> Values;
  for (auto [Operand, Value] : Operands)
    if (Operand->Fills == Wanted)
      Values.push_back(Value);
  return Values;
}

TermRef Interpreter::evalLibrary(const Node &Step) {
  LibraryCall Call{&Step, Active->Facts->Meanings[Step.Value], {}};
  if (Call.Means.Does == Role::CallsOnce && Step.has(IsStatic)) {
    const Scope *const Around = Here;
    inScope(ScopeKind::Once, Step, [&] { evalOperands(Step); });
    Here = Around;
    return nullptr;
  }
  for (unsigned Index = 0; Index < Step.NumOperands; ++Index) {
    const Node &Operand = operand(Step, Index);
    const llvm::SaveAndRestore Naming(NamingSubject,
                                      Operand.Fills == Slot::Subject ||
                                          Call.Means.Does == Role::Precedes ||
                                          Call.Means.Does == Role::Succeeds);
    Call.Operands.emplace_back(&Operand, eval(Operand));
  }
  if (!Now.Live)
    return nullptr;
  const llvm::SaveAndRestore Performing(NamingSubject, false);
  if (Call.Means.has(MakesPool)) {
    Event &Made = record(EventKind::MakePool, place(Step));
    Made.Name = text(Step.Name);
    Made.Scheduler =
        text(Active->Facts->Runtimes[Call.Means.Runtime].Scheduler);
    Made.Arguments = Make.keep<TermRef>(
        llvm::to_vector<4>(llvm::make_second_range(Call.Operands)));
    Made.Flags = (Step.has(IsStatic) ? Static : 0) |
                 (Step.has(IsImplicit) ? Implicit : 0);
  }
  if (Call.Means.has(MakesPool) && !Call.Operands.empty() &&
      Call.Operands[0].second->isConstant(1))
    return Make.make(TermKind::Object,
                     Make.make(TermKind::Init, Make.constant(1), member::Size));
  const TermRef Result = perform(Call);
  return Call.Means.has(ReturnsSubject) && Call[Slot::Subject]
             ? Call[Slot::Subject]
             : Result;
}

TermRef Interpreter::perform(const LibraryCall &Call) {
  const Place Where = place(*Call.At);
  const TermRef Subject = Call[Slot::Subject];
  switch (Call.Means.Does) {
  case Role::Fork:
  case Role::ForkThread:
  case Role::Offload:
  case Role::Continuation:
    return fork(Call);
  case Role::Join:
    return joinSubject(Call);
  case Role::RunAndJoin:
  case Role::RunInPool:
  case Role::InvokeAll:
    return invokeAll(Call);
  case Role::ParallelFor:
  case Role::ParallelFor2D:
  case Role::ParallelReduce:
    return parallelLoop(Call);
  case Role::Detach:
    for (const PendingTask Entry : Now.Pending)
      if (Subject && owns(Subject, *Entry.Which))
        Entry.Which->Detached = true;
    return nullptr;
  case Role::Precedes:
  case Role::Succeeds:
  case Role::Orders:
    order(Call);
    return nullptr;
  case Role::RunGraph:
    return runGraph(Call);
  case Role::Blocking:
  case Role::Barrier:
    wait(Call, Call.Means.Blocks == WaitKind::None ? WaitKind::Other
                                                   : Call.Means.Blocks);
    return nullptr;
  case Role::Logs:
    record(EventKind::Log, Where).Name = text(Call.At->Name);
    return nullptr;
  case Role::StreamIo:
    streamIo(Call);
    return Subject;
  case Role::Calls:
  case Role::CallsOnce:
  case Role::CallsUntilReady:
  case Role::ManagedBlock:
  case Role::Isolate:
    return callInPlace(Call);
  case Role::CallsForEach:
    callForEach(Call);
    return nullptr;
  case Role::Lock:
  case Role::LockShared:
  case Role::TryLock:
  case Role::TryLockShared:
    lock({.Address = Subject ? Subject : Make.symbol(),
          .How = Call.Means.Does == Role::LockShared ? HeldLock::Shared
                                                     : HeldLock::Exclusive,
          .Certain = Call.Means.Does < Role::TryLock,
          .IsGuessed = Call.Means.has(IsGuessed),
          .Where = Where});
    return nullptr;
  case Role::Unlock:
    unlock(Subject);
    return nullptr;
  case Role::AtomicLoad:
    record(EventKind::Atomic, Where, Subject);
    return Make.symbol({}, FromAtomicLoad);
  case Role::AtomicStore:
  case Role::AtomicClaim:
  case Role::CompareExchange:
    record(EventKind::Atomic, Where, Subject).Flags =
        Updates | (Call.Means.has(IsGuessed) ? Guessed : 0);
    // A compare-exchange writes what it expected.
    for (auto [Operand, Value] : Call.Operands)
      if (Operand->Fills != Slot::Subject && Value->isLocal())
        Mem.forget(Value);
    return Claims.insert({Make.symbol({}, FromClaim), Subject}).first->first;
  case Role::WorkerIndex:
    return workerIndex();
  case Role::WorkerCount:
    return Make.workerCount();
  case Role::InParallel:
    return enclosingTeam() ? Make.constant(1) : Make.symbol({}, FromInParallel);
  case Role::CommonPool: {
    TermRef &Pool = GlobalsByKey[text(Call.At->Name)];
    if (!Pool)
      Pool = Make.global(text(Call.At->Name), {}, FromCommonPool);
    return Pool;
  }
  default:
    return nullptr;
  }
}

Interpreter::Arguments Interpreter::passedOn(const LibraryCall &Call) {
  Arguments Given;
  for (auto [Operand, Value] : Call.Operands)
    if (Operand->Fills == Slot::Passed && Operand->has(IsObject))
      Given.push_back({temporary(Value), Argument::Address});
    else if (Operand->Fills == Slot::Passed)
      Given.push_back(
          {Value, Operand->has(IsView) ? Argument::Address : Argument::Value});
  return Given;
}

TermRef Interpreter::callInPlace(const LibraryCall &Call) {
  TermRef Result = nullptr;
  const auto Run = [&] {
    for (const TermRef Body : Call.all(Slot::Body))
      Result = invoke(
          Body, [&](llvm::ArrayRef<const Node *>) { return passedOn(Call); },
          place(*Call.At));
  };
  switch (Call.Means.Does) {
  case Role::CallsOnce: {
    // Latecomers wait for the first caller, unless they can help it.
    const TermRef Flag = Active->Facts->Runtimes[Call.Means.Runtime].Steals
                             ? nullptr
                             : Call[Slot::Subject];
    if (Flag)
      lock({.Address = Flag, .Where = place(*Call.At)});
    inScope(ScopeKind::Once, *Call.At, Run);
    if (Flag)
      unlock(Flag);
    return nullptr;
  }
  case Role::ManagedBlock:
    inScope(ScopeKind::Managed, *Call.At, Run);
    return Result;
  case Role::Isolate:
    inScope(ScopeKind::Isolate, *Call.At, Run);
    return Result;
  case Role::CallsUntilReady:
    Run();
    shakeHands(place(*Call.At));
    return nullptr;
  default:
    break;
  }
  Scope &InPool = open(ScopeKind::InPool, place(*Call.At));
  if (Call[Slot::Pool])
    InPool.Pool = Call[Slot::Pool];
  Run();
  close(InPool);
  if (!Call.Means.has(ReturnsHandle))
    return Result;
  // A handle whose work is done.
  return Ready.emplace_back(Make.make(TermKind::Handle, Make.symbol()));
}

void Interpreter::callForEach(const LibraryCall &Call) {
  const Flow Before = Now;
  const TermRef First = Call[Slot::First], Last = Call[Slot::Last];
  repeat(
      *Call.At,
      [&]() -> Scope & { return open(ScopeKind::Loop, place(*Call.At)); },
      [&](Scope &Loop) {
        record(EventKind::Loop, Loop.Where).Flags = InLibrary;
        Loop.Counter = Make.symbol({}, FromCounter);
        if (First)
          Loop.Arguments = Make.keep<TermRef>(First);
        Loop.Condition =
            First && Last ? Make.less(Loop.Counter, Make.subtract(Last, First))
                          : Make.symbol();
        // Which element the algorithm hands over, and where, is its secret.
        for (const TermRef Body : Call.all(Slot::Body))
          if (!invoke(
                  Body,
                  [](llvm::ArrayRef<const Node *>) { return Arguments(); },
                  Loop.Where) &&
              First && First->is(TermKind::Element))
            handOver(First->operand(0));
        if (Now.Live)
          markCarried(Loop);
        else
          Now = Before;
      });
}

/// A null pointer and a negative number mean that there is no limit.
Interpreter::Patience Interpreter::patienceOf(const LibraryCall &Call) {
  const TermRef Timeout = Call[Slot::Timeout];
  if (!Timeout || Call.node(Slot::Timeout)->Kind == Op::Null ||
      (Timeout->is(TermKind::Constant) && Timeout->Value < 0))
    return Patience::Endless;
  const TermRef Parts = Timeout->isLocal() ? Mem.load(Timeout) : Timeout;
  const bool IsZero =
      Parts->isConstant(0) ||
      (Parts->is(TermKind::Object) &&
       llvm::all_of(Parts->Operands, [](TermRef Part) {
         return Part->is(TermKind::Init) && Part->operand(0)->isConstant(0);
       }));
  return IsZero ? Patience::None : Patience::Limited;
}

/// Whether one of the last calls was to a method of \p Object whose name has
/// one of \p Words. This guess may only silence a warning.
bool Interpreter::wasJustAsked(TermRef Object,
                               llvm::ArrayRef<llvm::StringRef> Words) const {
  constexpr size_t Recent = 48;
  return llvm::any_of(
      llvm::ArrayRef(Out.Events).take_back(Recent), [&](const Event &Earlier) {
        const bool IsCall = Earlier.is(EventKind::Call);
        const llvm::StringRef Method =
            (IsCall ? Earlier.In->Name : Earlier.Name).rsplit("::").second;
        return (IsCall || Earlier.is(EventKind::UnknownCall)) &&
               (!Object || !Earlier.Subject || Earlier.Subject == Object) &&
               llvm::any_of(Words, [&](llvm::StringRef Word) {
                 return Method.contains_insensitive(Word);
               });
      });
}

void Interpreter::wait(const LibraryCall &Call, WaitKind Kind) {
  const TermRef Subject = Call[Slot::Subject];
  // The descriptors of standard output and standard error.
  if (Kind == WaitKind::File && Subject &&
      (Subject->isConstant(1) || Subject->isConstant(2))) {
    record(EventKind::Log, place(*Call.At)).Name = text(Call.At->Name);
    return;
  }
  const bool IsFuture = Kind == WaitKind::Future && Subject;
  const bool IsReady =
      IsFuture &&
      (llvm::any_of(Ready,
                    [&](TermRef Seen) {
                      // A loop that is over has waited for every element.
                      return Seen == Subject ||
                             (Seen->is(TermKind::Element) &&
                              Subject->is(TermKind::Element) &&
                              Seen->operand(0) == Subject->operand(0) &&
                              Seen->has(FromCounter) &&
                              !Seen->variesSince(RepeatStart));
                    }) ||
       llvm::is_contained(Ready, Mem.load(Subject)) ||
       (Here->InCondition &&
        wasJustAsked(Subject, {"ready", "finished", "done"})));
  const Patience Limit = patienceOf(Call);
  if (!IsReady && Limit != Patience::None) {
    const bool IsLimited = Limit == Patience::Limited ||
                           (IsFuture && Subject->has(FromTemporary) &&
                            wasJustAsked(nullptr, {"timeout"}));
    Event &Waited = record(EventKind::Block, place(*Call.At), Subject);
    Waited.Waits = Kind;
    Waited.Name = text(Call.At->Name);
    Waited.Flags = IsLimited ? HasTimeout : 0;
  }
  if (Kind == WaitKind::Future && Subject)
    Ready.push_back(Subject);
  if (Kind >= WaitKind::Condition && Call.Means.Does != Role::Join)
    shakeHands(place(*Call.At));
}

void Interpreter::streamIo(const LibraryCall &Call) {
  const TermRef Stream = Call[Slot::Subject];
  const StreamKind Kind = Streams.lookup(Stream);
  // A logger's stream is as likely the console as a file.
  const bool IsLoggers =
      Kind == StreamKind::Unknown &&
      Here->InCall->Name.rsplit("::").first.ends_with_insensitive("logger");
  if (Kind == StreamKind::Console || IsLoggers)
    record(EventKind::Log, place(*Call.At), Stream).Name = text(Call.At->Name);
  else if (Kind == StreamKind::String)
    write(Stream, Make.symbol(), place(*Call.At), Mutates).Name =
        text(Call.At->Name);
  else if (Kind == StreamKind::File || Call.Means.Blocks != WaitKind::None)
    wait(Call, WaitKind::File);
  else
    record(EventKind::UnknownCall, place(*Call.At), Stream).Flags = InLibrary;
  // What is read from a stream lands in the other arguments.
  for (auto [Operand, Value] : Call.Operands)
    if (Operand->Fills == Slot::Other && Value->isLocal() &&
        Operand->Kind == Op::Local)
      Mem.forget(Value);
}

void Interpreter::lock(HeldLock Taken) {
  constexpr size_t MaxLocks = 32;
  if (Taken.How != HeldLock::Handshake)
    record(EventKind::Lock, Taken.Where, Taken.Address).Flags =
        (Taken.Certain ? 0 : Spins) | (Taken.IsGuessed ? Guessed : 0) |
        (Taken.How == HeldLock::Exclusive ? Updates : 0);
  Taken.Taken = Make.advance();
  llvm::SmallVector<HeldLock, 4> Held(Now.Locks.take_back(MaxLocks));
  Held.push_back(Taken);
  Now.Locks = Make.keep<HeldLock>(Held);
}

void Interpreter::noteClaim(TermRef Address, TermRef Old) {
  const Task *const Owner = Here->InTask;
  if (Owner && !rootOf(Address)->variesSince(Owner->PrivateFrom) &&
      !Old->isArithmetic() && !Old->is(TermKind::Constant) &&
      llvm::any_of(Now.Locks, [&](const HeldLock &One) {
        return One.How == HeldLock::Exclusive && One.Taken > Owner->Body->Start;
      }))
    Exchanged.emplace_back(Old, Address);
}

void Interpreter::unlock(TermRef Address) {
  Claims.insert(Exchanged.begin(), Exchanged.end());
  Exchanged.clear();
  llvm::SmallVector<HeldLock, 4> Held(Now.Locks);
  auto Found = llvm::find_if(llvm::reverse(Held), [&](const HeldLock &One) {
    return One.Address == Address;
  });
  if (Found != Held.rend()) {
    Held.erase(std::prev(Found.base()));
  } else if (Address && !Address->is(TermKind::Constant) &&
             !rootOf(Address)->is(TermKind::Variable)) {
    // It may be any of them under another name.
    for (HeldLock &One : Held)
      One.Certain = false;
  }
  Now.Locks = Make.keep<HeldLock>(Held);
}

void Interpreter::shakeHands(Place Where, TermRef Won) {
  llvm::SmallVector<HeldLock, 4> Held(Now.Locks);
  llvm::erase_if(
      Held, [](const HeldLock &One) { return One.How == HeldLock::Handshake; });
  Now.Locks = Held;
  lock({.How = HeldLock::Handshake,
        .Certain = false,
        .Won = Won,
        .Where = Where});
}

TermRef Interpreter::workerIndex() {
  const Task *Owner = Here->InTask;
  if (Owner && Owner->Kind == TaskKind::Worksharing && Owner->Parent &&
      !Owner->Orphaned)
    Owner = Owner->Parent;
  return Owner ? Owner->Worker : Make.symbol({}, FromWorker);
}

} // namespace forkjoin
