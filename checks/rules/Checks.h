// The list of checks.

#ifndef FORKJOIN_RULES_CHECKS_H
#define FORKJOIN_RULES_CHECKS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace forkjoin {

class Discipline;
class ProgramReporter;
class Reporter;
class Trace;

/// An error gives wrong results or a hang; a warning loses speed or capacity.
enum class Level : uint8_t { Warning, Error };

struct Check {
  /// With its "forkjoin-" prefix. Its page is docs/checks/NAME.md, without it.
  llvm::StringLiteral Name;
  Level Severity;
  /// One sentence.
  llvm::StringLiteral Summary;
  /// For each root, and once for the program. Either may be null.
  void (*Run)(const Trace &, Reporter &);
  void (*RunOnProgram)(const Discipline &, ProgramReporter &) = nullptr;
};

llvm::ArrayRef<Check> allChecks();

} // namespace forkjoin

#endif // FORKJOIN_RULES_CHECKS_H
