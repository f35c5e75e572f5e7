// What happens when one function runs, with its callees and tasks followed.

#ifndef FORKJOIN_TRACE_TRACE_H
#define FORKJOIN_TRACE_TRACE_H

#include "summary/Gap.h"
#include "trace/Task.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

namespace forkjoin {

/// Where in the run an event happens.
struct Scope : Region {
  const Scope *Parent = nullptr;
  /// Some farther ancestor, so that any can be reached in few steps.
  const Scope *Shortcut = nullptr;
  uint32_t Height = 0;
  /// The innermost of each, this one included. A loop is a condition too.
  const Scope *InCall = nullptr, *InLoop = nullptr, *InCondition = nullptr,
              *InOneThread = nullptr;
  const Task *InTask = nullptr;
  /// The start of the innermost loop or task with many copies.
  Tick RepeatStart = 0;
  /// The pool that work started here goes to, if one was named.
  TermRef Pool = nullptr;
  uint32_t Kinds = 0;
  /// The events inside; kept for calls, loops and tasks.
  uint32_t FirstEvent = 0, EndEvent = 0;
  TermRef Receiver = nullptr;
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

/// What is in force at an event.
struct Sync : Protection {
  llvm::ArrayRef<PendingTask> Pending;
  /// Changes at each barrier of an OpenMP team.
  uint32_t Phase = 0;

  bool isRunning(const Task &Other) const;
};

struct Event : Action {
  uint32_t Index = 0;
  const Scope *In = nullptr;
  Sync State;
  llvm::ArrayRef<Task *> Tasks;

  const Task *task() const { return In->InTask; }
};

/// A value that was read where another thread may have put it.
struct Observation {
  TermRef Object = nullptr;
  /// The read, which is atomic or made under a lock.
  uint32_t Event = 0;
};

/// How far a trace came with a function.
enum Reach : uint8_t {
  WasOffered = 1 << 0, ///< It was called, or its address was taken.
  WasEntered = 1 << 1,
  WasPassedOver = 1 << 2, ///< Some call of it was not followed.
};

struct TaskGap : Gap {
  const Task *Of;
  /// It is for want of something that the root's callers would give.
  bool CallerMayKnow = false;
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
  /// Whether the task of \p First goes on to end the program, whatever happens.
  bool endsProgram(const Event &First) const {
    return leadsTo(First, EventKind::Exit);
  }
  /// The same for an Exit or a Throw.
  bool leadsTo(const Event &First, EventKind Kind) const;
  /// The first invariant that does not hold; empty if all do.
  llvm::StringRef brokenInvariant() const;

  const Program &Linked;
  /// Rules make terms too, to compare those that they are given.
  mutable Terms Make;
  std::vector<Task *> Tasks;
  std::vector<Event> Events;
  /// The indices of the events that throw or exit.
  std::vector<uint32_t> Departures;
  llvm::DenseMap<TermRef, Observation> Observed;

  std::vector<TaskGap> Gaps;
  /// False if the function was too large to follow to the end.
  bool Complete = true;
  /// Reach flags, by the key of a function.
  llvm::MapVector<uint64_t, uint8_t> Reached;
  /// The keys of a function and of a call below it, whose target that function
  /// was given by its caller.
  llvm::SetVector<std::pair<uint64_t, uint64_t>> Answers;

private:
  friend class Machine;
  std::deque<Scope> OwnedScopes;
  std::deque<Task> OwnedTasks;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_TRACE_H
