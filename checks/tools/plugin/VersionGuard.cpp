// Stops a clang-tidy of another LLVM version, whose classes have other layouts.

#include "clang/Basic/Version.h"
#include <cstdio>
#include <cstdlib>

// The priority puts this ahead of every initialiser that calls into LLVM.
[[gnu::constructor(101)]] static void requireSameVersion() {
  const std::string Host = clang::getClangFullVersion();
  if (Host.find("version " CLANG_VERSION_MAJOR_STRING ".") != std::string::npos)
    return;
  std::fprintf(stderr,
               "error: forkjoin-tidy.so was built for LLVM %d, but this is %s; "
               "load it into clang-tidy-%d, or rebuild it with LLVM_VERSION "
               "set to match\n",
               CLANG_VERSION_MAJOR, Host.c_str(), CLANG_VERSION_MAJOR);
  // Returning would let clang-tidy pass without having run the checks.
  std::_Exit(EXIT_FAILURE);
}
