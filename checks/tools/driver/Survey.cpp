#include "tools/driver/Survey.h"
#include "compat/Preprocessor.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Pragma.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <set>

using namespace llvm;

namespace forkjoin::driver {

using clang::MacroDefinition;
using clang::SourceLocation;
using clang::Token;
namespace tok = clang::tok;

static uint64_t mix(uint64_t Hash, uint64_t Next) {
  const uint64_t Both[] = {Hash, Next};
  return xxh3_64bits({reinterpret_cast<const uint8_t *>(Both), sizeof(Both)});
}

/// These may come in any order, and none of them configures another library.
static bool isStandardHeader(StringRef Name) {
  return Name.find_first_of("./") == Name.npos ||
         is_contained({"assert.h", "errno.h", "fcntl.h", "float.h",
                       "inttypes.h", "limits.h", "math.h", "pthread.h",
                       "signal.h", "stddef.h", "stdint.h", "stdio.h",
                       "stdlib.h", "string.h", "time.h", "unistd.h", "wchar.h"},
                      Name);
}

namespace {

/// The project's headers set off instantiations, and no body there is skipped.
constexpr uint32_t CostOfOwnToken = 6;

class Surveyor : public PreprocessorWatcher {
public:
  explicit Surveyor(clang::Preprocessor &Source)
      : Source(Source), Sources(Source.getSourceManager()) {
    Headers.emplace_back();
    OpenOwn.push_back({Sources.getMainFileID(), 0});
  }

  Survey result() const override {
    Survey Seen;
    Seen.Macros.assign(Macros.begin(), Macros.end());
    Seen.OtherMacros.assign(OtherMacros.begin(), OtherMacros.end());
    Seen.OwnHeaders = OwnHeaders;
    Seen.UserTokens = Influence + Headers.front().Sum;
    for (size_t Index = 1; Index < Headers.size(); ++Index) {
      const Inclusion &Header = Headers[Index];
      const uint64_t Identity = mix(identityOf(*Header.File), Header.Sum);
      if (!Header.IsOwn)
        Seen.SystemHeaders += Identity;
      else if (Header.Tokens != 0)
        Seen.UserTokens += Identity;
      const bool IsFree = !Header.IsOwn && Index < FirstBound;
      if (Header.IsOwn && Header.MayMove)
        Seen.Headers.push_back(
            {Identity, CostOfOwnToken * Header.Tokens, Header.Name, true});
      else if (IsFree || (!Header.IsOwn && isCarried(Header)))
        Seen.Headers.push_back(
            {Identity, Header.Tokens,
             IsFree && !Header.IsPartial ? Names.lookup(Header.File) : "",
             false, Header.Parent != 0, IsFree});
    }
    return Seen;
  }

  void enter(SourceLocation Start, bool IsSystem) {
    const auto [Id, Offset] = Sources.getDecomposedLoc(Start);
    const clang::FileEntry *File = Sources.getFileEntryForID(Id);
    if (!File)
      return;
    const size_t Parent = OpenOwn.back().Index;
    if (IsSystem) {
      IsStopped |= Braces > 0;
      Open.push_back(
          {Id, Headers.size(), NextIsStandard || inStandardHeader(), {}});
      Headers.push_back({File, Parent, static_cast<uint64_t>(Braces)});
    } else if (Offset == 0 && Id != Sources.getMainFileID()) {
      const bool IsFirst = Headers[Parent].Tokens == 0 && Braces == 0;
      OpenOwn.push_back(
          {Id, Headers.size(), IsFirst && OpenOwn.back().ComesFirst});
      Headers.push_back({File, Parent});
      Headers.back().IsOwn = true;
      Headers.back().MayMove = Entered.insert(File).second;
    }
  }

  void leave(clang::FileID Left) {
    if (!Open.empty() && Open.back().Id == Left)
      Open.pop_back();
    else if (OpenOwn.size() > 1 && OpenOwn.back().Id == Left)
      leaveOwn(OpenOwn.pop_back_val());
    if (Open.empty() && !IsStopped)
      FirstBound = Headers.size();
  }

