#include "rules/Advice.h"
#include "races/Exclusion.h"
#include "races/Laziness.h"
#include "rules/Questions.h"
#include "rules/Wording.h"

namespace forkjoin {
namespace {

/// Whether \p Part is reached through the object at \p Whole.
bool isReachedThrough(TermRef Part, TermRef Whole) {
  while (Part != Whole && !Part->Operands.empty() && !Part->isArithmetic())
    Part = Part->operand(0);
  return Part == Whole;
}

const Event *firstAccess(llvm::ArrayRef<Event> Events, TermRef Address) {
  const Event *Found = llvm::find_if(Events, [&](const Event &Step) {
    return Step.isAccess() && Step.Subject == Address;
  });
  return Found == Events.end() ? nullptr : Found;
}

bool needsOldValue(const Event *Access) {
  return Access && (Access->is(EventKind::Read) || Access->has(Updates));
}

/// The lock that one of the two holds, if either does.
std::optional<std::string> lockAdvice(const Race &Found) {
  const auto Mine = ownLocksOf(*Found.Write), Theirs = ownLocksOf(*Found.Other);
  if (Mine.empty() && Theirs.empty())
    return std::nullopt;
  if (!Mine.empty() && !Theirs.empty())
    return Mine[0]->If ? "hold " + objectAt(Mine[0]->Address, "the lock") +
                             " on every path that leads here"
                       : "take the same exclusive lock for every access";
  return "take " +
         objectAt((Mine.empty() ? Theirs : Mine)[0]->Address, "the same lock") +
         " for every access";
}

/// It adds to a result, rather than using the object for its own work.
bool gathers(const Trace &Run, const Event &Write, const Task &Copied) {
  if (Write.has(Steps))
    return false;
  // What is also emptied or set in each run is scratch space.
  const bool IsReset =
      llvm::any_of(Run.eventsIn(Copied), [&](const Event &Step) {
        return Step.is(EventKind::Write) && Step.Subject == Write.Subject &&
               !Step.has(Updates | Appends) &&
               !isConditional(*Step.In, *Copied.Body);
      });
  if (Write.has(Mutates))
    return Write.has(Appends) && !IsReset;
  // A state that is multiplied and then added to is a generator's.
  if (Write.has(Updates))
    return !IsReset && (Write.Applies != Op::Unknown ||
                        llvm::all_of(Write.Value->Factors, [](int64_t By) {
                          return std::abs(By) == 1;
                        }));
  return isConditional(*Write.In, *Copied.Body) &&
         needsOldValue(firstAccess(Run.eventsIn(Copied), Write.Subject));
}

std::string clauseFor(const Trace &Run, const Event &Write,
                      const Task &Copied) {
  const auto Clause = [&](const llvm::Twine &Head) {
    return quoted((Head + Write.Subject->Name + ")").str());
  };
  if (gathers(Run, Write, Copied)) {
    if (Copied.Kind == TaskKind::Fork)
      return "use 'task_reduction' with 'in_reduction', or an atomic update";
    return Write.Value->is(TermKind::Sum) ? "use " + Clause("reduction(+:")
                                          : "use a 'reduction' clause";
  }
  // A library that writes it, as a seed, may well read it first.
  if (!Write.Name.empty() ||
      (!Write.has(Steps) &&
       needsOldValue(firstAccess(Run.eventsIn(Copied), Write.Subject))))
    return "give each thread one of its own, with its own starting value";
  if (!needsOldValue(firstAccess(
          llvm::ArrayRef(Run.Events).drop_front(Copied.Body->EndEvent),
          Write.Subject)))
    return "make it " + Clause("private(");
  return Copied.isLoop() && !isConditional(*Write.In, *Copied.Body)
             ? "make it " + Clause("lastprivate(")
             : "use a 'reduction' clause, or a critical section";
}

/// As in 'if (!done) done = true', where the flag is to let one run through.
bool isBehindOwnTest(const Trace &Run, const Event &Write, const Task &Cause) {
  const Scope *const Test = Write.In->InCondition;
  return Test && llvm::any_of(Run.eventsIn(Cause), [&](const Event &Look) {
           return Look.is(EventKind::Read) && Look.Subject == Write.Subject &&
                  Look.Value && mentions(Test->Condition, Look.Value);
         });
}

} // namespace

TermRef objectBehind(const Trace &Run, const Event &Write) {
  const Scope *const Call =
      Write.task() ? helperCalledBy(Run, *Write.task(), *Write.In) : nullptr;
  if (!Call)
    return Write.Subject;
  for (const TermRef Given : llvm::concat<const TermRef>(
           llvm::ArrayRef(Call->Receiver), Call->Arguments))
    if (Given && !nameOf(Given).empty() && !Given->isArithmetic() &&
        Given->Name != "this" && isReachedThrough(Write.Subject, Given))
      return Given;
  return Write.Subject;
}

TermRef namedObjectBehind(const Trace &Run, const Event &Write) {
  const TermRef Object = objectBehind(Run, Write);
  if (!nameOf(Object).empty() || !Write.task())
    return Object;
  const TermRef Root = AccessPath(Object).Root;
  for (const Event &Step : Run.eventsIn(*Write.task()))
    if (Step.is(EventKind::Read) && Step.Value &&
        rootOf(withoutLength(Step.Value)) == Root &&
        !nameOf(Step.Subject).empty())
      return Step.Subject;
  return Object;
}

bool onlyRaisesFlag(const Trace &Run, const Race &Found) {
  const Event &Write = *Found.Write;
  return Found.AmongCopies && Write.Value->is(TermKind::Constant) &&
         !Write.has(Packed) && !Write.Subject->is(TermKind::Element) &&
         !isBehindOwnTest(Run, Write, *Found.Cause) &&
         llvm::all_of(Run.eventsIn(*Found.Cause), [&](const Event &Step) {
           // A flag that is waited for hands other data over.
           if (llvm::any_of(Step.State.Passed, [&](const Passage &Gate) {
                 return Gate.Is == Passage::Waited &&
                        Gate.Object == Write.Subject;
               }))
             return false;
           return !Step.is(EventKind::Write) || Step.Subject != Write.Subject ||
                  (Step.Value == Write.Value && !Step.has(Updates));
         });
}

bool onlyShowsProgress(const Trace &Run, const Race &Found) {
  const Event &Write = *Found.Write, &Read = *Found.Other;
  if (!Found.AmongCopies || !Write.IsIndivisible || Write.Applies != Op::Add ||
      !Read.is(EventKind::Read) || !Read.Value || Read.Index < Write.Index ||
      Read.In->InCall != Write.In->InCall)
    return false;
  const auto HasCount = [&](TermRef Part) {
    return Part && mentions(Part, Read.Value);
  };
  bool IsPassedOn = false;
  for (const Event &Step : Run.eventsIn(*Found.Cause)) {
    const Scope *const Test = Step.In->InCondition;
    const bool IsOwn = Step.In->InCall == Read.In->InCall;
    if (Step.is(EventKind::Write) && Step.Subject == Write.Subject) {
      if (!Step.IsIndivisible)
        return false;
    } else if (Step.Index > Read.Index &&
               ((Step.isAccess() && HasCount(Step.Subject)) ||
                (IsOwn && Step.is(EventKind::Write) && HasCount(Step.Value)) ||
                (IsOwn && Test && HasCount(Test->Condition)))) {
      return false;
    }
    IsPassedOn |= Step.is(EventKind::Log) ||
                  llvm::any_of(Step.is(EventKind::Call) ? Step.In->Arguments
                                                        : Step.Arguments,
                               HasCount);
  }
  return IsPassedOn;
}

std::string remedyAmongCopies(const Trace &Run, const Race &Found,
                              const Task &Copied) {
  const Event &Write = *Found.Write;
  if (Write.has(Packed))
    return "neighbouring bits share a word, so use a byte for each";
  if (Write.has(Frees))
    return "free it once, after the join";
  if (onlyShowsProgress(Run, Found))
    return "take the new count with 'omp atomic capture'";
  const bool NeedsBarrier =
      Found.Write != Found.Other && Copied.Kind == TaskKind::Team;
  if (const auto Lock = lockAdvice(Found))
    return (NeedsBarrier ? "put a barrier between the two, or " : "") + *Lock;
  // A clause does not reach a variable that a callee names.
  const bool TakesClause =
      Copied.IsDirective && Write.Subject->is(TermKind::Variable) &&
      !Write.Subject->Name.empty() && !Write.has(Mutates) &&
      (Write.In->InCall == Copied.From->InCall || Write.Subject->isLocal());
  if (Write.Value->is(TermKind::Constant) &&
      isConditional(*Write.In, *Copied.Body) && onlyRaisesFlag(Run, Found))
    return TakesClause ? "use a 'reduction' clause, or an atomic write"
                       : "make it atomic";
  if (Found.Write != Found.Other)
    return NeedsBarrier ? "put a barrier between the two"
                        : "take the same exclusive lock for every access";
  if (!TakesClause && fillsOnDemand(Run, Write, Copied))
    return "fill it before the fork, or take a lock around the test and the "
           "write";
  if (TakesClause)
    return clauseFor(Run, Write, Copied);
  if (!gathers(Run, Write, Copied))
    return Write.has(Mutates) || objectBehind(Run, Write) != Write.Subject
               ? "give each task or worker one of its own" +
                     advice(", as with ", Copied, Word::PerWorker)
               : "give each task a variable of its own";
  return "return a partial result from each task and combine them" +
         (Copied.IsDirective ? "" : advice(" with ", Copied, Word::Reduce));
}

std::string remedyBesideFork(const Race &Found) {
  const Event &Write = *Found.Write, &Other = *Found.Other;
  if (const auto Lock = lockAdvice(Found))
    return *Lock;
  // To join a task that runs until it sees the flag would be to hang.
  const Scope *const Loop = Other.In->InLoop;
  if (Write.Value->is(TermKind::Constant) && Other.is(EventKind::Read) &&
      Loop && Loop->InTask == Other.task() &&
      !mentions(Loop->Condition, Loop->Counter))
    return "make it atomic, or use a stop token";
  if (Write.task() == Found.Cause->Parent ||
      Other.task() == Found.Cause->Parent)
    return "join first";
  return "give each its own result and combine them after the join, or order "
         "the two";
}

} // namespace forkjoin
