// Memory against a flat array of cells.

#include "symbolic/Memory.h"
#include "Formula.h"

namespace forkjoin {
namespace {

/// Two variables, each a binary tree of fields with eight cells for leaves.
struct MemoryTest : testing::Test {
  static constexpr int64_t Height = 3, Cells = 2 << Height;

  /// The object of 2^Level cells that holds \p Cell.
  TermRef objectAt(int64_t Cell, int64_t Level = 0) {
    if (Level == Height)
      return Make.global(Cell >> Height ? "b" : "a");
    return Make.field(objectAt(Cell, Level + 1),
                      Cell >> Level & 1 ? "right" : "left");
  }
  /// The part of \p Value, which is of 2^Level cells, that \p Cell names.
  TermRef partOf(TermRef Value, int64_t Cell, int64_t Level) {
    while (Level-- > 0)
      Value = Make.member(Value, Cell >> Level & 1 ? "right" : "left");
    return Value;
  }

  Terms Make;
};

TEST_F(MemoryTest, LoadsSeeStoresCopiesAndUndoing) {
  forRandomCases(300, [&](Dice &Roll) {
    Memory Store(Make);
    std::vector<TermRef> Flat(Cells);
    for (int64_t Cell = 0; Cell < Cells; ++Cell)
      Flat[Cell] = Make.make(TermKind::Initial, objectAt(Cell));
    std::vector<std::pair<Memory::Mark, std::vector<TermRef>>> Saved;
    for (int64_t Step = 0; Step < 20; ++Step) {
      const int64_t Level = Roll.between(0, Height), Length = 1 << Level;
      const int64_t To = Roll.between(0, Cells - 1) / Length * Length;
      const int64_t From = Roll.between(0, Cells - 1) / Length * Length;
      if (Roll.oneIn(6)) {
        Saved.emplace_back(Store.mark(), Flat);
      } else if (!Saved.empty() && Roll.oneIn(5)) {
        Store.undo(Saved.back().first);
        Flat = Saved.back().second;
        Saved.pop_back();
      } else if (Roll.oneIn(2)) {
        const TermRef Value = Level ? Make.symbol() : Make.constant(Step);
        Store.store(objectAt(To, Level), Value);
        for (int64_t Cell = To; Cell < To + Length; ++Cell)
          Flat[Cell] = partOf(Value, Cell, Level);
      } else {
        Store.store(objectAt(To, Level), Store.load(objectAt(From, Level)));
        for (int64_t Offset = 0; Offset < Length; ++Offset)
          Flat[To + Offset] = Flat[From + Offset];
      }
      for (int64_t Cell = 0; Cell < Cells; ++Cell) {
        const TermRef Found = Store.load(objectAt(Cell));
        ASSERT_EQ(Found, Flat[Cell])
            << "after step " << Step << ", " << shown(objectAt(Cell))
            << " holds " << shown(Found) << " for " << shown(Flat[Cell]);
      }
    }
  });
}

TEST_F(MemoryTest, AnElementIsKnownOnlyIfNoIndexCouldHaveChangedIt) {
  const TermRef Array = Make.field(Make.global("a"), member::Elements);
  const Axes Names = {Make.symbol("i"), Make.symbol("j")};
  const std::array Indices = {Make.constant(0), Make.constant(1),
                              Make.constant(2), Names[0], Names[1]};
  forRandomCases(300, [&](Dice &Roll) {
    Memory Store(Make);
    const std::vector<Point> Worlds = square(0, 2);
    std::vector<std::array<TermRef, 3>> Flat(Worlds.size());
    for (int64_t Step = 0; Step < 8; ++Step) {
      const TermRef Index = Roll.among(Indices), Value = Make.constant(Step);
      Store.store(Make.element(Array, Index, 4), Value);
      ASSERT_EQ(Store.load(Make.element(Array, Index, 4)), Value);
      for (auto [Where, Elements] : llvm::zip(Worlds, Flat))
        Elements[valueAt(Index, Names, Where).value_or(0)] = Value;
      for (int64_t At = 0; At < 3; ++At) {
        const TermRef Found = Store.load(Make.element(Array, Indices[At], 4));
        for (const auto &Elements : Flat)
          ASSERT_TRUE(Found == Elements[At] || Found->is(TermKind::Opaque) ||
                      (Found->is(TermKind::Initial) && !Elements[At]))
              << "after step " << Step << ", " << shown(Found);
      }
    }
  });
}

TEST_F(MemoryTest, TheLogNamesEveryCellThatChanged) {
  forRandomCases(300, [&](Dice &Roll) {
    Memory Store(Make);
    Store.forget(objectAt(Roll.between(0, Cells - 1)));
    const Memory::Mark Before = Store.mark();
    const Tick Start = Make.advance();
    std::array<bool, Cells> Changed = {};
    for (int Step = 0; Step < 3; ++Step) {
      const int64_t Level = Roll.between(0, 2), Length = 1 << Level;
      const int64_t To = Roll.between(0, Cells - 1) / Length * Length;
      Store.forget(objectAt(To, Level));
      std::fill_n(Changed.begin() + To, Length, true);
    }
    const TermRef Younger = Make.variable("local", {});
    Store.forget(Younger);
    const auto Written = Store.writtenSince(Before, Start);
    EXPECT_FALSE(Written.contains(Younger));
    for (int64_t Cell = 0; Cell < Cells; ++Cell) {
      const auto Covers = [&](TermRef Whole) {
        return liesWithin(objectAt(Cell), Whole);
      };
      EXPECT_EQ(llvm::any_of(Written, Covers), Changed[Cell]);
      EXPECT_EQ(Store.lastWrite(objectAt(Cell)) > Start, Changed[Cell]);
    }
  });
}

} // namespace
} // namespace forkjoin
