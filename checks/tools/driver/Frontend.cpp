#include "tools/driver/Frontend.h"
#include "compat/Frontend.h"
#include "extract/Extract.h"
#include "tools/driver/NoLint.h"
#include "tools/driver/Shortcuts.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace forkjoin::driver {

using clang::CompilerInstance;
using clang::CompilerInvocation;

constexpr StringLiteral PrefixSource = "/forkjoin-tidy/prefix.h";
constexpr StringLiteral PrefixBinary = "/forkjoin-tidy/prefix.pch";

namespace {

class ErrorCollector : public clang::DiagnosticConsumer {
public:
  explicit ErrorCollector(const Workspace &Names) : Names(Names) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Severity,
                        const clang::Diagnostic &Said) override {
    constexpr size_t MostShown = 3;
    DiagnosticConsumer::HandleDiagnostic(Severity, Said);
    if (Severity < clang::DiagnosticsEngine::Error ||
        Errors.size() == MostShown)
      return;
    if (Errors.empty())
      LacksHeader = Said.getID() == clang::diag::err_pp_file_not_found;
    SmallString<128> Message;
    Said.FormatDiagnostic(Message);
    Errors.push_back({pointOf(Said), Message.str().str()});
  }

  std::vector<report::Remark> Errors;
  /// That is the first error.
  bool LacksHeader = false;

private:
  report::Point pointOf(const clang::Diagnostic &Said) const {
    if (!Said.hasSourceManager() || Said.getLocation().isInvalid())
      return {};
    const clang::SourceManager &Sources = Said.getSourceManager();
    const auto [File, Offset] =
        Sources.getDecomposedExpansionLoc(Said.getLocation());
    const auto Entry = Sources.getFileEntryRefForID(File);
    if (!Entry)
      return {};
    return {Names.relative(canonical(Entry->getName())),
            Sources.getLineNumber(File, Offset),
            Sources.getColumnNumber(File, Offset), Offset};
  }

  const Workspace &Names;
};

/// Lets a watcher see the preprocessor that an action uses.
template <class Action> class Watched : public Action {
public:
  std::unique_ptr<PreprocessorWatcher> Watcher;

protected:
  void ExecuteAction() override {
    Watcher = watch(this->getCompilerInstance().getPreprocessor(),
                    !this->usesPreprocessorOnly());
    Action::ExecuteAction();
  }
};

template <class Action> class Shortened : public Action {
public:
  ShortcutState Shortcuts;

protected:
  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(CompilerInstance &Compiler, StringRef File) override {
    auto Consumer = Action::CreateASTConsumer(Compiler, File);
    if (Consumer && Compiler.getFrontendOpts().SkipFunctionBodies)
      return withShortcuts(std::move(Consumer), Shortcuts);
    return Consumer;
  }
};

class ExtractAction : public Shortened<clang::SyntaxOnlyAction> {
public:
  const Model *Libraries = nullptr;
  const Workspace *Names = nullptr;
  /// See restoreOrder.
  ArrayRef<OwnHeader> InPrefix, InFile;
  Unit Made;

protected:
  void ExecuteAction() override {
    SyntaxOnlyAction::ExecuteAction();
    CompilerInstance &Compiler = getCompilerInstance();
    if (Compiler.getDiagnostics().hasErrorOccurred())
      return;
    if (!InPrefix.empty() &&
        !restoreOrder(Compiler.getASTContext(), Compiler.getPreprocessor(),
                      InPrefix, InFile)) {
      Made.Failure = "the order of its headers decides what a name means";
      return;
    }
    Extraction Found = extractFacts(Compiler.getASTContext(), *Libraries);
    Made.Facts = std::move(Found.Facts);
    for (std::string &Path : Made.Facts.Paths) {
      Made.Files.push_back(traitsOf(Path));
      Path = Names->relative(realPathIn(Compiler.getVirtualFileSystem(), Path));
    }
    Made.Silences = findSilences(Compiler.getSourceManager(), Found.Locations);
  }

private:
  FileTraits traitsOf(StringRef Path) {
    CompilerInstance &Compiler = getCompilerInstance();
    const auto File = Compiler.getFileManager().getOptionalFileRef(Path);
    if (!File)
      return {};
    const auto Text =
        Compiler.getSourceManager().getMemoryBufferForFileOrNone(*File);
    return {
        Text ? xxh3_64bits(Text->getBuffer()) : 0,
        clang::SrcMgr::isSystem(
            Compiler.getPreprocessor().getHeaderSearchInfo().getFileDirFlavor(
                *File))};
  }
};

} // namespace

