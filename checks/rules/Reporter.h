// Collects the findings of the checks in one trace.

#ifndef FORKJOIN_RULES_REPORTER_H
#define FORKJOIN_RULES_REPORTER_H

#include "rules/Finding.h"
#include "rules/Settings.h"
#include "trace/Lifetimes.h"
#include "trace/Races.h"
#include "llvm/ADT/Twine.h"

namespace forkjoin {

/// A place, with the activation that it is in.
struct Site {
  Place Where;
  const Scope *Frame;

  Site(Place Where, const Scope *Inside)
      : Where(Where), Frame(Inside->InCall) {}
  Site(const Event &At) : Site(At.Where, At.In) {}
  Site(const Task &Started) : Site(Started.Where, Started.From) {}
};

/// A finding that is being written.
class Draft {
public:
  Draft(const Program &Linked, Finding &Found) : Linked(Linked), Found(Found) {}

  /// Adds nothing for a place that the finding already points at.
  Draft &note(Place Where, const llvm::Twine &Message);
  /// Notes the calls that lead from \p Outer down to \p Inner.
  Draft &calls(const Scope *Outer, const Scope *Inner);
  /// Notes where \p Started is forked.
  Draft &fork(const Task &Started);
  /// Offers the repair, if extraction found it safe at \p Fork.
  Draft &repair(Repair::Kind Wanted, Place Fork, llvm::StringRef Variable = {});

private:
  const Program &Linked;
  Finding &Found;
};

class Reporter {
public:
  Reporter(const Trace &Run, const Settings &Values, std::deque<Finding> &Found)
      : Values(Values), Run(Run), Found(Found) {}

  void run(const EnabledCheck &Enabled);
  Draft report(Site At, const llvm::Twine &Message);
  bool isStrict() const { return Current.StrictMode; }

  // Several checks need these, so they are worked out once.
  llvm::ArrayRef<Race> races();
  llvm::ArrayRef<Dangling> dangling();

  const Settings &Values;

private:
  const Trace &Run;
  std::deque<Finding> &Found;
  EnabledCheck Current;
  std::optional<std::vector<Race>> Races;
  std::optional<std::vector<Dangling>> Danglings;
};

} // namespace forkjoin

#endif // FORKJOIN_RULES_REPORTER_H
