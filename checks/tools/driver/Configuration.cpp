#include "tools/driver/Configuration.h"
#include "clang-tidy/GlobList.h"
#include "compat/TidyOptions.h"
#include "tools/driver/OptionsFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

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

std::vector<std::string> Configurations::files() const {
  std::vector<std::string> Paths;
  append_range(Paths, make_first_range(Files));
  return Paths;
}

Expected<Configurations::ParsedFile>
Configurations::read(const std::string &Path) {
  ParsedFile &Known = Files[Path];
  if (Known)
    return Known;
  const auto Text = Tree->getBufferForFile(Path);
  if (!Text)
    return createStringError("cannot read '" + Path +
                             "': " + Text.getError().message());
  Expected<ClangTidyOptions> Parsed =
      parseOptionsFile(Path, (*Text)->getBuffer().str());
  if (!Parsed)
    return Parsed.takeError();
  return Known = std::make_shared<const ClangTidyOptions>(std::move(*Parsed));
}

/// The nearest comes first.
std::vector<std::string> Configurations::filesAbove(StringRef Folder) const {
  std::vector<std::string> Found;
  if (!Given.ConfigFile.empty())
    Found.push_back(canonical(Given.ConfigFile));
  for (; !Folder.empty(); Folder = sys::path::parent_path(Folder)) {
    const std::string Path = (Folder.rtrim('/') + "/.clang-tidy").str();
    const ErrorOr<vfs::Status> Kind = Tree->status(Path);
    if (Kind && Kind->isRegularFile() && Kind->getSize() != 0)
      Found.push_back(Path);
  }
  return Found;
}

Expected<ClangTidyOptions> Configurations::merge(ArrayRef<std::string> Paths) {
  if (Paths.empty())
    return ClangTidyOptions();
  ParsedFile Own;
  if (Error Failure = read(Paths.front()).moveInto(Own))
    return Failure;
  if (Error Failure = verifyGlobs(Own->Checks.value_or(""), Paths.front(),
                                  /*OnlyOurs=*/false))
    return Failure;
  if (!Own->InheritParentConfig.value_or(false))
    return *Own;
  Expected<ClangTidyOptions> Inherited = merge(Paths.drop_front());
  if (Inherited)
    Inherited->mergeWith(*Own, /*Order=*/0);
  return Inherited;
}

/// A list that turns on none of our checks was written for other checks, and
/// leaves ours on except for those that it names. But where a file above speaks
/// of ours, a folder can opt out with "-*", as it does for clang-tidy.
std::string Configurations::globsFor(StringRef Checks,
                                     ArrayRef<std::string> Paths) {
  const SmallVector<StringRef> Globs = globsOf(Checks);
  if (any_of(Globs, isOurs))
    return Checks.str();
  const std::string TurnedOff =
      join(make_filter_range(Globs,
                             [](StringRef Glob) {
                               return Glob.consume_front("-") && isOurs(Glob);
                             }),
           ",");
  auto SpeaksOfOurs = [&](const std::string &Path) {
    const auto Own = expectedToOptional(read(Path));
    return Own && StringRef((*Own)->Checks.value_or("")).contains("forkjoin-");
  };
  const bool OptsOut = is_contained(Globs, "-*") && any_of(Paths, SpeaksOfOurs);
  if (TurnedOff.empty() && (OptsOut || any_of(globsOf(Given.Checks), isOurs)))
    return Checks.str();
  return "forkjoin-*," + TurnedOff;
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
  if (Error Failure = verifyGlobs(Given.Checks, "--checks", /*OnlyOurs=*/true))
    return Failure;
  const std::vector<std::string> Above = filesAbove(Folder);
  Expected<ClangTidyOptions> Read = merge(Above);
  if (!Read)
    return Read.takeError();

  StringMap<std::string> CheckOptions;
  for (const auto &[Name, Option] : Read->CheckOptions)
    CheckOptions[Name] = Option.Value;
  const std::string Globs =
      globsFor(Read->Checks.value_or(""), Above) + "," + Given.Checks;
  const GlobList Enabled(Globs);
  Configuration Made;
  if (Error Failure = parseSettings(CheckOptions, [&](StringRef Name) {
                        return Enabled.contains(Name);
                      }).moveInto(Made.Values))
    return Failure;
  // The first model with a row for a function decides.
  for (const std::string &Path : reverse(Given.Models))
    Made.Values.ModelFiles.insert(Made.Values.ModelFiles.begin(),
                                  canonical(Path));

  const std::string AsErrors = Read->WarningsAsErrors.value_or("");
  const GlobList Raised(AsErrors);
  for (const Check &Which : allChecks())
    if (Raised.contains(Which.Name))
      Made.Raised.push_back(&Which);
  const ClangTidyOptions::ArgList None;
  Made.ExtraArgsBefore = Read->ExtraArgsBefore.value_or(None);
  Made.ExtraArgs = Read->ExtraArgs.value_or(None);
  append_range(Made.ExtraArgsBefore, Given.ExtraArgsBefore);
  append_range(Made.ExtraArgs, Given.ExtraArgs);
  Made.RemovedArgs = compat::removedArgsOf(*Read);
  Made.SystemHeaders = Read->SystemHeaders.value_or(false);
  if (Error Failure =
          joinErrors(compileFilter(Read->HeaderFilterRegex, Made.HeaderFilter),
                     compileFilter(compat::excludeHeaderFilterOf(*Read),
                                   Made.ExcludedHeaders)))
    return Failure;
  return ByFolder.emplace(Folder, std::move(Made)).first->second;
}

} // namespace forkjoin::driver
