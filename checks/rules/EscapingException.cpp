// An exception leaves a parallel body, which ends the program.

#include "model/Conventions.h"
#include "model/Guesses.h"
#include "rules/Rules.h"
#include <map>

namespace forkjoin {

/// An override that only throws stands for a method that is not to be called.
static bool isStubOverride(const Event &Throw) {
  const Scope *const Test = Throw.In->InCondition;
  return Test && Test->Condition->Name == member::Type;
}

/// It is thrown only if the program has a bug, which then ends it either way.
static bool comesFromAssertion(const Event &Throw) {
  return Throw.In->isInside(ScopeKind::Assertion) ||
         guess::isAssertion(Throw.In->InCall->Name) ||
         convention::checksSubscript(Throw.In->InCall->Name, Throw.Name) ||
         guess::isAssertion(Throw.Name.split(';').first);
}

void checkEscapingException(const Trace &Run, Reporter &Out) {
  // One handler around the body mends them all.
  constexpr unsigned MoreShown = 2;
  std::map<const Task *, std::pair<Draft, unsigned>> Reported;
  for (const Event &Throw : Run.Events) {
    const Task *const Left =
        Throw.is(EventKind::Throw) ? taskLeftBy(Run, Throw) : nullptr;
    if (!Left || !(Left->IsDirective || Left->Means.has(Terminates)) ||
        isStubOverride(Throw) || convention::isOutOfMemory(Throw.Name) ||
        ((comesFromAssertion(Throw) || isFarFetched(*Throw.In)) &&
         !Out.isStrict()))
      continue;
    const Scope *const Own = ownCodeOf(Run, *Left, *Throw.In);
    const Site At = seenFrom(Own, Throw);
    if (auto Earlier = Reported.find(Left); Earlier != Reported.end()) {
      if (auto &[First, More] = Earlier->second; More++ < MoreShown)
        First.note(At.Where, "one can leave here too");
      continue;
    }
    Draft Found = Out.report(
        At, "an exception can leave the body of " + quoted(Left->Name) +
                ", which ends the program; catch it inside, and report the "
                "failure after the join");
    Found.fork(*Left)
        .calls(Own, Throw.In)
        .note(Throw.Where, "it is thrown here");
    if (isBuried(Throw, *Own))
      Found.stemsFrom(Throw.Where, "it can leave another body here");
    Reported.emplace(Left, std::pair(Found, 0));
  }
}

} // namespace forkjoin
