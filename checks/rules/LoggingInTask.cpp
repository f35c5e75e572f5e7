// A parallel loop logs for every element.

#include "rules/Rules.h"

namespace forkjoin {

/// A handful of iterations are jobs, whose progress is worth a line each.
static bool hasFewIterations(const Trace &Run, const Task &Owner) {
  constexpr int64_t Handful = 16;
  if (!Owner.isLoop())
    return llvm::all_of(Owner.CarriedBy, [&](const Scope *Loop) {
      return tripCountOf(Run, *Loop).value_or(Handful + 1) <= Handful;
    });
  return Owner.copies().Extents.size() == 1 && Owner.copies().Extents[0] &&
         Owner.copies().Extents[0]->is(TermKind::Constant) &&
         Owner.copies().Extents[0]->Value <= Handful;
}

void checkLoggingInTask(const Trace &Run, Reporter &Out) {
  const Task *Reported = nullptr;
  for (const Event &Log : Run.Events) {
    if (!Log.is(EventKind::Log) || !happensPerElement(Log))
      continue;
    const Task *const Owner = workerAt(*Log.In);
    if (Owner == Reported || hasFewIterations(Run, *Owner) ||
        Run.endsProgram(Log) || Run.leadsTo(Log, EventKind::Throw))
      continue;
    Reported = Owner;
    const Scope *const Own = ownCodeOf(Run, *Owner, *Log.In);
    Out.report(seenFrom(Own, Log),
               "output is written for every element, so the workers queue on "
               "its lock and their lines mix; log a sample, or a summary after "
               "the join")
        .fork(*Owner)
        .calls(Own, Log.In)
        .note(Log.Where, "it is written here");
  }
}

} // namespace forkjoin
