#include "tools/driver/Configuration.h"
#include "clang-tidy/GlobList.h"
#include "compat/TidyOptions.h"
#include "llvm/ADT/StringExtras.h"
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

namespace {

struct OptionsFile {
  std::string Path;
  std::unique_ptr<MemoryBuffer> Text;
};

} // namespace

/// The nearest comes first.
static Expected<std::vector<OptionsFile>>
optionsFilesAbove(StringRef Folder, vfs::FileSystem &Tree) {
  std::vector<OptionsFile> Found;
  for (; !Folder.empty(); Folder = sys::path::parent_path(Folder)) {
    const std::string Path = (Folder.rtrim('/') + "/.clang-tidy").str();
    const ErrorOr<vfs::Status> Kind = Tree.status(Path);
    if (!Kind || !Kind->isRegularFile() || Kind->getSize() == 0)
      continue;
    auto Text = Tree.getBufferForFile(Path);
    if (!Text)
      return createFileError(Path, Text.getError());
    Found.push_back({Path, std::move(*Text)});
  }
  return Found;
}

static Expected<ClangTidyOptions> parseOptionsFile(const OptionsFile &File) {
  std::string Cause;
  ErrorOr<ClangTidyOptions> Own = clang::tidy::parseConfigurationWithDiags(
      *File.Text, [&](const SMDiagnostic &Said) {
        if (Cause.empty())
          Cause = (Twine(Said.getLineNo()) + ": " + Said.getMessage()).str();
      });
  if (!Own)
    return createStringError(File.Path + ":" + Cause);
  return std::move(*Own);
}

static Expected<ClangTidyOptions> mergedOptions(ArrayRef<OptionsFile> Files) {
  if (Files.empty())
    return ClangTidyOptions();
  Expected<ClangTidyOptions> Own = parseOptionsFile(Files.front());
  if (!Own)
    return Own;
  if (Error Failure = verifyGlobs(Own->Checks.value_or(""), Files.front().Path,
                                  /*OnlyOurs=*/false))
    return Failure;
  if (!Own->InheritParentConfig.value_or(false))
    return Own;
  Expected<ClangTidyOptions> Inherited = mergedOptions(Files.drop_front());
  if (Inherited)
    Inherited->mergeWith(*Own, /*Order=*/0);
  return Inherited;
}

/// Every check is on until the command line or some .clang-tidy picks some.
/// From then on a folder can opt out with "-*", as it does for clang-tidy.
static bool picksChecks(ArrayRef<OptionsFile> Files, StringRef Extra) {
  return any_of(globsOf(Extra), isOurs) ||
         any_of(Files, [](const OptionsFile &File) {
           const auto Own = expectedToOptional(parseOptionsFile(File));
           return Own &&
                  StringRef(Own->Checks.value_or("")).contains("forkjoin-");
         });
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
  Expected<std::vector<OptionsFile>> Above = optionsFilesAbove(Folder, *Tree);
  if (!Above)
    return Above.takeError();
  for (const OptionsFile &File : *Above)
    Files.insert(File.Path);
  Expected<ClangTidyOptions> Read = mergedOptions(*Above);
  if (!Read)
    return Read.takeError();

  StringMap<std::string> CheckOptions;
  for (const auto &[Name, Option] : Read->CheckOptions)
    CheckOptions[Name] = Option.Value;
  const std::string Globs =
      (picksChecks(*Above, ExtraChecks) ? Read->Checks.value_or("")
                                        : "forkjoin-*") +
      "," + ExtraChecks;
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
