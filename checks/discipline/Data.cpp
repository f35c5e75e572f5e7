#include "discipline/Data.h"

namespace forkjoin {

std::string withoutArguments(llvm::StringRef Class) {
  std::string Plain;
  unsigned Depth = 0;
  for (const char Byte : Class) {
    Depth += Byte == '<';
    if (Depth == 0)
      Plain += Byte;
    else
      Depth -= Byte == '>';
  }
  return Plain;
}

llvm::SmallVector<Naming, 2> namingsOf(TermRef Address) {
  llvm::SmallVector<Naming, 2> Found;
  std::string Below;
  bool HasFollowedPointer = false;
  for (TermRef At = Address;; At = At->operand(0)) {
    if (At->isGlobal()) {
      Found.push_back(
          {{std::to_string(At->Value), At->Name.str() + Below, true}, At, At});
      break;
    }
    if (At->is(TermKind::Element)) {
      Below.insert(0, "[]");
    } else if (At->is(TermKind::Initial)) {
      if (std::exchange(HasFollowedPointer, true))
        break;
      // What a pointer leads to is not the pointer.
      if (Below.empty())
        Below = "[]";
    } else if (!At->is(TermKind::Field)) {
      break;
    } else if (At->Name != member::Elements && At->Name != member::Size) {
      Below.insert(0, At->Name.split(member::BitRun).first.str());
      if (!At->Owner.empty())
        Found.push_back(
            {{withoutArguments(At->Owner), Below}, At->operand(0), At});
      Below.insert(0, ".");
    }
  }
  return Found;
}

} // namespace forkjoin
