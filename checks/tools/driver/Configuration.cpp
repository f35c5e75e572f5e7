#include "tools/driver/Configuration.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "clang-tidy/GlobList.h"
#include "tools/driver/Workspace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace forkjoin::driver {

using clang::tidy::ClangTidyOptions;
using clang::tidy::GlobList;

Level Configuration::levelOf(const Check &Which) const {
  return is_contained(Raised, &Which) ? Level::Error : Which.Severity;
}

bool Configuration::showsHeader(StringRef Path) const {
  return (!HeaderFilter || HeaderFilter->match(Path)) &&
         !(ExcludedHeaders && ExcludedHeaders->match(Path));
}

static SmallVector<StringRef> globsOf(StringRef List) {
  SmallVector<StringRef> Globs;
  SplitString(List, Globs, ", \t\r\n");
  return Globs;
}

static bool isOurs(StringRef Glob) { return Glob.starts_with("forkjoin"); }

/// A .clang-tidy file also names other tools' checks, which are let through.
static Error verifyGlobs(StringRef List, StringRef Origin, bool OnlyOurs) {
  for (StringRef Glob : globsOf(List)) {
    const bool Disables = Glob.consume_front("-");
    if (!isOurs(Glob) && (Disables || !OnlyOurs))
      continue;
    const GlobList Pattern(Glob);
    if (none_of(allChecks(), [&](const Check &Which) {
          return Pattern.contains(Which.Name);
        }))
      return createStringError("unknown check '" + Glob + "' in " + Origin +
                               "; --list-checks names them all");
  }
  return Error::success();
}

static Expected<ClangTidyOptions> readOptions(StringRef Folder) {
  if (Folder.empty())
    return ClangTidyOptions();
  const std::string Path = (Folder + "/.clang-tidy").str();
  const StringRef Parent = sys::path::parent_path(Folder);
  if (!sys::fs::is_regular_file(Path))
    return readOptions(Parent);
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  if (Text->empty())
    return readOptions(Parent);

  std::string Cause;
  ErrorOr<ClangTidyOptions> Own = clang::tidy::parseConfigurationWithDiags(
      MemoryBufferRef(*Text, Path), [&](const SMDiagnostic &Said) {
        if (Cause.empty())
          Cause = (Twine(Said.getLineNo()) + ": " + Said.getMessage()).str();
      });
  if (!Own)
    return createStringError(Path + ":" + Cause);
  if (Error Failure =
          verifyGlobs(Own->Checks.value_or(""), Path, /*OnlyOurs=*/false))
    return Failure;
  if (!Own->InheritParentConfig.value_or(false))
    return std::move(*Own);
  Expected<ClangTidyOptions> Inherited = readOptions(Parent);
  if (Inherited)
    Inherited->mergeWith(*Own, /*Order=*/0);
  return Inherited;
}

/// Every check is on until the configuration or the command line picks some.
static std::string enabledGlobs(StringRef Configured, StringRef Extra) {
  const bool Picks =
      Configured.contains("forkjoin-") || any_of(globsOf(Extra), isOurs);
  return ((Picks ? Configured : "forkjoin-*") + "," + Extra).str();
}

static Error compileFilter(const std::optional<std::string> &Pattern,
                           std::optional<Regex> &Filter) {
  std::string Cause;
  if (Pattern && !Pattern->empty() && !Filter.emplace(*Pattern).isValid(Cause))
    return createStringError("the header filter '" + *Pattern +
                             "' of .clang-tidy is wrong: " + Cause);
  return Error::success();
}

Expected<const Configuration &> Configurations::of(StringRef Path) {
  const std::string Folder = sys::path::parent_path(Path).str();
  if (auto Known = ByFolder.find(Folder); Known != ByFolder.end())
    return Known->second;
  if (Error Failure = verifyGlobs(ExtraChecks, "--checks", /*OnlyOurs=*/true))
    return Failure;
  Expected<ClangTidyOptions> Read = readOptions(Folder);
  if (!Read)
    return Read.takeError();

  StringMap<std::string> CheckOptions;
  for (const auto &[Name, Option] : Read->CheckOptions)
    CheckOptions[Name] = Option.Value;
  const std::string Globs =
      enabledGlobs(Read->Checks.value_or(""), ExtraChecks);
  const GlobList Enabled(Globs);
  Configuration Made;
  if (Error Failure = parseSettings(CheckOptions, [&](StringRef Name) {
                        return Enabled.contains(Name);
                      }).moveInto(Made.Values))
    return Failure;

  const std::string AsErrors = Read->WarningsAsErrors.value_or("");
  const GlobList Raised(AsErrors);
  for (const Check &Which : allChecks())
    if (Raised.contains(Which.Name))
      Made.Raised.push_back(&Which);
  const ClangTidyOptions::ArgList None;
  Made.ExtraArgsBefore = Read->ExtraArgsBefore.value_or(None);
  Made.ExtraArgs = Read->ExtraArgs.value_or(None);
#if LLVM_VERSION_MAJOR >= 22
  Made.RemovedArgs = Read->RemovedArgs.value_or(None);
#endif
  Made.SystemHeaders = Read->SystemHeaders.value_or(false);
  if (Error Failure = joinErrors(
          compileFilter(Read->HeaderFilterRegex, Made.HeaderFilter),
          compileFilter(Read->ExcludeHeaderFilterRegex, Made.ExcludedHeaders)))
    return Failure;
  return ByFolder.emplace(Folder, std::move(Made)).first->second;
}

} // namespace forkjoin::driver
