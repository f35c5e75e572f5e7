#include "tools/driver/Installation.h"
#include "tools/driver/Exit.h"
#include "clang/Basic/Version.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <dlfcn.h>
#include <glob.h>

using namespace llvm;

namespace forkjoin::driver {

static std::string ownPath() {
  return sys::fs::getMainExecutable("forkjoin-tidy",
                                    reinterpret_cast<void *>(&ownPath));
}

uint64_t buildIdentity() {
  static const uint64_t Identity =
      xxh3_64bits(OrExit(readFile(ownPath())) + clang::getClangFullVersion());
  return Identity;
}

Expected<std::string> findResourceDir() {
  Dl_info Clang{};
  const bool IsShared =
      dladdr(reinterpret_cast<void *>(&clang::getClangFullVersion), &Clang);
  for (const std::string &Libraries :
       {canonical("../../lib", ownPath()),
        canonical("..", IsShared ? Clang.dli_fname : ownPath()),
        std::string(FORKJOIN_LLVM_LIBRARY_DIR)}) {
    const std::string Folder = Libraries + "/clang/" CLANG_VERSION_MAJOR_STRING;
    if (sys::fs::exists(Folder + "/include/stddef.h"))
      return Folder;
  }
  return createStringError(
      "cannot find Clang's built-in headers; install them (on Debian, "
      "libclang-common-" CLANG_VERSION_MAJOR_STRING "-dev)");
}

static std::string lastMatch(const char *Pattern) {
  glob_t Matches{};
  std::string Last;
  if (glob(Pattern, 0, nullptr, &Matches) == 0)
    Last = Matches.gl_pathv[Matches.gl_pathc - 1];
  globfree(&Matches);
  return Last;
}

Overrides borrowedHeaders(StringRef ResourceDir) {
  const std::string Own = canonical("include/omp.h", ResourceDir);
  for (const char *Pattern : {"/usr/lib/llvm-*/lib/clang/*/include/omp.h",
                              "/usr/lib*/clang/*/include/omp.h",
                              "/usr/local/lib/clang/*/include/omp.h",
                              "/usr/lib*/gcc/*/*/include/omp.h"}) {
    const std::string Other = sys::fs::exists(Own) ? "" : lastMatch(Pattern);
    // The other folder must stay off the include path, and GCC's header gives
    // an attribute arguments that Clang refuses.
    if (!Other.empty())
      return {{Own, "#define __malloc__(...) __malloc__\n#include \"" + Other +
                        "\"\n#undef __malloc__\n"}};
  }
  return {};
}

} // namespace forkjoin::driver
