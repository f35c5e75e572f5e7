// An exception leaves a parallel body, which ends the program.

#include "rules/Rules.h"

namespace forkjoin {

void checkEscapingException(const Trace &Run, Reporter &Out) {
  for (const Event &Throw : Run.Events) {
    const Task *const Left =
        Throw.is(EventKind::Throw) ? taskLeftBy(Run, Throw) : nullptr;
    if (!Left || !(Left->IsDirective || Left->Means.has(Terminates)))
      continue;
    const Scope *const Own = ownCodeOf(Run, *Left, *Throw.In);
    Out.report(seenFrom(Own, Throw),
               "an exception can leave the body of " + quoted(Left->Name) +
                   ", which ends the program; catch it inside, and report the "
                   "failure after the join")
        .fork(*Left)
        .calls(Own, Throw.In)
        .note(Throw.Where, "it is thrown here");
  }
}

} // namespace forkjoin
