// Which lock guards each member and global, by a vote of the whole program, and
// which uses lack it.

#ifndef FORKJOIN_DISCIPLINE_DISCIPLINE_H
#define FORKJOIN_DISCIPLINE_DISCIPLINE_H

#include "discipline/Entries.h"
#include "discipline/Guarding.h"
#include <map>
#include <set>

namespace forkjoin {

/// A use that lacks the lock which the others hold.
struct Lapse {
  const Datum *Of, *Lock;
  FunctionId In;
  Place Where;
  bool Writes;
  /// A use that it conflicts with, or else the attribute that names the lock.
  /// Nowhere, if only the base of a review shows the lock.
  Place Evidence = {};
  unsigned Guarded = 0, All = 0;
  /// If other callers do hold the lock: the call that does not, and its
  /// function.
  Place Call = {};
  FunctionId Caller = {};
  /// A first look before the lock is taken, which is often meant.
  bool IsFirstLook = false;
  /// Something other than the vote says that the lock is needed.
  bool IsKnown = false;
  bool LosesWakeUp = false, Counts = false;
};

class Discipline {
public:
  /// \p Before is what an earlier version of the program did.
  Discipline(const CallGraph &Graph, unsigned Threads,
             const std::set<Guarding> &Before);

  llvm::ArrayRef<Lapse> lapses() const { return Lapses; }
  llvm::ArrayRef<FunctionUses> functions() const { return All; }
  const std::set<Guarding> &guardings() const { return Guardings; }
  /// Whether each caller of \p Callee, of which there is one, holds \p Lock.
  bool isHeldByCallers(FunctionId Callee, TermRef Lock) const;
  /// Whether some code updates elements of that array atomically or under a
  /// lock.
  bool isGuardedSomewhere(TermRef Element) const;
  /// All that those two answers rest on, for the keys of a cache.
  std::vector<const Datum *> heldByCallers(FunctionId Callee) const;
  std::vector<const Datum *> guardedArrays() const;

private:
  struct Ballot {
    uint32_t Function;
    const Use *Cast;
    LockSet Always, Sometimes;
    bool IsShared, IsInThread;
  };

  void gather(unsigned Threads);
  void renumber(FunctionUses &Own);
  uint32_t indexOf(FunctionId Id) const;
  llvm::SmallVector<uint32_t, 2> wholesOf(uint32_t Part) const;
  bool isGuardedByCustom(uint32_t Lock, llvm::ArrayRef<Ballot> Ballots) const;
  void dropLapsesOfPartialLocks();
  void recallBase(uint32_t Used, llvm::ArrayRef<Ballot> Ballots);
  bool isInPhase(const Ballot &Each) const;
  bool mayGuard(uint32_t Lock, uint32_t Used) const;
  void vote(uint32_t Used, llvm::ArrayRef<Ballot> Ballots);
  bool isExcused(const Ballot &Here, llvm::ArrayRef<Ballot> Ballots,
                 uint32_t Lock) const;
  void blameCaller(Lapse &Found, uint32_t Function, uint32_t Lock) const;
  Guarding guardingOf(const Ballot &Here, uint32_t Used) const;

  const CallGraph &Graph;
  const Program &Linked;
  const std::set<Guarding> &Before;
  std::vector<FunctionUses> All;
  /// The copies of a function in a header count once.
  std::map<SourcePoint, uint32_t> Indices;
  std::vector<EntryState> Entries;

  std::map<Datum, uint32_t> Numbers;
  std::vector<const Datum *> Data;
  llvm::DenseSet<uint32_t> Locks, Stripes, Handles, GuardedArrays;
  /// The classes that have a lock, and the data seen beside one in an object.
  std::set<std::string> ClassesWithLock;
  llvm::DenseSet<std::pair<uint32_t, uint32_t>> Siblings;
  /// The name of the lock that an attribute gives each datum, and its place.
  std::map<std::pair<std::string, std::string>,
           std::pair<llvm::StringRef, Place>>
      Declared;

  std::set<Datum> FormerLocks;
  std::vector<Lapse> Lapses;
  std::set<Guarding> Guardings;
};

} // namespace forkjoin

#endif // FORKJOIN_DISCIPLINE_DISCIPLINE_H
