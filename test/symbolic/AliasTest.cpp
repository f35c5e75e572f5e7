// The may-alias test against objects that are laid out at real addresses:
//
//   struct Pair { int x, y; };
//   struct Node { Pair pair; Pair items[3]; Node *next; } a, b;
//
// Every 'next' points at three nodes of its own.

#include "Formula.h"
#include "symbolic/AccessPath.h"
#include <map>

namespace forkjoin {
namespace {

struct AliasTest : testing::Test {
  static constexpr int64_t PairSize = 2, NextOffset = 8, NodeSize = 9;

  /// An address, and where it lies for the values that the indices have.
  struct Lvalue {
    TermRef Address;
    int64_t Start, Size;
  };

  /// Adds 0 to 2 in two steps, as 'p = q + 1; p[i]' does.
  Lvalue indexed(Lvalue First, Dice &Roll, Point Where) {
    for (int Step = 0; Step < 2; ++Step) {
      const int64_t Kind = Roll.between(0, 3), Low = Kind % 2;
      const TermRef Index = Kind < 2 ? Make.constant(Low) : Names[Low];
      First.Address = Make.element(First.Address, Index, First.Size);
      First.Start += (Kind < 2 ? Low : Where[Low]) * First.Size;
    }
    return First;
  }

  Lvalue fieldOf(Lvalue Whole, llvm::StringRef Name, int64_t Offset,
                 int64_t Size) {
    return {Make.field(Whole.Address, Name), Whole.Start + Offset, Size};
  }

  /// The same dice give the same address at every point.
  Lvalue randomLvalue(Dice Roll, Point Where) {
    Lvalue At = Roll.oneIn(8) ? Lvalue{Make.global("b"), NodeSize, NodeSize}
                              : Lvalue{Make.global("a"), 0, NodeSize};
    while (Roll.oneIn(2)) {
      const Lvalue Next = fieldOf(At, "next", NextOffset, 1);
      if (Roll.oneIn(5))
        return Next;
      const int64_t Free = 3 * NodeSize * (std::ssize(Pointees) + 1);
      At = {Make.make(TermKind::Initial, Next.Address),
            Pointees.try_emplace(Next.Start, Free).first->second, NodeSize};
      if (!Roll.oneIn(3))
        At = indexed(At, Roll, Where);
    }
    if (Roll.oneIn(5))
      return At;
    if (Roll.oneIn(3)) {
      At = fieldOf(At, "pair", 0, PairSize);
    } else {
      At = fieldOf(At, "items", PairSize, 3 * PairSize);
      if (Roll.oneIn(5))
        return At;
      At = indexed(fieldOf(At, member::Elements, 0, PairSize), Roll, Where);
    }
    const int64_t Part = Roll.between(0, 2);
    return Part == 2 ? At : fieldOf(At, Part ? "y" : "x", Part, 1);
  }

  Terms Make;
  Axes Names = {Make.symbol("i"), Make.symbol("j")};
  std::map<int64_t, int64_t> Pointees;
};

TEST_F(AliasTest, PathsOverlapExactlyWhenTheirIndicesMatch) {
  unsigned Overlaps = 0;
  forRandomCases(5000, [&](Dice &Roll) {
    const Dice ForLeft(Roll.between(0, INT32_MAX));
    const Dice ForRight(Roll.between(0, INT32_MAX));
    for (const Point Where : square(0, 1)) {
      const Lvalue Left = randomLvalue(ForLeft, Where);
      const Lvalue Right = randomLvalue(ForRight, Where);
      const bool Overlap = Left.Start < Right.Start + Right.Size &&
                           Right.Start < Left.Start + Left.Size;
      const AccessPath First(Left.Address), Second(Right.Address);
      const auto Pairs = indicesToMatch(First, Second);
      const bool Match = Pairs && llvm::all_of(*Pairs, [&](IndexPair Pair) {
                           return valueAt(Pair.First, Names, Where) ==
                                  valueAt(Pair.Second, Names, Where);
                         });
      ASSERT_EQ(Match, Overlap)
          << shown(Left.Address) << " and " << shown(Right.Address) << " at "
          << Where[0] << ", " << Where[1];
      if (!Overlap)
        continue;
      ++Overlaps;
      ASSERT_TRUE(mayAlias(Right.Address, Left.Address));
      // Accesses are looked up by shape before they are compared.
      ASSERT_TRUE(First.shape() == Second.shape() ||
                  llvm::is_contained(First.enclosingShapes(), Second.shape()) ||
                  llvm::is_contained(Second.enclosingShapes(), First.shape()))
          << shown(Left.Address) << " and " << shown(Right.Address);
    }
  });
  EXPECT_GT(Overlaps, 0U);
}

} // namespace
} // namespace forkjoin
