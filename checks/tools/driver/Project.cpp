#include "tools/driver/Project.h"
#include "model/ModelFile.h"
#include "report/Report.h"
#include "tools/driver/CompileFlags.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace forkjoin::driver {

namespace tooling = clang::tooling;
using CompileCommands = std::vector<tooling::CompileCommand>;

constexpr StringLiteral DatabaseName = "compile_commands.json";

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

/// A database in \p Folder, or in a build folder one or two levels below it.
static std::string databaseNear(StringRef Folder, unsigned Depth = 0) {
  const std::string Own = (Folder + "/" + DatabaseName).str();
  if (sys::fs::is_regular_file(Own))
    return Own;
  std::vector<std::string> Below;
  std::error_code Failure;
  for (sys::fs::directory_iterator Item(Folder, Failure), End;
       Depth < 3 && !Failure && Item != End; Item.increment(Failure)) {
    const StringRef Name = sys::path::filename(Item->path());
    if (Depth > 0 || Name.starts_with("build") || Name == "_build" ||
        Name.starts_with("cmake-build") || Name == "out")
      Below.push_back(Item->path());
  }
  sort(Below);
  for (const std::string &Next : Below)
    if (std::string Found = databaseNear(Next, Depth + 1); !Found.empty())
      return Found;
  return "";
}

static Expected<std::string> findDatabase(const Options &Given) {
  if (!Given.BuildDir.empty())
    return sys::fs::is_regular_file(Given.BuildDir)
               ? Given.BuildDir
               : (Given.BuildDir + "/" + DatabaseName).str();
  for (const std::string &Start :
       {canonical(Given.Paths.empty() ? "." : Given.Paths.front()),
        canonical(".")})
    for (StringRef Folder = Start; !Folder.empty();
         Folder = sys::path::parent_path(Folder)) {
      if (std::string Found = databaseNear(Folder); !Found.empty())
        return Found;
      if (sys::fs::exists(Folder + "/.git"))
        break;
    }
  return createStringError(
      "found no " + DatabaseName +
      "; name its folder with -p (CMake writes one with "
      "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON), or give compiler flags after '--'");
}

static Expected<CompileCommands> readDatabase(StringRef Path) {
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  // Clang's reader stops at a syntax error, and keeps what came before it.
  StringRef Json = *Text;
  Json.consume_front("\xEF\xBB\xBF");
  if (Error Failure = json::parse(report::asUnicode(Json)).takeError())
    return createStringError(Path + ": " + toString(std::move(Failure)));
  std::string Cause;
  auto Database = tooling::JSONCompilationDatabase::loadFromBuffer(
      Json, Cause, tooling::JSONCommandLineSyntax::AutoDetect);
  if (!Database)
    return createStringError(Path + ": " + Cause);
  // A cross compiler's name gives the target only if LLVM knows that target.
  InitializeAllTargetInfos();
  CompileCommands All = tooling::inferTargetAndDriverMode(std::move(Database))
                            ->getAllCompileCommands();
  for (tooling::CompileCommand &Entry : All)
    Entry.Directory = canonical(Entry.Directory, sys::path::parent_path(Path));
  return All;
}

static CompileCommands commandsFromFlags(const Options &Given) {
  CompileCommands All;
  auto Add = [&](StringRef File) {
    std::vector<std::string> Words = {"clang"};
    append_range(Words, *Given.CompilerFlags);
    Words.push_back((sys::path::is_absolute(File) ? "" : "./") + File.str());
    All.emplace_back(canonical("."), File, std::move(Words), "");
  };
  for (const std::string &Path : Given.Paths) {
    if (!sys::fs::is_directory(Path)) {
      Add(Path);
      continue;
    }
    std::error_code Failure;
    for (sys::fs::recursive_directory_iterator Item(Path, Failure, false), End;
         Item != End; Item.increment(Failure)) {
      const StringRef Name = sys::path::filename(Item->path());
      if (Name.starts_with(".") || Name == "CMakeFiles")
        Item.no_push();
      else if (isSourceFile(Name))
        Add(Item->path());
    }
  }
  return All;
}

/// Which of \p Files the paths of the command line name. Each must name some.
static Expected<std::vector<bool>> choose(ArrayRef<std::string> Files,
                                          const Options &Given) {
  std::vector<bool> Chosen(Files.size(),
                           Given.Paths.empty() || Given.CompilerFlags);
  for (const std::string &Path : Given.Paths) {
    if (!sys::fs::exists(Path))
      return createStringError("'" + Path + "' does not exist");
    const std::string Real = canonical(Path);
    bool Matches = false;
    for (const auto [Index, File] : enumerate(Files))
      if (isWithin(File, Real))
        Chosen[Index] = Matches = true;
    if (!Matches)
      return createStringError("no files matched '" + Path + "': " +
                               (Given.CompilerFlags
                                    ? "it holds no C or C++ source"
                                    : DatabaseName + " has no command for it"));
  }
  return Chosen;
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
    const std::string Real = canonical(*Database);
    BuildDir = sys::path::parent_path(Real);
    if (Error Failure = readDatabase(Real).moveInto(All))
      return Failure;
    Precompiled = findPrecompiledHeaders(All);
    erase_if(All, std::not_fn(compilesSource));
  }

  std::vector<std::string> Files;
  for (const tooling::CompileCommand &Entry : All)
    Files.push_back(canonical(Entry.Filename, Entry.Directory));
  Project Made{Workspace(Files, BuildDir), BuildDir, {}};
  Expected<std::vector<bool>> Chosen = choose(Files, Given);
  if (!Chosen)
    return Chosen.takeError();
  Expected<Exclusions> Excluded =
      Exclusions::create(Given.Excludes, Made.Names);
  if (!Excluded)
    return Excluded.takeError();

  for (const auto [Index, Entry] : enumerate(All)) {
    Command Next;
    Next.Path = Made.Names.relative(Files[Index]);
    if (!(*Chosen)[Index] || Excluded->contains(Next.Path))
      continue;
    Expected<const Configuration &> Config = Configs.of(Files[Index]);
    if (!Config)
      return Config.takeError();
    Next.Config = &*Config;
    Next.Directory = Entry.Directory;
    Next.File = sys::path::is_absolute(Entry.Filename)
                    ? Entry.Filename
                    : Entry.Directory + "/" + Entry.Filename;
    Next.Arguments = argumentsForClang(Entry, *Config, Precompiled);
    Made.Commands.push_back(std::move(Next));
  }
  if (Made.Commands.empty())
    return createStringError(
        "no files matched: " +
        (All.empty() ? DatabaseName + " compiles no C or C++ source"
                     : Twine("--exclude leaves none")));
  putInOrder(Made.Commands);
  if (Error Failure = hashModels(Made.Commands, Made.Names))
    return Failure;
  return Made;
}

} // namespace forkjoin::driver
