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

TermRef Graphs::run(const LibraryCall &Call) {
  const TermRef Graph = Call[Slot::Subject];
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
  if (Call.Means.has(AlsoWaits)) {
    Event &Joined = Run.Handle.join(Call.Where, IsMember);
    Joined.Flags |= Implicit;
    Joined.Name = Call.Name;
  }
  return Handle;
}

void Graphs::runGraphsOf(const Task &Owner, size_t FirstTask) {
  for (Task *Inner : llvm::drop_begin(Out.Tasks, FirstTask))
    if (!Inner->runs() && Inner->Subject &&
        Inner->Subject->variesSince(Owner.Body->Start) &&
        Inner->Subject->has(FromTemporary)) {
      Inner->InGraph->Runs = Inner->Held.Joined = true;
      Inner->InGraph->RunEvent = Out.Events.size();
      Inner->Pool = Owner.Pool;
    }
}

} // namespace forkjoin
