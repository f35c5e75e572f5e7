// The facts of any number of files, linked by name.

#ifndef FORKJOIN_FACTS_PROGRAM_H
#define FORKJOIN_FACTS_PROGRAM_H

#include "facts/Facts.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace forkjoin {

/// A location in the facts of one file.
struct Place {
  uint32_t Unit = 0;
  LocationId Id = 0;

  explicit operator bool() const { return Id != 0; }
  bool operator==(const Place &) const = default;
};

/// The same location, whichever file's facts it came from.
struct SourcePoint {
  llvm::StringRef Path;
  uint32_t Line = 0, Column = 0, Offset = 0;

  bool operator==(const SourcePoint &Other) const {
    return Offset == Other.Offset && Path == Other.Path;
  }
  bool operator<(const SourcePoint &Other) const {
    return Path == Other.Path ? Offset < Other.Offset : Path < Other.Path;
  }
};

struct FunctionId {
  uint32_t Unit = NoId, Index = NoId;

  explicit operator bool() const { return Unit != NoId; }
  bool operator==(const FunctionId &) const = default;
  uint64_t key() const { return uint64_t{Unit} << 32 | Index; }
};

class Program {
public:
  /// The same files in the same order give the same findings.
  explicit Program(std::vector<FileFacts> Files);
  Program(const Program &) = delete;
  Program &operator=(const Program &) = delete;

  llvm::ArrayRef<FileFacts> units() const { return Units; }
  const Function &function(FunctionId Id) const {
    return Units[Id.Unit].Functions[Id.Index];
  }
  llvm::StringRef nameOf(FunctionId Id) const {
    return Units[Id.Unit].Strings[function(Id).Name];
  }
  SourcePoint locate(Place Where) const;

  /// The body that a call of \p Id runs. A name with conflicting definitions
  /// resolves within its own file, and otherwise is unknown.
  FunctionId definitionOf(FunctionId Id) const;
  /// The definitions that a virtual call of \p Id may reach.
  llvm::SmallVector<FunctionId, 4> overridesOf(FunctionId Id) const;

private:
  bool sameSource(FunctionId A, FunctionId B) const;

  std::vector<FileFacts> Units;
  /// A key with conflicting definitions maps to no function.
  llvm::DenseMap<llvm::StringRef, FunctionId> Definitions;
  llvm::DenseMap<llvm::StringRef, llvm::SmallVector<FunctionId, 2>> Overriders;
};

} // namespace forkjoin

#endif // FORKJOIN_FACTS_PROGRAM_H
