#include "tools/driver/Project.h"
#include "model/ModelFile.h"
#include "tools/driver/CompileFlags.h"
#include "tools/driver/Database.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace forkjoin::driver {

Expected<Exclusions> Exclusions::create(ArrayRef<std::string> Globs,
                                        const Workspace &Names) {
  Exclusions Made;
  for (StringRef Glob : Globs) {
    if (!Glob.consume_front(Names.root() + "/"))
      Glob.consume_front("./");
    Expected<GlobPattern> Pattern =
        GlobPattern::create(Glob.rtrim('/'), /*MaxSubPatterns=*/1024);
    if (!Pattern)
      return createStringError("--exclude=" + Glob + ": " +
                               toString(Pattern.takeError()));
    Made.Patterns.push_back(std::move(*Pattern));
  }
  return Made;
}

bool Exclusions::contains(StringRef Path) const {
  for (; !Path.empty(); Path = sys::path::parent_path(Path))
    for (const GlobPattern &Pattern : Patterns)
      if (Pattern.match(Path) || Pattern.match(("/" + Path).str()))
        return true;
  return false;
}

/// The sources that \p File includes, if that is all it does.
static std::vector<std::string> unityMembersOf(StringRef File) {
  const std::string Text = expectedToOptional(readFile(File)).value_or("");
  static const Regex Include("^# *include *[\"<](.*)[\">]");
  std::vector<std::string> Members;
  SmallVector<StringRef, 2> Parts;
  for (StringRef Line : split(Text, '\n')) {
    Line = Line.trim();
    if (!Line.empty() && !Line.starts_with("#") && !Line.starts_with("/"))
      return {};
    if (Include.match(Line, &Parts) && isSourceFile(Parts[1]))
      Members.push_back(canonical(Parts[1], sys::path::parent_path(File)));
  }
  // One that is found on the include path leaves the file an ordinary source.
  if (!all_of(Members, [](StringRef Path) { return sys::fs::exists(Path); }))
    return {};
  return Members;
}

/// Each path of the command line must name some of \p Sources.
static Error verifyPaths(ArrayRef<std::string> Sources, const Options &Given) {
  for (const std::string &Path : Given.Paths) {
    if (!sys::fs::exists(Path))
      return createStringError("'" + Path + "' does not exist");
    const std::string Real = canonical(Path);
    if (none_of(Sources, [&](StringRef File) { return isWithin(File, Real); }))
      return createStringError(
          "no files matched '" + Path + "': " +
          (Given.CompilerFlags
               ? "it holds no C or C++ source"
               : DatabaseName + " has no command for it; configure again, or "
                                "give its flags after '--'"));
  }
  return Error::success();
}

static Error hashModels(std::vector<Command> &Commands,
                        const Workspace &Names) {
  DenseMap<const Configuration *, uint64_t> Hashes;
  for (Command &Next : Commands) {
    const auto [Hash, IsNew] = Hashes.try_emplace(Next.Config);
    if (IsNew)
      for (const std::string &Name : Next.Config->Values.ModelFiles) {
        Expected<std::string> Path =
            findModelFile(Name, Names.absolute(Next.Path));
        Expected<std::string> Text = Path ? readFile(*Path) : Path.takeError();
        if (!Text)
          return Text.takeError();
        Hash->second = xxh3_64bits(std::to_string(Hash->second) + *Text);
      }
    Next.ModelHash = Hash->second;
  }
  return Error::success();
}

/// Sorts, drops repeated commands, and numbers the rest.
static void putInOrder(std::vector<Command> &Commands) {
  auto KeyOf = [](const Command &C) {
    return std::tie(C.Path, C.Arguments, C.Directory);
  };
  sort(Commands,
       [&](const Command &A, const Command &B) { return KeyOf(A) < KeyOf(B); });
  Commands.erase(std::unique(Commands.begin(), Commands.end(),
                             [&](const Command &A, const Command &B) {
                               return KeyOf(A) == KeyOf(B);
                             }),
                 Commands.end());
  for (auto [Index, Next] : enumerate(Commands)) {
    Next.Number = Index;
    if (Index > 0 && Commands[Index - 1].Path == Next.Path)
      Next.Variant = Commands[Index - 1].Variant + 1;
  }
}

