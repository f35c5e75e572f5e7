#include "tools/driver/Survey.h"
#include "compat/Preprocessor.h"
#include "clang/Lex/Preprocessor.h"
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

class Surveyor : public PreprocessorWatcher {
public:
  explicit Surveyor(clang::Preprocessor &Source)
      : Source(Source), Sources(Source.getSourceManager()) {}

  Survey result() const override {
    Survey Seen{0, {Macros.begin(), Macros.end()}, {}, UserTokens};
    for (const Inclusion &Header : ArrayRef(Headers).take_front(Movable))
      Seen.Headers.push_back({mix(mix(Header.File->getUniqueID().getDevice(),
                                      Header.File->getUniqueID().getFile()),
                                  Header.MacroSum),
                              Header.Tokens, Names.lookup(Header.File)});
    return Seen;
  }

  void enter(SourceLocation Start, bool IsSystem) {
    const clang::FileID Id = Sources.getFileID(Start);
    const clang::FileEntry *File = Sources.getFileEntryForID(Id);
    if (!File || !IsSystem)
      return;
    IsStopped |= Braces > 0;
    Open.push_back(
        {Id, Headers.size(), NextIsStandard || inStandardHeader(), {}});
    Headers.push_back({File});
  }

  void leave(clang::FileID Left) {
    if (!Open.empty() && Open.back().Id == Left)
      Open.pop_back();
    if (Open.empty() && !IsStopped)
      Movable = Headers.size();
  }

  void include(const clang::FileEntry &File, StringRef Name, bool IsAngled) {
    NextIsStandard = IsAngled && isStandardHeader(Name);
    if (Open.empty() || (NextIsStandard && !Name.contains('.')))
      Names.try_emplace(&File, Name);
  }

  void use(const Token &Name, const MacroDefinition &Definition) {
    const clang::MacroInfo *Macro = Definition.getMacroInfo();
    if (Open.empty() || IsStopped || !Macro || Macro->isBuiltinMacro() ||
        !Open.back().Used.insert(Macro).second)
      return;
    const SourceLocation Where = Macro->getDefinitionLoc();
    const StringRef Text = Name.getIdentifierInfo()->getName();
    if (isPredefined(Where)) {
      if (Sources.isWrittenInCommandLineFile(Where))
        Macros.insert(Text.str());
    } else if (OwnMacros.contains(Macro)) {
      IsStopped = true;
    } else if (!Text.starts_with("_") && !StandardMacros.contains(Macro) &&
               Sources.getFileID(Where) != Open.back().Id) {
      // Reserved names mostly say which header was first to declare a type.
      uint64_t Hash = xxh3_64bits(Text);
      for (const Token &Part : Macro->tokens())
        Hash = mix(Hash, hashOf(Part));
      Headers[Open.back().Index].MacroSum += Hash;
    }
  }

  void define(const clang::MacroInfo *Macro) {
    if (Open.empty())
      OwnMacros.insert(Macro);
    else if (inStandardHeader())
      StandardMacros.insert(Macro);
  }

  void undefine(SourceLocation Where, const clang::MacroInfo *Macro) {
    if (!Open.empty() || isPredefined(Where))
      return;
    IsStopped |= Macro && (!OwnMacros.contains(Macro) ||
                           isPredefined(Macro->getDefinitionLoc()));
  }

  /// The tokens of a pragma are seen only when parsing, so note where it is.
  void pragma(SourceLocation Where) {
    if (Open.empty() && !isPredefined(Where))
      UserTokens = mix(UserTokens,
                       Sources.getFileOffset(Sources.getExpansionLoc(Where)));
  }

  void token(const Token &Next) {
    if (Next.isOneOf(tok::annot_pragma_openmp, tok::annot_pragma_openmp_end))
      InDirective = Next.is(tok::annot_pragma_openmp);
    if (!Open.empty())
      ++Headers[Open.back().Index].Tokens;
    if (!Open.empty() || InDirective || Next.isAnnotation() ||
        Next.is(tok::eof))
      return;
    Braces += Next.is(tok::l_brace) - Next.is(tok::r_brace);
    UserTokens = mix(UserTokens, hashOf(Next));
  }

private:
  bool inStandardHeader() const {
    return !Open.empty() && Open.back().IsStandard;
  }

  bool isPredefined(SourceLocation Where) const {
    return Sources.getFileID(Where) == Source.getPredefinesFileID();
  }

  uint64_t hashOf(const Token &Part) const {
    SmallString<32> Buffer;
    return xxh3_64bits(Source.getSpelling(Part, Buffer));
  }

  struct Inclusion {
    const clang::FileEntry *File;
    uint64_t MacroSum = 0;
    uint32_t Tokens = 0;
  };
  struct OpenHeader {
    clang::FileID Id;
    size_t Index;
    bool IsStandard;
    DenseSet<const clang::MacroInfo *> Used;
  };

  clang::Preprocessor &Source;
  const clang::SourceManager &Sources;
  std::vector<Inclusion> Headers;
  /// The system headers that are being read. Empty in the user's code.
  std::vector<OpenHeader> Open;
  DenseMap<const clang::FileEntry *, std::string> Names;
  DenseSet<const clang::MacroInfo *> OwnMacros, StandardMacros;
  std::set<std::string> Macros;
  size_t Movable = 0;
  uint64_t UserTokens = 0;
  int Braces = 0;
  bool IsStopped = false, InDirective = false, NextIsStandard = false;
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
  void MacroDefined(const Token &, const clang::MacroDirective *New) override {
    To.define(New->getMacroInfo());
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

std::unique_ptr<PreprocessorWatcher> watch(clang::Preprocessor &Source) {
  auto Watcher = std::make_unique<Surveyor>(Source);
  Source.addPPCallbacks(std::make_unique<Callbacks>(*Watcher));
  Source.setTokenWatcher(
      [To = Watcher.get()](const Token &Next) { To->token(Next); });
  return Watcher;
}

} // namespace forkjoin::driver
