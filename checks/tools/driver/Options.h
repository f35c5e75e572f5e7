// The command line.

#ifndef FORKJOIN_TOOLS_DRIVER_OPTIONS_H
#define FORKJOIN_TOOLS_DRIVER_OPTIONS_H

#include <optional>
#include <string>
#include <vector>

namespace forkjoin::driver {

enum class Format { Text, Sarif, GitHub, GitLab, Markdown };
enum class FailOn { Error, Warning, Never };

/// docs/command.md describes each.
struct Options {
  std::string BuildDir;
  /// With Merge, the shards.
  std::vector<std::string> Paths;
  std::optional<std::vector<std::string>> CompilerFlags;
  std::vector<std::string> Excludes;
  std::string Checks, ConfigFile;
  std::vector<std::string> ExtraArgs, ExtraArgsBefore, Models;

  unsigned Jobs = 1, TimeLimit = 0;
  std::string CacheDir;
  bool NoCache = false, FullParse = false, Statistics = false;
  /// From 1. No shards: the run is not split.
  unsigned Shard = 0, Shards = 0;
  bool Merge = false;

  std::string Baseline, WriteBaseline, DiffBase;
  FailOn Threshold = FailOn::Error;
  bool RequireTasks = false, RequireCoverage = false, Fix = false;

  Format Style = Format::Text;
  std::string Output, Explain, Why;
  bool ListChecks = false, ListTasks = false;
};

/// Nothing, once the mistake has been printed.
std::optional<Options> parseOptions(int Count, const char **Words);

} // namespace forkjoin::driver

#endif // FORKJOIN_TOOLS_DRIVER_OPTIONS_H
