// What a step of a program does, in the words that summaries and traces share.

#ifndef FORKJOIN_SUMMARY_ACTION_H
#define FORKJOIN_SUMMARY_ACTION_H

#include "symbolic/Term.h"
#include "llvm/ADT/STLExtras.h"

namespace forkjoin {

struct PoolEntry;

enum class ScopeKind : uint8_t {
  Call,
  Guard, ///< Condition is known to be Holds.
  Loop,  ///< Serial or parallel. Condition holds in each iteration.
  Task,
  Try, ///< Name lists the types that are caught.
  Assertion,
  Managed,
  Isolate,
  InPool,
  Once,
  Single, ///< One thread of a team runs it.
  Section,
  Master,
  Atomic,
  Trusted, ///< A method of a thread-safe class.
  /// Another method, run to learn which tasks a member holds.
  Elsewhere,
  /// One of a call's several targets. Condition says which.
  Guess,
  SecondGuess, ///< The same, inside another.
  OneOfMany,   ///< Around a guess among more targets than are followed.
  Summary,     ///< What lies inside was not run, but read from a summary.
};

/// A stretch of a run.
struct Region {
  ScopeKind Kind = ScopeKind::Call;
  bool Holds = true;
  /// No choice is made here: the other way throws or ends the program, or this
  /// only bounds a parallel loop's Counter.
  bool IsAssertion = false;
  Tick Start = 0;
  Place Where;
  llvm::StringRef Name;
  TermRef Condition = nullptr;
  TermRef Counter = nullptr;
  FunctionId Callee;
};

struct HeldLock {
  enum Mode : uint8_t {
    Exclusive,
    Shared,
    /// It was let go without having been taken, so some caller holds it.
    Released,
  };
  TermRef Address = nullptr;
  Mode How = Exclusive;
  bool IsGuessed = false;
  /// No mutex, but an atomic on which this run has won a race.
  bool IsWon = false;
  /// It is held only if this holds.
  TermRef If = nullptr;
  Tick Taken = 0;
  /// The start of the innermost loop around that.
  Tick InLoop = 0;
  Place Where;

  bool isHeld() const { return How != Released && !If; }
  bool mayBeHeld() const { return How != Released; }
};

/// The run has gone on because of what another did to Object.
struct Passage {
  enum Form : uint8_t {
    Tested, ///< It might as well have gone the other way.
    Waited,
    Barrier,
    Once, ///< Object is the flag of code that runs once.
  };
  Form Is = Waited;
  bool Holds = true;
  /// A timed wait, which other paths have given up on.
  bool IsAttempt = false;
  TermRef Object = nullptr;
  /// What it saw there, and the test that this had to pass; null if any signal
  /// will do.
  TermRef Seen = nullptr, Condition = nullptr;
  Tick When = 0;
  Place Where;
};

/// How a run is synchronised with others at some point.
struct Protection {
  llvm::ArrayRef<HeldLock> Locks;
  llvm::ArrayRef<Passage> Passed;

  bool mayHoldLock() const {
    return llvm::any_of(Locks, std::mem_fn(&HeldLock::mayBeHeld));
  }
};

enum class EventKind : uint8_t {
  Read,
  Write,
  Atomic,
  Lock,
  Signal,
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
  SetUpLock,
  Die,     ///< An object's life ends while Tasks may still use it.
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
  Spins = 1 << 10,   ///< Lock: it is only tried.
  Joins = 1 << 11,   ///< Block, Join: the two are one call.
  Guessed = 1 << 12, ///< Lock, Atomic: by name. Read: by unknown code.
  Discards =
      1 << 13, ///< Join: the handle was never kept. Atomic: nor its result.
  Relocates = 1 << 14, ///< Write: a container may move its elements.
  Reserves = 1 << 15,  ///< Write: a container makes room in advance.
  CopiesIn = 1 << 16,  ///< Read: for a construct's private copy.
  Barrier = 1 << 17,   ///< Join: every thread of a team takes part.
  Returns = 1 << 18,   ///< Jump.
  Appends = 1 << 19,   ///< Write: a container gains elements.
  Frees = 1 << 20,     ///< Write, Die: of an object on the heap.
  /// UnknownCall: Value is the callable, which some caller may know. Subject is
  /// the receiver of a function.
  Postponed = 1 << 21,
  Virtual = 1 << 22,  ///< UnknownCall: a postponed call that dispatches.
  OnStream = 1 << 23, ///< UnknownCall: I/O on a stream of unknown kind.
  /// It stands for accesses that a summary could not keep apart.
  Blurred = 1 << 24,
  Stores = 1 << 25,     ///< Atomic: it writes Value, whatever was there.
  FindsUnset = 1 << 26, ///< Write: a test has just found zero there.
  Scrambles = 1 << 27,  ///< Write: it multiplies the old value, and then adds.
};

struct Action {
  EventKind Kind = EventKind::Read;
  WaitKind Waits = WaitKind::None;
  /// An access by an atomic construct, or by one that writes a result back.
  bool IsIndivisible = false;
  /// What an update does to the old value.
  Op Applies = Op::Unknown;
  uint32_t Flags = 0;
  Place Where;
  /// The address that is accessed, locked, waited on or destroyed.
  TermRef Subject = nullptr;
  /// What is read, written or returned.
  TermRef Value = nullptr;
  /// MakePool: whose workers the pool has.
  llvm::StringRef Name, Scheduler;
  llvm::ArrayRef<TermRef> Arguments;

  bool is(EventKind Other) const { return Kind == Other; }
  bool has(unsigned Flag) const { return Flags & Flag; }
  bool isAccess() const { return is(EventKind::Read) || is(EventKind::Write); }
};

enum class TaskKind : uint8_t {
  Fork,        ///< Runs once, beside its parent.
  Invoked,     ///< One of a fixed set that the parent waits for.
  InPool,      ///< Runs once, on a worker, while its parent waits.
  Loop,        ///< One iteration or chunk, beside all the others.
  Team,        ///< One thread of an OpenMP region.
  Worksharing, ///< A Loop that the threads of a team share out.
};

/// The call or directive that starts a task.
struct TaskOrigin {
  TaskKind Kind = TaskKind::Fork;
  Meaning Means;
  Place Where;
  llvm::StringRef Name;
  llvm::StringRef Library, Scheduler;
  std::array<llvm::StringRef, NumWords> Words;
  bool Steals = false;
  bool IsDirective = false, IsCoroutine = false;
  /// What was inferred of the function, if no row or annotation describes it.
  const PoolEntry *Inferred = nullptr;

  bool isLoop() const {
    return Kind == TaskKind::Loop || Kind == TaskKind::Worksharing;
  }
  bool isReplicated() const { return isLoop() || Kind == TaskKind::Team; }
  bool ownsThread() const { return Means.Does == Role::ForkThread; }
  bool isOnWorker() const {
    return !ownsThread() && Means.Does != Role::Offload;
  }
  llvm::StringRef word(Word Which) const {
    return Words[static_cast<unsigned>(Which)];
  }
};

} // namespace forkjoin

#endif // FORKJOIN_SUMMARY_ACTION_H
