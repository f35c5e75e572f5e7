// Library knowledge as tables, and look-up by name.

#ifndef FORKJOIN_MODEL_MODEL_H
#define FORKJOIN_MODEL_MODEL_H

#include "model/Role.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include <array>
#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace forkjoin {

/// A part of a call: "receiver", "result", "none", "last", or an argument's
/// number. Arguments count from 1, without the receiver. A constructor's
/// receiver is the new object.
struct Position {
  enum Kind : uint8_t { Default, None, Receiver, Result, Last, Argument };
  Kind Where = Default;
  unsigned Number = 0;
};

/// Narrows a row to some calls. Every part that is given must hold.
struct Condition {
  /// The number of arguments, defaulted ones included.
  std::optional<unsigned> Arity;
  /// The receiver's first template argument, such as "bool".
  std::string Element;
  /// The argument that the parts below speak of.
  Position Argument;
  /// Its class is, or derives from, one of these.
  std::vector<std::string> Types;
  /// It names one of these variables or enumerators.
  std::vector<std::string> Is;
  /// It is a constant with all these bits set.
  std::optional<uint64_t> HasBits;
};

struct FunctionRow {
  /// With classes, the names are their methods: "push_back", "operator[]",
  /// "constructor", "destructor". Without, they are qualified names.
  std::vector<std::string> Classes;
  std::vector<std::string> Names;
  Condition When;
  Role Does = Role::None;

  /// Default: for a fork, the result if there is one; then the receiver; then
  /// the first argument.
  Position Subject;
  /// Default: the receiver or first argument, if its type is a pool.
  Position Pool;
  /// Default: every argument that can be called, the combiner aside.
  Position Body;
  Position Combine, Identity;
  /// A loop's bounds. First alone may be a range or a container.
  Position First, Last, Step, Grain;
  /// How many copies of a deferred body run at once; 0 means any number.
  Position Concurrency;
  /// Default: an argument whose type is a duration. Zero means "do not wait".
  Position Timeout;
  /// Set to receiver for methods that chain.
  Position Returns;
  /// What the call writes through. A variadic argument stands for the rest.
  std::vector<Position> Outputs;

  /// On a join: the waiting thread runs no other task meanwhile.
  WaitKind Blocks = WaitKind::None;
  /// A result of type bool always says so by true.
  Success Succeeds = Success::Unknown;
  OnDrop Dropped = OnDrop::Detaches;
  /// The task starts only when its subject, a graph, is run. The result, or
  /// the object being constructed, stands for it in ordering calls.
  bool Deferred = false;
  /// The arguments after the body are tasks that finish before it starts.
  bool Dependent = false;
  /// Also waits for what it starts (RunGraph).
  bool Waits = false;
  /// An exception that leaves the body ends the program.
  bool Terminates = false;
  /// Partial results are grouped the same way in every run.
  bool Deterministic = false;
  /// The identity is an initial value, used once (std::reduce).
  bool IdentityUsedOnce = false;
  /// Splits right down to the grain, with no automatic partitioning.
  bool SplitsToGrain = false;
  /// Overrides the library's.
  std::string Scheduler;
};

struct TypeRow {
  std::vector<std::string> Names;
  TypeRole Is = TypeRole::None;
};

/// One model file.
struct Library {
  std::string Name;
  /// Compiled in, as opposed to named by the user.
  bool IsBuiltin = false;
  /// Libraries with the same scheduler share workers. Default: the name.
  std::string Scheduler;
  /// A worker that waits in a join may run unrelated tasks.
  bool Steals = false;
  /// Code in these namespaces is known by its rows alone, never by its bodies.
  std::vector<std::string> Namespaces;
  /// Left out of qualified names inside those, as inline namespaces are.
  std::vector<std::string> HiddenNamespaces;
  std::array<std::string, NumWords> Words;
  /// Variables that are the console: "std::cout", "stderr".
  std::vector<std::string> Consoles;
  std::vector<TypeRow> Types;
  std::vector<FunctionRow> Functions;
};

struct ModelRow {
  const Library *Owner;
  const FunctionRow *Row;
};

/// A set of libraries. Rows that were added first are tried first.
class Model {
public:
  Model() = default;
  Model(const Model &) = delete;
  Model &operator=(const Model &) = delete;

  void add(Library Added);

  const std::deque<Library> &libraries() const { return Libraries; }
  /// Rows for "std::async", or for "std::vector::push_back".
  llvm::ArrayRef<ModelRow> rowsFor(llvm::StringRef QualifiedName) const;
  const TypeRow *rowForType(llvm::StringRef QualifiedName) const {
    return Types.lookup(QualifiedName);
  }
  TypeRole roleOfType(llvm::StringRef QualifiedName) const;
  bool isConsole(llvm::StringRef QualifiedName) const {
    return Consoles.contains(QualifiedName);
  }
  /// The library that directives belong to.
  const Library *openMP() const;
  /// The library that lists this namespace, such as "boost::asio", if any.
  const Library *ownerOf(llvm::StringRef Namespace) const {
    return Owners.lookup(Namespace);
  }

private:
  std::deque<Library> Libraries;
  llvm::StringMap<llvm::SmallVector<ModelRow, 1>> Rows;
  llvm::StringMap<const TypeRow *> Types;
  llvm::StringMap<const Library *> Owners;
  llvm::StringSet<> Consoles;
};

} // namespace forkjoin

#endif // FORKJOIN_MODEL_MODEL_H
