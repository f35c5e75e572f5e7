// Members and globals by name, whichever object and function they are met in.

#ifndef FORKJOIN_DISCIPLINE_DATA_H
#define FORKJOIN_DISCIPLINE_DATA_H

#include "symbolic/Term.h"
#include <string>

namespace forkjoin {

/// A member of a class or a global, or something that lies in one.
struct Datum {
  /// Without template arguments. For a global, its key.
  std::string Class;
  /// Such as "stats.hits" or "table[]".
  std::string Path;
  bool IsGlobal = false;

  auto operator<=>(const Datum &) const = default;
};

struct Naming {
  Datum Is;
  /// The object whose member it is, and that member's address.
  TermRef Base, Member;
};

/// Each way to name \p Address, from the innermost class around it outwards. It
/// follows one pointer.
llvm::SmallVector<Naming, 2> namingsOf(TermRef Address);

std::string withoutArguments(llvm::StringRef Class);

} // namespace forkjoin

#endif // FORKJOIN_DISCIPLINE_DATA_H
