#include "symbolic/Witness.h"
#include "facts/Limits.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>

namespace forkjoin {
namespace {

constexpr int64_t LargestCounter = int64_t{1} << 40;
/// Solutions that lie further apart are not scanned for.
constexpr int64_t LongestPeriod = 64;

bool isSearchedFor(TermRef Atom) { return isCounter(Atom) || isWorker(Atom); }

} // namespace

Side WitnessSearch::sideOf(TermRef Atom, Side In) const {
  return Atom->variesSince(PrivateFrom) && !llvm::is_contained(InLockStep, Atom)
             ? In
             : 0;
}

WitnessSearch::Unknown &WitnessSearch::unknown(TermRef Atom, Side In) {
  In = sideOf(Atom, In);
  for (Unknown &Seen : Unknowns)
    if (Seen.Atom == Atom && Seen.In == In)
      return Seen;
  // A team may have no more than two threads.
  return Unknowns.emplace_back(
      Unknown{Atom, In, isWorker(Atom) ? 1 : LargestCounter});
}

void WitnessSearch::add(Constraint Added) {
  const auto Register = [&](llvm::ArrayRef<TermRef> Formulas, Side In) {
    for (const TermRef Formula : Formulas)
      for (const TermRef Atom : atomsOf(Formula))
        if (isSearchedFor(Atom))
          unknown(Atom, In);
  };
  Register(Added.First, Added.In);
  Register(Added.Second, 1);
  Constraints.push_back(std::move(Added));
}

void WitnessSearch::require(TermRef Condition, bool Holds, Side In) {
  add({Holds ? Constraint::Holds : Constraint::Fails, In, {Condition}, {}});
}

void WitnessSearch::requireEqual(TermRef First, TermRef Second) {
  add({Constraint::Equal, 0, {First}, {Second}});
}

void WitnessSearch::requireLess(TermRef First, TermRef Second) {
  add({Constraint::Less, 0, {First}, {Second}});
}

void WitnessSearch::requireDifferent(llvm::ArrayRef<TermRef> First,
                                     llvm::ArrayRef<TermRef> Second) {
  add({Constraint::Different, 0, llvm::to_vector<1>(First),
       llvm::to_vector<1>(Second)});
}

void WitnessSearch::limit(TermRef Counter, Side In, int64_t Largest) {
  int64_t &Bound = unknown(Counter, In).Largest;
  Bound = std::min(Bound, Largest);
}

std::optional<int64_t> WitnessSearch::valueOf(TermRef Formula, Side In) const {
  return evaluate(Formula, [&](TermRef Atom) -> std::optional<int64_t> {
    if (!isSearchedFor(Atom))
      return Given(Atom);
    const Side Own = sideOf(Atom, In);
    for (const Unknown &One : Unknowns)
      if (One.Atom == Atom && One.In == Own)
        return One.Value;
    return std::nullopt;
  });
}

/// Outer counters come first, each beside its twin, so that pruning is early.
void WitnessSearch::prepare() {
  llvm::sort(Unknowns, [](const Unknown &Left, const Unknown &Right) {
    return std::pair(Left.Atom->Id, Left.In) <
           std::pair(Right.Atom->Id, Right.In);
  });
  for (Constraint &Wanted : Constraints) {
    const auto Mark = [&](llvm::ArrayRef<TermRef> Formulas, Side In) {
      for (const TermRef Formula : Formulas)
        for (const TermRef Atom : atomsOf(Formula))
          if (isSearchedFor(Atom))
            Wanted.Uses |= uint64_t{1}
                           << (&unknown(Atom, In) - Unknowns.data());
    };
    Mark(Wanted.First, Wanted.In);
    Mark(Wanted.Second, 1);
  }
}

bool WitnessSearch::isSatisfied(const Constraint &Wanted) const {
  if (Wanted.Is == Constraint::Holds || Wanted.Is == Constraint::Fails) {
    const auto Value = valueOf(Wanted.First[0], Wanted.In);
    return Value && (*Value != 0) == (Wanted.Is == Constraint::Holds);
  }
  if (Wanted.Is == Constraint::Equal && !UsesEqualities)
    return true;
  return llvm::any_of(llvm::zip(Wanted.First, Wanted.Second), [&](auto Pair) {
    const auto Left = valueOf(std::get<0>(Pair), 0);
    const auto Right = valueOf(std::get<1>(Pair), 1);
    if (!Left || !Right)
      return false;
    return Wanted.Is == Constraint::Less
               ? *Left < *Right
               : (*Left == *Right) == (Wanted.Is == Constraint::Equal);
  });
}

/// A quantity that crosses zero where the constraint tips.
std::optional<int64_t> WitnessSearch::distance(const Constraint &Wanted) const {
  if (Wanted.Second.empty()) {
    TermRef Inner = Wanted.First[0];
    while (Inner->is(TermKind::Not) || Inner->is(TermKind::Positive))
      Inner = Inner->operand(0);
    return valueOf(Inner, Wanted.In);
  }
  const auto Left = valueOf(Wanted.First[0], 0);
  const auto Right = valueOf(Wanted.Second[0], 1);
  return Left && Right ? llvm::checkedSub(*Left, *Right) : std::nullopt;
}

/// By how much the distance falls as \p Along goes from 0 to 1.
std::optional<int64_t> WitnessSearch::slopeOf(const Constraint &Wanted,
                                              Unknown &Along) const {
  Along.Value = 1;
  const auto AtOne = distance(Wanted);
  Along.Value = 0;
  const auto AtZero = distance(Wanted);
  return AtOne && AtZero ? llvm::checkedSub(*AtZero, *AtOne) : std::nullopt;
}

/// The value of \p Along at which the distance is zero, were it a line.
std::optional<int64_t> WitnessSearch::tipOf(const Constraint &Wanted,
                                            Unknown &Along) const {
  const auto Slope = slopeOf(Wanted, Along);
  const auto Tip =
      Slope ? fold(TermKind::Quotient, distance(Wanted).value_or(0), *Slope)
            : std::nullopt;
  return Tip && *Tip >= -1 && *Tip <= LargestCounter ? Tip : std::nullopt;
}

/// A value for the unknown at \p Index with which the next can meet \p
/// Equation. The solutions of a*x + b*y = c recur with a period, so the first
/// that the guards allow is within two periods of where one on x or on y tips.
std::optional<int64_t>
WitnessSearch::solveForTwo(const Constraint &Equation, size_t Index,
                           llvm::ArrayRef<int64_t> Tips) {
  Unknown &X = Unknowns[Index], &Y = Unknowns[Index + 1];
  const int64_t A = slopeOf(Equation, X).value_or(0),
                B = slopeOf(Equation, Y).value_or(0),
                C = distance(Equation).value_or(0);
  // Within these sizes, nothing below overflows.
  if (A == 0 || B == 0 || !llvm::isInt<20>(A) || !llvm::isInt<20>(B) ||
      !llvm::isInt<40>(C))
    return std::nullopt;
  const int64_t Period = std::abs(B) / std::gcd(A, B);
  if (Period > LongestPeriod || C % std::gcd(A, B) != 0)
    return std::nullopt;
  llvm::SmallVector<int64_t, 16> Anchors(Tips);
  for (const Constraint &Guard : Constraints)
    if (Guard.Uses >> Index == 0b10)
      if (const auto Tip = tipOf(Guard, Y))
        Anchors.push_back((C - B * *Tip) / A);
  const auto Solves = [&](int64_t Value) {
    if (Value < 0 || Value > X.Largest || (C - A * Value) % B != 0)
      return false;
    X.Value = Value;
    Y.Value = (C - A * Value) / B;
    const bool Holds = Y.Value >= 0 && Y.Value <= Y.Largest &&
                       satisfiesThoseEndingAt(Index + 1) &&
                       satisfiesThoseEndingAt(Index + 2);
    X.Value = Y.Value = 0;
    return Holds;
  };
  llvm::SmallSet<int64_t, 32> Tried;
  for (const int64_t Anchor : Anchors)
    for (int64_t Value = Anchor - 2 * Period; Value <= Anchor + 2 * Period;
         ++Value)
      if (Tried.insert(Value).second && Solves(Value))
        return Value;
  return std::nullopt;
}

llvm::SmallSetVector<int64_t, 16> WitnessSearch::candidatesFor(size_t Index) {
  llvm::SmallSetVector<int64_t, 16> Values;
  Unknown &Next = Unknowns[Index];
  const auto Offer = [&](int64_t Value) {
    if (Value >= 0 && Value <= Next.Largest)
      Values.insert(Value);
  };
  for (const int64_t Small : {0, 1, 2})
    Offer(Small);
  // The unknowns that are still to be chosen count as zero.
  for (const Constraint &Wanted : Constraints) {
    if (!(Wanted.Uses >> Index & 1))
      continue;
    for (const TermRef Formula : Wanted.First)
      forEachDivisor(Formula, [&](int64_t Divisor) {
        Offer(Divisor - 1);
        Offer(Divisor);
        if (Wanted.Second.empty()) {
          Offer(2 * Divisor - 1);
          Offer(2 * Divisor);
        }
      });
    if (const auto Tip = tipOf(Wanted, Next))
      for (const int64_t Near : {0, -1, 1})
        Offer(*Tip + Near);
  }
  for (const Constraint &Wanted : Constraints)
    if (Wanted.Is == Constraint::Equal && UsesEqualities &&
        Wanted.Uses >> Index == 0b11)
      if (const auto Value = solveForTwo(Wanted, Index, Values.getArrayRef()))
        Offer(*Value);
  return Values;
}

bool WitnessSearch::satisfiesThoseEndingAt(size_t Chosen) const {
  return llvm::all_of(Constraints, [&](const Constraint &Wanted) {
    return static_cast<size_t>(llvm::bit_width(Wanted.Uses)) != Chosen ||
           isSatisfied(Wanted);
  });
}

bool WitnessSearch::search(size_t Index, int64_t &Budget) {
  if (!satisfiesThoseEndingAt(Index))
    return false;
  if (Index == Unknowns.size())
    return true;
  for (const int64_t Value : candidatesFor(Index)) {
    if (--Budget < 0)
      break;
    Unknowns[Index].Value = Value;
    if (search(Index + 1, Budget))
      return true;
  }
  Unknowns[Index].Value = 0;
  return false;
}

bool WitnessSearch::isTooLarge() const {
  return Unknowns.size() > limit::Unknowns;
}

bool WitnessSearch::solve(Valuation Parameters, bool WithEqualities,
                          int64_t &Budget) {
  if (isTooLarge())
    return false;
  Given = Parameters;
  UsesEqualities = WithEqualities;
  prepare();
  for (Unknown &One : Unknowns)
    One.Value = 0;
  return search(0, Budget);
}

} // namespace forkjoin
