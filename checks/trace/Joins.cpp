// Handles: who holds a task, who waits for it, and what happens when they die.

#include "trace/Interpreter.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace forkjoin {
namespace {

bool holdsHandle(TermRef Value, const Task &Candidate) {
  return (Candidate.Handle && mentions(Value, Candidate.Handle)) ||
         (Candidate.RunHandle && mentions(Value, Candidate.RunHandle));
}

/// The container around an element; any other address itself.
TermRef containerOf(TermRef Address) {
  for (TermRef Part = Address;
       Part->is(TermKind::Field) || Part->is(TermKind::Element);
       Part = Part->operand(0))
    if (Part->is(TermKind::Element))
      Address = Part->operand(0);
  return Address;
}

/// Whether a join of \p Subject, which owns no task for certain, may own this.
bool mayOwn(TermRef Subject, const Task &Candidate) {
  if (Candidate.IsDirective || Candidate.Kind == TaskKind::Invoked)
    return false;
  const TermRef Owner = Candidate.Holder ? Candidate.Holder : Candidate.Subject;
  if (!Subject || !Owner || Candidate.Escaped || Owner != containerOf(Owner))
    return true;
  if (rootOf(Subject) == rootOf(Owner))
    return Subject != containerOf(Subject);
  return !rootOf(Subject)->is(TermKind::Variable) ||
         (!rootOf(Owner)->isLocal() && !rootOf(Subject)->isLocal());
}

} // namespace

llvm::SmallVector<Task *, 4> Interpreter::takePending(TaskFilter Wanted) {
  llvm::SmallVector<Task *, 4> Taken;
  llvm::SmallVector<PendingTask, 8> Left;
  for (const PendingTask Entry : Now.Pending)
    if (Wanted(*Entry.Which))
      Taken.push_back(Entry.Which);
    else
      Left.push_back(Entry);
  if (!Taken.empty())
    Now.Pending = Make.keep<PendingTask>(Left);
  return Taken;
}

Event &Interpreter::join(Place Where, TaskFilter Wanted) {
  Event &Joined = record(EventKind::Join, Where);
  Joined.Tasks = Make.keep<Task *>(takePending(Wanted));
  // What a finished task has waited for has finished too.
  for (const Task *Finished : Joined.Tasks)
    if (!Finished->Awaits.empty())
      takePending([&](const Task &One) {
        return llvm::is_contained(Finished->Awaits, &One);
      });
  for (Task *Finished : Joined.Tasks) {
    if (!Finished->JoinWhere) {
      Finished->JoinWhere = Joined.Where;
      Finished->JoinedIn = Here->InTask;
      Finished->JoinsUnderLock = !Now.Locks.empty();
    }
    Finished->Joined = Finished->Runs = true;
    if (Finished->Steals && Finished->isOnWorker())
      Joined.Flags |= Steals;
  }
  return Joined;
}

bool Interpreter::owns(TermRef Subject, const Task &Candidate) {
  if (Candidate.Subject == Subject || Candidate.Holder == Subject ||
      (Candidate.NamesPool && Candidate.Pool == Subject))
    return true;
  if (holdsHandle(Subject, Candidate) ||
      holdsHandle(Mem.load(Subject), Candidate))
    return true;
  const auto HasFixedIndex = [](TermRef Address) {
    return Address->is(TermKind::Element) &&
           Address->operand(1)->is(TermKind::Constant);
  };
  return Candidate.Holder && Subject != containerOf(Subject) &&
         containerOf(Candidate.Holder) == containerOf(Subject) &&
         !(HasFixedIndex(Subject) && HasFixedIndex(Candidate.Holder));
}

/// A member's tasks are started by one method and joined by another.
void Interpreter::startTasksHeldIn(TermRef Subject) {
  const TermRef This = Active->This;
  if (Subject == This || !liesWithin(Subject, This) ||
      Here->isInside(ScopeKind::Elsewhere))
    return;
  const Flow Before = Now;
  llvm::SmallVector<Task *, 4> Held;
  for (const FunctionId Starter : Known.forkingSiblingsOf(Active->Id)) {
    if (Starter == Active->Id)
      continue;
    const Memory::Mark From = Mem.mark();
    const Scope *const Around = Here;
    Here = nullptr;
    Scope &Elsewhere = open(ScopeKind::Elsewhere, Around->Where);
    Now = {};
    enter(Starter, This, {}, {Starter.Unit, Linked.function(Starter).Where});
    llvm::append_range(
        Held, takePending([&](const Task &One) { return owns(Subject, One); }));
    close(Elsewhere);
    Mem.undo(From);
    Here = Around;
  }
  Now = Before;
  for (Task *One : Held)
    addPending(*One, /*Running=*/true);
}

