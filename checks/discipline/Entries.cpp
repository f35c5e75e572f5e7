#include "discipline/Entries.h"
#include "model/Guesses.h"
#include "llvm/ADT/SetVector.h"

namespace forkjoin {

LockSet locksAt(const Circumstances &At, const LockSet &Given) {
  LockSet Held = At.IsInThread ? LockSet() : Given;
  for (const uint32_t Lock : At.Released)
    Held.reset(Lock);
  for (const uint32_t Lock : At.Locks)
    Held.set(Lock);
  return Held;
}

bool setsUp(FunctionId Id, const Program &Linked) {
  const Function &Defined = Linked.function(Id);
  return Defined.has(IsConstructor) || Defined.has(IsDestructor) ||
         Defined.has(IsMain) || Linked.nameOf(Id).ends_with("operator=") ||
         guess::setsUpOrTearsDown(Linked.nameOf(Id));
}

/// Code that is out of sight may call it, and nothing says that it takes a lock
/// to do so.
static bool isOpen(const FunctionUses &Own, const CallGraph &Graph) {
  const Function &Defined = Graph.Linked.function(Own.Of);
  return (!Defined.has(IsPrivate) ||
          (Graph[Own.Of].HasAddressTaken && !Own.Locks.empty())) &&
         !Defined.has(IsLambda) && !Defined.has(NeedsLock) &&
         !Own.ExpectsLock &&
         !guess::leavesLockingToCaller(Graph.Linked.nameOf(Own.Of));
}

std::vector<EntryState>
entriesOf(llvm::ArrayRef<FunctionUses> All, const CallGraph &Graph,
          llvm::function_ref<uint32_t(FunctionId)> IndexOf) {
  std::vector<EntryState> Entries(All.size());
  std::vector<bool> IsCalled(All.size());
  for (const auto [Index, Caller] : llvm::enumerate(All))
    for (const CallUse &Call : Caller.Calls)
      if (const uint32_t Callee = IndexOf(Call.Callee);
          Callee != NoId && Callee != Index)
        IsCalled[Callee] = IsCalled[Callee] || !Call.IsPrivate;
  // The methods of an object that holds a lock for life run under it.
  const auto ClassOf = [&](const FunctionUses &Own) {
    return Graph.Linked.nameOf(Own.Of).rsplit("::").first;
  };
  llvm::DenseSet<llvm::StringRef> Guards;
  for (const FunctionUses &Own : All)
    if (Own.MakesGuard)
      Guards.insert(ClassOf(Own));
  llvm::SetVector<uint32_t> Changed;
  for (const auto [Index, Own] : llvm::enumerate(All)) {
    if (!IsCalled[Index] && isOpen(Own, Graph) &&
        !Guards.contains(ClassOf(Own)) && !setsUp(Own.Of, Graph.Linked)) {
      Entries[Index].IsShared = true;
      Entries[Index].IsOnlyInThread = false;
    }
    Changed.insert(Index);
  }
  while (!Changed.empty()) {
    const uint32_t Index = Changed.pop_back_val();
    const EntryState From = Entries[Index];
    for (const CallUse &Call : All[Index].Calls) {
      const uint32_t Callee = IndexOf(Call.Callee);
      const bool IsShared =
          (From.IsShared && !Call.IsExempt && !Call.IsPrivate) ||
          Call.IsInThread;
      if (Callee == NoId)
        continue;
      EntryState &To = Entries[Callee];
      // A lock is evidence even where nothing shows who calls.
      bool IsNews = To.Sometimes |= locksAt(Call, From.Sometimes);
      if (From.IsInTask || (Call.IsInTask && !Call.IsInLastingThread))
        IsNews |= !std::exchange(To.IsInTask, true);
      if (IsShared && !setsUp(Call.Callee, Graph.Linked)) {
        const bool InThread = Call.IsInThread || From.IsInThread;
        const bool OnlyInThread = Call.IsInThread || From.IsOnlyInThread;
        const uint32_t Starter = Call.IsInThread ? Index : From.Starter;
        const LockSet Held = locksAt(Call, From.Always);
        if (!std::exchange(To.IsShared, true)) {
          To.Always = Held;
          To.Starter = Starter;
          IsNews = true;
        }
        IsNews |= To.Always &= Held;
        IsNews |= (InThread && !To.IsInThread) ||
                  (!OnlyInThread && To.IsOnlyInThread) ||
                  (To.Starter != Starter && To.Starter != NoId);
        To.IsInThread |= InThread;
        To.IsOnlyInThread &= OnlyInThread;
        To.Starter = To.Starter == Starter ? Starter : NoId;
      }
      if (IsNews)
        Changed.insert(Callee);
    }
  }
  for (const auto [Index, Caller] : llvm::enumerate(All))
    for (const CallUse &Call : Caller.Calls)
      if (const uint32_t Callee = IndexOf(Call.Callee);
          Callee != NoId &&
          ((Entries[Index].IsShared && !Call.IsExempt && !Call.IsPrivate) ||
           Call.IsInThread))
        Entries[Callee].Callers.emplace_back(Index, &Call);
  return Entries;
}

} // namespace forkjoin
