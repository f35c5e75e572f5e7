// Facts and findings kept between runs.

#ifndef FORKJOIN_TOOLS_DRIVER_CACHE_H
#define FORKJOIN_TOOLS_DRIVER_CACHE_H

#include "tools/driver/Project.h"
#include "tools/driver/SourceTree.h"

namespace forkjoin::driver {

/// Which version of the sources a parse is of. The cache has room for one of
/// each, so --diff-base evicts nothing and the cache does not grow with time.
enum class Revision : uint8_t { WorkTree, Base };

/// All that decides a file's facts, apart from what the parser reads.
uint64_t keyOf(const Command &What, const Workspace &Names,
               llvm::StringRef ResourceDir);

struct CacheEntry {
  uint64_t Key = 0;
  /// The Observations and the Unit, each saved, to be loaded only if needed.
  std::string Inputs, Unit;
};

/// Its copies share what they keep.
class Cache {
public:
  /// A cache that keeps nothing.
  Cache() = default;
  /// One that lasts for this run.
  static Cache inMemory();
  static llvm::Expected<Cache> open(llvm::StringRef Folder);

  /// The saved Unit, unless it is missing, damaged or out of date.
  std::optional<std::string> find(const Command &What, uint64_t Key,
                                  ObservationChecker &Now) const;
  llvm::Error store(const Command &What, Revision Of, const CacheEntry &Entry);

  static std::string entryName(const Command &What, Revision Of);
  /// Empty unless it is on disk.
  const std::string &folder() const { return Folder; }
  bool keepsAnything() const { return Memory || !Folder.empty(); }
  /// What concerns the whole project, for each revision that has it.
  std::vector<std::string> findShared(llvm::StringRef Name) const;
  llvm::Error storeShared(llvm::StringRef Name, Revision Of,
                          llvm::StringRef Bytes);

private:
  std::string read(llvm::StringRef Name) const;
  llvm::Error write(llvm::StringRef Name, llvm::StringRef Bytes);

  std::string Folder;
  std::shared_ptr<llvm::StringMap<std::string>> Memory;
};

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_CACHE_H