TermRef Interpreter::joinSubject(const LibraryCall &Call) {
  const TermRef Subject = Call[Slot::Subject];
  const auto Owned = [&](const Task &One) {
    return Subject && owns(Subject, One);
  };
  const auto AnyOwned = [&] {
    return llvm::any_of(Now.Pending,
                        [&](PendingTask Entry) { return Owned(*Entry.Which); });
  };
  if (Subject && !Here->InTask && !AnyOwned() &&
      llvm::any_of(Now.Locks, [](const HeldLock &One) { return One.Certain; }))
    startTasksHeldIn(Subject);
  const bool IsKnown = AnyOwned();
  const bool ByDestructor = Call.At->has(IsImplicit);
  // Moving a handle leaves nothing behind for its destructor to join.
  if (ByDestructor && !IsKnown)
    return nullptr;

  const size_t FirstEvent = Out.Events.size();
  if (Call.Means.Blocks != WaitKind::None)
    wait(Call, Call.Means.Blocks);
  Event &Joined = join(place(*Call.At), Owned);
  for (Task *Finished : Joined.Tasks) {
    (ByDestructor ? Finished->IsDropped : Finished->IsAwaited) = true;
    if (Call.Means.has(Suspends))
      Finished->JoinedIn = nullptr;
  }
  Joined.Subject = Subject;
  Joined.Name = text(Call.At->Name);
  Joined.Flags |=
      (Call[Slot::Timeout] ? HasTimeout : 0) | (ByDestructor ? Implicit : 0);
  if (Call.Means.Blocks != WaitKind::None)
    Joined.Flags &= ~Steals;
  else if (Call.Means.has(Suspends))
    Joined.Flags = Implicit;
  else if (Active->Facts->Runtimes[Call.Means.Runtime].Steals)
    Joined.Flags |= Steals;
  if (Joined.Index > FirstEvent) {
    Event &Waited = Out.Events[FirstEvent];
    Waited.Tasks = Joined.Tasks;
    Waited.Flags |= Joins;
    Joined.Flags |= Joins;
  }
  if (!IsKnown) {
    for (Task *Maybe :
         takePending([&](const Task &One) { return mayOwn(Subject, One); }))
      Maybe->Joined = Maybe->IsAwaited = true;
    // A future may be the promise that some running task keeps.
    if (Call.Means.Blocks != WaitKind::None)
      shakeHands(place(*Call.At));
  }
  return nullptr;
}

void Interpreter::noteUse(TermRef Address, bool Copied) {
  if (NamingSubject)
    return;
  for (const PendingTask Entry : Now.Pending) {
    Task &Held = *Entry.Which;
    if (!Held.Holder || !Entry.Started)
      continue;
    if (Copied ? liesWithin(Held.Holder, Address) : Held.Holder == Address) {
      Held.Escaped = true;
      JustEscaped = &Held;
    }
  }
}

/// With no address, the value is on its way out of a scope.
void Interpreter::noteHandles(TermRef Address, TermRef Value) {
  if (Value->is(TermKind::Constant) || Value->is(TermKind::Symbol))
    return;
  for (const PendingTask Entry : Now.Pending) {
    Task &Held = *Entry.Which;
    if (!Entry.Started || !holdsHandle(Value, Held))
      continue;
    Held.Holder = Address;
    Held.Escaped =
        !Value->is(TermKind::Handle) || !Address || !rootOf(Address)->isLocal();
  }
}

/// Handles that wait as they are destroyed do so when they are replaced, too.
void Interpreter::dropHandlesIn(TermRef Address, Place Where) {
  const auto Waits = [&](const Task &One) {
    const TermRef Owner = One.Holder                  ? One.Holder
                          : One.Means.has(Constructs) ? One.Subject
                                                      : nullptr;
    return One.Means.Dropped == OnDrop::Waits && !One.Detached && Owner &&
           liesWithin(Owner, Address) && Now.isRunning(One);
  };
  if (llvm::any_of(Now.Pending,
                   [&](PendingTask Entry) { return Waits(*Entry.Which); }))
    join(Where, Waits).Flags |= Implicit;
}

