// Terms as integer formulas over their atoms: the parts that are no arithmetic.

#ifndef FORKJOIN_SYMBOLIC_ARITHMETIC_H
#define FORKJOIN_SYMBOLIC_ARITHMETIC_H

#include "symbolic/Term.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SetVector.h"

namespace forkjoin {

using Atoms = llvm::SmallSetVector<TermRef, 4>;
using Valuation = llvm::function_ref<std::optional<int64_t>(TermRef Atom)>;

void collectAtoms(TermRef Formula, Atoms &Found);
Atoms atomsOf(TermRef Formula);

/// Nothing, if an atom has no value or a step overflows.
std::optional<int64_t> evaluate(TermRef Formula, Valuation ValueOf);

/// Visits the constants at which a quotient, remainder or mask tips.
void forEachDivisor(TermRef Formula, llvm::function_ref<void(int64_t)> Visit);
/// The n of a test such as 'i % n == 0'; 0 for any other.
int64_t samplingPeriodOf(TermRef Condition, bool Holds);

/// The multiple of \p Atom that is added into \p Formula.
int64_t factorOf(TermRef Formula, TermRef Atom);
int64_t constantPartOf(TermRef Formula);

/// A term that is positive exactly when \p Condition is as \p Holds says; null
/// if the condition is no inequality.
TermRef marginOf(Terms &Make, TermRef Condition, bool Holds = true);
/// A term that is zero exactly when \p Condition is as \p Holds says; null if
/// that is no equation.
TermRef equationOf(TermRef Condition, bool Holds);

/// A sum, a least or a greatest value.
inline bool accumulates(TermRef Value) {
  return Value->is(TermKind::Sum) || Value->is(TermKind::Minimum) ||
         Value->is(TermKind::Maximum);
}
inline bool isCounter(TermRef Atom) {
  return Atom->is(TermKind::Symbol) && Atom->has(FromCounter);
}
inline bool isWorker(TermRef Atom) {
  return Atom->is(TermKind::Symbol) && Atom->has(FromWorker);
}
inline bool isWorkerCount(TermRef Atom) {
  return Atom->is(TermKind::Symbol) && Atom->has(FromWorkerCount);
}
inline bool isChunkSize(TermRef Atom) {
  return Atom->is(TermKind::Symbol) && Atom->has(FromChunkSize);
}

} // namespace forkjoin

#endif // FORKJOIN_SYMBOLIC_ARITHMETIC_H
