// The accesses of a stretch of a trace, sorted so that those which may overlap
// are found without comparing each with all.

#ifndef FORKJOIN_RACES_ACCESSINDEX_H
#define FORKJOIN_RACES_ACCESSINDEX_H

#include "symbolic/AccessPath.h"
#include "trace/Trace.h"
#include <unordered_map>

namespace forkjoin {

/// The path of each address, worked out once.
class Paths {
public:
  const AccessPath &operator[](TermRef Address) {
    return Known.try_emplace(Address, Address).first->second;
  }

private:
  std::unordered_map<TermRef, AccessPath> Known;
};

/// Reads, or writes, of one address in one task under the same locks.
using AlikeAccesses = llvm::SmallVector<const Event *, 1>;

class AccessIndex {
public:
  /// Leaves out the objects that are born from \p PrivateFrom on.
  AccessIndex(llvm::ArrayRef<Event> Events, Tick PrivateFrom, Paths &PathOf);

  llvm::ArrayRef<AlikeAccesses> groups() const { return Groups; }
  /// The groups whose path may overlap \p Path: all, or only those that write.
  llvm::SmallVector<const AlikeAccesses *, 8> near(const AccessPath &Path,
                                                   bool OnlyWrites) const;

private:
  /// Indices into Groups: of reads, and of writes.
  using Lists = std::array<llvm::SmallVector<uint32_t, 1>, 2>;

  std::vector<AlikeAccesses> Groups;
  /// By the shape of their own path, and of the objects around it.
  llvm::DenseMap<uint64_t, Lists> Exactly, Inside;
};

inline bool canRace(const Event &Access) {
  return Access.isAccess() && !Access.In->isInside(ScopeKind::Elsewhere);
}

} // namespace forkjoin

#endif // FORKJOIN_RACES_ACCESSINDEX_H