void Interpreter::die(TermRef Variable, Place Where) {
  const auto Holds = [&](TermRef Address) {
    return Address && liesWithin(Address, Variable);
  };
  for (const PendingTask Entry : Now.Pending)
    Entry.Which->IsDropped |= Holds(Entry.Which->Holder);
  const auto IsRunning = [&](const Task &One) { return Now.isRunning(One); };
  // A pool drains as it is destroyed, and a graph that never ran just goes.
  const auto Drains = [&](const Task &One) {
    return IsRunning(One) && One.NamesPool && Holds(One.Pool);
  };
  const auto Waits = [&](const Task &One) {
    return One.Means.Dropped == OnDrop::Waits && !One.Detached &&
           IsRunning(One) &&
           (One.Holder ? Holds(One.Holder) && !One.Escaped
                       : Holds(One.Subject));
  };
  const auto Ends = [&](const Task &One) { return Drains(One) || Waits(One); };
  if (llvm::any_of(Now.Pending,
                   [&](PendingTask Entry) { return Ends(*Entry.Which); })) {
    Event &Joined = join(Where ? Where : Variable->Where, Ends);
    Joined.Subject = Variable;
    Joined.Flags |=
        Implicit |
        (Variable->has(FromTemporary) && !Drains(*Joined.Tasks[0]) ? Discards
                                                                   : 0);
  }
  takePending([&](const Task &One) {
    if (One.Means.has(Deferred))
      return Holds(One.Subject) && (!IsRunning(One) || One.GraphIsMoved);
    return Holds(One.Holder) && One.Escaped && !One.Detached;
  });

  const auto Fails = [&](const Task &One) {
    if (One.Means.has(Deferred))
      return Holds(One.Subject);
    return One.Means.Dropped == OnDrop::Fails && !One.Detached &&
           (One.Holder ? Holds(One.Holder) : Holds(One.Subject));
  };
  if (const auto Abandoned = takePending(Fails); !Abandoned.empty())
    record(EventKind::Abandon, Where ? Where : Variable->Where, Variable)
        .Tasks = Make.keep<Task *>(Abandoned);
  if (llvm::any_of(Now.Pending, [&](PendingTask Entry) {
        return Entry.Which->Body->Start > Variable->Born;
      }))
    record(EventKind::Die, Where ? Where : Variable->Where, Variable);
}

/// A task that was forked under the opposite condition does not exist here.
void Interpreter::dropContradicted(TermRef Condition, bool Holds) {
  constexpr unsigned NearestGuards = 8;
  takePending([&](const Task &One) {
    const Scope *Guard = One.From->InCondition;
    for (unsigned Seen = 0; Guard && Seen < NearestGuards; ++Seen) {
      if (Guard->Condition == Condition)
        return Guard->Holds != Holds;
      Guard = Guard->outerCondition();
    }
    return false;
  });
}

/// A join in one branch may be all that a task forked in a branch needs.
void Interpreter::settleConditionalJoins(Flow &Left, Flow &Right,
                                         const Scope &Around,
                                         Tick BranchStart) {
  if (!Left.Live || !Right.Live || Left.Pending == Right.Pending)
    return;
  const auto Settle = [&](Flow &Kept, const Flow &Other) {
    llvm::SmallVector<PendingTask, 8> Pending(Kept.Pending);
    llvm::erase_if(Pending, [&](PendingTask Entry) {
      const Task &One = *Entry.Which;
      const Scope *Condition = One.From->InCondition;
      const bool IsConditional = Condition && !Around.isWithin(*Condition);
      return One.Joined && One.Body->Start < BranchStart &&
             !Other.isRunning(One) &&
             (IsConditional || One.Escaped || One.IsDirective);
    });
    return Make.keep<PendingTask>(Pending);
  };
  const auto Settled = Settle(Left, Right);
  Right.Pending = Settle(Right, Left);
  Left.Pending = Settled;
}

} // namespace forkjoin
