#include "races/Lanes.h"
#include "symbolic/AccessPath.h"

namespace forkjoin {

/// Each iteration assigns it before anything else, so it carries nothing over.
static bool isTemporary(const Trace &Run, const Task &Lanes, TermRef Address) {
  if (mentions(Address, Lanes.Body->Counter))
    return false;
  for (const Event &Step : Run.eventsIn(Lanes))
    if (Step.isAccess() && containerOf(Step.Subject) == containerOf(Address))
      return Step.is(EventKind::Write) && !Step.has(Updates | Mutates);
  return false;
}

MaybeExcuse orderOfLanes(const Trace &Run, const Task &Lanes,
                         const Event &Write, const Event &Other) {
  const auto IsCopied = [&](const auto &Item) {
    return liesWithin(Write.Subject, containerOf(Item.first));
  };
  if (AccessPath(Write.Subject).Root->variesSince(Lanes.PrivateFrom) ||
      llvm::any_of(Lanes.copies().Partials, IsCopied))
    return Excuse::OwnElements;
  if ((&Write == &Other && !Write.has(Updates | Mutates)) ||
      isTemporary(Run, Lanes, Write.Subject))
    return Excuse::LaneOrder;
  return std::nullopt;
}

Concurrency runsOfLanes(const Task &Lanes, const Event &Write,
                        const Event &Other) {
  Concurrency Runs;
  Runs.PrivateFrom = Lanes.Body->Start;
  Runs.FirstCounters = Runs.SecondCounters = Lanes.copies().Counters;
  Runs.SecondIsLater = Write.Index >= Other.Index;
  Runs.FirstIsLater = !Runs.SecondIsLater;
  if (const TermRef Safe = Lanes.copies().Grain;
      Safe && Safe->is(TermKind::Constant))
    Runs.Window = Safe->Value;
  return Runs;
}

} // namespace forkjoin
