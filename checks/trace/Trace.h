// What happens when one function runs, with its callees and tasks followed.
// This is all that a rule sees.

#ifndef FORKJOIN_TRACE_TRACE_H
#define FORKJOIN_TRACE_TRACE_H

#include "trace/Term.h"
#include <deque>

namespace forkjoin {

struct Task;

enum class ScopeKind : uint8_t {
  Call,
  Guard, ///< Condition is known to be Holds.
  Loop,  ///< Serial or parallel. Condition holds in each iteration.
  Task,
  Try, ///< Name lists the types that are caught.
  Managed,
  Isolate,
  InPool,
  Once,
  Single, ///< One thread of a team runs it: single, or a section.
  Master,
  Atomic,
  Trusted, ///< A method of a thread-safe class.
  /// Another method, run to learn which tasks a member holds.
  Elsewhere,
};

/// Where in the run an event happens.
struct Scope {
  ScopeKind Kind = ScopeKind::Call;
  Place Where;
  const Scope *Parent = nullptr;
  /// The innermost of each, this one included. A loop is a condition too.
  const Scope *InCall = nullptr, *InLoop = nullptr, *InCondition = nullptr,
              *InOneThread = nullptr;
  const Task *InTask = nullptr;
  /// The pool that work started here goes to, if one was named.
  TermRef Pool = nullptr;
  uint16_t Kinds = 0;
  Tick Start = 0;
  /// The events inside; kept for calls, loops and tasks.
  uint32_t FirstEvent = 0, EndEvent = 0;

  llvm::StringRef Name;
  TermRef Condition = nullptr;
  bool Holds = true;
  /// No choice is made here: the other way throws or ends the program, or this
  /// only bounds a parallel loop's Counter.
  bool IsAssertion = false;
  TermRef Counter = nullptr;
  FunctionId Callee;
  /// The number of calls around a call.
  uint32_t Depth = 0;
  /// A call's arguments, or the first values of a loop's variables.
  llvm::ArrayRef<TermRef> Arguments;

  /// Managed, Isolate and Try do not reach into a task.
  bool isInside(ScopeKind Outer) const {
    return Kinds & (1U << static_cast<unsigned>(Outer));
  }
  bool isWithin(const Scope &Outer) const;
  const Scope *outerCall() const { return Parent ? Parent->InCall : nullptr; }
  const Scope *outerLoop() const { return Parent ? Parent->InLoop : nullptr; }
  const Scope *outerCondition() const {
    return Parent ? Parent->InCondition : nullptr;
  }
};

struct HeldLock {
  enum Mode : uint8_t {
    Exclusive,
    Shared,
    /// Not a lock, but a wait or a won race that orders what follows.
    Handshake,
  };
  TermRef Address = nullptr;
  Mode How = Exclusive;
  /// Held on every path.
  bool Certain = true;
  bool IsGuessed = false;
  Tick Taken = 0;
  /// Handshake: the address that the race was for, if it is known.
  TermRef Won = nullptr;
  Place Where;
};

struct PendingTask {
  Task *Which = nullptr;
  /// False while it waits in a graph that has not been run.
  bool Started = true;

  bool operator==(const PendingTask &) const = default;
};

/// What is in force at an event.
struct Sync {
  llvm::ArrayRef<HeldLock> Locks;
  /// Tasks that may not have finished.
  llvm::ArrayRef<PendingTask> Pending;
  /// Changes at each barrier of an OpenMP team.
  uint32_t Phase = 0;

