// Chooses which system headers to precompile, and for which files.

#ifndef FORKJOIN_TOOLS_DRIVER_PREFIXPLAN_H
#define FORKJOIN_TOOLS_DRIVER_PREFIXPLAN_H

#include "tools/driver/Survey.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/MapVector.h"
#include <map>

namespace forkjoin::driver {

/// Precompiling costs more than a parse, so fewer files gain nothing.
constexpr size_t FewestSharers = 3;

struct PlannedPrefix {
  /// The #include lines.
  std::string Source;
  /// The file whose command compiles it, and the -D flags that apply.
  size_t Builder = 0;
  std::vector<std::string> Macros;
  uint64_t Dialect = 0;
};

class PrefixPlanner {
public:
  void add(size_t File, const Survey &Seen);
  std::vector<PlannedPrefix> plan() const;

  /// The files that include all that \p Built holds, seen the same way.
  std::vector<size_t> usersOf(const PlannedPrefix &Plan,
                              const Survey &Built) const;

private:
  struct Member {
    llvm::BitVector Has;
    /// Its headers, in the order that it includes them.
    std::vector<uint32_t> Order;
  };
  struct Group {
    std::vector<SystemHeader> Headers;
    llvm::DenseMap<uint64_t, uint32_t> Numbers;
    std::vector<std::string> Macros;
    std::map<size_t, Member> Members;
  };

  struct Candidate {
    std::vector<size_t> Users;
    double Tokens = 0;
  };
  /// By the headers that they hold.
  using Candidates = llvm::MapVector<llvm::BitVector, Candidate>;

  static void propose(const Group &Files, llvm::ArrayRef<size_t> Among,
                      Candidates &Known);
  static void planGroup(uint64_t Dialect, const Group &Files,
                        std::vector<PlannedPrefix> &Plans);

  std::map<uint64_t, Group> ByDialect;
};

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_PREFIXPLAN_H
