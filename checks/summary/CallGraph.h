// What can be said of each function without running it: whom it calls, what it
// may do, and what following it would cost.

#ifndef FORKJOIN_SUMMARY_CALLGRAPH_H
#define FORKJOIN_SUMMARY_CALLGRAPH_H

#include "facts/Program.h"
#include "pools/Pools.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace forkjoin {

enum Deed : uint16_t {
  MayFork = 1 << 0, ///< Starts or joins tasks, or makes a pool.
  MayWait = 1 << 2, ///< For something outside the process, or a signal.
  MayLock = 1 << 3,
  /// Has an OpenMP construct that belongs to its caller's team.
  SharesTeam = 1 << 4,
  /// Does anything of which a lock could be made.
  MaySynchronise = 1 << 5,
  MayUnlock = 1 << 6,
  MayStartThread = 1 << 7,
  MayJoinThread = 1 << 8,
  WritesReceiver = 1 << 9,
};

struct Outline {
  uint32_t Size = 0;
  /// The nodes that following it would run.
  uint32_t Weight = 0;
  /// Its own deeds, and those with its callees'.
  uint16_t Does = 0, Causes = 0;
  /// It is part of a recursion with too many paths to follow.
  bool IsTangled = false;
  /// The recursion has so many members that most of a program may be in it.
  bool IsVast = false;
  /// Some code names it without calling it.
  bool HasAddressTaken = false;
  /// The same for functions that call each other, and lower for their callees.
  uint32_t Component = NoId;
  /// What it calls or names, once for each place. A call with several targets
  /// is not listed.
  llvm::SmallVector<FunctionId, 0> Callees;
  /// Through any call.
  llvm::SmallVector<FunctionId, 0> Callers;

  bool causes(Deed What) const { return Causes & What; }
};

class CallGraph {
public:
  explicit CallGraph(const Program &Linked);

  const Outline &operator[](FunctionId Id) const {
    return PerUnit[Id.Unit][Id.Index];
  }
  /// Whether a task can afford to follow a call of \p Id.
  bool isLight(FunctionId Id) const;
  /// Every function that may run, callers before what they call.
  llvm::ArrayRef<FunctionId> topDown() const { return TopDown; }
  /// The methods that fork in the class that \p Method belongs to. For a free
  /// function that joins, those of its file that start threads.
  llvm::ArrayRef<FunctionId> forkingMethodsBeside(FunctionId Method) const;
  /// The functions that any code stores in this member.
  llvm::ArrayRef<FunctionId> storedIn(llvm::StringRef Class,
                                      llvm::StringRef Member) const;
  const Pools &pools() const { return Inferred; }

  const Program &Linked;

private:
  Outline &at(FunctionId Id) { return PerUnit[Id.Unit][Id.Index]; }
  void scan(FunctionId Id);
  void noteCall(FunctionId Caller, const Node &Step);
  void noteStoredFunction(uint32_t Unit, const Node &Member, const Node &Value);
  void inferPools();
  void spreadDeeds();
  void findComponents();
  void weigh(llvm::ArrayRef<FunctionId> Component);
  uint64_t unrolledWeight(FunctionId Id, uint64_t Enough,
                          llvm::SmallDenseMap<uint64_t, unsigned> &OnStack);
  uint64_t weightOutside(FunctionId Id) const;
  void orderTopDown();

  std::vector<std::vector<Outline>> PerUnit;
  std::vector<FunctionId> Defined, TopDown;
  Pools Inferred;
  /// The targets of the calls that have several.
  llvm::DenseMap<uint64_t, Functions> Guesses;
  llvm::StringMap<Functions> ForkingMethods;
  llvm::DenseMap<uint32_t, Functions> ThreadStarters;
  std::map<std::pair<llvm::StringRef, llvm::StringRef>, Functions> Stored;
};

} // namespace forkjoin

#endif // FORKJOIN_SUMMARY_CALLGRAPH_H
