#include "rules/Finding.h"
#include <unordered_map>

namespace forkjoin {

std::vector<size_t>
leadersOf(llvm::ArrayRef<llvm::ArrayRef<uint64_t>> MistakesOfEach) {
  std::vector<size_t> Leaders;
  std::unordered_map<uint64_t, size_t> LeaderOfMistake;
  for (const llvm::ArrayRef<uint64_t> Mistakes : MistakesOfEach) {
    size_t Leader = Leaders.size();
    for (const uint64_t Mistake : Mistakes)
      if (const auto Known = LeaderOfMistake.find(Mistake);
          Known != LeaderOfMistake.end())
        Leader = std::min(Leader, Known->second);
    for (const uint64_t Mistake : Mistakes)
      LeaderOfMistake.try_emplace(Mistake, Leader);
    Leaders.push_back(Leader);
  }
  return Leaders;
}

} // namespace forkjoin
