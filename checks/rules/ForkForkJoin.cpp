// The parent forks every piece and then only waits.

#include "rules/Rules.h"

namespace forkjoin {
namespace {

/// The joins that follow a fork before the parent does any work.
struct IdleWait {
  const Event *First = nullptr;
  llvm::SmallVector<const Task *, 4> Joined;
};

bool leadsToJoin(const Trace &Run, const Scope &Call) {
  return llvm::any_of(Run.eventsIn(Call), [](const Event &Inner) {
    return Inner.is(EventKind::Join);
  });
}

bool isWork(const Trace &Run, const Event &Step, bool HasJoined) {
  switch (Step.Kind) {
  case EventKind::Read:
  case EventKind::Die:
  case EventKind::Jump:
  case EventKind::Join:
    return false;
  case EventKind::Block:
    return !Step.has(Joins);
  case EventKind::Write:
    return !HasJoined && !Step.Value->is(TermKind::Handle) &&
           !Step.Value->is(TermKind::Constant);
  case EventKind::Call:
    return !leadsToJoin(Run, *Step.In);
  default:
    return true;
  }
}

IdleWait waitAfter(const Trace &Run, const Task &Last) {
  IdleWait Found;
  for (const Event &Step :
       llvm::ArrayRef(Run.Events).drop_front(Last.Body->EndEvent)) {
    if (Step.task() != Last.Parent || isWork(Run, Step, Found.First) ||
        !Step.State.isRunning(Last))
      break;
    if (!Step.is(EventKind::Join))
      continue;
    const Scope *const Frame = commonFrame(*Last.From, *Step.In);
    const Scope *Shared = Last.From;
    while (Frame && !Step.In->isWithin(*Shared))
      Shared = Shared->Parent;
    const bool DrainsPool = Last.NamesPool && Step.Subject == Last.Pool;
    const bool DropsHandle = Last.Means.has(ReturnsHandle) && Step.Subject &&
                             Step.Subject == Last.Held.Holder &&
                             !Step.has(Discards);
    // A thread that blocks on a pool's future is outside that pool.
    const bool HandsOver =
        Step.has(Joins) && Last.isOnWorker() && !Last.NamesPool;
    if ((Step.has(Implicit) && !DropsHandle) || Step.has(HasTimeout) ||
        !Frame || DrainsPool || HandsOver ||
        isConditional(*Last.From, *Shared) ||
        isConditional(*Step.In, *Shared) ||
        Last.From->InLoop != Step.In->InLoop)
      break;
    Found.First = Found.First ? Found.First : &Step;
    llvm::append_range(Found.Joined, Step.Tasks);
  }
  return Found;
}

/// A task that adds to its own group is one of many, not one of a fixed set.
bool isSeed(const Trace &Run, const Task &Piece) {
  const auto IsGroup = [&](TermRef Address) {
    return Address == Piece.Subject;
  };
  return Piece.Subject && !Piece.NamesPool &&
         (llvm::any_of(llvm::make_first_range(Piece.Borrows), IsGroup) ||
          llvm::any_of(Run.eventsIn(Piece), [&](const Event &Inner) {
            return (Inner.is(EventKind::Fork) && IsGroup(Inner.Subject)) ||
                   llvm::any_of(Inner.Arguments, IsGroup);
          }));
}

/// Threads that wait or signal are there to overlap, not to share out work.
bool isConcurrentActor(const Trace &Run, const Task &Piece, const Task &Last) {
  return !Piece.isOnWorker() &&
         (((!Piece.Resolved || !Last.Resolved) && Piece.Means.has(Terminates) &&
           Piece.Code != Last.Code) ||
          llvm::any_of(Run.eventsIn(Piece), [&](const Event &Inner) {
            return (Inner.is(EventKind::Block) && !Inner.has(Joins)) ||
                   Inner.is(EventKind::Lock) || Inner.is(EventKind::Atomic);
          }));
}

bool isHandOver(const Task &Only) {
  if (Only.IsDirective || Only.ownsThread())
    return false;
  if (Only.Parent)
    return Only.Parent->Scheduler != Only.Scheduler ||
           (Only.NamesPool && Only.Parent->Pool != Only.Pool);
  return Only.Pool ||
         (Only.Subject && (!rootOf(Only.Subject)->isLocal() ||
                           Only.Means.Dropped == OnDrop::Detaches));
}

void reportIdleParent(const Trace &Run, const Task &Last, Reporter &Out) {
  const IdleWait Wait = waitAfter(Run, Last);
  if (!llvm::is_contained(Wait.Joined, &Last))
    return;
  llvm::SmallVector<const Task *, 4> Pieces;
  for (const PendingTask Entry : Wait.First->State.Pending)
    if (Entry.Started && Entry.Which->Parent == Last.Parent &&
        (llvm::is_contained(Wait.Joined, Entry.Which) ||
         Entry.Which->From->InCall == Last.From->InCall))
      Pieces.push_back(Entry.Which);
  for (const Task *Piece : Pieces)
    if (Piece->hasCopies() || Piece->Pool != Last.Pool ||
        Piece->Scheduler != Last.Scheduler ||
        Piece->clauses().hasDependences() || isSeed(Run, *Piece) ||
        (Pieces.size() > 1 && isConcurrentActor(Run, *Piece, Last)))
      return;
  if (Pieces.size() == 1 && isHandOver(Last))
    return;

  const Scope *const Frame = commonFrame(*Last.From, *Wait.First->In);
  const std::string InPlace = Last.IsDirective ? " with 'if(0)'"
                              : Last.Subject
                                  ? advice(" with ", Last, Word::RunAndJoin)
                                  : "";
  Draft Found = Out.report(
      seenFrom(Frame, Last),
      Pieces.size() == 1
          ? "this " + kindOf(Last).str() +
                " is joined before the parent does anything else, so nothing "
                "runs in parallel; do the parent's share before the join, or "
                "call it directly"
          : "the parent forks every piece and then only waits, which wastes a "
            "fork and its own thread; run this last piece in place" +
                InPlace);
  for (const Task *Piece : llvm::ArrayRef(Pieces).take_front(2))
    Found.note(seenFrom(Frame, *Piece).Where, "another piece is forked here");
  Found.note(seenFrom(Frame, *Wait.First).Where, "the parent waits here");
  if (Last.From->InCall == Frame)
    Found.repair(Repair::RunLastInPlace, Last.Where);
}

} // namespace

void checkForkForkJoin(const Trace &Run, Reporter &Out) {
  for (const Task *Last : Run.Tasks)
    if (Last->Kind == TaskKind::Fork && !Last->IsSerial &&
        (Last->IsDirective || Last->ownsThread() ||
         Last->Means.Does == Role::Fork) &&
        !Last->Means.has(Deferred))
      reportIdleParent(Run, *Last, Out);

  for (const Event &Join : Run.Events)
    if (Join.is(EventKind::Join) && Join.has(Discards) &&
        Join.Tasks.size() == 1)
      Out.report(seenFrom(Join.In->InCall, *Join.Tasks[0]),
                 "the result of " + quoted(Join.Tasks[0]->Name) +
                     " is discarded and its destructor waits, so nothing runs "
                     "in parallel; keep it, and join it later");
}

} // namespace forkjoin
