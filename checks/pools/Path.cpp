#include "pools/Path.h"
#include "llvm/ADT/STLExtras.h"

namespace forkjoin::pools {

MemberId MemberTable::field(llvm::StringRef Class, llvm::StringRef Name) {
  // The members of a union are one place.
  const size_t Shared = Name.find(member::BitRun);
  const auto [Entry, IsNew] = Fields.try_emplace(
      {Class, Shared == llvm::StringRef::npos ? Name : Name.substr(Shared)},
      All.size());
  if (IsNew)
    All.push_back({Class, Name});
  return Entry->second;
}

MemberId MemberTable::global(const Program &Linked, uint32_t Unit,
                             uint32_t Index) {
  const auto [Entry, IsNew] =
      Globals.try_emplace(Linked.numberOfGlobal(Unit, Index), All.size());
  const FileFacts &Facts = Linked.units()[Unit];
  if (IsNew)
    All.push_back({{}, Facts.Strings[Facts.Globals[Index].Name], true});
  return Entry->second;
}

Path Path::then(MemberId Step) const {
  if (IsWrapped || (Length != 0 && Steps[Length - 1] == Step))
    return *this;
  Path Longer = *this;
  if (const auto *Earlier = llvm::find(steps(), Step);
      Step != Contents && Earlier != steps().end()) {
    Longer.Length = Earlier - steps().begin();
    std::fill(Longer.Steps.begin() + Longer.Length, Longer.Steps.end(), 0);
  } else if (Length == MaxLength) {
    std::copy(Steps.begin() + 1, Steps.end(), Longer.Steps.begin());
    --Longer.Length;
    Longer.From = Elsewhere;
    Longer.Number = 0;
  }
  Longer.Steps[Longer.Length++] = Step;
  return Longer;
}

MemberId Path::lastMember() const {
  for (const MemberId Step : llvm::reverse(steps()))
    if (Step != Contents)
      return Step;
  return Contents;
}

llvm::SmallVector<unsigned, 4> anchorsOf(const Path &Whole,
                                         const MemberTable &Members) {
  llvm::SmallVector<unsigned, 4> Found;
  bool IsInside = false;
  for (const auto [Index, Step] : llvm::enumerate(Whole.steps())) {
    if (Members[Step].isDeclared() && !IsInside)
      Found.push_back(Index);
    IsInside = Step != Contents && (IsInside || Members[Step].isDeclared());
  }
  return Found;
}

} // namespace forkjoin::pools
