#include "tools/driver/Installation.h"
#include "tools/driver/Exit.h"
#include "tools/resources/ResourceDir.h"
#include "clang/Basic/Version.h"
#include "llvm/Support/xxhash.h"
#include <glob.h>

using namespace llvm;

namespace forkjoin::driver {

uint64_t buildIdentity() {
  static const uint64_t Identity = xxh3_64bits(
      OrExit(readFile(executablePath())) + clang::getClangFullVersion());
  return Identity;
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
