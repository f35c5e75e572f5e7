// Which locks a function's callers hold as they call it.

#ifndef FORKJOIN_DISCIPLINE_ENTRIES_H
#define FORKJOIN_DISCIPLINE_ENTRIES_H

#include "discipline/Uses.h"
#include "llvm/ADT/SparseBitVector.h"

namespace forkjoin {

/// By the numbers that the whole program gives to data.
using LockSet = llvm::SparseBitVector<64>;

struct EntryState {
  /// False if it runs only while nothing is shared, or nothing shows how.
  bool IsShared = false;
  /// What every caller holds, and what some caller does.
  LockSet Always, Sometimes;
  /// It runs in a thread that some function starts; it runs nowhere else.
  bool IsInThread = false, IsOnlyInThread = true;
  /// Some task calls it whose parent waits for it.
  bool IsInTask = false;
  /// The function whose thread that is; NoId if there are several.
  uint32_t Starter = NoId;
  /// Those that call it while things are shared: a function, and its call.
  llvm::SmallVector<std::pair<uint32_t, const CallUse *>, 1> Callers;
};

/// The uses in \p All carry the program's numbers. \p IndexOf finds a callee
/// among them, or gives NoId.
std::vector<EntryState>
entriesOf(llvm::ArrayRef<FunctionUses> All, const CallGraph &Graph,
          llvm::function_ref<uint32_t(FunctionId)> IndexOf);

/// What it does, it does before its object is shared or after.
bool setsUp(FunctionId Id, const Program &Linked);

/// What is held at \p At, if the function around it starts with \p Given.
LockSet locksAt(const Circumstances &At, const LockSet &Given);

} // namespace forkjoin

#endif // FORKJOIN_DISCIPLINE_ENTRIES_H
