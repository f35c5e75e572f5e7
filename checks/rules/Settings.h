// Which checks are on, and their options.

#ifndef FORKJOIN_RULES_SETTINGS_H
#define FORKJOIN_RULES_SETTINGS_H

#include "model/Role.h"
#include "rules/Checks.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace forkjoin {

struct EnabledCheck {
  const Check *Which = nullptr;
  bool StrictMode = false;

  bool operator==(const EnabledCheck &) const = default;
};

struct Settings {
  std::vector<EnabledCheck> Checks;
  /// forkjoin.ModelFiles
  std::vector<std::string> ModelFiles;
  /// forkjoin-blocking-call.IgnoredKinds
  std::vector<WaitKind> IgnoredKinds;
  /// forkjoin-missing-threshold.MinimumLeafSize
  unsigned MinimumLeafSize = 16;
  /// forkjoin-false-sharing.CacheLineSize
  unsigned CacheLineSize = 64;

  bool operator==(const Settings &) const = default;
};

/// Reads clang-tidy's CheckOptions. An error names the option and its value.
llvm::Expected<Settings>
parseSettings(const llvm::StringMap<std::string> &CheckOptions,
              llvm::function_ref<bool(llvm::StringRef)> IsEnabled);

/// The options of \p Enabled with their values, by full name.
llvm::StringMap<std::string> optionsOf(const EnabledCheck &Enabled,
                                       const Settings &Values);

} // namespace forkjoin

#endif // FORKJOIN_RULES_SETTINGS_H
