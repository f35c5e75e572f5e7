// A Library node with its operands evaluated.

#ifndef FORKJOIN_TRACE_LIBRARYCALL_H
#define FORKJOIN_TRACE_LIBRARYCALL_H

#include "trace/Part.h"

namespace forkjoin {

struct LibraryCall {
  const Node *At;
  Meaning Means;
  Place Where;
  llvm::StringRef Name;
  llvm::SmallVector<std::pair<const Node *, TermRef>, 6> Operands = {};

  /// These are null if nothing fills the slot.
  const Node *node(Slot Wanted) const;
  TermRef operator[](Slot Wanted) const;
  llvm::SmallVector<TermRef, 2> all(Slot Wanted) const;
};

} // namespace forkjoin

#endif // FORKJOIN_TRACE_LIBRARYCALL_H
