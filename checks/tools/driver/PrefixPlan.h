// Chooses which headers to precompile, and for which files.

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
  bool HasOwnHeaders = false;
};

class PrefixPlanner {
public:
  void add(size_t File, const Survey &Seen);
  /// For those of \p Among that were added.
  std::vector<PlannedPrefix> plan(llvm::ArrayRef<size_t> Among,
                                  bool WithOwnHeaders) const;

  /// The files that include all that \p Built holds, seen the same way.
  std::vector<size_t> usersOf(const PlannedPrefix &Plan,
                              const Survey &Built) const;

private:
  struct Member {
    /// The headers that may move, and those of them that are free.
    llvm::BitVector Has, Free;
    /// The same, in the order that it includes them.
    std::vector<uint32_t> Order;
    std::vector<std::string> OtherMacros;
  };
  struct Group {
    std::vector<SurveyedHeader> Headers;
    llvm::DenseMap<uint64_t, uint32_t> Numbers;
    std::vector<std::string> Macros;
    std::map<size_t, Member> Members;
  };

  struct Candidate {
    std::vector<size_t> Users;
    double Cost = 0;
  };
  /// By the headers that they hold.
  using Candidates = llvm::MapVector<llvm::BitVector, Candidate>;

  static void propose(const Group &Files, llvm::ArrayRef<size_t> Among,
                      bool WithOwnHeaders, Candidates &Known);
  static PlannedPrefix describe(const Group &Files,
                                const llvm::BitVector &Common,
                                llvm::ArrayRef<size_t> Users);
  static void planGroup(uint64_t Dialect, const Group &Files,
                        std::vector<size_t> Among, bool WithOwnHeaders,
                        std::vector<PlannedPrefix> &Plans);

  std::map<uint64_t, Group> ByDialect;
};

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_PREFIXPLAN_H
