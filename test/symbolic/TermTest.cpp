// Terms against plain arithmetic.

#include "Formula.h"
#include "facts/Limits.h"

namespace forkjoin {
namespace {

struct TermTest : testing::Test {
  Terms Make;
  Axes Names = {Make.symbol("x"), Make.symbol("y")};
  std::vector<Point> Points = square(-3, 3);
};

TEST_F(TermTest, SimplifyingKeepsTheValue) {
  forRandomCases(3000, [&](Dice &Roll) {
    const Formula Made = randomFormula(Make, Roll, Names, 3);
    for (const Point Where : Points)
      if (const Number Expected = Made.At(Where)) {
        ASSERT_EQ(valueAt(Made.Simplified, Names, Where), Expected)
            << shown(Made.Simplified) << " at " << Where[0] << ", " << Where[1];
      }
  });
}

TEST_F(TermTest, OverflowLosesTheValueButNeverChangesIt) {
  static constexpr std::array<int64_t, 7> Huge = {
      INT64_MAX, INT64_MIN, INT64_MAX / 2 + 1, INT32_MAX, -1, 0, 2};
  forRandomCases(2000, [&](Dice &Roll) {
    const Formula Made = randomFormula(Make, Roll, Names, 3, Huge);
    for (const Point Where : square(-1, 2)) {
      const Number Expected = Made.At(Where);
      const Number Found = valueAt(Made.Simplified, Names, Where);
      ASSERT_TRUE(!Expected || !Found || Found == Expected)
          << shown(Made.Simplified) << " at " << Where[0] << ", " << Where[1];
    }
  });
}

TEST_F(TermTest, SubstitutingIsEvaluatingInTwoSteps) {
  forRandomCases(1500, [&](Dice &Roll) {
    const Formula Outer = randomFormula(Make, Roll, Names, 3);
    const Formula Inner = randomFormula(Make, Roll, Names, 1);
    const TermRef Whole = Make.substitute(Outer.Simplified, [&](TermRef Part) {
      return Part == Names[0] ? Inner.Simplified : nullptr;
    });
    for (const Point Where : Points) {
      const Number First = Inner.At(Where);
      const Number Expected =
          First ? Outer.At({*First, Where[1]}) : std::nullopt;
      ASSERT_TRUE(!Expected || valueAt(Whole, Names, Where) == Expected)
          << shown(Inner.Simplified) << " in " << shown(Outer.Simplified);
    }
  });
}

TEST_F(TermTest, MarginsAndEquationsSayWhatTheirConditionSays) {
  unsigned Margins = 0, Equations = 0;
  forRandomCases(2000, [&](Dice &Roll) {
    const Formula Test = randomFormula(Make, Roll, Names, 2);
    const bool Holds = Roll.oneIn(2);
    const TermRef Margin = marginOf(Make, Test.Simplified, Holds);
    const TermRef Zero = equationOf(Test.Simplified, Holds);
    Margins += Margin != nullptr;
    Equations += Zero != nullptr;
    for (const Point Where : Points)
      if (const Number Value = Test.At(Where)) {
        const bool Passes = (*Value != 0) == Holds;
        ASSERT_TRUE(!Margin || (valueAt(Margin, Names, Where) > 0) == Passes)
            << shown(Test.Simplified);
        ASSERT_TRUE(!Zero || (valueAt(Zero, Names, Where) == 0) == Passes)
            << shown(Test.Simplified);
      }
  });
  EXPECT_GT(Margins, 0U);
  EXPECT_GT(Equations, 0U);
}

TEST_F(TermTest, EqualSumsAreOneTerm) {
  forRandomCases(500, [&](Dice &Roll) {
    const std::array Parts = {Names[0], Names[1], Make.constant(1)};
    std::array<int64_t, 3> Factors = {};
    TermRef Piecemeal = Make.constant(0), AtOnce = Piecemeal;
    for (int Step = 0; Step < 8; ++Step) {
      const int64_t Which = Roll.between(0, 2), Factor = Roll.between(-2, 2);
      Factors[Which] += Factor;
      Piecemeal = Make.add(Make.multiply(Make.constant(Factor), Parts[Which]),
                           Piecemeal);
    }
    for (auto [Part, Factor] : llvm::zip(Parts, Factors))
      AtOnce = Make.add(AtOnce, Part, Factor);
    ASSERT_EQ(Piecemeal, AtOnce) << shown(Piecemeal) << ", " << shown(AtOnce);
    EXPECT_EQ(factorOf(AtOnce, Names[0]), Factors[0]);
    EXPECT_EQ(mentions(AtOnce, Names[1]), Factors[1] != 0);
    EXPECT_EQ(constantPartOf(AtOnce), Factors[2]);
  });
}

TEST_F(TermTest, ATermThatGrowsTooLargeSaysSo) {
  TermRef Power = Names[0];
  for (int Step = 0; Step < 100; ++Step) {
    Power = Make.multiply(Power, Power);
    ASSERT_LE(Power->Size, limit::TermSize);
  }
  EXPECT_TRUE(Power->has(FromLimit));
}

} // namespace
} // namespace forkjoin
