// A task refers to a variable that changes or dies before the join.

#include "rules/Rules.h"

namespace forkjoin {

/// A missing join is the mistake then, and unjoined-task reports it.
static bool isAbandonedAfter(const Trace &Run, const Dangling &Found) {
  const auto Later = llvm::ArrayRef(Run.Events).drop_front(Found.Death->Index);
  for (const Event &Next : Later) {
    if (Next.is(EventKind::Abandon) &&
        llvm::is_contained(Next.Tasks, Found.User))
      return Next.In->InLoop == Found.Death->In->InLoop;
    if (!Next.is(EventKind::Die))
      break;
  }
  return false;
}

static std::string remedyFor(const Task &User, TermRef Variable) {
  if (!User.IsDirective)
    return "give the " + kindOf(User).str() + " its own copy";
  return "make it " + quoted("firstprivate(" + Variable->Name.str() + ")");
}

/// Only a lambda that is written in the fork would copy the value of that
/// moment.
static void offerCopy(const Trace &Run, Draft Report, const Task &User,
                      TermRef Variable) {
  const SourcePoint Fork = Run.Linked.locate(User.Where);
  for (const auto &[Address, Where] : User.Borrows)
    if (const SourcePoint Capture = Run.Linked.locate(Where);
        Address == Variable && Capture.Path == Fork.Path && Fork < Capture &&
        Variable->Where && Run.Linked.locate(Variable->Where) < Fork)
      Report.repair(Repair::CaptureByCopy, Where, Variable->Name);
}

void checkDanglingCapture(const Trace &Run, Reporter &Out) {
  for (const Dangling &Found : Out.dangling()) {
    if (isAbandonedAfter(Run, Found))
      continue;
    const Task &User = *Found.User;
    const TermRef Variable = Found.Death->Subject;
    if (Found.Death->has(Frees)) {
      Out.report(seenFrom(commonFrame(*User.From, *Found.Death->In), User),
                 "this " + kindOf(User) +
                     " uses an object on the heap that may be freed before it "
                     "is joined; join it first, or let it own the object")
          .note(Found.Use, "it is used here")
          .note(Found.Death->Where, "it is freed here")
          .note(Variable->Where, "it is made here")
          .fork(User);
      continue;
    }
    const std::string Name = Variable->has(FromTemporary)
                                 ? "a temporary"
                                 : objectAt(Variable, "a local variable");
    // What it writes into a copy would be lost.
    const bool Writes =
        llvm::any_of(Run.eventsIn(User), [&](const Event &Step) {
          return Step.is(EventKind::Write) && rootOf(Step.Subject) == Variable;
        });
    const Site Fork = seenFrom(Found.Death->In->InCall, User);
    Draft Report = Out.report(
        Fork, "this " + kindOf(User) + " refers to " + Name +
                  ", whose life may end before it is joined; " +
                  (Writes ? "" : remedyFor(User, Variable) + ", or ") +
                  "join it first");
    offerCopy(Run, Report, User, Variable);
    Report.note(Found.Use, "it is used here")
        .note(Variable->Where, Name + " lives only until the end of this scope")
        .note(Found.Death->Where, "this leaves the scope")
        .fork(User);
  }
  for (const Race &Found : Out.races()) {
    if (Found.Is != Race::ChangedByLoop)
      continue;
    const Task &User = *Found.Cause;
    const std::string Name = objectAt(Found.Write->Subject, "a variable");
    Draft Report =
        Out.report(seenFrom(commonFrame(*User.From, *Found.Write->In), User),
                   "this " + kindOf(User) + " refers to " + Name +
                       ", which the loop changes before it is joined; " +
                       remedyFor(User, Found.Write->Subject));
    offerCopy(Run, Report, User, Found.Write->Subject);
    Report.note(Found.Other->Where, Name + " is read here")
        .note(Found.Write->Where, Name + " is changed here")
        .fork(User);
  }
}

} // namespace forkjoin
