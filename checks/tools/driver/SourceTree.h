// The files as the parser sees them, and a record of what it looked at.

#ifndef FORKJOIN_TOOLS_DRIVER_SOURCETREE_H
#define FORKJOIN_TOOLS_DRIVER_SOURCETREE_H

#include "compat/FileSystem.h"
#include "tools/driver/Workspace.h"
#include "llvm/ADT/StringMap.h"
#include <array>
#include <optional>

namespace forkjoin::driver {

using SourceTree = llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>;

/// Other contents for files, by canonical path. No contents hides the file.
using Overrides = llvm::StringMap<std::optional<std::string>>;
/// Other targets for symbolic links, by the link's path in a canonical folder.
using Links = llvm::StringMap<std::string>;
SourceTree withOverrides(SourceTree Below, const Overrides &Files,
                         const Links &Targets = {});

/// Like canonical(), by the links that \p Tree has.
std::string realPathIn(llvm::vfs::FileSystem &Tree, llvm::StringRef Path);

/// A question about a path, and its answer. A header that was not found counts
/// too, since adding it would change the parse.
struct Observation {
  enum Question : uint8_t { Kind, Contents, Listing, RealPath };
  std::string Path;
  Question Asked = Kind;
  uint64_t Answer = 0;
};

class RecordingTree : public compat::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;
  llvm::vfs::directory_iterator dir_begin(const llvm::Twine &Path,
                                          std::error_code &Failure) override;

  std::vector<Observation> observations(const Workspace &Names);

private:
  void record(const llvm::Twine &Path, Observation::Question Asked);

  std::array<llvm::StringMap<uint64_t>, 3> Answers;
};

/// Asks recorded questions again, each only once.
class ObservationChecker {
public:
  ObservationChecker(SourceTree Tree, const Workspace &Names)
      : Tree(std::move(Tree)), Names(Names) {}

  bool stillHold(llvm::ArrayRef<Observation> Recorded);

private:
  SourceTree Tree;
  const Workspace &Names;
  std::array<llvm::StringMap<uint64_t>, 4> Answers;
};

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_SOURCETREE_H
