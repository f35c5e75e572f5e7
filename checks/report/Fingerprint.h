// An identity for each entry that holds no path, position, layout or wording.

#ifndef FORKJOIN_REPORT_FINGERPRINT_H
#define FORKJOIN_REPORT_FINGERPRINT_H

#include "report/Report.h"

namespace forkjoin::report {

void addFingerprints(Report &Result);

/// The one that version 1 would have given it.
std::string firstFingerprintOf(const Report &Result, const Entry &Item);

/// Whether \p Item is at the code of an entry that version 1 wrote. That hashed
/// the first name in its message, whatever the finding is called today.
bool hasFirstFingerprint(const Report &Result, const Entry &Item,
                         llvm::StringRef Check, llvm::StringRef Message,
                         llvm::StringRef Fingerprint);

/// Any one of a template's instantiations may stand for it.
std::string withoutTemplateArguments(llvm::StringRef Name);

} // namespace forkjoin::report

#endif // FORKJOIN_REPORT_FINGERPRINT_H
