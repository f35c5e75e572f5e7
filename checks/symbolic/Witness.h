// A bounded search for values that satisfy integer constraints.
//
// It tries small values, and those at which a constraint tips. A solution that
// it finds is checked by evaluation, so it can miss one but never invent one.

#ifndef FORKJOIN_SYMBOLIC_WITNESS_H
#define FORKJOIN_SYMBOLIC_WITNESS_H

#include "symbolic/Arithmetic.h"

namespace forkjoin {

/// One of the two runs that a formula is evaluated in.
using Side = unsigned;

class WitnessSearch {
public:
  /// Atoms born from \p PrivateFrom on have a value on each side, unless they
  /// are in \p InLockStep.
  WitnessSearch(Tick PrivateFrom, llvm::ArrayRef<TermRef> InLockStep)
      : PrivateFrom(PrivateFrom), InLockStep(InLockStep) {}

  void require(TermRef Condition, bool Holds, Side In);
  /// Of \p First on side 0 and \p Second on side 1.
  void requireEqual(TermRef First, TermRef Second);
  void requireLess(TermRef First, TermRef Second);
  /// At least one of the pairs differs.
  void requireDifferent(llvm::ArrayRef<TermRef> First,
                        llvm::ArrayRef<TermRef> Second);
  void limit(TermRef Counter, Side In, int64_t Largest);

  /// Counters and workers are searched for; other atoms have these values. Each
  /// step of the search is taken from \p Budget.
  bool solve(Valuation Parameters, bool WithEqualities, int64_t &Budget);
  bool isTooLarge() const;
  /// The value that the last solution gives.
  std::optional<int64_t> valueOf(TermRef Formula, Side In) const;

private:
  struct Unknown {
    TermRef Atom;
    Side In;
    int64_t Largest;
    int64_t Value = 0;
  };
  struct Constraint {
    enum Form : uint8_t { Holds, Fails, Equal, Less, Different };
    Form Is;
    Side In = 0;
    llvm::SmallVector<TermRef, 1> First, Second;
    /// The unknowns that it uses, as bits, once they are in their order.
    uint64_t Uses = 0;
  };

  Side sideOf(TermRef Atom, Side In) const;
  Unknown &unknown(TermRef Atom, Side In);
  void add(Constraint Added);
  void prepare();
  bool isSatisfied(const Constraint &Wanted) const;
  std::optional<int64_t> distance(const Constraint &Wanted) const;
  std::optional<int64_t> slopeOf(const Constraint &Wanted,
                                 Unknown &Along) const;
  std::optional<int64_t> tipOf(const Constraint &Wanted, Unknown &Along) const;
  std::optional<int64_t> solveForTwo(const Constraint &Equation, size_t Index,
                                     llvm::ArrayRef<int64_t> Tips);
  bool satisfiesThoseEndingAt(size_t Chosen) const;
  llvm::SmallSetVector<int64_t, 16> candidatesFor(size_t Index);
  bool search(size_t Index, int64_t &Budget);

  Tick PrivateFrom;
  llvm::ArrayRef<TermRef> InLockStep;
  llvm::SmallVector<Unknown, 8> Unknowns;
  llvm::SmallVector<Constraint, 8> Constraints;
  Valuation Given;
  bool UsesEqualities = true;
};

} // namespace forkjoin

#endif // FORKJOIN_SYMBOLIC_WITNESS_H
