// Data that one lock guards at most of its uses is used without it.

#include "rules/Rules.h"

namespace forkjoin {

static std::string nameOf(const Datum &Named) {
  return quoted(llvm::StringRef(Named.Path).rtrim("[]"));
}

static llvm::StringRef reasonFor(const Lapse &Found) {
  if (Found.LosesWakeUp)
    return ", so a thread that is about to wait for it can miss the signal; "
           "change it under the lock";
  if (Found.Call)
    return ", which other callers hold; take it first";
  return Found.Evidence
             ? ", which guards it elsewhere; take it here too"
             : ", which guarded it before this change; take it again";
}

static void report(const Lapse &Found, const Program &Linked,
                   ProgramReporter &Out) {
  const std::string Name = nameOf(*Found.Of), Lock = nameOf(*Found.Lock);
  const std::string Use = Name + (Found.Writes ? " is written" : " is read");
  const FunctionId Culprit = Found.Call ? Found.Caller : Found.In;
  Draft Report = Out.report(Found.Call ? Found.Call : Found.Where, Culprit,
                            Use + (Found.Call ? " below this call" : "") +
                                " without " + Lock + reasonFor(Found));
  const SourcePoint Start = Linked.locate(Linked.placeOf(Culprit));
  // One lock that a function forgets is one mistake.
  Report.about(Found.Of->Path)
      .partOf(Start.Path + ":" + llvm::Twine(Start.Offset) + ":" + Lock,
              Use + " here too")
      .note(Found.Where, Use + " here")
      .note(Found.Evidence, Found.Guarded == 0
                                ? "its lock is named here"
                                : Lock + " is held here, as at " +
                                      std::to_string(Found.Guarded) +
                                      " of its " + std::to_string(Found.All) +
                                      " uses");
}

void checkInconsistentLock(const Discipline &Locks, ProgramReporter &Out) {
  // The write is what a reader should be shown first.
  for (const bool Writes : {true, false})
    for (const Lapse &Found : Locks.lapses()) {
      const Place Where = Found.Call ? Found.Call : Found.Where;
      if (Found.Writes == Writes && Out.isOnAt(Where) &&
          (!Found.IsFirstLook || Out.isStrictAt(Where)) &&
          !Out.isInRace(Found.Where))
        report(Found, Out.Linked, Out);
    }
}

} // namespace forkjoin
