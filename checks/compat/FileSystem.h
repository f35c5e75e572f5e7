// What differs in LLVM's file systems between the supported versions.

#ifndef FORKJOIN_COMPAT_FILESYSTEM_H
#define FORKJOIN_COMPAT_FILESYSTEM_H

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace forkjoin::compat {

/// A proxy whose exists() asks its own status().
class ProxyFileSystem : public llvm::vfs::ProxyFileSystem {
public:
  using llvm::vfs::ProxyFileSystem::ProxyFileSystem;

  /// Stands in for getRealPath(), which is const only in LLVM 18.
  virtual std::error_code
  realPathOf(const llvm::Twine &Path,
             llvm::SmallVectorImpl<char> &Output) const {
    return const_cast<ProxyFileSystem *>(this)->getUnderlyingFS().getRealPath(
        Path, Output);
  }

#if LLVM_VERSION_MAJOR >= 19
  bool exists(const llvm::Twine &Path) override { return bool(status(Path)); }
  std::error_code getRealPath(const llvm::Twine &Path,
                              llvm::SmallVectorImpl<char> &Output) final {
    return realPathOf(Path, Output);
  }
#else
  std::error_code getRealPath(const llvm::Twine &Path,
                              llvm::SmallVectorImpl<char> &Output) const final {
    return realPathOf(Path, Output);
  }
#endif
};

} // namespace forkjoin::compat

#endif // FORKJOIN_COMPAT_FILESYSTEM_H
