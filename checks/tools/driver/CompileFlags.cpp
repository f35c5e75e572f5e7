#include "tools/driver/CompileFlags.h"
#include "tools/driver/VendorFlags.h"
#include "tools/driver/Workspace.h"
#include "clang/Tooling/ArgumentsAdjusters.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace forkjoin::driver {

namespace tooling = clang::tooling;

static std::string outputOf(const tooling::CompileCommand &Entry) {
  auto Flag = find(Entry.CommandLine, "-o");
  return Entry.CommandLine.end() - Flag > 1 ? Flag[1] : Entry.Output;
}

static bool precompiles(const tooling::CompileCommand &Entry) {
  return hasExtension(outputOf(Entry), {".gch", ".pch"});
}

static bool compilesSource(const tooling::CompileCommand &Entry) {
  // An unknown extension is tried, so that nothing is passed over in silence.
  return !precompiles(Entry) && !is_contained(Entry.CommandLine, "-cc1") &&
         !hasExtension(Entry.Filename,
                       {".s",    ".sx",   ".asm", ".nasm",  ".f",
                        ".for",  ".f77",  ".f90", ".f95",   ".f03",
                        ".f08",  ".rc",   ".rs",  ".swift", ".d",
                        ".vala", ".ispc", ".pyx", ".java",  ".cs"});
}

void keepSources(std::vector<tooling::CompileCommand> &All) {
  erase_if(All, std::not_fn(compilesSource));
  StringSet<> Listed;
  for (const tooling::CompileCommand &Entry : All)
    Listed.insert(Entry.Filename);
  erase_if(All, [&](const tooling::CompileCommand &Entry) {
    return !isSourceFile(Entry.Filename) &&
           !is_contained(Entry.CommandLine, Entry.Filename) &&
           any_of(Entry.CommandLine, [&](StringRef Word) {
             return isSourceFile(Word) && Listed.contains(Word);
           });
  });
}

PrecompiledHeaders
findPrecompiledHeaders(ArrayRef<tooling::CompileCommand> All) {
  PrecompiledHeaders Found;
  for (const tooling::CompileCommand &Entry : All)
    if (precompiles(Entry) && !isSourceFile(Entry.Filename))
      Found[canonical(outputOf(Entry), Entry.Directory)] =
          canonical(Entry.Filename, Entry.Directory);
  return Found;
}

static void dropLaunchers(Words &Line) {
  while (Line.size() > 1 && !StringRef(Line[1]).starts_with("-") &&
         (StringRef(Line[0]).contains('=') ||
          is_contained(
              {"env", "ccache", "sccache", "distcc", "icecc", "buildcache"},
              sys::path::stem(Line[0]))))
    Line.erase(Line.begin());
}

/// Clang does not know the extension that each compiler gives a module file.
static void nameModuleLanguage(Words &Line, StringRef File) {
  if (!isModuleFile(File))
    return;
  // A later -std wins.
  Line.insert(Line.begin() + 1, {"-std=c++20", "-xc++"});
}

/// Another compiler made the precompiled files, if anything has yet.
static void includeHeadersAsText(Words &Line, StringRef Directory,
                                 const PrecompiledHeaders &Precompiled) {
  auto HeaderOf = [&](const Twine &Output) {
    return Precompiled.lookup(canonical(Output.str(), Directory));
  };
  for (size_t At = 0; At + 1 < Line.size(); ++At) {
    std::string &Flag = Line[At], &Name = Line[At + 1];
    std::string Header;
    if (Flag == "-include-pch" && Name != "-Xclang") {
      Header = HeaderOf(Name);
      const std::string Beside = Name.substr(0, Name.rfind('.'));
      if (Header.empty() && sys::fs::exists(canonical(Beside, Directory)))
        Header = Beside;
    } else if (Flag == "-include" && !Precompiled.empty()) {
      // GCC finds NAME.gch on the include path, where NAME itself may not be.
      for (StringRef Folder : Line)
        if (Header.empty() && Folder.consume_front("-I"))
          Header = HeaderOf(Folder + "/" + Name + ".gch");
    }
    if (!Header.empty()) {
      Flag = "-include";
      Name = Header;
    }
  }
}

std::vector<std::string>
argumentsForClang(const tooling::CompileCommand &Entry,
                  const Configuration &Config,
                  const PrecompiledHeaders &Precompiled) {
  Words Line = Entry.CommandLine;
  if (Line.empty())
    return Line;
  dropLaunchers(Line);
  // Clang looks for the standard library beside the compiler.
  if (ErrorOr<std::string> Compiler = sys::findProgramByName(Line[0]))
    Line[0] = *Compiler;
  Line = inClangSpelling(std::move(Line), Entry.Filename, Entry.Directory);
  nameModuleLanguage(Line, Entry.Filename);
  erase_if(Line, [&](const std::string &Word) {
    return is_contained(Config.RemovedArgs, Word);
  });
  Line.insert(Line.begin() + 1, Config.ExtraArgsBefore.begin(),
              Config.ExtraArgsBefore.end());
  Line.insert(find(Line, "--"), Config.ExtraArgs.begin(),
              Config.ExtraArgs.end());
  // The user's flags were added late, so that no compiler's dialect drops them.
  if (!Config.ExtraArgs.empty() || !Config.ExtraArgsBefore.empty())
    Line = inClangSpelling(std::move(Line), Entry.Filename, Entry.Directory);
  includeHeadersAsText(Line, Entry.Directory, Precompiled);
  for (const tooling::ArgumentsAdjuster &Adjust :
       {tooling::getClangStripOutputAdjuster(),
        tooling::getClangStripDependencyFileAdjuster(),
        tooling::getClangSyntaxOnlyAdjuster()})
    Line = Adjust(Line, Entry.Filename);
  return Line;
}

std::vector<std::string> argumentsForOtherFile(ArrayRef<std::string> Arguments,
                                               StringRef Own, StringRef Other) {
  if (Arguments.empty())
    return {};
  Words Line = tooling::transferCompileCommand({".", Own, Arguments, ""}, Other)
                   .CommandLine;
  nameModuleLanguage(Line, Other);
  return Line;
}

} // namespace forkjoin::driver