  void include(const clang::FileEntry &File, StringRef Name, bool IsAngled) {
    NextIsStandard = IsAngled && isStandardHeader(Name);
    if (Open.empty() || (NextIsStandard && !Name.contains('.')))
      Names.try_emplace(&File, ("<" + Name + ">").str());
  }

  void use(const Token &Name, const MacroDefinition &Definition) {
    const clang::MacroInfo *Macro = Definition.getMacroInfo();
    if (Open.empty() && !Macro)
      OpenOwn.back().Probed = Name.getIdentifierInfo();
    if (!Macro || Macro->isBuiltinMacro() ||
        !(Open.empty() ? OpenOwn.back().Used : Open.back().Used)
             .insert(Macro)
             .second)
      return;
    const SourceLocation Where = Macro->getDefinitionLoc();
    const clang::FileID Home = Sources.getFileID(Where);
    const StringRef Text = Name.getIdentifierInfo()->getName();
    const bool IsOwn = isOwn(Home);
    const bool IsFlag = Home == Source.getPredefinesFileID() &&
                        Sources.isWrittenInCommandLineFile(Where);
    if (IsOwn)
      dependOn(Home);
    if (IsFlag)
      (Open.empty() || IsStopped ? OtherMacros : Macros).insert(Text.str());
    if (Open.empty())
      return;
    IsStopped |= IsOwn;
    Inclusion &User = Headers[Open.back().Index];
    if (Text.starts_with("__need_") && !std::exchange(User.IsPartial, true))
      ++User.Sum;
    // Reserved names mostly say which header was first to declare a type.
    if (!IsOwn && !IsFlag &&
        (Text.starts_with("_") || StandardMacros.contains(Macro) ||
         Home == Open.back().Id || Home == Source.getPredefinesFileID()))
      return;
    uint64_t Hash = xxh3_64bits(Text);
    for (const Token &Part : Macro->tokens())
      Hash = mix(Hash, hashOf(Part));
    User.Sum += Hash;
    Influence += IsOwn ? mix(identityOf(*User.File), Hash) : 0;
  }

  void define(const Token &Name, const clang::MacroInfo *Macro) {
    OpenOwnFile &Inside = OpenOwn.back();
    if (inStandardHeader())
      StandardMacros.insert(Macro);
    else if (Open.empty() && Headers[Inside.Index].Tokens == 0)
      Inside.HasGuard |= Inside.Probed == Name.getIdentifierInfo();
  }

  void undefine(SourceLocation Where, const clang::MacroInfo *Macro) {
    if (Open.empty() && !isPredefined(Where) && Macro &&
        !isOwn(Sources.getFileID(Macro->getDefinitionLoc())))
      IsStopped = IsEnded = true;
  }

  /// The tokens of most pragmas are seen only when parsing, so note where it
  /// is.
  void pragma(SourceLocation Where) {
    if (Open.empty() && !isPredefined(Where)) {
      uint64_t &Sum = Headers[OpenOwn.back().Index].Sum;
      Sum = mix(Sum, offsetOf(Where));
    }
  }

  /// Extraction finds an ignored one only in what it has parsed itself.
  void ignoreOpenMPOperator() { IsEnded |= Open.empty(); }

  /// A directive's tokens do not come at the same moment with a parser.
  void directiveToken(const Token &Next) {
    if (Open.empty() && !Next.isAnnotation())
      OpenOwn.back().Directives = mix(OpenOwn.back().Directives, hashOf(Next));
  }