/// Leaves what decides the meaning of the code, and nothing that writes a file.
static void onlyParse(CompilerInvocation &Invocation) {
  Invocation.getDependencyOutputOpts() = {};
  clang::DiagnosticOptions &Diagnostics = Invocation.getDiagnosticOpts();
  // Some of Clang's warnings are errors by default, in code that GCC accepts.
  Diagnostics.Warnings = {"no-everything"};
  Diagnostics.IgnoreWarnings = true;
  Diagnostics.PedanticErrors = false;
  Diagnostics.ShowCarets = false;
  Diagnostics.SpellCheckingLimit = 0;
  Diagnostics.VerifyDiagnostics = false;
  Diagnostics.DiagnosticLogFile.clear();
  Diagnostics.DiagnosticSerializationFile.clear();
  clang::FrontendOptions &Frontend = Invocation.getFrontendOpts();
  Frontend.DisableFree = true;
  Frontend.StatsFile.clear();
  Frontend.AddPluginActions.clear();
  clang::PreprocessorOptions &Preprocessing = Invocation.getPreprocessorOpts();
  Preprocessing.ImplicitPCHInclude.clear();
  Preprocessing.PCHThroughHeader.clear();
  Invocation.getLangOpts().NoSanitizeFiles.clear();
}

/// GCC knows processors that this Clang does not.
static void forgetUnknownProcessor(clang::TargetOptions &Target,
                                   clang::DiagnosticsEngine &Quiet) {
  Target.TuneCPU.clear();
  Target.FPMath.clear();
  if (!compat::isKnownTarget(Target, Quiet))
    Target.CPU.clear();
}

/// CMake includes precompiled headers from a file that is marked as the
/// system's, which would make the project's own headers a library.
static void unmarkCMakeHeader(clang::PreprocessorOptions &Preprocessing,
                              vfs::FileSystem &Tree) {
  for (const std::string &Path : Preprocessing.Includes) {
    if (sys::path::stem(Path) != "cmake_pch")
      continue;
    if (const auto Text = Tree.getBufferForFile(Path))
      Preprocessing.addRemappedFile(Path,
                                    MemoryBuffer::getMemBufferCopy(
                                        Regex("#pragma [A-Za-z]+ system_header")
                                            .sub("", (*Text)->getBuffer()))
                                        .release());
  }
}

static std::string pathOf(const CompiledModule &Module) {
  return "/forkjoin-tidy/" + Module.Name + ".pcm";
}

static void useImports(CompilerInvocation &Invocation,
                       ArrayRef<CompiledModule> Imports) {
  for (const CompiledModule &Module : Imports)
    Invocation.getHeaderSearchOpts().PrebuiltModuleFiles[Module.Name] =
        pathOf(Module);
  // GCC lets a module and its users differ in flags that Clang would compare.
  if (!Imports.empty())
    Invocation.getPreprocessorOpts().DisablePCHOrModuleValidation =
        clang::DisableValidationForModuleKind::All;
}

static SourceTree withImports(const Compilation &How) {
  if (How.Imports.empty())
    return How.Tree;
  auto Memory = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  for (const CompiledModule &Module : How.Imports)
    Memory->addFileNoOwn(pathOf(Module), 0, Module.Bytes);
  auto Both = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(How.Tree);
  Both->pushOverlay(Memory);
  return Both;
}