  bool isRunning(const Task &Other) const;
};

enum class EventKind : uint8_t {
  Read,
  Write,
  Atomic,
  Lock,
  Block,
  Spin, ///< A loop that only another thread can end is over.
  Log,
  Call,        ///< Of code that is followed; In is the new scope.
  UnknownCall, ///< Of code that is not.
  Recursion,   ///< A call that is too deep in itself to follow.
  Loop,        ///< A serial one starts; In is the new scope.
  Fork,
  Join,
  Jump, ///< A return, break, continue or goto.
  Throw,
  Exit,
  MakePool,
  Die,     ///< A variable's life ends while Tasks may still use it.
  Abandon, ///< A handle or graph is destroyed with its Tasks not joined.
};

enum EventFlag : uint32_t {
  Updates = 1 << 0, ///< Write: it reads the old value as well.
  Mutates = 1 << 1, ///< Write: the method Name changes a whole object.
  Packed = 1 << 2,
  Steps = 1 << 3, ///< Write: a for loop steps its variable.
  /// Join: by a destructor or a barrier. MakePool: as a member.
  Implicit = 1 << 4,
  HasTimeout = 1 << 5,
  InLibrary = 1 << 6, ///< UnknownCall.
  Static = 1 << 7,    ///< MakePool.
  Steals = 1 << 8,    ///< Join: the waiting thread may run unrelated tasks.
  Floating = 1 << 9,
  Spins = 1 << 10,     ///< Lock: it is only tried.
  Joins = 1 << 11,     ///< Block, Join: the two are one call.
  Guessed = 1 << 12,   ///< Lock, Atomic: by name. Read: by unknown code.
  Discards = 1 << 13,  ///< Join: the handle was never kept.
  Relocates = 1 << 14, ///< Write: a container may move its elements.
  Reserves = 1 << 15,  ///< Write: a container makes room in advance.
  CopiesIn = 1 << 16,  ///< Read: for a construct's private copy.
  Barrier = 1 << 17,   ///< Join: every thread of a team takes part.
  Returns = 1 << 18,   ///< Jump.
};

struct Event {
  EventKind Kind = EventKind::Read;
  WaitKind Waits = WaitKind::None;
  /// An access by an atomic construct, or by one that writes a result back.
  bool IsIndivisible = false;
  /// What an update does to the old value.
  Op Applies = Op::Unknown;
  uint32_t Flags = 0;
  uint32_t Index = 0;
  Place Where;
  const Scope *In = nullptr;
  Sync State;
  /// The address that is accessed, locked, waited on or destroyed.
  TermRef Subject = nullptr;
  /// What is read, written or returned.
  TermRef Value = nullptr;
  llvm::StringRef Name;
  /// MakePool: whose workers the pool has.
  llvm::StringRef Scheduler;
  llvm::ArrayRef<TermRef> Arguments;
  llvm::ArrayRef<Task *> Tasks;

  bool is(EventKind Other) const { return Kind == Other; }
  bool has(unsigned Flag) const { return Flags & Flag; }
  bool isAccess() const { return is(EventKind::Read) || is(EventKind::Write); }
  const Task *task() const { return In->InTask; }
};

enum class TaskKind : uint8_t {
  Fork,        ///< Runs once, beside its parent.
  Invoked,     ///< One of a fixed set that the parent waits for.
  InPool,      ///< Runs once, on a worker, while its parent waits.
  Loop,        ///< One iteration or chunk, beside all the others.
  Team,        ///< One thread of an OpenMP region.
  Worksharing, ///< A Loop that the threads of a team share out.
};

/// A reduction's way of putting partial results together.
struct Reduction {
  TermRef Identity = nullptr;
  /// What the combiner makes of Left and Right.
  TermRef Left = nullptr, Right = nullptr, Result = nullptr;
  /// The two arguments, and the combiner's own code.
  Place Where, IdentityWhere, Defined;
  bool IsFloating = false, IdentityIsNarrow = false;
};

struct Task {
  TaskKind Kind = TaskKind::Fork;
  Meaning Means;
  Place Where;
  /// The call or directive that starts it.
  llvm::StringRef Name;
  llvm::StringRef Library, Scheduler;
  std::array<llvm::StringRef, NumWords> Words;
  bool Steals = false;
  bool IsDirective = false, IsCoroutine = false;
  bool Resolved = false;
  /// An if or num_threads clause leaves it one thread.
  bool IsSerial = false;
  /// It is known to run: a graph's tasks are not, until the graph is.
  bool Runs = true;

  const Task *Parent = nullptr;
  /// Its own scope, and the one that starts it.
  const Scope *Body = nullptr, *From = nullptr;
  uint32_t ForkEvent = 0;
  /// The interpreter's count of its steps.
  uint32_t WorkAtStart = 0;
  /// What is born from here on, each copy of the task has to itself.
  Tick PrivateFrom = 0;

