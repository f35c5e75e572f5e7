#include "tools/driver/VendorFlags.h"
#include "tools/driver/FileKinds.h"
#include "tools/driver/Workspace.h"
#include "clang/Driver/Types.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace forkjoin::driver {

static Words
expanded(const Words &Line, StringRef Directory,
         cl::TokenizerCallback Tokenize = cl::TokenizeGNUCommandLine) {
  SmallVector<const char *> All;
  for (const std::string &Word : Line)
    // CMake writes a module map during the build; Modules.h stands in for it.
    if (!StringRef(Word).ends_with(".modmap"))
      All.push_back(Word.c_str());
  BumpPtrAllocator Memory;
  if (errorToBool(cl::ExpansionContext(Memory, Tokenize)
                      .setCurrentDir(Directory)
                      .expandResponseFiles(All)))
    return Line;
  return {All.begin(), All.end()};
}

/// With any of these, Clang would drop every directive without a word.
static bool turnsOnOpenMP(StringRef Flag) {
  static const Regex Spellings(
      "^("
      "-fopenmp=libgomp|"                     // GCC
      "[-/]([qQ]i?|fi)openmp([=:]parallel)?|" // Intel
      "[-/]openmp(:(llvm|experimental))?|"    // Microsoft
      "-mp(=.*)?|"                            // NVIDIA
      "-qsmp(=.*)?|"                          // IBM
      "-homp|-Kopenmp|-xopenmp(=parallel)?"   // Cray, Fujitsu, Oracle
      ")$");
  return Flag.contains("mp") && Spellings.match(Flag) &&
         !Flag.contains("noomp");
}

static std::string compilerOf(const Words &Line) {
  return sys::path::stem(Line.front(), sys::path::Style::windows).lower();
}

static bool isMicrosoftStyle(const Words &Line) {
  return is_contained({"cl", "clang-cl", "icl", "icx-cl"}, compilerOf(Line)) ||
         is_contained(Line, "--driver-mode=cl") ||
         is_contained(Line, "/nologo") || is_contained(Line, "/c");
}

static bool hasWindowsHeaders(const Words &Line) {
  const Regex Names("^[-/](winsysroot|vctoolsdir|imsvc)");
  return sys::Process::GetEnv("INCLUDE") ||
         any_of(Line, [&](StringRef Word) { return Names.match(Word); });
}

/// Without Windows' headers, the file can only be read as if for this machine.
static Words fromMicrosoft(const Words &Line, StringRef File) {
  constexpr std::pair<StringLiteral, StringLiteral> WithValue[] = {
      {"D", "-D"},
      {"U", "-U"},
      {"I", "-I"},
      {"FI", "-include"},
      {"external:I", "-isystem"}};
  Words Made = {"clang", "-fms-extensions"};
  for (size_t At = 1; At < Line.size() && Line[At] != "--"; ++At) {
    StringRef Flag = Line[At];
    if (Flag.starts_with("@") || Flag == "-fopenmp" || turnsOnOpenMP(Flag))
      Made.push_back(Flag.str());
    if (Flag == File || !(Flag.consume_front("/") || Flag.consume_front("-")))
      continue;
    if (Flag == "TP" || Flag == "TC")
      Made.push_back(Flag == "TP" ? "-xc++" : "-xc");
    else if (Flag.consume_front("clang:"))
      Made.push_back(Flag.str());
    else if (Flag.consume_front("std:") || Flag.consume_front("Qstd="))
      Made.push_back(Flag == "clatest" ? "-std=c2x"
                     : Flag == "c++latest" || Flag.starts_with("c++23")
                         ? "-std=c++2b"
                         : "-std=" + Flag.str());
    else
      for (const auto &[Theirs, Ours] : WithValue)
        if (Flag.consume_front(Theirs)) {
          const StringRef Value = Flag.empty() && At + 1 < Line.size()
                                      ? StringRef(Line[++At])
                                      : Flag;
          Made.push_back(Ours.str());
          Made.push_back(Theirs == "D" ? Value.str()
                                       : sys::path::convert_to_slash(
                                             Value, sys::path::Style::windows));
          break;
        }
  }
  Made.push_back(File.str());
  return Made;
}

/// The value of the nvcc option at \p At, if it has one of \p Names.
static std::optional<StringRef>
nvccValue(const Words &Line, size_t &At,
          std::initializer_list<StringRef> Names) {
  const auto [Name, Value] = StringRef(Line[At]).split('=');
  if (!is_contained(Names, Name))
    return std::nullopt;
  return Name == Line[At] && At + 1 < Line.size() ? StringRef(Line[++At])
                                                  : Value;
}