static Expected<std::shared_ptr<CompilerInvocation>>
invocationOf(const Compilation &How) {
  const Command &What = How.What;
  if (const std::error_code Failure =
          How.Tree->setCurrentWorkingDirectory(What.Directory))
    return createStringError("cannot enter '" + What.Directory +
                             "': " + Failure.message());
  std::vector<const char *> Words;
  for (const std::string &Word : What.Arguments) {
    if (StringRef(Word).starts_with("@"))
      return createStringError("cannot read the response file '" +
                               Word.substr(1) +
                               "'; build the project first if it is generated");
    Words.push_back(Word.c_str());
  }
  const std::string Resources = ("-resource-dir=" + How.ResourceDir).str();
  if (!Words.empty())
    Words.insert(Words.begin() + 1, Resources.c_str());

  // Flags that only another compiler knows draw errors, which do not matter.
  clang::IgnoringDiagConsumer Ignored;
  const auto Quiet = compat::createCompiler(
      std::make_shared<CompilerInvocation>(), How.Tree, Ignored);
  clang::CreateInvocationOptions Lenient;
  Lenient.Diags = &Quiet->getDiagnostics();
  Lenient.VFS = How.Tree;
  Lenient.RecoverOnError = true;
  std::shared_ptr<CompilerInvocation> Invocation =
      Words.empty() ? nullptr : clang::createInvocation(Words, Lenient);
  if (!Invocation || Invocation->getFrontendOpts().Inputs.empty())
    return createStringError("its command compiles no C or C++ source");
  auto &Inputs = Invocation->getFrontendOpts().Inputs;
  Inputs = {clang::FrontendInputFile(What.File, Inputs.front().getKind())};
  onlyParse(*Invocation);
  forgetUnknownProcessor(Invocation->getTargetOpts(), Quiet->getDiagnostics());
  unmarkCMakeHeader(Invocation->getPreprocessorOpts(), *How.Tree);
  useImports(*Invocation, How.Imports);
  Invocation->getFrontendOpts().SkipFunctionBodies = How.SkipsBodies;
  return Invocation;
}

static bool run(std::shared_ptr<CompilerInvocation> Invocation, SourceTree Tree,
                clang::FrontendAction &Action, ErrorCollector &Errors) {
  // Never destroyed: the process is about to end.
  CompilerInstance *Compiler =
      compat::createCompiler(std::move(Invocation), std::move(Tree), Errors)
          .release();
  return Compiler->ExecuteAction(Action);
}

static void keepMacros(CompilerInvocation &Invocation,
                       ArrayRef<std::string> Names) {
  clang::PreprocessorOptions &Preprocessing = Invocation.getPreprocessorOpts();
  erase_if(Preprocessing.Macros, [&](const auto &Flag) {
    const auto &[Text, IsUndef] = Flag;
    return !IsUndef &&
           !is_contained(Names, Text.substr(0, Text.find_first_of("=(")));
  });
  Preprocessing.Includes.clear();
  Preprocessing.MacroIncludes.clear();
  Preprocessing.clearRemappedFiles();
}

/// A hash of the options that bear on how a given system header is parsed.
static uint64_t dialectOf(CompilerInvocation Invocation,
                          ArrayRef<std::string> Macros) {
  keepMacros(Invocation, Macros);
  auto &Inputs = Invocation.getFrontendOpts().Inputs;
  Inputs = {clang::FrontendInputFile(PrefixSource, Inputs.front().getKind())};
  Invocation.getHeaderSearchOpts().UserEntries.clear();
  clang::CodeGenOptions &Output = Invocation.getCodeGenOpts();
  Output.MainFileName.clear();
  Output.DebugCompilationDir.clear();
  Output.CoverageCompilationDir.clear();
  Output.SplitDwarfFile.clear();
  Output.SplitDwarfOutput.clear();
  return xxh3_64bits(join(Invocation.getCC1CommandLine(), "\n"));
}

static SourceTree withPrefix(SourceTree Below, const Prefix &Shared) {
  auto Memory = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  Memory->addFile(PrefixSource, 0,
                  MemoryBuffer::getMemBufferCopy(Shared.Source));
  Memory->addFileNoOwn(PrefixBinary, 0, Shared.Precompiled);
  auto Both = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(std::move(Below));
  Both->pushOverlay(Memory);
  return Both;
}

std::optional<Survey> survey(const Compilation &How) {
  const auto Invocation = expectedToOptional(invocationOf(How));
  Watched<clang::PreprocessOnlyAction> Action;
  ErrorCollector Errors(How.Names);
  if (!Invocation || !run(*Invocation, How.Tree, Action, Errors))
    return std::nullopt;
  Survey Seen = Action.Watcher->result();
  Seen.Dialect = dialectOf(**Invocation, Seen.Macros);
  return Seen;
}

