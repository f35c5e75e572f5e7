// Where a function puts what it is given, and what it calls, takes and waits
// for, with its callees and in terms of its inputs.

#ifndef FORKJOIN_POOLS_DATAFLOW_H
#define FORKJOIN_POOLS_DATAFLOW_H

#include "pools/Path.h"
#include "llvm/ADT/StringSet.h"
#include <deque>

namespace forkjoin::pools {

/// A store of an input or of code, or into an input.
struct Handover {
  Path Value, Address;
  /// The callee that makes it, if any does.
  FunctionId Through = {};
  /// The function waits afterwards; it makes the store in a counting loop.
  bool IsAwaited = false, IsRepeated = false;

  bool operator==(const Handover &) const = default;
};

/// A call of a callable, or of a method that an override or a wrapper answers.
struct Invocation {
  Path Target = {};
  FunctionId Method = {};
  llvm::SmallVector<Path, 0> Arguments = {};
  Place Where = {};
  bool Dispatches = false;
  bool IsInLoop = false, IsUnderLock = false;
  /// It is in a closure that the function only makes.
  bool IsDeferred = false;

  bool operator==(const Invocation &) const = default;
};

/// A write or a signal. Source is the member that the new value came from.
struct Change {
  Path Address, Source = {};

  bool operator==(const Change &) const = default;
};

/// A subscript that comes from a member, as the head of a ring does.
struct Pick {
  Path Array;
  MemberId Index;

  bool operator==(const Pick &) const = default;
};

/// A subscript that an input alone decides.
struct Choice {
  Path Array;
  uint64_t Input;

  bool operator==(const Choice &) const = default;
};

struct ThreadStart {
  Path Target;
  Place Where;
  /// The function that names the target.
  FunctionId NamedIn = {};
  /// One object has many such threads; many objects have one each.
  bool IsRepeated = false, IsMadeInLoop = false;
  /// The thread is given the receiver of the function that names the target.
  bool SharesReceiver = false;

  bool operator==(const ThreadStart &) const = default;
};

enum Habit : uint8_t {
  Synchronises = 1 << 0,
  StartsThreads = 1 << 1,
  AwaitsTasks = 1 << 2, ///< A thread or a future.
  AwaitsSignal = 1 << 3,
  AwaitsNetwork = 1 << 4,
};

struct Conduct {
  Paths Results;
  std::vector<Handover> Handovers;
  std::vector<Invocation> Invocations;
  std::vector<Change> Changes;
  std::vector<Pick> Picks;
  std::vector<Choice> Choices;
  std::vector<ThreadStart> Starts;
  /// What it waits on, or tests as it waits.
  std::vector<Path> Awaited;
  /// Bit N: input N is subtracted from the next one; it is compared with it.
  uint32_t Subtracts = 0, Compares = 0;
  uint8_t Habits = 0;
  /// These two say nothing of its callees.
  bool MakesClosure = false, Spins = false;
  /// How many calls deep it was followed, and whether more lie below.
  uint8_t Height = 0;
  bool IsCut = false;

  bool has(unsigned Any) const { return Habits & Any; }
  bool waits() const {
    return Spins || has(AwaitsTasks | AwaitsSignal) || !Awaited.empty();
  }
};

class DataFlow {
public:
  explicit DataFlow(const Program &Linked) : Linked(Linked) {}

  /// Follows calls \p Depth deep, which keeps the cost linear and ends any
  /// recursion.
  const Conduct &of(FunctionId Id, unsigned Depth);

  const Program &Linked;
  MemberTable Members;
  /// Classes with a method that starts a thread, whose code a constructor may
  /// have been given.
  llvm::StringSet<> ThreadClasses;

private:
  std::deque<Conduct> Owned;
  llvm::DenseMap<std::pair<uint64_t, unsigned>, const Conduct *> Cut;
  llvm::DenseMap<uint64_t, const Conduct *> Whole;
};

} // namespace forkjoin::pools

#endif // FORKJOIN_POOLS_DATAFLOW_H
