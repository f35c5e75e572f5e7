#include "tools/resources/ResourceDir.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <dlfcn.h>

using namespace llvm;

namespace forkjoin {

std::string executablePath() {
  return sys::fs::getMainExecutable("forkjoin-tidy",
                                    reinterpret_cast<void *>(&executablePath));
}

Expected<std::string> findResourceDir() {
  using sys::path::parent_path;
  const std::string Program = executablePath();
  Dl_info Clang{};
  const bool IsShared =
      dladdr(reinterpret_cast<void *>(&clang::getClangFullVersion), &Clang);
  // The release archive has them beside its own copy of Clang's library.
  for (const std::string &Libraries :
       {parent_path(IsShared ? Clang.dli_fname : Program).str(),
        (parent_path(parent_path(Program)) + "/lib").str(),
        std::string(FORKJOIN_LLVM_LIBRARY_DIR)}) {
    SmallString<128> Folder;
    if (!sys::fs::real_path(Libraries + "/clang/" CLANG_VERSION_MAJOR_STRING,
                            Folder) &&
        sys::fs::exists(Folder + "/include/stddef.h"))
      return std::string(Folder);
  }
  return createStringError(
      "cannot find Clang's built-in headers; install them (on Debian, "
      "libclang-common-" CLANG_VERSION_MAJOR_STRING "-dev)");
}

} // namespace forkjoin
