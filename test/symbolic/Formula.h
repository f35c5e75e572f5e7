// A random formula, twice: as a term, and as plain code that knows no terms.

#ifndef FORKJOIN_TEST_SYMBOLIC_FORMULA_H
#define FORKJOIN_TEST_SYMBOLIC_FORMULA_H

#include "Dice.h"
#include "symbolic/Arithmetic.h"
#include "symbolic/TermPrinter.h"
#include "llvm/ADT/STLExtras.h"
#include <array>
#include <functional>

namespace forkjoin {

/// The values of two atoms.
using Point = std::array<int64_t, 2>;
using Axes = std::array<TermRef, 2>;
/// Nothing, after an overflow or a division by zero.
using Number = std::optional<int64_t>;

struct Formula {
  TermRef Simplified;
  std::function<Number(Point)> At;
};

inline Number compute(Op Operation, Number First, Number Second) {
  if (!First || !Second)
    return std::nullopt;
  const __int128_t Left = *First, Right = *Second;
  const auto Fitting = [](__int128_t Wide) {
    return Wide == static_cast<int64_t>(Wide) ? Number(Wide) : std::nullopt;
  };
  switch (Operation) {
  case Op::Add:
    return Fitting(Left + Right);
  case Op::Subtract:
    return Fitting(Left - Right);
  case Op::Multiply:
    return Fitting(Left * Right);
  case Op::Divide:
    return Right ? Fitting(Left / Right) : std::nullopt;
  case Op::Remainder:
    return Right ? Fitting(Left % Right) : std::nullopt;
  case Op::BitAnd:
    return Left & Right;
  case Op::Minimum:
    return std::min(Left, Right);
  case Op::Maximum:
    return std::max(Left, Right);
  case Op::Less:
    return Left < Right;
  default:
    return Left == Right;
  }
}

inline constexpr std::array<int64_t, 8> SmallConstants = {0, 0,  1, 1,
                                                          2, -1, 3, -4};

inline Formula
randomFormula(Terms &Make, Dice &Roll, Axes Names, int Depth,
              llvm::ArrayRef<int64_t> Constants = SmallConstants) {
  if (Depth == 0 || Roll.oneIn(6)) {
    const int64_t Axis = Roll.between(0, 1), Value = Roll.among(Constants);
    if (Roll.oneIn(2))
      return {Make.constant(Value), [=](Point) { return Value; }};
    return {Names[Axis], [=](Point Where) { return Where[Axis]; }};
  }
  const auto Part = [&] {
    return randomFormula(Make, Roll, Names, Depth - 1, Constants);
  };
  const Formula Left = Part();
  if (Roll.oneIn(8))
    return {Make.negate(Left.Simplified),
            [=](Point Where) { return compute(Op::Equal, Left.At(Where), 0); }};
  const Formula Right = Part();
  if (Roll.oneIn(6)) {
    const Formula Test = Part();
    return {Make.choice(Test.Simplified, Left.Simplified, Right.Simplified),
            [=](Point Where) {
              const Number Holds = Test.At(Where);
              return Holds ? (*Holds ? Left : Right).At(Where) : std::nullopt;
            }};
  }
  const Op Operation = Roll.among(
      std::array{Op::Add, Op::Add, Op::Subtract, Op::Subtract, Op::Multiply,
                 Op::Divide, Op::Remainder, Op::BitAnd, Op::Minimum,
                 Op::Maximum, Op::Less, Op::Less, Op::Equal, Op::Equal});
  return {Make.binary(Operation, Left.Simplified, Right.Simplified),
          [=](Point Where) {
            return compute(Operation, Left.At(Where), Right.At(Where));
          }};
}

inline Number valueAt(TermRef Whole, Axes Names, Point Where) {
  return evaluate(Whole, [&](TermRef Atom) {
    return llvm::is_contained(Names, Atom) ? Number(Where[Atom == Names[1]])
                                           : std::nullopt;
  });
}

inline std::vector<Point> square(int64_t Low, int64_t High) {
  std::vector<Point> All;
  for (int64_t First = Low; First <= High; ++First)
    for (int64_t Second = Low; Second <= High; ++Second)
      All.push_back({First, Second});
  return All;
}

inline std::string shown(TermRef Whole) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  Out << *Whole;
  return Text;
}

} // namespace forkjoin

#endif // FORKJOIN_TEST_SYMBOLIC_FORMULA_H