bool Project::covers(StringRef Path) const {
  const std::string File = Chosen.empty() ? "" : canonical(Path, Names.root());
  return !Excluded.contains(Path) &&
         (Chosen.empty() || any_of(Chosen, [&](StringRef Named) {
            return isWithin(File, Named);
          }));
}

Error Project::add(std::vector<Command> More, Configurations &Configs) {
  for (Command &Next : More) {
    Expected<const Configuration &> Config =
        Configs.of(canonical(Next.Path, Names.root()));
    if (!Config)
      return Config.takeError();
    Next.Config = &*Config;
  }
  if (Error Failure = hashModels(More, Names))
    return Failure;
  move(More, std::back_inserter(Commands));
  putInOrder(Commands);
  return Error::success();
}

Expected<Project> loadProject(const Options &Given, Configurations &Configs) {
  CompileCommands All;
  PrecompiledHeaders Precompiled;
  std::string BuildDir;
  if (Given.CompilerFlags) {
    All = commandsFromFlags(Given);
  } else {
    Expected<std::string> Database = findDatabase(Given);
    if (!Database)
      return Database.takeError();
    BuildDir = sys::path::parent_path(*Database);
    if (Error Failure = readDatabase(*Database).moveInto(All))
      return Failure;
    Precompiled = findPrecompiledHeaders(All);
    keepSources(All);
  }

  std::vector<std::string> Files, Sources;
  std::vector<std::vector<std::string>> Members;
  for (const clang::tooling::CompileCommand &Entry : All) {
    Files.push_back(canonical(Entry.Filename, Entry.Directory));
    Sources.push_back(Files.back());
    append_range(Sources, Members.emplace_back(unityMembersOf(Files.back())));
  }
  if (Error Failure = verifyPaths(Sources, Given))
    return Failure;
  Project Made{Workspace(Sources, BuildDir), BuildDir, {}, {}, {}};
  for (const std::string &Path : Given.Paths)
    Made.Chosen.push_back(canonical(Path));
  if (Error Failure = Exclusions::create(Given.Excludes, Made.Names)
                          .moveInto(Made.Excluded))
    return Failure;

  std::vector<Command> Commands;
  for (const auto [Index, Entry] : enumerate(All)) {
    Command Next;
    Next.Path = Made.Names.relative(Files[Index]);
    for (const std::string &Member : Members[Index])
      Next.Members.push_back(Made.Names.relative(Member));
    // A folder's sources count even if they are links that lead out of it.
    const bool IsCovered = Given.CompilerFlags
                               ? !Made.Excluded.contains(Next.Path)
                               : Made.covers(Next.Path);
    if (!IsCovered && none_of(Next.Members, [&](StringRef Path) {
          return Made.covers(Path);
        }))
      continue;
    Expected<const Configuration &> Config = Configs.of(Files[Index]);
    if (!Config)
      return Config.takeError();
    Next.Directory = Entry.Directory;
    Next.File = sys::path::is_absolute(Entry.Filename)
                    ? Entry.Filename
                    : Entry.Directory + "/" + Entry.Filename;
    Next.Arguments = argumentsForClang(Entry, *Config, Precompiled);
    Commands.push_back(std::move(Next));
  }
  if (Commands.empty())
    return createStringError(
        "no files matched: " +
        (All.empty() ? DatabaseName + " compiles no C or C++ source"
                     : Twine("--exclude leaves none")));
  if (Error Failure = Made.add(std::move(Commands), Configs))
    return Failure;
  return Made;
}

} // namespace forkjoin::driver
