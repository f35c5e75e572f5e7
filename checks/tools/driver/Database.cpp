#include "tools/driver/Database.h"
#include "report/Report.h"
#include "tools/driver/Console.h"
#include "tools/driver/FileKinds.h"
#include "tools/driver/Workspace.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;

namespace forkjoin::driver {

namespace tooling = clang::tooling;

/// Adds the database in \p Folder, and those in the build folders below it.
static void findNear(StringRef Folder, std::vector<std::string> &Found,
                     unsigned Depth = 0) {
  const std::string Own = (Folder + "/" + DatabaseName).str();
  if (sys::fs::is_regular_file(Own)) {
    if (!is_contained(Found, canonical(Own)))
      Found.push_back(canonical(Own));
    if (Depth > 0)
      return;
  }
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
    findNear(Next, Found, Depth + 1);
}

static std::vector<std::string> findAbove(StringRef Folder) {
  std::vector<std::string> Found;
  for (; !Folder.empty(); Folder = sys::path::parent_path(Folder)) {
    findNear(Folder, Found);
    if (!Found.empty() || sys::fs::exists(Folder + "/.git"))
      break;
  }
  return Found;
}

Expected<std::string> findDatabase(const Options &Given) {
  if (!Given.BuildDir.empty())
    return sys::fs::is_regular_file(Given.BuildDir)
               ? canonical(Given.BuildDir)
               : canonical(DatabaseName, Given.BuildDir);
  const std::string Here = canonical(".");
  std::vector<std::string> Found;
  if (!Given.Paths.empty())
    Found = findAbove(canonical(Given.Paths.front()));
  if (Found.empty())
    Found = findAbove(Here);
  if (Found.empty())
    return createStringError("found no " + DatabaseName +
                             "; name its folder with -p (CMake writes one with "
                             "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON), or give "
                             "compiler flags after '--'");
  if (Found.size() > 1) {
    std::vector<std::string> Names;
    for (StringRef Path : Found) {
      Path.consume_front(Here + "/");
      Names.push_back(Path.str());
    }
    printNote("using '" + Names.front() + "', and not " +
              listOf(ArrayRef(Names).drop_front()) + "; -p chooses");
  }
  return Found.front();
}

Expected<CompileCommands> readDatabase(StringRef Path) {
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

CompileCommands commandsFromFlags(const Options &Given) {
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

} // namespace forkjoin::driver
