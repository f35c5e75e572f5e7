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

#if LLVM_VERSION_MAJOR >= 19
  bool exists(const llvm::Twine &Path) override { return bool(status(Path)); }
#endif
};

} // namespace forkjoin::compat

#endif // FORKJOIN_COMPAT_FILESYSTEM_H
