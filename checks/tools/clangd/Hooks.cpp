// Stands in for four of clangd's functions. Its headers are not installed, so
// they are declared here; a changed parameter list fails to link.

#include "clang-tidy/ClangTidyOptions.h"
#include "tools/clangd/OtherFiles.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/raw_ostream.h"
#include <memory>
#include <optional>

using clang::tidy::ClangTidyOptions;
using llvm::StringRef;

namespace forkjoin {

using TidyProvider = llvm::function_ref<void(ClangTidyOptions &, StringRef)>;
using FileFilter = llvm::function_ref<bool(StringRef)>;

// The linker's --wrap sends clangd's calls to __wrap_NAME, and calls of
// __real_NAME to the original.
#define IS_FAST "_ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE"
#define OPTIONS_FOR                                                            \
  "_ZN5clang6clangd21getTidyOptionsForFileEN4llvm12function_refIFvRNS_"        \
  "4tidy16ClangTidyOptionsENS1_9StringRefEEEES6_"
#define REPARSE                                                                \
  "_ZN5clang6clangd12ClangdServer24reparseOpenFilesIfNeededEN4llvm12function_" \
  "refIFbNS2_9StringRefEEEE"
std::optional<bool> stockIsFast(StringRef Check) asm("__real_" IS_FAST);
std::optional<bool> isFast(StringRef Check) asm("__wrap_" IS_FAST);
ClangTidyOptions stockOptionsFor(TidyProvider,
                                 StringRef File) asm("__real_" OPTIONS_FOR);
ClangTidyOptions optionsFor(TidyProvider,
                            StringRef File) asm("__wrap_" OPTIONS_FOR);
void stockReparse(void *Server, FileFilter) asm("__real_" REPARSE);
void reparse(void *Server, FileFilter) asm("__wrap_" REPARSE);

/// clangd calls this method when a file is saved.
void reparse(void *Server, FileFilter Which) {
  refreshStaleEntries();
  stockReparse(Server, Which);
}

/// clangd drops, in silence, every check that it does not know to be fast.
std::optional<bool> isFast(StringRef Check) {
  return Check.starts_with("forkjoin-") ? true : stockIsFast(Check);
}

/// The last glob that matches a check decides, so the user's configuration can
/// overrule one that is put first. With --clang-tidy=false there is no
/// provider.
ClangTidyOptions optionsFor(TidyProvider Provider, StringRef File) {
  ClangTidyOptions Options = stockOptionsFor(Provider, File);
  if (Provider)
    Options.Checks = "forkjoin-*," + Options.Checks.value_or("");
  return Options;
}

} // namespace forkjoin

namespace clang::clangd {
class SymbolIndex {
public:
  virtual ~SymbolIndex();
};

namespace remote {
/// The original would make every user install gRPC.
std::unique_ptr<SymbolIndex> getClient(StringRef Address, StringRef) {
  llvm::errs() << "forkjoin-clangd has no remote index client; ignoring "
               << Address << "\n";
  return nullptr;
}
} // namespace remote
} // namespace clang::clangd
