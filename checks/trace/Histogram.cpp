#include "trace/Histogram.h"

namespace forkjoin {
namespace {

bool isLoad(TermRef Value) {
  return Value->is(TermKind::Initial) || Value->Name == member::Elements;
}

bool loadsOwnElement(TermRef Value, const Concurrency &Runs) {
  if (isLoad(Value))
    return Runs.dependsOnRun(Value);
  return llvm::any_of(Value->Operands, [&](TermRef Part) {
    return loadsOwnElement(Part, Runs);
  });
}

/// The index is cut down from something finer, as in 'x % 16' or 'int(x / w)'.
bool isBinned(TermRef Index, const Concurrency &Runs) {
  return (Index->Kind >= TermKind::Quotient &&
          Index->Kind <= TermKind::BitAnd) ||
         llvm::any_of(atomsOf(Index), [&](TermRef Atom) {
           return Atom->Name == pure::Truncation &&
                  llvm::none_of(atomsOf(Atom->operand(0)), isSteered) &&
                  loadsOwnElement(Atom, Runs);
         });
}

/// What an inner loop builds up from one place is this iteration's own row.
bool startsAtOwnOffset(const Event &Write, TermRef Index,
                       const Concurrency &Runs) {
  const Scope *const Loop = Write.In->InLoop;
  return Loop && Loop->Start > Runs.PrivateFrom &&
         Loop->InTask == Write.task() && Write.task()->isLoop() &&
         llvm::any_of(atomsOf(Index), [&](TermRef Atom) {
           return Atom->variesSince(Runs.PrivateFrom) &&
                  !Atom->variesSince(Loop->Start);
         });
}

/// The index is a key with an amount of its own, as in 'sum[key[i]] += x[i]'.
bool isKey(const Event &Write, TermRef Index, const Concurrency &Runs) {
  // A list of distinct items also picks what is added, as in 'x[v] += y[v]',
  // or is one of several, as the colours of a mesh are.
  if (mentions(Write.Value, Index))
    return false;
  for (const Scope *Loop = Write.task()->From->InLoop; Loop;
       Loop = Loop->outerLoop())
    if (Loop->Start < Runs.PrivateFrom && mentions(Index, Loop->Counter))
      return false;
  if (!memberOf(Index).empty())
    return true;
  // The youngest part of an update is the old value.
  const auto IsAmount = [&](TermRef Part) {
    return Part->variesSince(Runs.PrivateFrom) &&
           Part->Born < Write.Value->Born && !Part->has(FromLoop);
  };
  return isLoad(Index) && !Write.task()->VisitsElements &&
         (Write.has(Mutates) || llvm::any_of(atomsOf(Write.Value), IsAmount));
}

/// A test such as 'key >= first' may give each run keys of its own.
bool isRangeTested(const Event &Write, TermRef Key, const Concurrency &Runs) {
  const auto Varies = [&](TermRef Part) {
    return Part->variesSince(Runs.PrivateFrom);
  };
  for (const Scope *Test = Write.In->InCondition;
       Test && Test->Start > Runs.PrivateFrom; Test = Test->outerCondition())
    if (mentions(Test->Condition, Key) &&
        llvm::count_if(atomsOf(Test->Condition), Varies) > 1)
      return true;
  return false;
}

} // namespace

bool isHistogram(const Event &Write, TermRef Index, const Concurrency &Runs) {
  const bool Appends = Write.has(Relocates) && Write.Name.ends_with("_back");
  const bool Adds = Write.has(Updates) && accumulates(Write.Value);
  const TermRef Cell = withoutFields(Write.Subject);
  if (!(Adds || Appends) || !Cell->is(TermKind::Element) ||
      Index->has(FromWorker | FromClaim) ||
      startsAtOwnOffset(Write, Index, Runs))
    return false;

  const bool Counts = Adds && Write.Value->Value != 0;
  const bool IsWhole = Cell == Write.Subject;
  const TermRef Last = Cell->operand(1);
  // An earlier index matters only in a table of counts, all chosen by data.
  const bool Repeats = Index == Last
                           ? Counts || isBinned(Index, Runs) ||
                                 (IsWhole && isKey(Write, Index, Runs))
                           : Counts && IsWhole &&
                                 Last->variesSince(Runs.PrivateFrom) &&
                                 llvm::none_of(atomsOf(Last), isSteered);
  return Repeats && llvm::all_of(atomsOf(Index), [&](TermRef Atom) {
           return !Atom->variesSince(Runs.PrivateFrom) ||
                  (!isSteered(Atom) && Runs.dependsOnRun(Atom) &&
                   !isRangeTested(Write, Atom, Runs));
         });
}

} // namespace forkjoin
