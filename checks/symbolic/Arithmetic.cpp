#include "symbolic/Arithmetic.h"
#include "llvm/ADT/STLExtras.h"

namespace forkjoin {

void collectAtoms(TermRef Formula, Atoms &Found) {
  if (Formula->isArithmetic())
    for (const TermRef Part : Formula->Operands)
      collectAtoms(Part, Found);
  else if (!Formula->is(TermKind::Constant))
    Found.insert(Formula);
}

Atoms atomsOf(TermRef Formula) {
  Atoms Found;
  collectAtoms(Formula, Found);
  return Found;
}

std::optional<int64_t> evaluate(TermRef Formula, Valuation ValueOf) {
  if (Formula->is(TermKind::Constant))
    return Formula->Value;
  if (!Formula->isArithmetic())
    return ValueOf(Formula);
  if (Formula->is(TermKind::Sum)) {
    std::optional<int64_t> Total = Formula->Value;
    for (size_t Index = 0; Total && Index < Formula->Operands.size(); ++Index) {
      const auto Part = evaluate(Formula->operand(Index), ValueOf);
      Total =
          Part ? mulAdd(*Part, Formula->Factors[Index], *Total) : std::nullopt;
    }
    return Total;
  }
  const auto First = evaluate(Formula->operand(0), ValueOf);
  if (!First)
    return std::nullopt;
  if (Formula->is(TermKind::Positive))
    return *First > 0;
  if (Formula->is(TermKind::Not))
    return *First == 0;
  if (Formula->is(TermKind::Choice))
    return evaluate(Formula->operand(*First ? 1 : 2), ValueOf);
  const auto Second = evaluate(Formula->operand(1), ValueOf);
  return Second ? fold(Formula->Kind, *First, *Second) : std::nullopt;
}

void forEachDivisor(TermRef Formula, llvm::function_ref<void(int64_t)> Visit) {
  if (!Formula->isArithmetic())
    return;
  if (Formula->Kind >= TermKind::Quotient &&
      Formula->Kind <= TermKind::BitAnd &&
      Formula->operand(1)->is(TermKind::Constant))
    Visit(std::clamp<int64_t>(Formula->operand(1)->Value, 0, INT32_MAX) +
          Formula->is(TermKind::BitAnd));
  for (const TermRef Part : Formula->Operands)
    forEachDivisor(Part, Visit);
}

int64_t samplingPeriodOf(TermRef Condition, bool Holds) {
  int64_t Period = 0;
  if (const TermRef Zero = equationOf(Condition, Holds))
    forEachDivisor(
        Zero, [&](int64_t Divisor) { Period = std::max(Period, Divisor); });
  return Period;
}

int64_t factorOf(TermRef Formula, TermRef Atom) {
  if (Formula->is(TermKind::Sum))
    for (auto [Part, Factor] : llvm::zip(Formula->Operands, Formula->Factors))
      if (Part == Atom)
        return Factor;
  return Formula == Atom;
}

int64_t constantPartOf(TermRef Formula) {
  return Formula->is(TermKind::Sum) || Formula->is(TermKind::Constant)
             ? Formula->Value
             : 0;
}

TermRef marginOf(Terms &Make, TermRef Condition, bool Holds) {
  if (Condition->is(TermKind::Not))
    return marginOf(Make, Condition->operand(0), !Holds);
  if (!Condition->is(TermKind::Positive))
    return nullptr;
  return Holds ? Condition->operand(0)
               : Make.subtract(Make.constant(1), Condition->operand(0));
}

TermRef equationOf(TermRef Condition, bool Holds) {
  if (Condition->is(TermKind::Not))
    return equationOf(Condition->operand(0), !Holds);
  return Holds || Condition->is(TermKind::Positive) ||
                 Condition->is(TermKind::Choice)
             ? nullptr
             : Condition;
}

} // namespace forkjoin
