#include "symbolic/TermPrinter.h"
#include "symbolic/Arithmetic.h"
#include "llvm/ADT/STLExtras.h"

namespace forkjoin {

llvm::raw_ostream &operator<<(llvm::raw_ostream &Out, const Term &Shown) {
  static constexpr const char *Heads[] = {
      "",          "",       "",       "",         "",         "",
      "member",    "object", "init",   "function", "callable", "bound",
      "fill",      "view",   "handle", "",         "product",  "quotient",
      "remainder", "and",    "min",    "max",      "positive", "not",
      "choice",    ""};
  static_assert(std::size(Heads) == size_t(TermKind::Opaque) + 1);
  switch (Shown.Kind) {
  case TermKind::Constant:
    return Out << Shown.Value;
  case TermKind::Symbol:
    if (!Shown.Name.empty())
      return Out << Shown.Name;
    return Out << (isCounter(&Shown)  ? "i"
                   : isWorker(&Shown) ? "w"
                                      : "?")
               << Shown.Id;
  case TermKind::Variable:
    return Shown.Name.empty() ? Out << "&v" << Shown.Id
                              : Out << '&' << Shown.Name;
  case TermKind::Field:
    return Shown.Name == member::Elements
               ? Out << *Shown.operand(0)
               : Out << *Shown.operand(0) << '.' << Shown.Name;
  case TermKind::Element:
    return Out << *Shown.operand(0) << '[' << *Shown.operand(1) << ']';
  case TermKind::Initial:
    return Out << "*(" << *Shown.operand(0) << ')';
  case TermKind::Sum:
    Out << '(';
    for (auto [Part, Factor] : llvm::zip(Shown.Operands, Shown.Factors))
      (Factor == 1 ? Out : Out << Factor << '*') << *Part << " + ";
    return Out << Shown.Value << ')';
  default:
    Out << Heads[size_t(Shown.Kind)] << (Shown.Name.empty() ? "" : ":")
        << Shown.Name << '(';
    llvm::interleaveComma(Shown.Operands, Out,
                          [&](TermRef Part) { Out << *Part; });
    return Out << ')';
  }
}

} // namespace forkjoin
