// An exception leaves a parallel body, which ends the program.

#include "model/Conventions.h"
#include "rules/Rules.h"
#include <map>

namespace forkjoin {

/// An override that only throws stands for a method that is not to be called.
static bool isStubOverride(const Event &Throw) {
  const Scope *const Test = Throw.In->InCondition;
  return Test && Test->Condition->Name == member::Type;
}

void checkEscapingException(const Trace &Run, Reporter &Out) {
  // One handler around the body mends them all.
  std::map<const Task *, Draft> Reported;
  for (const Event &Throw : Run.Events) {
    const Task *const Left =
        Throw.is(EventKind::Throw) ? taskLeftBy(Run, Throw) : nullptr;
    if (!Left || !(Left->IsDirective || Left->Means.has(Terminates)) ||
        isStubOverride(Throw) || convention::isOutOfMemory(Throw.Name))
      continue;
    const Scope *const Own = ownCodeOf(Run, *Left, *Throw.In);
    const Site At = seenFrom(Own, Throw);
    if (auto Earlier = Reported.find(Left); Earlier != Reported.end()) {
      Earlier->second.note(At.Where, "one can leave here too")
          .note(Throw.Where, "that one is thrown here");
      continue;
    }
    Draft Found = Out.report(
        At, "an exception can leave the body of " + quoted(Left->Name) +
                ", which ends the program; catch it inside, and report the "
                "failure after the join");
    Found.fork(*Left)
        .calls(Own, Throw.In)
        .note(Throw.Where, "it is thrown here");
    Reported.emplace(Left, Found);
  }
}

} // namespace forkjoin
