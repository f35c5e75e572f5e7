// A pool is made in a loop or a task.

#include "rules/Rules.h"

namespace forkjoin {

/// 'if (!pool)' makes one pool, however often it runs.
static bool isMadeOnDemand(const Event &Made, const Scope &Repeated) {
  for (const Scope *Test = Made.In->InCondition;
       Test && Test->Start > Repeated.Start; Test = Test->outerCondition())
    if (Test->Kind == ScopeKind::Guard && !Test->Holds && !Test->IsAssertion &&
        !Test->Condition->isArithmetic() &&
        !Test->Condition->is(TermKind::Constant) &&
        !Test->Condition->has(FromCounter))
      return true;
  return false;
}

void checkPoolInHotPath(const Trace &Run, Reporter &Out) {
  for (const Event &Made : Run.Events) {
    if (!Made.is(EventKind::MakePool) || Made.has(Static | Implicit) ||
        Made.In->isInside(ScopeKind::Once) ||
        Run.Linked.function(Made.In->InCall->Callee).has(IsMain) ||
        Run.Linked.function(Made.In->InCall->Callee).has(IsConstructor))
      continue;
    const Task *const Owner = workerAt(*Made.In);
    const Scope *const Loop = Made.In->InLoop;
    const Scope *const Repeated = Loop ? Loop : Owner ? Owner->Body : nullptr;
    const bool IsKept = llvm::any_of(
        llvm::ArrayRef(Run.Events).drop_front(Made.Index).take_front(3),
        [&](const Event &Next) {
          return Next.is(EventKind::Write) && Next.has(Mutates) && Repeated &&
                 !Next.Subject->variesSince(Repeated->Start) &&
                 Next.In == Made.In &&
                 Run.Linked.locate(Next.Where) < Run.Linked.locate(Made.Where);
        });
    if (!Repeated || IsKept || isMadeOnDemand(Made, *Repeated))
      continue;
    // A loop that tries each size needs a pool for each.
    if (Loop && llvm::any_of(Made.Arguments, [&](TermRef Size) {
          return llvm::any_of(atomsOf(Size), [&](TermRef Atom) {
            const bool IsElement = Atom->has(FromCounter) &&
                                   Atom->Name != member::Size &&
                                   (!Atom->is(TermKind::Initial) ||
                                    Atom->operand(0)->is(TermKind::Element)) &&
                                   !Atom->isAddress();
            return Atom->variesSince(Loop->Start) &&
                   (IsElement || (Atom->is(TermKind::Symbol) &&
                                  (Atom->Born < Made.In->InCall->Start ||
                                   Loop->InCall == Made.In->InCall)));
          });
        }))
      continue;
    Draft Found = Out.report(
        Made, "a " + quoted(Made.Name) + " is made " +
                  (Loop ? "in every iteration of a loop" : "inside a task") +
                  ", and its workers are set up and torn down each time; make "
                  "it once, and pass it in");
    if (Loop)
      Found.note(Loop->Where, "the loop is here");
    else
      Found.fork(*Owner);
    Found.calls(Loop ? Loop : ownCodeOf(Run, *Owner, *Made.In), Made.In);
  }
}

} // namespace forkjoin