std::optional<PrefixContents> precompile(const Compilation &How,
                                         const PlannedPrefix &Plan) {
  const auto Invocation = expectedToOptional(invocationOf(How));
  if (!Invocation)
    return std::nullopt;
  keepMacros(**Invocation, Plan.Macros);
  (*Invocation)->getLangOpts().PCHInstantiateTemplates = true;
  clang::FrontendOptions &Frontend = (*Invocation)->getFrontendOpts();
  Frontend.Inputs = {clang::FrontendInputFile(
      PrefixSource, Frontend.Inputs.front().getKind().getHeader())};
  Frontend.OutputFile = "-";
  Watched<Shortened<clang::GeneratePCHAction>> Action;
  ErrorCollector Errors(How.Names);
  if (!run(*Invocation, withPrefix(How.Tree, {Plan.Source, {"", ""}}), Action,
           Errors))
    return std::nullopt;
  outs().flush();
  return PrefixContents{Action.Watcher->result(), Action.Shortcuts.IsExtended};
}

bool compileModule(const Compilation &How) {
  const auto Invocation = expectedToOptional(invocationOf(How));
  if (!Invocation)
    return false;
  (*Invocation)->getFrontendOpts().OutputFile = "-";
  clang::GenerateModuleInterfaceAction Action;
  ErrorCollector Errors(How.Names);
  const bool IsCompiled = run(*Invocation, withImports(How), Action, Errors);
  outs().flush();
  return IsCompiled;
}

static Unit extract(const Compilation &How, const Model &Libraries,
                    ExtractAction &Action, const Prefix *Shared) {
  Action.Libraries = &Libraries;
  Action.Names = &How.Names;
  ErrorCollector Errors(How.Names);
  Unit Failed;
  auto Invocation = invocationOf(How);
  if (!Invocation) {
    Failed.Failure = toString(Invocation.takeError());
    return Failed;
  }
  if (Shared) {
    clang::PreprocessorOptions &Options = (*Invocation)->getPreprocessorOpts();
    Options.ImplicitPCHInclude = PrefixBinary;
    // The surveys have compared all that matters, and Clang would compare more.
    Options.DisablePCHOrModuleValidation =
        clang::DisableValidationForModuleKind::PCH;
  }
  if (run(*Invocation,
          Shared ? withPrefix(How.Tree, *Shared) : withImports(How), Action,
          Errors))
    return std::move(Action.Made);
  if (How.What.IsBorrowed)
    Failed.Failure = "it does not compile with a borrowed command; add it to "
                     "the build, or --exclude it";
  else if (Errors.LacksHeader)
    Failed.Failure =
        "it does not compile; generate or install the missing header, give its "
        "folder with --extra-arg=-IFOLDER, or --exclude the file";
  else
    Failed.Failure = "it does not compile; mend it, add a flag with "
                     "--extra-arg, or --exclude it";
  Failed.Errors = std::move(Errors.Errors);
  return Failed;
}

Unit parse(const Compilation &How, const Model &Libraries) {
  ExtractAction Action;
  return extract(How, Libraries, Action, nullptr);
}

Unit parseAfter(const Prefix &Shared, const Survey &Seen,
                const Compilation &How, const Model &Libraries) {
  const auto &[InPrefix, ExtendsLibrary] = Shared.Contents;
  Watched<ExtractAction> Action;
  Action.Shortcuts.WasExtended = ExtendsLibrary;
  Action.InPrefix = InPrefix.OwnHeaders;
  Action.InFile = Seen.OwnHeaders;
  Unit Made = extract(How, Libraries, Action, &Shared);
  if (Made.Failure.empty() &&
      InPrefix.UserTokens + Action.Watcher->result().UserTokens !=
          Seen.UserTokens)
    Made.Failure = "the shared headers change what its code expands to";
  // What those headers instantiate has been made without this file's templates.
  if (Made.Failure.empty() && !InPrefix.OwnHeaders.empty() &&
      Action.Shortcuts.IsExtended)
    Made.Failure = "it adds templates to a library";
  return Made;
}

} // namespace forkjoin::driver
