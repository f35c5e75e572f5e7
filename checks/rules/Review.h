// Runs the checks over a program.

#ifndef FORKJOIN_RULES_REVIEW_H
#define FORKJOIN_RULES_REVIEW_H

#include "rules/Finding.h"
#include "rules/Settings.h"

namespace forkjoin {

/// A place where tasks are started.
struct TaskSite {
  Place Where;
  /// The call or directive, such as "tbb::parallel_for".
  std::string Construct;
  std::string Library;
  /// Whether the code that the tasks run was found.
  bool Resolved = false;
};

/// Each list is sorted by position, and names a place in a header once.
struct Review {
  std::vector<Finding> Findings;
  std::vector<TaskSite> Tasks;
  /// Functions that were too large to follow to the end.
  std::vector<Note> Incomplete;
};

/// A task is checked under the settings of the unit that starts it.
Review review(const Program &Linked,
              llvm::function_ref<const Settings &(uint32_t Unit)> SettingsOf);

} // namespace forkjoin

#endif // FORKJOIN_RULES_REVIEW_H
