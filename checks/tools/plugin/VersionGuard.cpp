// Stops a clang-tidy of another LLVM version, whose classes have other layouts.

#include "llvm/Config/llvm-config.h"
#include <cstdio>
#include <cstdlib>

// Weak, because LLVM has had it only since version 16.
extern "C" [[gnu::weak, gnu::visibility("default")]] void
LLVMGetVersion(unsigned *Major, unsigned *Minor, unsigned *Patch);

// The priority puts this ahead of every initialiser that calls into LLVM.
[[gnu::constructor(101)]] static void requireSameVersion() {
  unsigned Major = 0;
  if (LLVMGetVersion)
    LLVMGetVersion(&Major, nullptr, nullptr);
  if (Major == LLVM_VERSION_MAJOR)
    return;
  std::fprintf(stderr,
               "error: forkjoin-tidy.so was built for LLVM %d, and this "
               "program uses another version; load it into clang-tidy-%d, or "
               "rebuild it with LLVM_VERSION set to this program's\n",
               LLVM_VERSION_MAJOR, LLVM_VERSION_MAJOR);
  // Returning would let clang-tidy pass without having run the checks.
  std::_Exit(EXIT_FAILURE);
}