  void token(const Token &Next) {
    if (Next.isOneOf(tok::annot_pragma_openmp, tok::annot_pragma_openmp_end))
      InDirective = Next.is(tok::annot_pragma_openmp);
    if (!Open.empty())
      ++Headers[Open.back().Index].Tokens;
    if (InDirective)
      directiveToken(Next);
    if (!Open.empty() || InDirective || Next.isAnnotation() ||
        Next.is(tok::eof))
      return;
    Braces += Next.is(tok::l_brace) - Next.is(tok::r_brace);
    Inclusion &Inside = Headers[OpenOwn.back().Index];
    ++Inside.Tokens;
    Inside.Sum = mix(Inside.Sum + offsetOf(Next.getLocation()) +
                         std::exchange(OpenOwn.back().Directives, 0),
                     namesOwnFile(Next) ? 0 : hashOf(Next));
  }

private:
  struct Inclusion {
    const clang::FileEntry *File = nullptr;
    /// The innermost of the project's files around it; 0 is the main file.
    size_t Parent = 0;
    /// Of the macros that a system header used, or the tokens of another file.
    uint64_t Sum = 0;
    uint32_t Tokens = 0;
    /// libc has asked for one type of it, so its name would bring in more.
    bool IsPartial = false;
    // For the project's own.
    bool IsOwn = false, MayMove = false;
    std::string Name = {};
  };
  struct OpenHeader {
    clang::FileID Id;
    size_t Index;
    bool IsStandard;
    DenseSet<const clang::MacroInfo *> Used;
  };
  struct OpenOwnFile {
    clang::FileID Id;
    size_t Index;
    /// The files around it have declared nothing yet.
    bool ComesFirst = true;
    bool NeedsOuterMacro = false, HasGuard = false;
    /// The last macro that it tested, and found undefined.
    const clang::IdentifierInfo *Probed = nullptr;
    uint64_t Directives = 0;
    DenseSet<const clang::MacroInfo *> Used = {};
  };

  void leaveOwn(const OpenOwnFile &Left) {
    Inclusion &Header = Headers[Left.Index];
    Header.Sum += Left.Directives;
    Header.MayMove = (Header.MayMove || Header.Tokens != 0) && !IsEnded;
    if (Header.Tokens != 0)
      OwnHeaders.push_back(describeOwnHeader(Left.Id, Sources));
    const clang::FileEntryRef File = *Sources.getFileEntryRefForID(Left.Id);
    SmallString<256> Path = File.getName();
    Sources.getFileManager().makeAbsolutePath(Path);
    // The file's own #include of it must then do nothing.
    const bool IsHarmlessTwice =
        Header.Tokens == 0 || Left.HasGuard ||
        Source.getHeaderSearchInfo().isFileMultipleIncludeGuarded(File);
    if (Header.MayMove && Left.ComesFirst && !Left.NeedsOuterMacro &&
        IsHarmlessTwice && Path.find_first_of("\"\n") == StringRef::npos)
      Header.Name = ("\"" + Path + "\"").str();
  }

  /// The files that \p Home has opened cannot be included without it.
  void dependOn(clang::FileID Home) {
    bool IsInside = false;
    for (OpenOwnFile &Each : OpenOwn) {
      Each.NeedsOuterMacro |= IsInside;
      IsInside |= Each.Id == Home;
    }
  }

  /// Whether a header that may stand alone leads to \p Inner.
  bool isCarried(const Inclusion &Inner) const {
    size_t Outer = Inner.Parent;
    while (Outer != 0 && Headers[Outer].Name.empty())
      Outer = Headers[Outer].Parent;
    return Outer != 0;
  }

  bool inStandardHeader() const {
    return !Open.empty() && Open.back().IsStandard;
  }

  bool isOwn(clang::FileID Id) const {
    return Sources.getFileEntryForID(Id) &&
           !clang::SrcMgr::isSystem(
               Sources.getSLocEntry(Id).getFile().getFileCharacteristic());
  }

  bool isPredefined(SourceLocation Where) const {
    return Sources.getFileID(Where) == Source.getPredefinesFileID();
  }

  /// __FILE__ depends on how the header was reached, and no fact does.
  bool namesOwnFile(const Token &Next) const {
    if (Next.isNot(tok::string_literal) || !Next.getLocation().isMacroID())
      return false;
    const auto File = Sources.getFileEntryRefForID(OpenOwn.back().Id);
    SmallString<128> Buffer;
    return File && Source.getSpelling(Next, Buffer)
                       .drop_back()
                       .ends_with(sys::path::filename(File->getName()));
  }

  unsigned offsetOf(SourceLocation Where) const {
    return Sources.getDecomposedExpansionLoc(Where).second;
  }

  uint64_t hashOf(const Token &Part) const {
    SmallString<32> Buffer;
    return xxh3_64bits(Source.getSpelling(Part, Buffer));
  }

