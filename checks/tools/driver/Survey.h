// What preprocessing a file shows about the headers that it could share.
//
// A prefix puts system headers ahead of the file, in another order. That is
// allowed only if the file includes each of them anyway, each sees the same
// macros in both places, and the file's own code expands to the same tokens.

#ifndef FORKJOIN_TOOLS_DRIVER_SURVEY_H
#define FORKJOIN_TOOLS_DRIVER_SURVEY_H

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace clang {
class Preprocessor;
} // namespace clang

namespace forkjoin::driver {

struct SystemHeader {
  /// Of the file, and of the outside macros that it used.
  uint64_t Identity = 0;
  /// Its own tokens, which is about what it costs to parse.
  uint32_t Tokens = 0;
  /// What to include it by; empty if it may be a library's internal header.
  std::string Name;
};

struct Survey {
  /// Only files of one dialect can share a prefix.
  uint64_t Dialect = 0;
  /// The command line's macros that system headers use.
  std::vector<std::string> Macros;
  /// In order, up to the first that the file's own code has a hold on.
  std::vector<SystemHeader> Headers;
  /// A hash of everything outside system headers, after macro expansion.
  uint64_t UserTokens = 0;
};

class PreprocessorWatcher {
public:
  virtual ~PreprocessorWatcher() = default;
  virtual Survey result() const = 0;
};

/// Call before the main file is entered.
std::unique_ptr<PreprocessorWatcher> watch(clang::Preprocessor &Source);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_SURVEY_H
