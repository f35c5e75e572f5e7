#include "trace/LibraryCall.h"

namespace forkjoin {

const Node *LibraryCall::node(Slot Wanted) const {
  for (auto [Operand, Value] : Operands)
    if (Operand->Fills == Wanted)
      return Operand;
  return nullptr;
}

TermRef LibraryCall::operator[](Slot Wanted) const {
  const auto Values = all(Wanted);
  return Values.empty() ? nullptr : Values.front();
}

llvm::SmallVector<TermRef, 2> LibraryCall::all(Slot Wanted) const {
  llvm::SmallVector<TermRef, 2> Values;
  for (auto [Operand, Value] : Operands)
    if (Operand->Fills == Wanted)
      Values.push_back(Value);
  return Values;
}

} // namespace forkjoin
