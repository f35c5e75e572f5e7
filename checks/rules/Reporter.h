// Collects the findings of the checks in one trace.

#ifndef FORKJOIN_RULES_REPORTER_H
#define FORKJOIN_RULES_REPORTER_H

#include "races/Lifetimes.h"
#include "races/Races.h"
#include "rules/Finding.h"
#include "rules/Settings.h"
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

/// A finding of one root, which others may have made too.
struct Candidate : Finding {
  /// The number of calls between the root and its cause.
  uint32_t Depth = 0;
  /// The chains of calls by which the cause reaches the place. Two candidates
  /// that share one are the same finding.
  llvm::SmallVector<uint64_t, 1> Routes = {0};
  /// A call whose target was guessed for want of what the root's callers give.
  Place Guess;
};

/// A finding that is being written.
class Draft {
public:
  Draft(const Program &Linked, Candidate &Found)
      : Linked(Linked), Found(Found) {}

  /// Makes it one finding among several at its place: that for \p Object,
  /// which \p Cause shares through \p Access.
  Draft &identify(TermRef Object, const Event &Access, const Task &Cause);
  /// The same, where no construct is the cause.
  Draft &about(llvm::StringRef Name);
  /// Another way for the same cause to reach the same object at this place.
  Draft &alsoThrough(const Event &Access, const Task &Cause);
  /// It is shown as a note of any earlier finding that has this key too.
  Draft &partOf(const llvm::Twine &Mistake, const llvm::Twine &AsNote);
  /// The same for any finding of this check that leads to \p Source.
  Draft &stemsFrom(Place Source, const llvm::Twine &AsNote);
  Draft &level(Level Severity);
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
  Candidate &Found;
};

class Reporter {
public:
  Reporter(const Trace &Run, llvm::ArrayRef<Race> Races, const Settings &Values,
           std::deque<Candidate> &Found)
      : Values(Values), Run(Run), Races(Races), Found(Found) {}

  void run(const EnabledCheck &Enabled);
  Draft report(Site At, const llvm::Twine &Message);
  bool isStrict() const { return Current.StrictMode; }

  // Several checks need these, so they are worked out once.
  llvm::ArrayRef<Race> races() const { return Races; }
  llvm::ArrayRef<Dangling> dangling();

  const Settings &Values;

private:
  const Trace &Run;
  llvm::ArrayRef<Race> Races;
  std::deque<Candidate> &Found;
  EnabledCheck Current;
  std::optional<std::vector<Dangling>> Danglings;
};

} // namespace forkjoin

#endif // FORKJOIN_RULES_REPORTER_H
