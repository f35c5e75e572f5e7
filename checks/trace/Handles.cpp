#include "trace/Handles.h"
#include "symbolic/AccessPath.h"
#include "trace/Interpreter.h"

namespace forkjoin {

static bool holdsHandle(TermRef Value, const Task &Candidate) {
  const Ownership &Held = Candidate.Held;
  return (Held.Handle && mentions(Value, Held.Handle)) ||
         (Held.RunHandle && mentions(Value, Held.RunHandle));
}

/// The object that answers for a task: its handle's, or else its group.
static TermRef ownerOf(const Task &One) {
  return One.Held.Holder ? One.Held.Holder : One.Subject;
}

static bool mayOwn(TermRef Subject, const Task &Candidate) {
  if (Candidate.IsDirective || Candidate.Kind == TaskKind::Invoked)
    return false;
  const TermRef Owner = ownerOf(Candidate);
  if (!Subject || !Owner || Candidate.Held.Escaped ||
      Owner != containerOf(Owner))
    return true;
  if (rootOf(Subject) == rootOf(Owner))
    return Subject != containerOf(Subject);
  return !rootOf(Subject)->is(TermKind::Variable) ||
         (!rootOf(Owner)->isLocal() && !rootOf(Subject)->isLocal());
}

bool Handles::anyPending(TaskFilter Wanted) const {
  return llvm::any_of(Now.Pending,
                      [&](PendingTask Entry) { return Wanted(*Entry.Which); });
}

llvm::SmallVector<Task *, 4> Handles::takePending(TaskFilter Wanted) {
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

Event &Handles::join(Place Where, TaskFilter Wanted) {
  Event &Joined = record(EventKind::Join, Where);
  Joined.Tasks = Make.keep<Task *>(takePending(Wanted));
  for (Task *Finished : Joined.Tasks) {
    // What a finished task has waited for has finished too.
    if (!Finished->Awaits.empty())
      takePending([&](const Task &One) {
        return llvm::is_contained(Finished->Awaits, &One);
      });
    Ownership &Held = Finished->Held;
    if (!Held.JoinWhere) {
      Held.JoinWhere = Joined.Where;
      Held.JoinedIn = Here->InTask;
      Held.JoinsUnderLock = Now.mayHoldLock();
    }
    Held.Joined = true;
    if (Finished->InGraph)
      Finished->InGraph->Runs = true;
    if (Finished->Steals && Finished->isOnWorker())
      Joined.Flags |= Steals;
  }
  return Joined;
}

bool Handles::owns(TermRef Subject, const Task &Candidate) {
  const TermRef Holder = Candidate.Held.Holder;
  if (Candidate.Subject == Subject || Holder == Subject ||
      (Candidate.NamesPool && Candidate.Pool == Subject) ||
      holdsHandle(Subject, Candidate) ||
      holdsHandle(Mem.load(Subject), Candidate))
    return true;
  const auto HasFixedIndex = [](TermRef Address) {
    return Address->is(TermKind::Element) &&
           Address->operand(1)->is(TermKind::Constant);
  };
  return Holder && Subject != containerOf(Subject) &&
         containerOf(Holder) == containerOf(Subject) &&
         !(HasFixedIndex(Subject) && HasFixedIndex(Holder));
}

bool Handles::ownsAny(TermRef Subject) {
  return anyPending([&](const Task &One) { return owns(Subject, One); });
}

Event &Handles::joinOwned(TermRef Subject, Place Where) {
  Event &Joined = join(
      Where, [&](const Task &One) { return Subject && owns(Subject, One); });
  Joined.Subject = Subject;
  return Joined;
}

void Handles::takeOwned(TermRef Subject) {
  takePending([&](const Task &One) { return owns(Subject, One); });
}

void Handles::joinPossible(TermRef Subject) {
  for (Task *Maybe :
       takePending([&](const Task &One) { return mayOwn(Subject, One); }))
    Maybe->Held.Joined = Maybe->Held.IsAwaited = true;
}

void Handles::joinUnseen(TermRef Subject, Place Where) {
  const Event &Joined = joinOwned(Subject, Where);
  for (Task *Finished : Joined.Tasks)
    Finished->Held.IsAwaited = true;
  if (Joined.Tasks.empty())
    joinPossible(Subject);
}

/// The tasks of a member or a global are started by one function and joined by
/// another. That matters only under a lock, which they may need.
void Handles::startTasksHeldIn(TermRef Subject) {
  if (Here->InTask || Here->isInside(ScopeKind::Elsewhere) ||
      llvm::none_of(Now.Locks, std::mem_fn(&HeldLock::isHeld)) ||
      ownsAny(Subject))
    return;
  const bool IsPointedTo = Subject->is(TermKind::Initial);
  const TermRef Member = IsPointedTo ? Subject->operand(0) : Subject;
  const TermRef This = Active->This, Object = rootOf(Member);
  if (Linked.function(Active->Id).has(IsMethod)
          ? Member == This || !liesWithin(Member, This)
          : Object->isLocal())
    return;
  const llvm::StringRef Class = Member->Owner;
  const Flow Before = Now;
  const Scope *const Around = Here;
  llvm::SmallVector<Task *, 4> Held;
  for (const FunctionId Starter :
       Run.Policy.Graph.forkingMethodsBeside(Active->Id)) {
    const Memory::Mark From = Mem.mark();
    Here = nullptr;
    Now = {};
    inScope(ScopeKind::Elsewhere, Around->Where, [&] {
      const bool IsGiven =
          !Linked.function(Starter).has(IsMethod) && !Object->isGlobal();
      Run.Call.enter(Starter, This, llvm::ArrayRef(Object).take_front(IsGiven),
                     Linked.placeOf(Starter));
    });
    const TermRef Filled = IsPointedTo ? Mem.load(Member) : Member;
    // Two structs of one file may have members of the same name.
    const bool IsSameMember = std::exchange(Member->Owner, Class) == Class;
    for (Task *One : takePending([&](const Task &Started) {
           return IsSameMember && owns(Filled, Started);
         })) {
      if (IsPointedTo)
        One->Held.Holder = Subject;
      Held.push_back(One);
    }
    Mem.undo(From);
  }
  Here = Around;
  Now = Before;
  for (Task *One : Held)
    Run.Fork.addPending(*One);
}

void Handles::detach(TermRef Subject) {
  for (const PendingTask Entry : Now.Pending)
    if (Subject && owns(Subject, *Entry.Which))
      Entry.Which->Held.Detached = true;
}

/// A pool with no handles leaves its users to count their tasks down. Nothing
/// ties a future to the packaged task behind it.
bool Handles::mayHaveWaitedFor(const Task &Forked) const {
  return llvm::any_of(Now.Passed, [&](const Passage &Gate) {
    const bool IsForFuture =
        Gate.Object->is(TermKind::Symbol) && !Gate.Object->has(FromCaller);
    return Gate.Is != Passage::Tested && Gate.Is != Passage::Once &&
           Gate.When > Forked.Body->Start &&
           (Forked.Inferred ||
            (IsForFuture && !Forked.ownsThread() && !Forked.IsDirective));
  });
}

void Handles::handOver(TermRef Address) {
  for (Task *Handed : takePending([&](const Task &Other) {
         return (Other.Subject && liesWithin(Other.Subject, Address)) ||
                (Other.Held.Holder && liesWithin(Other.Held.Holder, Address));
       }))
    Handed->Held.Escaped = true;
}

void Handles::mayJoinUnseen(TermRef This, llvm::ArrayRef<TermRef> Given) {
  const auto IsGiven = [&](TermRef Owner) {
    const TermRef Root = AccessPath(Owner).Root;
    return mentions(This, Root) || llvm::any_of(Given, [&](TermRef One) {
             return mentions(One, Root);
           });
  };
  takePending([&](const Task &Other) {
    const TermRef Owner = ownerOf(Other);
    return !Other.IsDirective && Other.Kind == TaskKind::Fork && Owner &&
           !rootOf(Owner)->isLocal() &&
           (IsGiven(Owner) || Owner->has(FromGlobal));
  });
}

void Handles::handOverTo(const Task &Continuation) {
  for (Task *Followed : takePending([&](const Task &Earlier) {
         return Earlier.Library == Continuation.Library ||
                (Continuation.Subject && owns(Continuation.Subject, Earlier));
       }))
    Followed->Held.IsAwaited = true;
}

void Handles::noteUse(TermRef Address, bool Copied) {
  for (const PendingTask Entry : Now.Pending)
    if (Ownership &Held = Entry.Which->Held; Held.Holder && Entry.Started)
      Held.Escaped |=
          Copied ? liesWithin(Held.Holder, Address) : Held.Holder == Address;
}

void Handles::noteHandles(TermRef Address, TermRef Value) {
  if (Value->is(TermKind::Constant) || Value->is(TermKind::Symbol))
    return;
  for (const PendingTask Entry : Now.Pending) {
    if (!Entry.Started || !holdsHandle(Value, *Entry.Which))
      continue;
    Entry.Which->Held.Holder = Address;
    Entry.Which->Held.Escaped =
        !Value->is(TermKind::Handle) || !Address || !rootOf(Address)->isLocal();
  }
}

bool Handles::waitsWhenDropped(const Task &One) const {
  return One.Means.Dropped == OnDrop::Waits && !One.Held.Detached &&
         Now.isRunning(One);
}

/// Handles that wait as they are destroyed do so when they are replaced, too.
void Handles::dropHandlesIn(TermRef Address, Place Where) {
  const auto Waits = [&](const Task &One) {
    return waitsWhenDropped(One) &&
           (One.Held.Holder || One.Means.has(Constructs)) && ownerOf(One) &&
           liesWithin(ownerOf(One), Address);
  };
  if (anyPending(Waits))
    join(Where, Waits).Flags |= Implicit;
}

void Handles::die(TermRef Variable, Place Where) {
  if (!Where)
    Where = Variable->Where;
  const auto Holds = [&](TermRef Address) {
    return Address && liesWithin(Address, Variable);
  };
  for (const PendingTask Entry : Now.Pending)
    Entry.Which->Held.IsDropped |= Holds(Entry.Which->Held.Holder);
  // A pool drains as it is destroyed, and a graph that never ran just goes.
  const auto Drains = [&](const Task &One) {
    return One.NamesPool && Holds(One.Pool) && Now.isRunning(One);
  };
  const auto Ends = [&](const Task &One) {
    return Drains(One) ||
           (Holds(ownerOf(One)) && waitsWhenDropped(One) &&
            !(One.Held.Holder && One.Held.Escaped && Variable->isLocal()));
  };
  if (anyPending(Ends)) {
    Event &Joined = join(Where, Ends);
    Joined.Subject = Variable;
    Joined.Flags |= Implicit | (Variable->has(FromTemporary) &&
                                        !Holds(Joined.Tasks[0]->Pool)
                                    ? Discards
                                    : 0);
  }
  takePending([&](const Task &One) {
    if (One.InGraph)
      return Holds(One.Subject) &&
             ((!Now.isRunning(One) && !One.InGraph->FedIn) ||
              One.InGraph->GraphIsMoved);
    // Freeing the array that a C handle lay in waits for nothing.
    return Holds(One.Held.Holder) && One.Held.Escaped && !One.Held.Detached &&
           (Variable->isLocal() || One.Means.Dropped != OnDrop::Detaches);
  });

  const auto Fails = [&](const Task &One) {
    return One.InGraph ? Holds(One.Subject)
                       : One.Means.Dropped == OnDrop::Fails &&
                             !One.Held.Detached && Holds(ownerOf(One));
  };
  if (const auto Abandoned = takePending(Fails); !Abandoned.empty())
    record(EventKind::Abandon, Where, Variable).Tasks =
        Make.keep<Task *>(Abandoned);
  if (anyPending(
          [&](const Task &One) { return One.Body->Start > Variable->Born; }))
    record(EventKind::Die, Where, Variable).Flags =
        Variable->isLocal() ? 0 : Frees;
}

/// A task that was forked under the opposite condition, or that failed to
/// start, does not exist here.
void Handles::dropContradicted(TermRef Condition, bool Holds) {
  takePending([&](const Task &One) {
    if (One.Held.Status && allowsSuccess(One.Held.Status, Success::Zero,
                                         Condition, Holds) == false)
      return true;
    for (const Scope *Guard = One.From->InCondition;
         Guard && Guard->Start > Condition->Born;
         Guard = Guard->outerCondition())
      if (Guard->Condition == Condition)
        return Guard->Holds != Holds;
    return false;
  });
}

/// A join in one branch may be all that a task forked in a branch needs.
void Handles::settleConditionalJoins(Flow &Left, Flow &Right,
                                     Tick BranchStart) {
  if (!Left.Live || !Right.Live || Left.Pending == Right.Pending)
    return;
  const auto Settle = [&](Flow &Kept, const Flow &Other) {
    llvm::SmallVector<PendingTask, 8> Pending(Kept.Pending);
    llvm::erase_if(Pending, [&](PendingTask Entry) {
      const Task &One = *Entry.Which;
      const Scope *Condition = One.From->InCondition;
      const bool IsConditional = Condition && !Here->isWithin(*Condition);
      return One.Held.Joined && One.Body->Start < BranchStart &&
             !Other.isRunning(One) &&
             (IsConditional || One.Held.Escaped || One.IsDirective);
    });
    return Make.keep<PendingTask>(Pending);
  };
  const auto Settled = Settle(Left, Right);
  Right.Pending = Settle(Right, Left);
  Left.Pending = Settled;
}

llvm::ArrayRef<PendingTask> Handles::merge(llvm::ArrayRef<PendingTask> Left,
                                           llvm::ArrayRef<PendingTask> Right) {
  if (Left == Right)
    return Left;
  llvm::SmallVector<PendingTask, 8> Either(Left);
  for (const PendingTask Entry : Right) {
    auto *Same = llvm::find_if(
        Either, [&](PendingTask Seen) { return Seen.Which == Entry.Which; });
    if (Same == Either.end())
      Either.push_back(Entry);
    else
      Same->Started |= Entry.Started;
  }
  return Make.keep<PendingTask>(Either);
}

} // namespace forkjoin