  /// The group or graph that it was added to, and the pool that was named.
  TermRef Subject = nullptr, Pool = nullptr;
  /// The call names the pool, rather than taking the one that it is in.
  bool NamesPool = false;
  /// That pool was made with one thread.
  bool HasOneWorker = false;
  /// What a fork was given to call.
  TermRef Code = nullptr;
  TermRef Handle = nullptr, RunHandle = nullptr;
  /// The object that holds its handle.
  TermRef Holder = nullptr;
  /// The handle went somewhere that cannot be followed.
  bool Escaped = false;
  bool Detached = false, Joined = false;
  /// On some path its handle is destroyed unjoined; on some, it is joined.
  bool IsDropped = false, IsAwaited = false;
  /// The first join that waits for it, and the task that this is in.
  Place JoinWhere;
  const Task *JoinedIn = nullptr;
  bool JoinsUnderLock = false;
  /// A node that handles one message at a time.
  bool IsSerialStage = false;
  /// Its graph was moved into the pool that runs it.
  bool GraphIsMoved = false;
  /// Where its graph is run.
  Place RunWhere;
  uint32_t RunEvent = 0;

  /// Two copies that run together differ in one of these.
  llvm::SmallVector<TermRef, 2> Counters;
  /// The number of iterations in each dimension; null where unknown.
  llvm::SmallVector<TermRef, 2> Extents;
  TermRef Grain = nullptr;
  /// Its body is given elements, not indices.
  bool VisitsElements = false;
  /// The start and length of a chunk, if the body takes a range.
  TermRef ChunkBegin = nullptr, ChunkSize = nullptr;
  TermRef Worker = nullptr;
  bool StaticSchedule = false;
  /// A worksharing loop whose team is not in sight.
  bool Orphaned = false;
  /// OpenMP's if and final clauses.
  TermRef Enabled = nullptr, Cutoff = nullptr;
  std::optional<Reduction> Reduces;
  /// The private copies of a reduction clause, and how they are combined.
  llvm::SmallVector<std::pair<TermRef, Op>, 0> Partials;

  /// Serial loops whose next iteration starts while it is pending.
  llvm::SmallVector<const Scope *, 1> CarriedBy;
  /// Tasks that finish before it starts.
  llvm::SmallVector<const Task *, 2> After;
  /// Older tasks that it joins itself.
  llvm::SmallVector<const Task *, 0> Awaits;
  bool OrderUnknown = false;
  /// Only one of the tasks that come after it runs.
  bool Chooses = false;
  llvm::SmallVector<TermRef, 0> DependsIn, DependsOut;
  /// The variables that its closure refers to, and where it names them.
  llvm::SmallVector<std::pair<TermRef, Place>, 0> Borrows;

  bool isLoop() const {
    return Kind == TaskKind::Loop || Kind == TaskKind::Worksharing;
  }
  bool isReplicated() const { return isLoop() || Kind == TaskKind::Team; }
  bool ownsThread() const { return Means.Does == Role::ForkThread; }
  bool isOnWorker() const {
    return !ownsThread() && Means.Does != Role::Offload;
  }
  bool contains(const Event &Inner) const {
    return Inner.Index >= Body->FirstEvent && Inner.Index < Body->EndEvent;
  }
  bool isWithin(const Task &Outer) const;
  /// Many copies of it may run at once.
  bool hasCopies() const { return isReplicated() || !CarriedBy.empty(); }
  llvm::StringRef word(Word Which) const {
    return Words[static_cast<unsigned>(Which)];
  }
  bool comesAfter(const Task &Other) const;
};

class Trace {
public:
  explicit Trace(const Program &Linked) : Linked(Linked) {}

  llvm::ArrayRef<Event> eventsIn(const Scope &Region) const {
    return llvm::ArrayRef(Events).slice(Region.FirstEvent,
                                        Region.EndEvent - Region.FirstEvent);
  }
  llvm::ArrayRef<Event> eventsIn(const Task &Owner) const {
    return eventsIn(*Owner.Body);
  }
  /// Whether the program ends soon after \p First, whatever happens.
  bool endsProgram(const Event &First) const {
    return leadsTo(First, EventKind::Exit);
  }
  /// Whether an event of this kind soon follows \p First, whatever happens.
  bool leadsTo(const Event &First, EventKind Kind) const;

  const Program &Linked;
  /// Rules make terms too, to compare those that they are given.
  mutable Terms Make;
  std::vector<Task *> Tasks;
  std::vector<Event> Events;
  /// False if the function was too large to follow to the end.
  bool Complete = true;

private:
  friend class Interpreter;
  std::deque<Scope> OwnedScopes;
  std::deque<Task> OwnedTasks;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_TRACE_H
