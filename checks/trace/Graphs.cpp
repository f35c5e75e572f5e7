#include "trace/Graphs.h"
#include "trace/Interpreter.h"

namespace forkjoin {

Task *Graphs::taskNamedBy(TermRef Named) {
  const TermRef Handle = Named->is(TermKind::Handle) ? Named : Mem.load(Named);
  for (const PendingTask Entry : llvm::reverse(Now.Pending))
    if (Entry.Which->Held.Handle == Handle)
      return Entry.Which;
  return nullptr;
}

void Graphs::order(const LibraryCall &Call) {
  Task *const Subject =
      Call[Slot::Subject] ? taskNamedBy(Call[Slot::Subject]) : nullptr;
  if (Call.Means.Does == Role::Orders && Subject) {
    if (Subject->InGraph)
      Subject->InGraph->OrderUnknown = true;
    return;
  }
  auto Others = Call.all(Slot::Passed);
  if (Others.empty())
    Others.push_back(Make.symbol());
  for (const TermRef Named : Others) {
    Task *const Other = taskNamedBy(Named);
    if (Subject && Other && Subject != Other) {
      const bool SubjectFirst = Call.Means.Does == Role::Precedes;
      (SubjectFirst ? Other : Subject)
          ->After.push_back(SubjectFirst ? Subject : Other);
      continue;
    }
    // An edge from or to an unknown task may complete any path.
    for (const PendingTask Entry : Now.Pending)
      if (!Entry.Started && Entry.Which->InGraph)
        Entry.Which->InGraph->OrderUnknown = true;
  }
}

TermRef Graphs::forkDependent(const LibraryCall &Call) {
  Task Waiter;
  for (const TermRef Named : Call.all(Slot::DependsIn)) {
    const auto Found =
        llvm::find_if(llvm::reverse(Out.Tasks), [&](const Task *One) {
          return One->Held.Handle && !Named->is(TermKind::Choice) &&
                 mentions(Named, One->Held.Handle);
        });
    // It may then come after any task at all.
    if (Found == Out.Tasks.rend())
      return Run.Fork.fork(Call);
    Waiter.After.push_back(*Found);
  }
  const auto Earlier = Run.Handle.takePending(
      [&](const Task &One) { return Waiter.comesAfter(One); });
  LibraryCall Plain = Call;
  Plain.Means.Does = Role::Fork;
  const size_t Index = Out.Tasks.size();
  const TermRef Handle = Run.Fork.fork(Plain);
  Task &Forked = *Out.Tasks[Index];
  Forked.After = Waiter.After;
  // Its handle is for ordering, so nothing is lost by dropping it.
  Forked.Held.IsAwaited = true;
  for (Task *One : Earlier) {
    Forked.Awaits.push_back(One);
    Run.Fork.addPending(*One);
  }
  return Handle;
}

/// A node that is started with no message makes its own, one after another.
void Graphs::feed(Task &Node, const LibraryCall &Call) {
  if (Here->InTask != Node.Parent)
    return;
  GraphNode &Own = *Node.InGraph;
  Own.IsFedAgain |=
      !Call[Slot::Other] || (Own.FedIn && Own.RunWhere != Call.Where);
  Own.FedIn = Here;
  Own.RunWhere = Call.Where;
}

/// An edge orders two nodes only for one message. Other kinds of node than
/// those that compute may hold messages back, so the search ends at them.
void Graphs::findOverlaps(llvm::ArrayRef<Task *> Nodes) {
  const auto Computes = [](const Task &Node) {
    return Node.InGraph->IsSerialStage || Node.isReplicated() ||
           Node.Means.Does == Role::Offload;
  };
  const auto Surrounds = [&](const Scope *Region) {
    return !Region || Here->isWithin(*Region);
  };
  llvm::SmallSetVector<Task *, 8> Streaming;
  for (Task *Node : Nodes) {
    const Scope *const From = std::exchange(Node->InGraph->FedIn, nullptr);
    if (!From || !Computes(*Node))
      continue;
    if (!Surrounds(From->InLoop) || Node->InGraph->IsFedAgain)
      Streaming.insert(Node);
    Node->InGraph->Overlaps =
        From->InCondition == From->InLoop || Surrounds(From->InCondition);
  }
  for (size_t Next = 0; Next < Streaming.size(); ++Next)
    for (Task *Node : Nodes)
      if (Streaming[Next]->InGraph->Overlaps && Computes(*Node) &&
          llvm::is_contained(Node->After, Streaming[Next])) {
        Node->InGraph->Overlaps = true;
        Streaming.insert(Node);
      }
}

TermRef Graphs::run(const LibraryCall &Call) {
  const TermRef Graph = Call[Slot::Subject];
  if (Task *const Node = Graph ? taskNamedBy(Graph) : nullptr;
      Node && Node->InGraph && Node->Means.has(Constructs)) {
    feed(*Node, Call);
    return nullptr;
  }
  const TermRef Tokens = Call[Slot::Concurrency];
  llvm::SmallVector<Task *, 8> Members;
  const TermRef Handle = Make.make(TermKind::Handle, Make.symbol());
  const bool IsMoved = Graph && Call.node(Slot::Subject)->has(IsMovedFrom);
  const llvm::StringRef Library = text(Run.Roles.runtimeOf(Call.Means).Name);
  const auto IsMember = [&](const Task &Other) {
    return Other.InGraph && Other.Subject == Graph && Other.Library == Library;
  };
  llvm::SmallVector<PendingTask, 8> Pending(Now.Pending);
  for (PendingTask &Entry : Pending) {
    Task &Member = *Entry.Which;
    if (!IsMember(Member))
      continue;
    Members.push_back(&Member);
    // The stages of a pipeline work on different items at once.
    if (Tokens && !Tokens->isConstant(1))
      Member.InGraph->Overlaps =
          llvm::any_of(Call.all(Slot::Other), [&](TermRef Chain) {
            return mentions(Chain, Member.Held.Handle);
          });
    Entry.Started = Member.InGraph->Runs = true;
    Member.InGraph->RunEvent = Out.Events.size();
    Member.InGraph->RunWhere = Call.Where;
    Member.InGraph->GraphIsMoved = IsMoved;
    Member.Held.RunHandle = Handle;
    Member.Held.Holder = nullptr;
    if (Call[Slot::Pool]) {
      Member.Pool = Call[Slot::Pool];
      Member.NamesPool = true;
    }
  }
  Now.Pending = Make.keep<PendingTask>(Pending);
  findOverlaps(Members);
  if (Call.Means.has(AlsoWaits)) {
    Event &Joined = Run.Handle.join(Call.Where, IsMember);
    Joined.Flags |= Implicit;
    Joined.Name = Call.Name;
  }
  return Handle;
}

void Graphs::runGraphsOf(const Task &Owner, size_t FirstTask) {
  for (Task *Inner : llvm::drop_begin(Out.Tasks, FirstTask)) {
    if (!Inner->Subject || !Inner->Subject->variesSince(Owner.Body->Start) ||
        !Inner->Subject->has(FromTemporary))
      continue;
    if (!Inner->InGraph && !Inner->NamesPool && !Inner->IsDirective &&
        Inner->Library == Owner.Library)
      Inner->Held.Joined = true;
    if (Inner->runs())
      continue;
    Inner->InGraph->Runs = Inner->Held.Joined = true;
    Inner->InGraph->RunEvent = Out.Events.size();
    Inner->Pool = Owner.Pool;
  }
}

} // namespace forkjoin
