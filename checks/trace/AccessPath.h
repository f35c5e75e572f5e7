// An address as a route from its root, so that two can be laid side by side.

#ifndef FORKJOIN_TRACE_ACCESSPATH_H
#define FORKJOIN_TRACE_ACCESSPATH_H

#include "trace/Term.h"

namespace forkjoin {

struct AccessPath {
  struct Step {
    enum Form : uint8_t { Field, Index, Dereference };
    Form Is;
    llvm::StringRef Name = {};
    TermRef At = nullptr;
    int64_t ElementBytes = 0;
  };

  explicit AccessPath(TermRef Address);

  bool isIndexedBy(TermRef Part) const;

  /// A variable, or a pointer whose origin is not known.
  TermRef Root = nullptr;
  llvm::SmallVector<Step, 4> Steps;

private:
  void append(TermRef Address, bool IsIndexed);
};

struct IndexPair {
  TermRef First, Second;
};

/// The indices that must be equal for two paths to overlap; nothing, if they
/// never do. Different roots and different pointers are taken not to alias.
std::optional<llvm::SmallVector<IndexPair, 2>>
indicesToMatch(const AccessPath &First, const AccessPath &Second);

/// The object at \p Address as source code would name it, without its last
/// indices; empty if it has no name.
std::string nameOf(TermRef Address);

} // namespace forkjoin

#endif // FORKJOIN_TRACE_ACCESSPATH_H
