// Tasks that run together use one object, and one of them writes it.

#include "rules/Advice.h"
#include "rules/Rules.h"
#include <map>

namespace forkjoin {

/// A team's worksharing loop is what the reader thinks of as parallel.
static const Task &constructOf(const Race &Found) {
  const Task *const Inner = Found.Write->task();
  return Inner && Inner->Parent == Found.Cause &&
                 Inner->Kind == TaskKind::Worksharing
             ? *Inner
             : *Found.Cause;
}

static std::string messageFor(const Trace &Run, const Race &Found,
                              const std::string &Name) {
  const Event &Write = *Found.Write, &Other = *Found.Other;
  const Task &Cause = *Found.Cause, &Named = constructOf(Found);
  const std::string Verb = Other.is(EventKind::Write) ? "written" : "read";
  const std::string Changed =
      Name + (Write.has(Frees) ? " is freed " : " is modified ");
  const std::string Kind = kindOf(Named).str();
  const std::string Unit = Named.Kind == TaskKind::Team ? "thread"
                           : Kind == "parallel loop"    ? "iteration"
                                                        : "run";
  if (Write.has(Packed) && Write.Subject != Other.Subject &&
      Write.Subject->is(TermKind::Field))
    return objectAt(Write.Subject) + " shares a word with " +
           objectAt(Other.Subject, "another bit-field") + ", which is " + Verb +
           " at the same time; give each a byte of its own";
  if (Found.AmongCopies)
    return Changed +
           (&Write == &Other ? "by every " + Unit + " of this " + Kind +
                                   " without synchronisation; "
                             : "by one " + Unit + " of this " + Kind +
                                   " while it is " + Verb + " by another; ") +
           remedyAmongCopies(Run, Found, Named);
  if (Write.task() != Cause.Parent && Other.task() != Cause.Parent)
    return Changed + "by one " + Kind + " and " + Verb +
           " by another that may run at the same time; " +
           remedyBesideFork(Found);
  return Changed +
         (Cause.contains(Write) ? "by a " + Kind + " and " + Verb +
                                      " by its parent before the join; "
                                : "before the join, while a " + Kind +
                                      " may still be using it; ") +
         remedyBesideFork(Found);
}

static Draft reportRace(const Trace &Run, const Race &Found, TermRef Object,
                        Reporter &Out) {
  const Event &Write = *Found.Write, &Other = *Found.Other;
  const Task &Named = constructOf(Found);
  const std::string Name = objectAt(Object);
  Draft Report = Out.report(Write, messageFor(Run, Found, Name));
  Report.identify(Object, Write, Named).fork(Named);
  if (onlyRaisesFlag(Run, Found) || onlyShowsProgress(Run, Found))
    Report.level(Level::Warning);
  for (const Event *Access : {&Write, &Other}) {
    const Task *Owner = Named.contains(*Access) ? &Named : Access->task();
    Report.calls(Owner ? ownCodeOf(Run, *Owner, *Access->In)
                       : commonFrame(*Found.Cause->From, *Access->In),
                 Access->In);
    Report.note(Access->Where,
                Name + (Access->is(EventKind::Write) ? " is written here"
                                                     : " is read here"));
    if (Access->task() && !Found.AmongCopies)
      Report.fork(*Access->task());
  }
  const TermRef Root = AccessPath(Write.Subject).Root;
  Report.note(Root->Where, objectAt(Root, "it") + " is declared outside the " +
                               kindOf(Named));
  if (Found.AmongCopies && Write.Subject == Root && Named.IsDirective)
    Report.repair(Repair::StopSharing, Named.Where, Root->Name);
  return Report;
}

static void reportContention(const Trace &Run, Reporter &Out) {
  for (const Event &Step : Run.Events) {
    const bool IsLock = Step.is(EventKind::Lock);
    const bool IsAtomic =
        Step.is(EventKind::Atomic) ||
        (Step.is(EventKind::Write) && Step.In->isInside(ScopeKind::Atomic) &&
         Step.IsIndivisible);
    if (!(IsLock || IsAtomic) || !Step.has(Updates) || Step.has(Guessed) ||
        !Step.Subject || !happensPerElement(Step) ||
        Step.Subject->variesSince(Step.task()->PrivateFrom))
      continue;
    Out.report(Step, objectAt(Step.Subject) + " is " +
                         (IsLock ? "locked" : "updated atomically") +
                         " for every element, which is right but makes the "
                         "workers take turns; combine partial results instead" +
                         advice(", with ", *Step.task(), Word::Reduce))
        .fork(*Step.task());
  }
}

void checkSharedAccumulator(const Trace &Run, Reporter &Out) {
  std::map<std::tuple<const Task *, uint64_t, uint64_t>, Draft> Reported;
  for (const Race &Found : Out.races()) {
    const Event &Write = *Found.Write;
    const AccessPath Path(Write.Subject);
    const auto Dangles = [&](const Dangling &Each) {
      return Each.User == Found.Cause &&
             Each.Death->Subject == rootOf(Write.Subject);
    };
    if (Found.Is != Race::SharedObject ||
        llvm::any_of(Out.dangling(), Dangles) ||
        (Write.Subject->has(FromCounter) && splitsBadly(Run, *Found.Cause)))
      continue;
    const std::tuple Key(&constructOf(Found), Write.Where.key(), Path.shape());
    if (const auto Earlier = Reported.find(Key); Earlier != Reported.end()) {
      Earlier->second.alsoThrough(Write, constructOf(Found));
      continue;
    }
    const TermRef Object = onlyRaisesFlag(Run, Found)
                               ? Write.Subject
                               : namedObjectBehind(Run, Write);
    Draft Report = reportRace(Run, Found, Object, Out);
    // Sharing one object is one mistake, however often it is written. So is one
    // call that writes several parts of it.
    const std::string AsNote = objectAt(Object, "it") + " is modified here too";
    Report.partOf(nameOf(containerOf(Object)), AsNote);
    if (const Scope *Call = Write.task()
                                ? helperCalledBy(Run, *Write.task(), *Write.In)
                                : nullptr)
      Report.partOf(nameOf(Path.Root) + ":" +
                        llvm::Twine(Run.Linked.locate(Call->Where).Offset),
                    AsNote);
    // A member that fills itself is mended there, whoever shares its object.
    if (Write.has(FindsUnset) && Write.Subject->is(TermKind::Field))
      Report.stemsFrom(Write.Where, AsNote);
    Reported.emplace(Key, Report);
  }
  if (Out.isStrict())
    reportContention(Run, Out);
}

} // namespace forkjoin
