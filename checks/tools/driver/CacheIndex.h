// Says which of the cache's entries defines what. The command writes it, so
// that the editor can read only the entries that it needs.

#ifndef FORKJOIN_TOOLS_DRIVER_CACHEINDEX_H
#define FORKJOIN_TOOLS_DRIVER_CACHEINDEX_H

#include "facts/Facts.h"
#include "tools/driver/SourceTree.h"
#include "llvm/Support/xxhash.h"

namespace forkjoin::driver {

/// The cache's usual place below the compilation database's folder.
inline constexpr const char *CacheFolder = "/.cache/forkjoin-tidy";
inline constexpr const char *IndexName = "index";

struct IndexedUnit {
  std::string Path;
  /// The entry's file in the cache, and the key that it must have.
  std::string Entry;
  uint64_t Key = 0;
  /// As forEachSymbol gives them.
  std::vector<uint64_t> Symbols;
};

struct CacheIndex {
  /// A hash of the command's executable.
  uint64_t Program = 0;
  std::string Root;
  /// The database and the model files, from which the keys were made.
  std::vector<Observation> Settings;
  std::vector<IndexedUnit> Units;
};

/// Stands for a function's definitions, or for those that override it.
inline uint64_t symbolOf(llvm::StringRef Key, bool OfOverrides = false) {
  return llvm::xxh3_64bits(Key) + OfOverrides;
}

/// Calls \p Visit with each symbol by which a call may reach \p Defined.
inline void forEachSymbol(const FileFacts &Facts, const Function &Defined,
                          llvm::function_ref<void(uint64_t)> Visit) {
  if (Defined.Body == NoId || !Defined.Key)
    return;
  Visit(symbolOf(Facts.Strings[Defined.Key]));
  for (const StringId Base : Defined.Overrides)
    Visit(symbolOf(Facts.Strings[Base], /*OfOverrides=*/true));
}

struct Command;
struct Snapshot;

/// Lists \p Parsed, whose commands and keys are given, beside what an earlier
/// run has listed. Does nothing for a cache that no editor would find.
void updateIndex(Snapshot &Parsed, llvm::ArrayRef<Command> Commands,
                 llvm::ArrayRef<uint64_t> Keys, const Workspace &Names);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_CACHEINDEX_H
