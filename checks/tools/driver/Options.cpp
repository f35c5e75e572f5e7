#include "tools/driver/Options.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace forkjoin::driver {

constexpr const char *Overview =
    R"(finds mistakes in fork/join code, across a whole project

  forkjoin-tidy [-p BUILD_DIR] [PATH...]    files of compile_commands.json
  forkjoin-tidy PATH... -- COMPILER_FLAGS   files without one
  forkjoin-tidy --merge SHARD...            the results of --shard

The exit status is 0 if nothing reaches --fail-on, 1 if something does, and 2
if something could not be analysed or the usage is wrong.
)";

static cl::OptionCategory Ours("forkjoin-tidy options");

template <class T> using Flag = cl::opt<T, /*ExternalStorage=*/true>;

/// A flag that stores its value in \p Field.
template <class T, class... Extras>
static Flag<T> flag(StringRef Name, T &Field, StringRef Value, StringRef Help,
                    const Extras &...Rest) {
  return Flag<T>(Name, cl::location(Field), cl::value_desc(Value),
                 cl::desc(Help), cl::cat(Ours), Rest...);
}

static std::string findConflict(ArrayRef<const cl::Option *> Flags) {
  for (const cl::Option *Other : Flags.drop_front())
    if (Flags.front()->getNumOccurrences() && Other->getNumOccurrences())
      return ("--" + Flags.front()->ArgStr + " cannot be used with " +
              (Other->ArgStr.size() == 1 ? "-" : "--") + Other->ArgStr)
          .str();
  return "";
}

