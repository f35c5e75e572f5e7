// What one function does to shared data by itself, and under which locks.

#ifndef FORKJOIN_DISCIPLINE_USES_H
#define FORKJOIN_DISCIPLINE_USES_H

#include "discipline/Data.h"
#include "races/Decisions.h"
#include "summary/CallGraph.h"

namespace forkjoin {

/// How a use or a call is synchronised, for all that its own function shows.
struct Circumstances {
  Place Where;
  /// Indices into FunctionUses::Data.
  llvm::SmallVector<uint32_t, 2> Locks, Released;
  /// The object is not shared yet, or no longer; or a signal orders this.
  bool IsExempt = false;
  /// It runs in a thread or task that the function's locks do not cover; and
  /// that the function does not join.
  bool IsInThread = false, IsInLastingThread = false;
  bool IsInTask = false;
};

struct Use : Circumstances {
  /// The ways to name what is used, innermost first.
  llvm::SmallVector<uint32_t, 2> Names;
  /// The locks that are members of the very same object.
  llvm::SmallVector<std::pair<uint32_t, uint32_t>, 1> Siblings;
  bool Writes = false;
  /// It is of all that lies at its address, which a pointer member leads to.
  bool IsWhole = false, IsBehindPointer = false;
  /// It needs the old value; it does arithmetic on that.
  bool Updates = false, Counts = false;
  /// A test, made under its lock, decides whether it happens.
  bool IsOnDemand = false;
  /// The function has taken a lock before; it looks again later, under one.
  bool ComesAfterLock = false, IsRepeatedUnderLock = false;
  /// The condition variables on which a read waits for a change, or by which a
  /// write is announced.
  llvm::SmallVector<uint32_t, 2> Bells;
  bool IsAtomic = false;
  /// It reads a pointer, which the function follows with no test.
  bool IsFollowed = false;
  /// An update of a count in an object that the function's own only points to.
  bool IsOfOtherObject = false;
};

struct CallUse : Circumstances {
  FunctionId Callee;
  /// The object is a local of a function that shares nothing.
  bool IsPrivate = false;
};

struct FunctionUses {
  FunctionId Of;
  std::vector<Datum> Data;
  std::vector<Use> Uses;
  std::vector<CallUse> Calls;
  /// Indices into Data: every lock that it takes, and the handles of threads.
  llvm::SmallVector<uint32_t, 2> Locks, Handles;
  /// Those of its locks that it picks from an array at run time.
  llvm::SmallVector<uint32_t, 1> Stripes;
  /// The lambdas that ran as a part of it.
  Functions Lambdas;
  /// It waits on, lets go of or asserts a lock that it has not taken.
  bool ExpectsLock = false;
  /// A constructor that returns with a lock held.
  bool MakesGuard = false;
  /// It waits on a condition variable.
  bool Sleeps = false;
  std::vector<SplitDecision> Decisions;
};

/// Stands for every atomic construct of OpenMP.
inline const Datum AtomicConstruct{"-1", "omp atomic", true};

FunctionUses usesOf(FunctionId Id, const CallGraph &Graph);

} // namespace forkjoin

#endif // FORKJOIN_DISCIPLINE_USES_H
