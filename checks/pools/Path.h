// Where a value comes from, or an address leads: a root and some members.

#ifndef FORKJOIN_POOLS_PATH_H
#define FORKJOIN_POOLS_PATH_H

#include "facts/Program.h"

namespace forkjoin::pools {

/// Numbers a member or a global, alike in every file.
using MemberId = uint32_t;
/// The step that reads what is at an address.
constexpr MemberId Contents = 0;

struct Member {
  /// The key of its class; empty for a global, a capture or a tuple's part.
  llvm::StringRef Class;
  llvm::StringRef Name;
  bool IsGlobal = false;

  bool isDeclared() const { return IsGlobal || !Class.empty(); }
};

class MemberTable {
public:
  MemberId field(llvm::StringRef Class, llvm::StringRef Name);
  MemberId global(const Program &Linked, uint32_t Unit, uint32_t Index);
  const Member &operator[](MemberId Id) const { return All[Id]; }

private:
  std::vector<Member> All{Member()};
  llvm::DenseMap<std::pair<llvm::StringRef, llvm::StringRef>, MemberId> Fields;
  llvm::DenseMap<uint64_t, MemberId> Globals;
};

/// All elements of an array have the path of the array.
struct Path {
  enum Root : uint8_t {
    Elsewhere, ///< A global, which is the first step, or nothing known.
    Input,     ///< The receiver is number 0, and the parameters follow.
    Local,     ///< A variable, or an object that the function makes.
    Code,      ///< Number is the key of a function.
  };
  static constexpr unsigned MaxLength = 11;

  uint64_t Number = 0;
  Root From = Elsewhere;
  /// The value is not this, but something that has this inside.
  bool IsWrapped = false;
  uint8_t Length = 0;
  std::array<MemberId, MaxLength> Steps = {};

  llvm::ArrayRef<MemberId> steps() const { return {Steps.data(), Length}; }
  /// A walk along a list adds nothing. Too long a path loses its start.
  Path then(MemberId Step) const;
  /// Contents, if it has none.
  MemberId lastMember() const;
  bool hasMembers() const { return lastMember() != Contents; }
  /// An input as it was given, or what it points to.
  bool isWholeInput() const { return From == Input && !hasMembers(); }
  bool isKnown() const { return From != Elsewhere || Length != 0; }
  bool operator==(const Path &) const = default;
};

using Paths = llvm::SmallVector<Path, 2>;

/// The positions of the members that do not lie inside the step before them. A
/// queue's class may serve many owners, so only these say whose queue it is.
llvm::SmallVector<unsigned, 4> anchorsOf(const Path &Whole,
                                         const MemberTable &Members);

/// The qualified name of the class or namespace that a function is in.
inline llvm::StringRef scopeOf(llvm::StringRef Function) {
  return Function.contains("::") ? Function.rsplit("::").first : "";
}

} // namespace forkjoin::pools

#endif // FORKJOIN_POOLS_PATH_H