static Words withOptionsFiles(const Words &Line, StringRef Directory) {
  Words Made;
  for (size_t At = 0; At < Line.size(); ++At) {
    if (const auto Files = nvccValue(Line, At, {"--options-file", "-optf"}))
      for (const StringRef Name : split(*Files, ','))
        Made.push_back("@" + Name.str());
    else
      Made.push_back(Line[At]);
  }
  return expanded(Made, Directory);
}

/// Clang can read CUDA only with a toolkit that it knows, which plain host code
/// does not need.
static bool hasDeviceCode(StringRef Path) {
  const auto Text = expectedToOptional(readFile(Path));
  return !Text || Regex("__global__|__device__|<<<").match(*Text);
}

static Words fromNvcc(const Words &Line, StringRef File, StringRef Directory) {
  constexpr std::pair<StringLiteral, StringLiteral> Lists[] = {
      {"--include-path", "-I"},
      {"--system-include", "-isystem"},
      {"--define-macro", "-D"},
      {"--undefine-macro", "-U"},
      {"--pre-include", "-include"}};
  const Regex ForTheHost("^(@|-[DUIO]|-f|-m|-pthread$)");
  Words Made = {"clang"};
  bool IsCuda = hasExtension(File, {".cu"});
  for (size_t At = 1; At < Line.size(); ++At) {
    const auto *List = find_if(Lists, [&](const auto &Names) {
      return is_contained({Names.first, Names.second},
                          StringRef(Line[At]).split('=').first);
    });
    if (List != std::end(Lists)) {
      const StringRef Items = *nvccValue(Line, At, {List->first, List->second});
      for (const StringRef Item : split(Items, ','))
        Made.insert(Made.end(), {List->second.str(), Item.str()});
    } else if (const auto Host =
                   nvccValue(Line, At, {"-Xcompiler", "--compiler-options"})) {
      SmallVector<StringRef> Flags;
      SplitString(*Host, Flags, ", \"");
      for (const StringRef Flag : Flags)
        Made.push_back(Flag.str());
    } else if (const auto Standard = nvccValue(Line, At, {"-std", "--std"})) {
      Made.push_back("-std=" + Standard->str());
    } else if (const auto Language = nvccValue(Line, At, {"-x", "--x"})) {
      IsCuda = *Language == "cu";
      Made.push_back(*Language == "c" ? "-xc" : "-xc++");
    } else if (ForTheHost.match(Line[At])) {
      Made.push_back(Line[At]);
    }
  }
  if (IsCuda && hasDeviceCode(canonical(File, Directory)))
    Made.insert(Made.end(), {"-xcuda", "--cuda-host-only"});
  else if (IsCuda)
    Made.push_back("-xc++");
  // nvcc adds its toolkit's headers by itself.
  if (sys::path::is_absolute(Line.front()))
    Made.push_back("-isystem" +
                   canonical("../../include", canonical(Line.front())));
  Made.push_back(File.str());
  return Made;
}

/// Whether Clang would take the flag for another, or write a file for it.
static bool misleads(StringRef Flag) {
  // Intel's -xHost and -xCORE-AVX2 name processors.
  if (Flag.consume_front("-x"))
    return !Flag.empty() &&
           clang::driver::types::lookupTypeForTypeSpecifier(
               Flag.str().c_str()) == clang::driver::types::TY_INVALID;
  return Flag.starts_with("-fopenmp-targets=") ||
         Flag.starts_with("-fmodule-output");
}

Words inClangSpelling(Words Line, StringRef File, StringRef Directory) {
  for (std::string &Word : Line)
    if (StringRef Name = Word; Name.consume_front("-qoptfile="))
      Word = "@" + Name.str();
  const bool IsMicrosoft = isMicrosoftStyle(Line);
  Line = expanded(Line, Directory,
                  IsMicrosoft ? cl::TokenizeWindowsCommandLine
                              : cl::TokenizeGNUCommandLine);
  const bool StaysMicrosoft = IsMicrosoft && hasWindowsHeaders(Line);
  if (compilerOf(Line) == "nvcc")
    Line = fromNvcc(withOptionsFiles(Line, Directory), File, Directory);
  else if (IsMicrosoft && !StaysMicrosoft)
    Line = fromMicrosoft(Line, File);

  Words Made;
  for (StringRef Word : Line) {
    if (turnsOnOpenMP(Word))
      Made.push_back(StaysMicrosoft ? "/openmp" : "-fopenmp");
    else if (Word.consume_front("-qinclude="))
      Made.insert(Made.end(), {"-include", Word.str()});
    else if (Word.consume_front("--c++"))
      Made.push_back("-std=c++" + Word.str());
    else if (!misleads(Word))
      Made.push_back(Word.str());
  }
  return Made;
}

} // namespace forkjoin::driver
