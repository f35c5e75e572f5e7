// The search for a witness against trying every value.

#include "symbolic/Witness.h"
#include "Formula.h"
#include "facts/Limits.h"

namespace forkjoin {
namespace {

std::optional<int64_t> noParameter(TermRef) { return std::nullopt; }

struct WitnessTest : testing::Test {
  /// Two runs with a guard and a subscript each, which differ in the inner
  /// counter.
  struct Problem {
    std::array<Formula, 2> Guards, Subscripts;

    bool isSolvedBy(Point First, Point Second) const {
      const Number Index = Subscripts[0].At(First);
      return First[1] != Second[1] && Index &&
             Index == Subscripts[1].At(Second) &&
             Guards[0].At(First).value_or(0) &&
             Guards[1].At(Second).value_or(0);
    }
  };

  /// Returns the two runs, if it finds any.
  std::optional<std::array<Point, 2>> search(const Problem &Posed, Tick From,
                                             int64_t Largest) {
    WitnessSearch Search(From, {});
    for (const Side In : {0, 1}) {
      Search.require(Posed.Guards[In].Simplified, true, In);
      Search.limit(Names[0], In, Largest);
      Search.require(Make.less(Make.constant(Largest), Names[1]), false, In);
    }
    Search.requireEqual(Posed.Subscripts[0].Simplified,
                        Posed.Subscripts[1].Simplified);
    Search.requireDifferent(Names[1], Names[1]);
    int64_t Budget = limit::StepsPerSearch;
    if (!Search.solve(noParameter, /*WithEqualities=*/true, Budget))
      return std::nullopt;
    std::array<Point, 2> Runs = {};
    for (const Side In : {0, 1})
      for (const int Axis : {0, 1})
        Runs[In][Axis] = Search.valueOf(Names[Axis], In).value_or(-1);
    return Runs;
  }

  /// Simplifying may drop a division by zero, which would blur the truth.
  Formula totalFormula(Dice &Roll, int64_t Largest) {
    for (;;) {
      Formula Made = randomFormula(Make, Roll, Names, 2);
      if (llvm::all_of(square(0, Largest),
                       [&](Point Where) { return Made.At(Where).has_value(); }))
        return Made;
    }
  }

  Problem randomProblem(Dice &Roll, int64_t Largest) {
    return {{totalFormula(Roll, Largest), totalFormula(Roll, Largest)},
            {totalFormula(Roll, Largest), totalFormula(Roll, Largest)}};
  }

  Formula line(int64_t Slope, int64_t Offset) {
    return {Make.add(Make.constant(Offset), Names[1], Slope),
            [=](Point Where) { return Slope * Where[1] + Offset; }};
  }

  static std::string describe(const Problem &Posed) {
    return shown(Posed.Subscripts[0].Simplified) + " when " +
           shown(Posed.Guards[0].Simplified) + " and " +
           shown(Posed.Subscripts[1].Simplified) + " when " +
           shown(Posed.Guards[1].Simplified);
  }

  Terms Make;
  Axes Names = {Make.symbol("outer", FromCounter),
                Make.symbol("inner", FromCounter)};
};

TEST_F(WitnessTest, NoneIsInvented) {
  unsigned Solved = 0;
  forRandomCases(600, [&](Dice &Roll) {
    const int64_t Largest = Roll.between(0, 9);
    const bool SharesOuter = Roll.oneIn(2);
    const Problem Posed = randomProblem(Roll, Largest);
    const auto Runs = search(Posed, Names[SharesOuter]->Born, Largest);
    if (!Runs)
      return;
    ++Solved;
    const auto [First, Second] = *Runs;
    EXPECT_TRUE(Posed.isSolvedBy(First, Second)) << describe(Posed);
    EXPECT_TRUE(!SharesOuter || First[0] == Second[0]);
    for (const int64_t Value : {First[0], First[1], Second[0], Second[1]})
      EXPECT_TRUE(Value >= 0 && Value <= Largest) << Value;
  });
  EXPECT_GT(Solved, 0U);
}

TEST_F(WitnessTest, NoneIsMissedInTheFirstThreeIterations) {
  forRandomCases(600, [&](Dice &Roll) {
    const bool SharesOuter = Roll.oneIn(2);
    const Problem Posed = randomProblem(Roll, 2);
    bool Exists = false;
    for (const Point First : square(0, 2))
      for (const Point Second : square(0, 2))
        Exists |= (!SharesOuter || First[0] == Second[0]) &&
                  Posed.isSolvedBy(First, Second);
    EXPECT_EQ(search(Posed, Names[SharesOuter]->Born, 2).has_value(), Exists)
        << describe(Posed);
  });
}

TEST_F(WitnessTest, NoneIsMissedBetweenTwoAffineSubscripts) {
  constexpr int64_t Largest = 40;
  forRandomCases(1000, [&](Dice &Roll) {
    const auto Subscript = [&] {
      const int64_t Slope = Roll.between(-6, 6);
      return line(Slope, Roll.between(-30, 30));
    };
    const auto Bound = [&] {
      const int64_t End = Roll.between(1, Largest);
      const bool IsUpper = !Roll.oneIn(4);
      const TermRef Below = Make.less(Names[1], Make.constant(End));
      return Formula{IsUpper ? Below : Make.negate(Below),
                     [=](Point Where) { return (Where[1] < End) == IsUpper; }};
    };
    const Problem Posed{{Bound(), Bound()}, {Subscript(), Subscript()}};
    const bool Exists = llvm::any_of(square(0, Largest), [&](Point Both) {
      return Posed.isSolvedBy({0, Both[0]}, {0, Both[1]});
    });
    EXPECT_EQ(search(Posed, Names[1]->Born, Largest).has_value(), Exists)
        << describe(Posed);
  });
}

TEST_F(WitnessTest, ItStopsWhenTheBudgetIsSpent) {
  WitnessSearch Search(Names[0]->Born, {});
  Search.requireLess(Names[0], Names[0]);
  int64_t TooLittle = 1, Enough = limit::StepsPerSearch;
  EXPECT_FALSE(Search.solve(noParameter, /*WithEqualities=*/true, TooLittle));
  EXPECT_LE(TooLittle, 0);
  EXPECT_TRUE(Search.solve(noParameter, /*WithEqualities=*/true, Enough));
}

} // namespace
} // namespace forkjoin
