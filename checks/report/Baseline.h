// Tells old findings from new ones.

#ifndef FORKJOIN_REPORT_BASELINE_H
#define FORKJOIN_REPORT_BASELINE_H

#include "report/Report.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace forkjoin::report {

struct KnownEntry {
  std::string Fingerprint, Context, Path;
  /// Its fingerprint can then be matched only with the help of these.
  bool IsOfFirstVersion = false;
  std::string Check = {}, Function = {}, Message = {};
};
using Baseline = std::vector<KnownEntry>;

Baseline baselineOf(const Report &Result);
void writeBaseline(const Report &Result, llvm::raw_ostream &Out);
llvm::Expected<Baseline> parseBaseline(llvm::StringRef Text);

/// Each known entry excuses one entry of \p Result. It does so in another file
/// only if it \p MayHaveMoved from its own.
void markKnown(Report &Result, const Baseline &Known,
               llvm::function_ref<bool(llvm::StringRef Path)> MayHaveMoved);

} // namespace forkjoin::report

#endif // FORKJOIN_REPORT_BASELINE_H
