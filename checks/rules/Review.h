// Runs the checks over a program.

#ifndef FORKJOIN_RULES_REVIEW_H
#define FORKJOIN_RULES_REVIEW_H

#include "discipline/Guarding.h"
#include "rules/Finding.h"
#include "rules/Settings.h"
#include "summary/Gap.h"

namespace forkjoin {

/// A place where tasks are started.
struct TaskSite {
  Place Where;
  /// The call or directive, such as "tbb::parallel_for".
  std::string Construct;
  std::string Library;
  /// The function that it is in.
  std::string Function;
  /// Whether the code that the tasks run was found.
  bool Resolved = false;
  /// Where they were not followed, in the order of the places.
  std::vector<Gap> Gaps = {};
  /// What was inferred of the function that starts them, and from what.
  std::vector<Note> Inference = {};
};

class ReviewMemory;

struct ReviewOptions {
  /// A task is checked under the settings of the unit that starts it.
  llvm::function_ref<const Settings &(uint32_t Unit)> SettingsOf;
  unsigned Threads = 1;
  /// The line whose accesses to explain, if any.
  llvm::function_ref<bool(const SourcePoint &)> IsAsked = nullptr;
  /// The Guardings of the version that this one is compared with.
  std::set<Guarding> GuardedBefore = {};
  ReviewMemory *Memory = nullptr;
  /// The first unit by itself, if the others only supply what that calls.
  const Program *Only = nullptr;
};

/// Each list is sorted by position, and names a place in a header once. None
/// depends on the number of threads.
struct Review {
  std::vector<Finding> Findings;
  std::vector<TaskSite> Tasks;
  /// Functions that were too large to follow to the end.
  std::vector<Note> Incomplete;
  std::vector<Note> Explanations;
  std::set<Guarding> Guardings;
};

Review review(const Program &Linked, const ReviewOptions &Options);

} // namespace forkjoin

#endif // FORKJOIN_RULES_REVIEW_H
