#include "trace/Dependences.h"
#include "symbolic/Arithmetic.h"

namespace forkjoin {
namespace {

/// Unless two list items plainly differ, they may name the same storage.
bool mayBeSame(TermRef Left, TermRef Right) {
  if (Left == Right || Left->isConstant(0) || Right->isConstant(0))
    return true;
  if (rootOf(Left) != rootOf(Right))
    return !rootOf(Left)->is(TermKind::Variable) &&
           !rootOf(Right)->is(TermKind::Variable);
  const auto IsFixed = [](TermRef Address) {
    return Address->is(TermKind::Element) &&
           Address->operand(1)->is(TermKind::Constant);
  };
  return !(IsFixed(Left) && IsFixed(Right) &&
           Left->operand(0) == Right->operand(0)) &&
         !(Left->is(TermKind::Field) && Right->is(TermKind::Field) &&
           Left->Name != Right->Name);
}

bool anyMayBeSame(llvm::ArrayRef<TermRef> Left, llvm::ArrayRef<TermRef> Right) {
  return llvm::any_of(Left, [&](TermRef One) {
    return llvm::any_of(Right,
                        [&](TermRef Other) { return mayBeSame(One, Other); });
  });
}

/// The tasks of one set are ordered with all but each other.
bool followsSet(const TaskClauses &Outsider, const TaskClauses &Member) {
  return anyMayBeSame(Outsider.DependsIn, Member.DependsInSet) ||
         anyMayBeSame(Outsider.DependsOut, Member.DependsInSet);
}

} // namespace

bool dependsOn(const TaskClauses &Later, const TaskClauses &Earlier) {
  return anyMayBeSame(Later.DependsIn, Earlier.DependsOut) ||
         anyMayBeSame(Later.DependsOut, Earlier.DependsOut) ||
         anyMayBeSame(Later.DependsOut, Earlier.DependsIn) ||
         followsSet(Later, Earlier) || followsSet(Earlier, Later);
}

bool dependencesMayOrder(const Trace &Run, const Task &Forked,
                         const Scope &Loop) {
  const TaskClauses &Own = Forked.clauses();
  if (!Own.hasDependences())
    return false;
  for (const Task *Other : llvm::reverse(Run.Tasks))
    if (Other->Body->Start < Loop.Start)
      break;
    else if (Other != &Forked && Other->clauses().hasDependences())
      return true;
  const auto IsOwn = [&](TermRef Item) {
    return Item->is(TermKind::Element) &&
           !Item->operand(0)->variesSince(Loop.Start) &&
           factorOf(Item->operand(1), Loop.Counter) != 0 &&
           llvm::all_of(atomsOf(Item->operand(1)),
                        [&](TermRef Atom) {
                          return Atom == Loop.Counter ||
                                 !Atom->variesSince(Loop.Start);
                        }) &&
           llvm::all_of(
               llvm::concat<const TermRef>(Own.DependsIn, Own.DependsOut),
               [&](TermRef Other) {
                 return Other == Item ||
                        (rootOf(Other) != rootOf(Item) &&
                         !rootOf(Other)->variesSince(Loop.Start));
               });
  };
  return !llvm::all_of(Own.DependsOut, IsOwn);
}

} // namespace forkjoin
