// A path leads from a fork to an exit with no join.

#include "races/Order.h"
#include "rules/Rules.h"

namespace forkjoin {

static std::string joinAdvice(const Task &Lost) {
  if (Lost.ownsThread())
    return "join it on every path";
  if (Lost.node().FedIn)
    return "wait for the graph on every path";
  return Lost.word(Word::Join).empty()
             ? "join on every path"
             : "call " + quoted(Lost.word(Word::Join)) + " on every path";
}

/// Whether the test that leads to \p Exit may hold only when nothing was
/// forked.
static bool mayMatchFork(const Event &Exit, const Task &Lost) {
  const Scope *const Test = Exit.In->InCondition;
  if (!Test || Lost.From->isWithin(*Test))
    return false;
  const Atoms Tested = atomsOf(Test->Condition);
  for (const Scope *Cause = Lost.From->InCondition;
       Cause && !Exit.In->isWithin(*Cause); Cause = Cause->outerCondition())
    if (llvm::any_of(Tested, [&](TermRef Atom) {
          return mentions(Cause->Condition, Atom) ||
                 (!memberOf(Atom).empty() &&
                  memberOf(Atom) == memberOf(Cause->Condition)) ||
                 (Atom->is(TermKind::Symbol) && Atom->has(FromLoop) &&
                  Atom->variesSince(Cause->Start));
        }))
      return true;
  return false;
}

static void reportAbandoned(const Trace &Run, const Event &Abandon,
                            Reporter &Out) {
  const auto *Found = llvm::find_if(Abandon.Tasks, [&](const Task *Each) {
    return Each->Means.has(Deferred)
               ? !Order(Run).hasHeardFrom(*Each, Abandon)
               : !Each->Held.Escaped && !mayMatchFork(Abandon, *Each);
  });
  if (Found == Abandon.Tasks.end())
    return;
  const Task &Lost = **Found;
  const std::string Name = objectAt(Abandon.Subject, "its handle");
  const bool ByJump = Abandon.Where != Abandon.Subject->Where;
  const Site Start =
      seenFrom(Abandon.In->InCall,
               Site(Lost.node().RunWhere ? Lost.node().RunWhere : Lost.Where,
                    Lost.From));
  Out.report(ByJump ? Site(Abandon) : Start,
             Name + " is destroyed" + (ByJump ? " here" : "") + " while " +
                 (Lost.node().RunWhere ? "the graph"
                                       : "its " + kindOf(Lost).str()) +
                 " may still be running; " + joinAdvice(Lost))
      .note(Start.Where, "it is started here")
      .note(Abandon.Subject->Where, Name + " is declared here");
}

/// Some pools stop as they are destroyed, and wait only for what has started.
static void reportDroppedByPool(const Trace &Run, const Event &Join,
                                Reporter &Out) {
  for (const Task *Lost : Join.Tasks) {
    if (Lost->Means.Dropped != OnDrop::Fails || !Lost->NamesPool ||
        Lost->Pool != Join.Subject || Lost->Subject != Join.Subject ||
        Lost->Held.Detached || Order(Run).hasHeardFrom(*Lost, Join) ||
        mayMatchFork(Join, *Lost))
      continue;
    const std::string Name = objectAt(Join.Subject, "its pool");
    Out.report(seenFrom(Join.In->InCall, Site(Lost->Where, Lost->From)),
               "this task may never run, because " + Name +
                   " drops its queue when it is destroyed; " +
                   joinAdvice(*Lost))
        .note(Join.Where, Name + " is destroyed without a join");
    return;
  }
}

/// A function that joins a borrowed group at its end means to on every path.
static void reportSkippedJoin(const Trace &Run, const Event &Return,
                              Reporter &Out) {
  const Scope &Frame = *Return.In->InCall;
  for (const auto [Lost, Started] : Return.State.Pending) {
    if (!Started || Lost->IsDirective || Lost->Held.Escaped ||
        Lost->Held.Detached || Lost->Held.Holder || !Lost->Subject ||
        Lost->NamesPool || Lost->Subject->variesSince(Frame.Start) ||
        !Lost->From->isWithin(Frame) || Lost->Parent != Frame.InTask ||
        mayMatchFork(Return, *Lost))
      continue;
    for (const Event &Join :
         Run.eventsIn(Frame).drop_front(Return.Index - Frame.FirstEvent))
      if (Join.is(EventKind::Join) && Join.In->InCall == &Frame &&
          llvm::is_contained(Join.Tasks, Lost)) {
        Out.report(Return, "this return skips the join, and leaves a task of " +
                               objectAt(Lost->Subject, "the group") +
                               " running; " + joinAdvice(*Lost))
            .fork(*Lost)
            .note(Join.Where, "other paths join it here");
        return;
      }
  }
}

/// A return in a loop leaves the tasks of earlier iterations behind.
static void reportReturnFromLoop(const Trace &Run, const Event &Return,
                                 Reporter &Out) {
  const Scope *const Loop = Return.In->InLoop;
  if (!Loop || Loop->InCall != Return.In->InCall || Return.In == Loop)
    return;
  for (const Event &Later :
       llvm::ArrayRef(Run.Events).drop_front(Return.Index)) {
    if (Later.Index >= Loop->EndEvent ||
        (Later.is(EventKind::Join) && Later.In->isWithin(*Return.In)))
      return;
    const Task *const Lost =
        Later.is(EventKind::Fork) ? Later.Tasks[0] : nullptr;
    if (Lost && llvm::is_contained(Lost->CarriedBy, Loop) && Lost->Subject &&
        Lost->Subject->isLocal() &&
        Lost->Subject->variesSince(Loop->InCall->Start) &&
        Lost->Means.Dropped == OnDrop::Fails && !Lost->Held.Escaped &&
        Return.In->InCondition->Condition->variesSince(Loop->Start)) {
      Out.report(Return, objectAt(Lost->Subject) +
                             " is destroyed here while tasks of earlier "
                             "iterations may still be running; " +
                             joinAdvice(*Lost))
          .fork(*Lost);
      return;
    }
  }
}

static void reportUnseenException(const Trace &Run, const Event &Throw,
                                  Reporter &Out) {
  const Task *const Left = taskLeftBy(Run, Throw);
  if (!Left || !Left->Means.has(ReturnsHandle) || Left->Means.has(Terminates) ||
      !Left->Held.IsDropped || Left->Held.IsAwaited || Left->Held.Escaped ||
      Left->Held.Detached)
    return;
  Out.report(*Left, "the result of " + quoted(Left->Name) +
                        " is never asked for, so an exception from the " +
                        kindOf(*Left) + " is lost; keep it, and join it")
      .calls(ownCodeOf(Run, *Left, *Throw.In), Throw.In)
      .note(Throw.Where, "an exception is thrown here");
}

/// A thread's handle ends the program if an exception destroys it.
static void reportThrowPastThread(const Event &Throw, Reporter &Out) {
  if (Throw.In->isInside(ScopeKind::Try))
    return;
  for (const auto [Lost, Started] : Throw.State.Pending)
    if (Lost->ownsThread() && Lost->Means.Dropped == OnDrop::Fails &&
        !Lost->Held.Escaped && !Lost->Held.Detached &&
        Lost->Parent == Throw.task() && Lost->Held.Holder &&
        Lost->Held.Holder->isLocal())
      Out.report(seenFrom(commonFrame(*Lost->From, *Throw.In), Throw),
                 "an exception here destroys " + objectAt(Lost->Held.Holder) +
                     " while its thread may still be running; " +
                     joinAdvice(*Lost))
          .fork(*Lost)
          .note(Throw.Where, "it is thrown here");
}

void checkUnjoinedTask(const Trace &Run, Reporter &Out) {
  for (const Event &Step : Run.Events) {
    if (Step.In->isInside(ScopeKind::Elsewhere))
      continue;
    if (Step.is(EventKind::Abandon)) {
      reportAbandoned(Run, Step, Out);
    } else if (Step.is(EventKind::Join) && Step.has(Implicit) && Step.Subject) {
      reportDroppedByPool(Run, Step, Out);
    } else if (Step.is(EventKind::Jump) && Step.has(Returns)) {
      reportSkippedJoin(Run, Step, Out);
      reportReturnFromLoop(Run, Step, Out);
    } else if (Step.is(EventKind::Throw)) {
      reportUnseenException(Run, Step, Out);
      reportThrowPastThread(Step, Out);
    }
  }
}

} // namespace forkjoin
