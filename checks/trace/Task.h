// Code that may run beside other code.

#ifndef FORKJOIN_TRACE_TASK_H
#define FORKJOIN_TRACE_TASK_H

#include "summary/Action.h"

namespace forkjoin {

struct Scope;
struct Event;
struct Task;

/// A reduction's way of putting partial results together.
struct Reduction {
  TermRef Identity = nullptr;
  /// What the combiner makes of Left and Right.
  TermRef Left = nullptr, Right = nullptr, Result = nullptr;
  /// The two arguments, and the combiner's own code.
  Place Where, IdentityWhere, Defined;
  bool IsFloating = false, IdentityIsNarrow = false;
};

/// Who holds a task, and who has waited for it.
struct Ownership {
  /// Its own handle, and that of the run of its graph.
  TermRef Handle = nullptr, RunHandle = nullptr;
  /// The object that holds one of them.
  TermRef Holder = nullptr;
  /// What the fork returned, if that is zero only when the task has started.
  TermRef Status = nullptr;
  /// The handle went somewhere that cannot be followed.
  bool Escaped = false;
  bool Detached = false, Joined = false;
  /// On some path its handle is destroyed unjoined; on some, it is joined.
  bool IsDropped = false, IsAwaited = false;
  /// The first join that waits for it, and the task that this is in.
  Place JoinWhere;
  const Task *JoinedIn = nullptr;
  bool JoinsUnderLock = false;
};

/// Of a task with many copies: a loop or a team.
struct Replicas {
  /// Two iterations that run together differ in one of these.
  llvm::SmallVector<TermRef, 2> Counters;
  /// The number of iterations in each dimension; null where unknown.
  llvm::SmallVector<TermRef, 2> Extents;
  TermRef Grain = nullptr;
  /// The start and length of a chunk, if the body takes a range.
  TermRef ChunkBegin = nullptr, ChunkSize = nullptr;
  /// Its body is given elements, not indices.
  bool VisitsElements = false;
  bool StaticSchedule = false;
  /// A worksharing loop whose team is not in sight.
  bool Orphaned = false;
  /// A team whose loop the other teams of its league share in.
  bool IsDistributed = false;
  /// For a league: an object that each of its teams has to itself.
  TermRef PerTeam = nullptr;
  /// What an iteration does before event TurnUntil comes before what later ones
  /// do from event TurnFrom on.
  uint32_t TurnFrom = UINT32_MAX, TurnUntil = 0;
  /// Where a reduction's body loses the result of the chunks before its own.
  Place DropsPartialAt;
  std::optional<Reduction> Reduces;
  /// The private copies of a reduction clause, and how they are combined.
  llvm::SmallVector<std::pair<TermRef, Op>, 0> Partials;
};

/// Of a task that starts only when its graph is run.
struct GraphNode {
  bool Runs = false;
  bool OrderUnknown = false;
  /// Only one of the tasks that come after it runs.
  bool Chooses = false;
  /// It handles one message at a time.
  bool IsSerialStage = false;
  /// Its graph was moved into the pool that runs it.
  bool GraphIsMoved = false;
  /// It may run beside any other such node, on another message.
  bool Overlaps = false;
  /// Where it was last given a message that nobody has waited for yet.
  const Scope *FedIn = nullptr;
  bool IsFedAgain = false;
  Place RunWhere;
  uint32_t RunEvent = 0;
};

/// Of an OpenMP task.
struct TaskClauses {
  /// A final clause.
  TermRef Cutoff = nullptr;
  llvm::SmallVector<TermRef, 0> DependsIn, DependsOut, DependsInSet;

  bool hasDependences() const {
    return !DependsIn.empty() || !DependsOut.empty() || !DependsInSet.empty();
  }
};

struct Task : TaskOrigin {
  const Task *Parent = nullptr;
  /// Its own scope, and the one that starts it.
  const Scope *Body = nullptr, *From = nullptr;
  uint32_t ForkEvent = 0;
  /// What is born from here on, each copy of the task has to itself.
  Tick PrivateFrom = 0;
  TermRef Worker = nullptr;

  /// What a fork was given to call, and whether that was found.
  TermRef Code = nullptr;
  bool Resolved = false;
  /// The variables that its closure refers to, and where it names them.
  llvm::SmallVector<std::pair<TermRef, Place>, 0> Borrows;

  /// The group or graph that it was added to, and the pool that was named.
  TermRef Subject = nullptr, Pool = nullptr;
  /// The call names the pool, rather than taking the one that it is in.
  bool NamesPool = false;
  /// That pool was made with one thread.
  bool HasOneWorker = false;
  /// It runs in parallel only if Enabled holds; it is known not to.
  TermRef Enabled = nullptr;
  bool IsSerial = false;

  /// Serial loops whose next iteration starts while it is pending.
  llvm::SmallVector<const Scope *, 1> CarriedBy;
  /// Tasks that finish before it starts.
  llvm::SmallVector<const Task *, 2> After;
  /// Older tasks that it joins itself.
  llvm::SmallVector<const Task *, 0> Awaits;

  Ownership Held;
  std::optional<Replicas> Copies;
  std::optional<GraphNode> InGraph;
  std::optional<TaskClauses> Clauses;

  // The payloads, or empty ones for another kind of task.
  const Replicas &copies() const;
  const GraphNode &node() const;
  const TaskClauses &clauses() const;

  /// A graph's tasks are not known to, until the graph is run.
  bool runs() const { return !InGraph || InGraph->Runs; }
  /// Many copies of it may run at once.
  bool hasCopies() const { return isReplicated() || !CarriedBy.empty(); }
  bool contains(const Event &Inner) const;
  bool isWithin(const Task &Outer) const;
  bool comesAfter(const Task &Other) const;
};

/// A task that may not have finished.
struct PendingTask {
  Task *Which = nullptr;
  /// False while it waits in a graph that has not been run.
  bool Started = true;

  bool operator==(const PendingTask &) const = default;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_TASK_H
