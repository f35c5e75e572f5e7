// What each address holds, with a log so that a branch can be taken back.

#ifndef FORKJOIN_SYMBOLIC_MEMORY_H
#define FORKJOIN_SYMBOLIC_MEMORY_H

#include "symbolic/Term.h"
#include "llvm/ADT/SetVector.h"

namespace forkjoin {

/// Different terms are taken for different addresses.
class Memory {
public:
  using Mark = size_t;

  explicit Memory(Terms &Make) : Make(Make) {}

  TermRef load(TermRef Address);
  /// When \p Address, or an object around it, was last written; 0 if never.
  Tick lastWrite(TermRef Address);
  void store(TermRef Address, TermRef Value);
  void forget(TermRef Address) { store(Address, Make.symbol()); }

  Mark mark() const { return Log.size(); }
  void undo(Mark To);
  /// What was written since \p From in objects older than \p Start. An element
  /// that was chosen since then stands for its whole array.
  llvm::SmallSetVector<TermRef, 8> writtenSince(Mark From, Tick Start);
  /// The object or array directly around \p Address, if any.
  TermRef around(TermRef Address);

private:
  struct Cell {
    TermRef Value = nullptr;
    Tick Written = 0;
  };

  Cell resolve(TermRef Address);
  TermRef elementOf(TermRef Array, TermRef Index);
  TermRef positionFor(TermRef Counter);
  TermRef withNewerFields(TermRef Address, Cell Whole);
  void put(TermRef Address, TermRef Value);

  Terms &Make;
  llvm::DenseMap<TermRef, Cell> Cells;
  /// The fields of an object that were ever written, at any depth.
  llvm::DenseMap<TermRef, llvm::SmallSetVector<TermRef, 2>> Fields;
  /// What stands for a loop's counter in the list that the loop has built.
  llvm::DenseMap<TermRef, TermRef> Positions;
  std::vector<std::pair<TermRef, Cell>> Log;
};

} // namespace forkjoin

#endif // FORKJOIN_SYMBOLIC_MEMORY_H
