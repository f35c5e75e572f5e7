// What preprocessing a file shows about the headers that it could share.
//
// A prefix puts headers ahead of the file, in another order. That is allowed
// only if the file includes each of them anyway, each sees the same macros in
// both places, and the project's own code expands to the same tokens.

#ifndef FORKJOIN_TOOLS_DRIVER_SURVEY_H
#define FORKJOIN_TOOLS_DRIVER_SURVEY_H

#include "tools/driver/OwnHeaders.h"
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace clang {
class Preprocessor;
} // namespace clang

namespace forkjoin::driver {

struct SurveyedHeader {
  /// Of the file, and of the outside macros that a system header used or the
  /// tokens that one of the project's gave.
  uint64_t Identity = 0;
  /// About what it costs to parse, in tokens of a system header.
  uint32_t Cost = 0;
  /// What to include it by, with the quotes; empty if it may not stand alone.
  std::string Name;
  /// It is no system header.
  bool IsOwn = false;
  /// A system header that one of the project's headers leads to.
  bool IsNested = false;
  /// A system header on which the project's code has no hold. Any other can
  /// move only with the header that includes it.
  bool IsFree = false;
};

struct Survey {
  /// Only files of one dialect can share a prefix.
  uint64_t Dialect = 0;
  /// The command line's macros that free headers use, and that the others do.
  std::vector<std::string> Macros, OtherMacros;
  /// Those that may move, in order.
  std::vector<SurveyedHeader> Headers;
  std::vector<OwnHeader> OwnHeaders;
  /// A sum, over the project's files, of what each expands to and of what it
  /// does to system headers. That of a prefix and of the rest must add up.
  uint64_t UserTokens = 0;
  /// The same of the identities of all system headers.
  uint64_t SystemHeaders = 0;
};

class PreprocessorWatcher {
public:
  virtual ~PreprocessorWatcher() = default;
  virtual Survey result() const = 0;
};

/// Call before the main file is entered.
std::unique_ptr<PreprocessorWatcher> watch(clang::Preprocessor &Source,
                                           bool HasParser);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_SURVEY_H
