// What the checks make of one root. It depends only on the code which that
// reaches, so roots can be reviewed in any order.

#ifndef FORKJOIN_RULES_ROOTREVIEW_H
#define FORKJOIN_RULES_ROOTREVIEW_H

#include "discipline/Discipline.h"
#include "rules/Reporter.h"
#include "rules/Review.h"
#include "trace/Tracer.h"

namespace forkjoin {

struct RootReview {
  /// A place at which the root's callers may have more to say.
  struct OpenGap {
    Place Task;
    Gap Stop;
    bool CallerMayKnow;
  };

  FunctionId Root;
  std::vector<Candidate> Found;
  std::vector<TaskSite> Tasks;
  std::vector<OpenGap> Gaps;
  std::vector<Note> Explanations;
  bool Complete = false;
  Tracer::Reaches Reached;
  /// As Trace::Answers.
  std::vector<std::pair<uint64_t, uint64_t>> Answers;
};

RootReview reviewRoot(FunctionId Root, Tracer &Traces, const Discipline &Locks,
                      const Program &Linked, const ReviewOptions &Options);

} // namespace forkjoin

#endif // FORKJOIN_RULES_ROOTREVIEW_H
