// Collects the findings of a check that looks at the whole program at once.

#ifndef FORKJOIN_RULES_PROGRAMREPORTER_H
#define FORKJOIN_RULES_PROGRAMREPORTER_H

#include "rules/Reporter.h"
#include <set>

namespace forkjoin {

class ProgramReporter {
public:
  /// \p FromTraces are the findings that the roots have made.
  ProgramReporter(
      const Program &Linked,
      llvm::function_ref<const Settings &(uint32_t Unit)> SettingsOf,
      llvm::ArrayRef<const Candidate *> FromTraces);

  void run(const Check &Which, const Discipline &Locks);
  Draft report(Place Where, FunctionId In, const llvm::Twine &Message);
  bool isOnAt(Place Where) const { return enabledAt(Where); }
  bool isStrictAt(Place Where) const { return enabledAt(Where)->StrictMode; }
  /// Whether a race that is reported already has an access on this line.
  bool isInRace(Place Where) const;

  const Program &Linked;
  std::deque<Candidate> Found;

private:
  const EnabledCheck *enabledAt(Place Where) const;

  llvm::function_ref<const Settings &(uint32_t Unit)> SettingsOf;
  std::set<std::pair<llvm::StringRef, uint32_t>> RacingLines;
  const Check *Current = nullptr;
};

} // namespace forkjoin

#endif // FORKJOIN_RULES_PROGRAMREPORTER_H
