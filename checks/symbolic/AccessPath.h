// An address as a route from its root, so that two can be laid side by side.

#ifndef FORKJOIN_SYMBOLIC_ACCESSPATH_H
#define FORKJOIN_SYMBOLIC_ACCESSPATH_H

#include "symbolic/Term.h"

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
  bool hasIndexThatVariesSince(Tick Start) const;
  /// The same for paths that differ only in their indices.
  uint64_t shape() const { return shapeOfFirst(Steps.size()); }
  /// The shapes of the objects that this one is a part of.
  llvm::SmallVector<uint64_t, 4> enclosingShapes() const;

  /// A variable, or a pointer whose origin is not known.
  TermRef Root = nullptr;
  llvm::SmallVector<Step, 4> Steps;

private:
  uint64_t shapeOfFirst(size_t Count) const;
  void append(TermRef Address, bool IsIndexed);
};

struct IndexPair {
  TermRef First, Second;
};

/// The indices that must be equal for two paths to overlap; nothing, if they
/// never do. Different roots and different pointers are taken not to alias.
std::optional<llvm::SmallVector<IndexPair, 2>>
indicesToMatch(const AccessPath &First, const AccessPath &Second);

/// Whether some values of the indices make the two overlap.
inline bool mayAlias(TermRef First, TermRef Second) {
  return First == Second ||
         indicesToMatch(AccessPath(First), AccessPath(Second)).has_value();
}

/// The object at \p Address as source code would name it, without its last
/// indices; empty if it has no name.
std::string nameOf(TermRef Address);

} // namespace forkjoin

#endif // FORKJOIN_SYMBOLIC_ACCESSPATH_H
