// Reads the command's cache, and only what is still true of the files on disk.

#ifndef FORKJOIN_TOOLS_CLANGD_PROJECTCACHE_H
#define FORKJOIN_TOOLS_CLANGD_PROJECTCACHE_H

#include "tools/driver/CacheIndex.h"
#include "tools/driver/Unit.h"
#include <memory>
#include <set>
#include <unordered_map>

namespace forkjoin {

/// An entry of the cache. Its facts have absolute paths.
struct CachedUnit {
  driver::Unit Parsed;
  std::vector<driver::Observation> Inputs;
  /// Its functions, by the symbols that reach them.
  std::unordered_multimap<uint64_t, uint32_t> Defines;
};

/// Empty if the command is not installed beside this program.
const std::string &commandPath();

/// The folder of the database that holds a cache for \p File; empty if none.
std::string findBuildFolder(llvm::StringRef File);

/// Not thread-safe.
class ProjectCache {
public:
  explicit ProjectCache(std::string BuildFolder)
      : BuildFolder(std::move(BuildFolder)) {}

  /// Looks at the disk afresh. False if nothing in the cache can be used.
  bool reopen();
  const std::string &root() const { return Index.Root; }
  std::string absolute(llvm::StringRef Path) const;

  std::vector<const driver::IndexedUnit *> definersOf(uint64_t Symbol) const;
  /// Null if it is missing, damaged or out of date.
  std::shared_ptr<const CachedUnit> read(const driver::IndexedUnit &Row);

  /// Notes that the editor has a use for the entries of this file.
  void want(llvm::StringRef AbsolutePath) { Wanted.emplace(AbsolutePath); }
  /// Those of the wanted files whose entries are out of date.
  std::vector<std::string> staleFiles();

private:
  /// What is known of a file for as long as its size and date stay.
  struct KnownFile {
    std::tuple<llvm::sys::fs::UniqueID, uint64_t, llvm::sys::TimePoint<>> Stamp;
    /// As in an Observation.
    uint64_t Kind = 0, Contents = 0;
    /// The call of reopen() after which it was last looked at.
    uint64_t Round = 0;
  };
  struct KnownEntry {
    uint64_t Contents = 0, Key = 0;
    std::shared_ptr<const CachedUnit> Loaded;
  };

  const KnownFile &lookAt(const std::string &Path);
  bool stillHolds(const driver::Observation &Then);
  KnownEntry loadEntry(const std::string &Path) const;

  const std::string BuildFolder;
  driver::CacheIndex Index;
  uint64_t IndexContents = 0, Round = 0;
  std::unordered_multimap<uint64_t, const driver::IndexedUnit *> Definers;
  llvm::StringMap<KnownFile> Files;
  llvm::StringMap<KnownEntry> Entries;
  std::set<std::string> Wanted;
};

} // namespace forkjoin

#endif // FORKJOIN_TOOLS_CLANGD_PROJECTCACHE_H
