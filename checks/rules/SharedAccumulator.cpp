// Tasks that run together use one object, and one of them writes it.

#include "rules/Rules.h"
#include <map>

namespace forkjoin {

static bool isReadAfter(const Trace &Run, const Task &Writer,
                        TermRef Variable) {
  const auto Later =
      llvm::ArrayRef(Run.Events).drop_front(Writer.Body->EndEvent);
  const Event *Next = llvm::find_if(Later, [&](const Event &Step) {
    return Step.isAccess() && Step.Subject == Variable;
  });
  return Next != Later.end() &&
         (Next->is(EventKind::Read) || Next->has(Updates));
}

static std::string remedyFor(const Trace &Run, const Race &Found,
                             const Task &Copied) {
  const Event &Write = *Found.Write;
  if (Write.has(Packed))
    return "neighbouring bits share a word, so use a byte for each";
  if (!Found.Other->State.Locks.empty() || !Write.State.Locks.empty())
    return "take the same exclusive lock for every access";
  const bool IsVariable =
      Write.Subject->is(TermKind::Variable) && !Write.Subject->Name.empty();
  const auto Clause = [&](const llvm::Twine &Head) {
    return quoted((Head + Write.Subject->Name + ")").str());
  };
  const bool Accumulates = Write.has(Updates | Mutates) && !Write.has(Steps);
  const bool IsFlag = Write.Value->is(TermKind::Constant) &&
                      isConditional(*Write.In, *Copied.Body);
  // A clause does not reach a variable that a callee names.
  if (Copied.IsDirective && IsVariable &&
      (Write.In->InCall == Copied.From->InCall || Write.Subject->isLocal()) &&
      !Write.has(Mutates)) {
    if (IsFlag)
      return std::string("use a 'reduction' clause, or an atomic write");
    if (!Accumulates && !Found.ReadsFirst) {
      if (!isReadAfter(Run, Copied, Write.Subject))
        return "make it " + Clause("private(");
      return Copied.isLoop() && !isConditional(*Write.In, *Copied.Body)
                 ? "make it " + Clause("lastprivate(")
                 : "use a 'reduction' clause, or a critical section";
    }
    if (Copied.Kind == TaskKind::Fork)
      return "use 'task_reduction' with 'in_reduction', or an atomic update";
    return Write.Value->is(TermKind::Sum) ? "use " + Clause("reduction(+:")
                                          : "use a 'reduction' clause";
  }
  if (IsFlag)
    return "make it atomic";
  if (!Accumulates && !Found.ReadsFirst)
    return "give each task a variable of its own";
  return "return a partial result from each task and combine them" +
         (Copied.IsDirective ? "" : advice(" with ", Copied, Word::Reduce));
}

static Draft reportRace(const Trace &Run, const Race &Found, Reporter &Out) {
  const Event &Write = *Found.Write, &Other = *Found.Other;
  const Task &Cause = *Found.Cause;
  // A team's worksharing loop is what the reader thinks of as parallel.
  const Task &Named = Write.task() && Write.task()->Parent == &Cause &&
                              Write.task()->Kind == TaskKind::Worksharing
                          ? *Write.task()
                          : Cause;
  const std::string Name = objectAt(Write.Subject);
  const std::string Verb = Other.is(EventKind::Write) ? "written" : "read";
  std::string Message;
  if (Write.has(Packed) && Write.Subject != Other.Subject &&
      Write.Subject->is(TermKind::Field))
    Message = Name + " shares a word with " +
              objectAt(Other.Subject, "another bit-field") + ", which is " +
              Verb + " at the same time; give each a byte of its own";
  else if (Found.AmongCopies && &Write == &Other)
    Message = Name + " is modified by " +
              (Named.Kind == TaskKind::Team ? "every thread of this "
               : Named.isLoop() && kindOf(Named) != "task"
                   ? "every iteration of this "
                   : "every run of this ") +
              kindOf(Named).str() + " without synchronisation; " +
              remedyFor(Run, Found, Named);
  else if (Found.AmongCopies)
    Message =
        Name + " is modified by one " +
        (Named.Kind == TaskKind::Team       ? "thread"
         : kindOf(Named) == "parallel loop" ? "iteration"
                                            : "run") +
        " of this " + kindOf(Named).str() + " while it is " + Verb +
        " by another; " +
        (Named.Kind != TaskKind::Team
             ? "take the same exclusive lock for every access"
         : Write.State.Locks.empty() ? "put a barrier between the two"
                                     : "put a barrier between the two, or take "
                                       "the same exclusive lock for both");
  else if (Write.task() == Cause.Parent || Other.task() == Cause.Parent)
    Message = Name + " is modified " +
              (Cause.contains(Write)
                   ? "by a " + kindOf(Cause).str() + " and " + Verb +
                         " by its parent before the join"
                   : "before the join, while a " + kindOf(Cause).str() +
                         " may still be using it") +
              "; join first";
  else
    Message = Name + " is modified by one " + kindOf(Cause).str() + " and " +
              Verb +
              " by another that may run at the same time; give each its own "
              "result and combine them after the join, or order the two";

  Draft Report = Out.report(Write, Message);
  Report.fork(Named);
  for (const Event *Access : {&Write, &Other}) {
    const Task *Owner = Named.contains(*Access) ? &Named : Access->task();
    Report.calls(Owner ? ownCodeOf(Run, *Owner, *Access->In)
                       : commonFrame(*Cause.From, *Access->In),
                 Access->In);
    Report.note(Access->Where, Name + " is " + Verb + " here");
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
         Step.In->Name == "omp atomic");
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

/// The array that \p Address is an element of; any other address itself.
static TermRef wholeOf(TermRef Address) {
  for (TermRef Part = Address; Part->isAddress() && Part != rootOf(Part);
       Part = Part->operand(0))
    if (Part->is(TermKind::Element) || Part->Name == member::Elements)
      Address = Part->operand(0);
  return Address;
}

void checkSharedAccumulator(const Trace &Run, Reporter &Out) {
  // Sharing one object is one mistake, however often it is written.
  std::map<std::tuple<const Task *, TermRef, const Scope *>, Draft> Reported;
  for (const Race &Found : Out.races()) {
    const TermRef Object = Found.Write->Subject;
    const auto Dangles = [&](const Dangling &Each) {
      return Each.User == Found.Cause && Each.Death->Subject == rootOf(Object);
    };
    if (Found.Is != Race::SharedObject ||
        llvm::any_of(Out.dangling(), Dangles) ||
        (Object->has(FromCounter) && splitsBadly(Run, *Found.Cause)))
      continue;
    const std::tuple Key(Found.Cause, wholeOf(Object), nullptr);
    // So is one call that writes several parts of it.
    const Scope *const Call =
        Found.Write->task()
            ? helperCalledBy(Run, *Found.Write->task(), *Found.Write->In)
            : nullptr;
    const std::tuple CallKey(Found.Cause, AccessPath(Object).Root, Call);
    auto Earlier = Reported.find(Key);
    if (Earlier == Reported.end() && Call)
      Earlier = Reported.find(CallKey);
    if (Earlier != Reported.end()) {
      Earlier->second.note(Found.Write->Where,
                           objectAt(Object, "it") + " is modified here too");
      continue;
    }
    const Draft Report = reportRace(Run, Found, Out);
    Reported.emplace(Key, Report);
    if (Call)
      Reported.emplace(CallKey, Report);
  }
  if (Out.isStrict())
    reportContention(Run, Out);
}

} // namespace forkjoin
