// The thread pools that a program has written for itself. docs/pools.md says
// how they are recognised.

#ifndef FORKJOIN_POOLS_POOLS_H
#define FORKJOIN_POOLS_POOLS_H

#include "facts/Program.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <deque>
#include <map>
#include <set>

namespace forkjoin {

using CallersOf = llvm::function_ref<llvm::ArrayRef<FunctionId>(FunctionId)>;

struct InferredPool {
  /// That of the function which its threads run.
  llvm::StringRef Name;
  Place ThreadStart;
  /// The functions that wait for its work.
  Functions Joins = {};
};

/// A parameter, or what some members of it lead to.
struct Operand {
  /// With no name, it reads what is at the address.
  struct Step {
    llvm::StringRef Class, Name;
    bool operator==(const Step &) const = default;
  };
  unsigned Parameter = 0;
  llvm::SmallVector<Step, 0> Steps = {};

  bool operator==(const Operand &) const = default;
};

/// One call that a worker makes of the work that it was handed.
struct WorkCall {
  Operand Target;
  /// Of the target, if that is not simply called.
  FunctionId Method;
  bool Dispatches = false;
  /// The pool itself supplies those that are missing.
  llvm::SmallVector<std::optional<Operand>, 2> Arguments = {};
};

/// A function that hands work to a pool.
struct PoolEntry {
  InferredPool *Pool = nullptr;
  /// Fork, RunInPool or ParallelFor.
  Role Does = Role::Fork;
  bool Waits = false;
  bool HasOneWorker = false;
  /// It stores what the parameter points or refers to, and not the address.
  bool CopiesWork = false;
  /// Which is the pool: 0 for the receiver, or a parameter's number from 1.
  std::optional<unsigned> Input = {};
  std::vector<WorkCall> Calls = {};
  /// The parameters that bound a loop, and that say how many threads it has.
  std::optional<unsigned> First = {}, Last = {}, Threads = {};
  /// The parameter that picks one worker's own queue.
  std::optional<unsigned> Key = {};
  /// Where a worker calls the work.
  Place CalledAt = {};
};

class Pools {
public:
  Pools() = default;
  Pools(const Program &Linked, CallersOf Callers);

  const PoolEntry *entryOf(FunctionId Id) const;
  /// The pools whose work a call of \p Id waits for.
  llvm::ArrayRef<const InferredPool *> joinedBy(FunctionId Id) const;
  /// The pool whose threads \p Id starts, or whose class it constructs.
  const InferredPool *madeBy(FunctionId Id) const {
    return Makers.lookup(Id.key());
  }
  /// Whether all the work that a thread calls here is seen where it is handed
  /// over. Nothing, if this is no such call.
  std::optional<bool> explains(const SourcePoint &Call) const;
  /// Whether threads that wait for one another call a pipeline's stages here.
  bool runsStages(const SourcePoint &Call) const { return Stages.count(Call); }
  /// Whether the member, or with no class the global, is given one thread.
  bool hasOneThread(llvm::StringRef Class, llvm::StringRef Name) const {
    return SingleThreaded.contains({Class, Name});
  }

private:
  friend class Inference;

  std::deque<InferredPool> All;
  llvm::DenseMap<uint64_t, PoolEntry> Entries;
  llvm::DenseMap<uint64_t, llvm::SmallVector<const InferredPool *, 1>> Joins;
  llvm::DenseMap<uint64_t, const InferredPool *> Makers;
  std::map<SourcePoint, bool> Sites;
  std::set<SourcePoint> Stages;
  llvm::DenseSet<std::pair<llvm::StringRef, llvm::StringRef>> SingleThreaded;
};

} // namespace forkjoin

#endif // FORKJOIN_POOLS_POOLS_H
