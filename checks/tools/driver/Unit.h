// Everything that is kept from the parse of one file.

#ifndef FORKJOIN_TOOLS_DRIVER_UNIT_H
#define FORKJOIN_TOOLS_DRIVER_UNIT_H

#include "facts/Facts.h"
#include "report/Report.h"

namespace forkjoin::driver {

struct FileTraits {
  /// Of the text that was parsed.
  uint64_t Hash = 0;
  bool IsSystem = false;
};

/// A location that a NOLINT comment covers.
struct Silence {
  LocationId Where = 0;
  /// A bit for each of allChecks().
  uint64_t Checks = 0;
};

struct Unit {
  /// This path, and those of the facts, are as Workspace::relative gives them.
  std::string Path;
  uint32_t Variant = 0;
  /// See Command::IsBorrowed.
  bool IsBorrowed = false;
  /// This file, and all that its parse read in the root or the build folder.
  std::vector<std::string> Reads;
  /// Why there are no facts, and what the compiler said.
  std::string Failure;
  std::vector<report::Remark> Errors;

  FileFacts Facts;
  /// One for each of Facts.Paths.
  std::vector<FileTraits> Files;
  /// Sorted by location.
  std::vector<Silence> Silences;
};

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_UNIT_H
