// The facts of any number of files, linked by name.

#ifndef FORKJOIN_FACTS_PROGRAM_H
#define FORKJOIN_FACTS_PROGRAM_H

#include "facts/Facts.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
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
  uint64_t key() const { return uint64_t{Unit} << 32 | Id; }
  static Place fromKey(uint64_t Key) {
    return {static_cast<uint32_t>(Key >> 32), static_cast<uint32_t>(Key)};
  }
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
  static FunctionId fromKey(uint64_t Key) {
    return {static_cast<uint32_t>(Key >> 32), static_cast<uint32_t>(Key)};
  }
};

using Functions = llvm::SmallVector<FunctionId, 2>;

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

  Place placeOf(FunctionId Id) const { return {Id.Unit, function(Id).Where}; }
  /// The key of the class of a virtual method.
  llvm::StringRef classOf(FunctionId Id) const {
    return Units[Id.Unit].Strings[function(Id).Class];
  }
  /// The nodes that declare a body's parameters.
  llvm::SmallVector<const Node *, 4> parametersOf(FunctionId Id) const;

  /// The bodies that a call of \p Id may run: one, unless its file could be
  /// linked with several.
  Functions definitionsOf(FunctionId Id) const;
  /// The definitions that a virtual call of \p Id may reach.
  Functions overridesOf(FunctionId Id) const;
  /// Whether this is the copy of its function that stands for the others.
  bool isFirstCopy(FunctionId Id) const;
  /// The first file's copy of a header's function, if that has the same code.
  FunctionId originalOf(FunctionId Id) const;
  /// The keys of a class's bases, nearest first.
  llvm::ArrayRef<llvm::StringRef> basesOf(llvm::StringRef Class) const;
  /// The same for one variable in every file.
  uint64_t numberOfGlobal(uint32_t Unit, uint32_t Index) const;

private:
  llvm::StringRef keyOf(FunctionId Id) const {
    return Units[Id.Unit].Strings[function(Id).Key];
  }
  void addDefinition(FunctionId Id);
  bool areSameCode(FunctionId A, FunctionId B) const;
  bool areRivals(uint32_t Unit, uint32_t Other) const;
  Functions linkableFrom(uint32_t Unit, llvm::ArrayRef<FunctionId> All) const;

  std::vector<FileFacts> Units;
  /// Copies of one definition count once.
  llvm::DenseMap<llvm::StringRef, Functions> Definitions, Overriders;
  /// For each unit, the contested names that it defines. Two units that define
  /// the same are never linked together.
  std::vector<llvm::SmallVector<llvm::StringRef, 1>> Contested;
  /// The folders in which a program of its own starts.
  llvm::DenseSet<llvm::StringRef> FoldersWithMain;
  llvm::DenseMap<llvm::StringRef, llvm::SmallVector<llvm::StringRef, 2>> Bases;
  llvm::DenseMap<llvm::StringRef, uint64_t> Globals;
};

} // namespace forkjoin

#endif // FORKJOIN_FACTS_PROGRAM_H
