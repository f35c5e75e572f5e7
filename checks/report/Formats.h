// Writes a report for people, and for the tools that show it to them.

#ifndef FORKJOIN_REPORT_FORMATS_H
#define FORKJOIN_REPORT_FORMATS_H

#include "report/Report.h"
#include "llvm/Support/raw_ostream.h"

namespace forkjoin::report {

/// These four name files as seen from the folder \p From.
void writeText(const Report &Result, llvm::StringRef From,
               llvm::raw_ostream &Out);
void writeEntry(const Report &Result, const Entry &Item, llvm::StringRef From,
                llvm::raw_ostream &Out);
void writeTasks(const Report &Result, llvm::StringRef From,
                llvm::raw_ostream &Out);
void writeExplanations(const Report &Result, llvm::StringRef From,
                       llvm::raw_ostream &Out);

void writeSarif(const Report &Result, llvm::raw_ostream &Out);
void writeGitHub(const Report &Result, llvm::raw_ostream &Out);
void writeGitLab(const Report &Result, llvm::raw_ostream &Out);
void writeMarkdown(const Report &Result, llvm::raw_ostream &Out);

} // namespace forkjoin::report

#endif // FORKJOIN_REPORT_FORMATS_H