std::optional<Options> parseOptions(int Count, const char **Words) {
  Options O;
  const char **End = Words + Count;
  const char **Dashes = std::find(Words, End, StringRef("--"));
  if (Dashes != End)
    O.CompilerFlags.emplace(Dashes + 1, End);
  O.Jobs = hardware_concurrency().compute_thread_count();
  O.TimeLimit = 600;
  std::string ShardText;

  cl::list<std::string> Paths(cl::Positional, cl::desc("[PATH...]"),
                              cl::cat(Ours));
  cl::list<std::string> Excludes(
      "exclude", cl::value_desc("glob"), cl::cat(Ours),
      cl::desc("Leave out these files or folders, named from the root"));
  cl::list<std::string> ExtraArgs(
      "extra-arg", cl::value_desc("flag"), cl::cat(Ours),
      cl::desc("Add this to the end of every compile command"));
  cl::list<std::string> ExtraArgsBefore(
      "extra-arg-before", cl::value_desc("flag"), cl::cat(Ours),
      cl::desc("Add this to the start of every compile command"));
  cl::list<std::string> Models("model", cl::value_desc("file"), cl::cat(Ours),
                               cl::desc("Add a model file"));
  auto ConfigFile = flag("config-file", O.ConfigFile, "file",
                         "Read this in place of .clang-tidy");
  auto BuildDir =
      flag("p", O.BuildDir, "folder", "Where compile_commands.json is");
  auto Jobs = flag("j", O.Jobs, "N", "Parse N files at once", cl::Prefix);
  auto Checks =
      flag("checks", O.Checks, "globs", "Add to the Checks of .clang-tidy");
  auto Fix = flag("fix", O.Fix, "", "Apply the fixes that findings offer");
  auto RequireTasks = flag("require-tasks", O.RequireTasks, "",
                           "Fail if no task is recognised");
  auto RequireCoverage =
      flag("require-coverage", O.RequireCoverage, "",
           "Exit with status 2 if a task was followed only in part");
  auto Threshold = flag(
      "fail-on", O.Threshold, "level", "What makes the exit status 1",
      cl::values(clEnumValN(FailOn::Error, "error", "An error (the default)"),
                 clEnumValN(FailOn::Warning, "warning", "Any finding"),
                 clEnumValN(FailOn::Never, "never", "Nothing")));
  auto Style = flag(
      "format", O.Style, "name", "How to write the report",
      cl::values(clEnumValN(Format::Text, "text", "As clang-tidy does"),
                 clEnumValN(Format::Sarif, "sarif", "SARIF 2.1.0"),
                 clEnumValN(Format::GitHub, "github", "GitHub annotations"),
                 clEnumValN(Format::GitLab, "gitlab", "GitLab Code Quality"),
                 clEnumValN(Format::Markdown, "markdown", "For a review")));
  auto Output =
      flag("output", O.Output, "file", "Write the report or the shard here");
  auto WriteBaseline = flag("write-baseline", O.WriteBaseline, "file",
                            "Record today's findings as known");
  auto Baseline = flag("baseline", O.Baseline, "file",
                       "Report only what this file does not record");
  auto DiffBase = flag("diff-base", O.DiffBase, "ref",
                       "Report only what is new since this Git commit");
  auto CacheDir = flag("cache-dir", O.CacheDir, "folder", "Keep facts here");
  auto NoCache = flag("no-cache", O.NoCache, "", "Keep and reuse no facts");
  auto FullParse = flag("full-parse", O.FullParse, "",
                        "Share no headers and skip no function bodies");
  auto TimeLimit = flag("time-limit", O.TimeLimit, "seconds",
                        "Give up on a file after this long (600; 0: never)");
  auto Statistics = flag("statistics", O.Statistics, "",
                         "Say how many files were parsed, and how");
  auto Shard = flag("shard", ShardText, "K/N",
                    "Parse part K of N, and save it for --merge");
  auto Merge = flag("merge", O.Merge, "", "Report on the shards given");
  auto ListChecks = flag("list-checks", O.ListChecks, "", "List the checks");
  auto Explain = flag("explain", O.Explain, "check", "Print a check's page");
  auto ListTasks =
      flag("list-tasks", O.ListTasks, "", "List the tasks that are recognised");
  auto Why = flag("why", O.Why, "file:line",
                  "For each access on that line, say what it may run beside "
                  "and what excused it");

  cl::HideUnrelatedOptions(Ours);
  cl::SetVersionPrinter([](raw_ostream &Out) {
    Out << "forkjoin-tidy " FORKJOIN_VERSION " (LLVM " LLVM_VERSION_STRING
           ")\n";
  });
  if (!cl::ParseCommandLineOptions(Dashes - Words, Words, Overview, &errs()))
    return std::nullopt;
  O.Paths.assign(Paths.begin(), Paths.end());
  O.Excludes.assign(Excludes.begin(), Excludes.end());
  O.ExtraArgs.assign(ExtraArgs.begin(), ExtraArgs.end());
  O.ExtraArgsBefore.assign(ExtraArgsBefore.begin(), ExtraArgsBefore.end());
  O.Models.assign(Models.begin(), Models.end());

  auto Refuse = [](const Twine &Cause) {
    errs() << "forkjoin-tidy: error: " << Cause << '\n';
    return std::nullopt;
  };
  for (const std::string &Conflict :
       {findConflict({&Shard, &Merge, &Fix, &Style, &Baseline, &WriteBaseline,
                      &ListTasks, &RequireTasks, &RequireCoverage, &Threshold,
                      &Why}),
        findConflict({&Merge, &BuildDir, &DiffBase, &ConfigFile,
                      std::addressof(Models), std::addressof(ExtraArgs),
                      std::addressof(ExtraArgsBefore)}),
        findConflict({&WriteBaseline, &Baseline, &DiffBase, &Fix}),
        findConflict({&ListTasks, &Style, &Fix, &WriteBaseline}),
        findConflict({&Why, &Style, &Fix, &WriteBaseline})})
    if (!Conflict.empty())
      return Refuse(Conflict);
  // An unset variable in a CI script must not turn a flag off.
  for (const Flag<std::string> *Text :
       {&BuildDir, &Output, &WriteBaseline, &Baseline, &DiffBase, &Explain,
        &Why, &ConfigFile})
    if (Text->getNumOccurrences() && Text->getValue().empty())
      return Refuse("the value of '" + Text->ArgStr + "' is empty");
  if (O.Jobs == 0)
    return Refuse("-j needs at least 1");
  if (O.CompilerFlags && (O.Merge || !O.BuildDir.empty()))
    return Refuse("flags after '--' cannot be used with -p or --merge");
  if (O.Paths.empty() && O.Merge)
    return Refuse("--merge needs the files that --shard wrote");
  if (O.Paths.empty() && O.CompilerFlags)
    return Refuse("name the files to analyse before '--'");
  if (Shard.getNumOccurrences()) {
    const auto [K, N] = StringRef(ShardText).split('/');
    if (K.getAsInteger(10, O.Shard) || N.getAsInteger(10, O.Shards) ||
        O.Shard == 0 || O.Shard > O.Shards)
      return Refuse("--shard needs K/N with K from 1 to N, not '" + ShardText +
                    "'");
    if (O.Output.empty())
      return Refuse("--shard needs --output=FILE");
  }
  return O;
}

} // namespace forkjoin::driver