  clang::Preprocessor &Source;
  const clang::SourceManager &Sources;
  /// The main file comes first.
  std::vector<Inclusion> Headers;
  std::vector<OwnHeader> OwnHeaders;
  /// The system headers that are being read. Empty in the user's code.
  std::vector<OpenHeader> Open;
  SmallVector<OpenOwnFile, 8> OpenOwn;
  DenseMap<const clang::FileEntry *, std::string> Names;
  DenseSet<const clang::FileEntry *> Entered;
  DenseSet<const clang::MacroInfo *> StandardMacros;
  std::set<std::string> Macros, OtherMacros;
  /// The system headers before this one are free.
  size_t FirstBound = 0;
  /// Of the project's macros that system headers have used.
  uint64_t Influence = 0;
  int Braces = 0;
  /// No more system headers are free; no more headers may move at all.
  bool IsStopped = false, IsEnded = false;
  bool InDirective = false, NextIsStandard = false;
};

/// Does what a parser's handler would: expands the macros in a directive.
class OpenMPHandler : public clang::PragmaHandler {
public:
  explicit OpenMPHandler(Surveyor &To) : PragmaHandler("omp"), To(To) {}

  void HandlePragma(clang::Preprocessor &Source, clang::PragmaIntroducer How,
                    Token &Next) override {
    const clang::LangOptions &Language = Source.getLangOpts();
    if (How.Kind != clang::PIK_HashPragma &&
        (!Language.OpenMP || Language.OpenMPSimd))
      To.ignoreOpenMPOperator();
    while (Language.OpenMP && !Next.isOneOf(tok::eod, tok::eof)) {
      Source.Lex(Next);
      if (!Next.isOneOf(tok::eod, tok::eof))
        To.directiveToken(Next);
    }
  }

private:
  Surveyor &To;
};

class Callbacks : public compat::PPCallbacks {
public:
  explicit Callbacks(Surveyor &To) : To(To) {}

  void FileChanged(SourceLocation Where, FileChangeReason Reason,
                   clang::SrcMgr::CharacteristicKind Kind,
                   clang::FileID Previous) override {
    if (Reason == EnterFile)
      To.enter(Where, clang::SrcMgr::isSystem(Kind));
    else if (Reason == ExitFile)
      To.leave(Previous);
  }
  void included(clang::FileEntryRef File, StringRef Name,
                bool IsAngled) override {
    To.include(File.getFileEntry(), Name, IsAngled);
  }
  void PragmaDirective(SourceLocation Where,
                       clang::PragmaIntroducerKind) override {
    To.pragma(Where);
  }
  void MacroDefined(const Token &Name,
                    const clang::MacroDirective *New) override {
    To.define(Name, New->getMacroInfo());
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &Macro,
                      const clang::MacroDirective *) override {
    To.undefine(Name.getLocation(), Macro.getMacroInfo());
  }
  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    clang::SourceRange, const clang::MacroArgs *) override {
    To.use(Name, Macro);
  }
  void Defined(const Token &Name, const MacroDefinition &Macro,
               clang::SourceRange) override {
    To.use(Name, Macro);
  }
  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &Macro) override {
    To.use(Name, Macro);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &Macro) override {
    To.use(Name, Macro);
  }
  using PPCallbacks::Elifdef;
  void Elifdef(SourceLocation, const Token &Name,
               const MacroDefinition &Macro) override {
    To.use(Name, Macro);
  }
  using PPCallbacks::Elifndef;
  void Elifndef(SourceLocation, const Token &Name,
                const MacroDefinition &Macro) override {
    To.use(Name, Macro);
  }

private:
  Surveyor &To;
};

} // namespace

std::unique_ptr<PreprocessorWatcher> watch(clang::Preprocessor &Source,
                                           bool HasParser) {
  auto Watcher = std::make_unique<Surveyor>(Source);
  Source.addPPCallbacks(std::make_unique<Callbacks>(*Watcher));
  if (!HasParser)
    Source.AddPragmaHandler(new OpenMPHandler(*Watcher));
  Source.setTokenWatcher(
      [To = Watcher.get()](const Token &Next) { To->token(Next); });
  return Watcher;
}

} // namespace forkjoin::driver
