#include "races/AccessIndex.h"

namespace forkjoin {

/// All that decides whether a lock or an atomic keeps it from another access.
static uint64_t protectionOf(const Event &Access) {
  const Scope &In = *Access.In;
  llvm::hash_code Hash = llvm::hash_combine(
      Access.Kind, Access.IsIndivisible, Access.task(),
      Access.Flags & (Guessed | CopiesIn | Packed | Frees),
      In.isInside(ScopeKind::Trusted),
      In.isInside(ScopeKind::Once) ? In.InOneThread : nullptr);
  const Tick Start = Access.task() ? Access.task()->Body->Start : 0;
  for (const HeldLock &Lock : Access.State.Locks)
    Hash = llvm::hash_combine(Hash, Lock.Address, Lock.How, Lock.If,
                              Lock.Taken > Start ? 0 : Lock.Taken);
  return Hash >> 1;
}

AccessIndex::AccessIndex(llvm::ArrayRef<Event> Events, Tick PrivateFrom,
                         Paths &PathOf) {
  llvm::DenseMap<std::pair<TermRef, uint64_t>, uint32_t> GroupOf;
  for (const Event &Access : Events) {
    if (!canRace(Access) ||
        (Access.Subject->isLocal() && Access.Subject->variesSince(PrivateFrom)))
      continue;
    const AccessPath &Path = PathOf[Access.Subject];
    if (Path.Root->variesSince(PrivateFrom) ||
        Path.Root->is(TermKind::Constant))
      continue;
    const bool IsWrite = Access.is(EventKind::Write);
    const auto [Entry, IsNew] = GroupOf.try_emplace(
        {Access.Subject, protectionOf(Access)}, Groups.size());
    if (IsNew) {
      Groups.emplace_back();
      Exactly[Path.shape()][IsWrite].push_back(Entry->second);
      for (const uint64_t Shape : Path.enclosingShapes())
        Inside[Shape][IsWrite].push_back(Entry->second);
    }
    AlikeAccesses &Group = Groups[Entry->second];
    // A read adds nothing if it is no freer than the one before it.
    const Event *const Last = Group.empty() ? nullptr : Group.back();
    if (IsWrite || !Last || !Access.In->isWithin(*Last->In) ||
        Access.State.Phase != Last->State.Phase ||
        Access.In->InOneThread != Last->In->InOneThread ||
        Access.State.Passed.data() != Last->State.Passed.data() ||
        !Access.State.Passed.empty() || Access.State.mayHoldLock() ||
        Access.In->InLoop != Last->In->InLoop)
      Group.push_back(&Access);
  }
}

llvm::SmallVector<const AlikeAccesses *, 8>
AccessIndex::near(const AccessPath &Path, bool OnlyWrites) const {
  llvm::SmallVector<const AlikeAccesses *, 8> Found;
  const auto Add = [&](const llvm::DenseMap<uint64_t, Lists> &From,
                       uint64_t Shape) {
    if (const auto Entry = From.find(Shape); Entry != From.end())
      for (const auto &List : llvm::drop_begin(Entry->second, OnlyWrites))
        for (const uint32_t Index : List)
          Found.push_back(&Groups[Index]);
  };
  Add(Exactly, Path.shape());
  Add(Inside, Path.shape());
  for (const uint64_t Shape : Path.enclosingShapes())
    Add(Exactly, Shape);
  return Found;
}

} // namespace forkjoin
