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
  /// It depends on Discipline::guardedArrays too.
  bool AsksOfGuards = false;
  /// As in a Trace.
  std::vector<std::pair<FunctionId, uint8_t>> Reached;
  std::vector<std::pair<FunctionId, Place>> Answers;
};

/// Knows what earlier reviews made of code that has not changed since.
class ReviewMemory {
public:
  virtual ~ReviewMemory() = default;

  /// Comes first. Both outlast the other calls.
  virtual void open(const CallGraph &Graph, const Discipline &Locks) = 0;
  virtual std::optional<RootReview> recall(FunctionId Root) = 0;
  virtual void keep(const RootReview &Made) = 0;
};

RootReview reviewRoot(FunctionId Root, Tracer &Traces, const Discipline &Locks,
                      const Program &Linked, const ReviewOptions &Options);

} // namespace forkjoin

#endif // FORKJOIN_RULES_ROOTREVIEW_H
