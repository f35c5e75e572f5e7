// forkjoin-clangd: LLVM's own clangd, with the checks linked in.

#include "tools/clangd/OtherFiles.h"
#include "tools/resources/ResourceDir.h"
#include "llvm/Support/CommandLine.h"

namespace clang::clangd {
int clangdMain(int Argc, char **Argv);
} // namespace clang::clangd

int main(int Argc, char **Argv) {
  // clangd would look for Clang's built-in headers beside this program. The
  // user's own --resource-dir is read later, and so wins.
  llvm::cl::Option *ResourceDir =
      llvm::cl::getRegisteredOptions().lookup("resource-dir");
  if (llvm::Expected<std::string> Found = forkjoin::findResourceDir())
    ResourceDir->addOccurrence(0, ResourceDir->ArgStr, *Found);
  else
    llvm::logAllUnhandledErrors(Found.takeError(), llvm::errs(),
                                "forkjoin-clangd: ");
  forkjoin::useWiderReview(forkjoin::reviewWithOtherFiles);
  return clang::clangd::clangdMain(Argc, Argv);
}
