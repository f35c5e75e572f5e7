#include "extract/IgnoredPragmas.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace forkjoin {

/// The words and numbers of the preprocessor line whose '#' was just read.
static SmallVector<StringRef, 4> restOfLine(Lexer &Raw, Token &Next) {
  SmallVector<StringRef, 4> Words;
  for (Raw.LexFromRawLexer(Next);
       Next.isNot(tok::eof) && !Next.isAtStartOfLine();
       Raw.LexFromRawLexer(Next))
    if (Next.is(tok::raw_identifier))
      Words.push_back(Next.getRawIdentifier());
    else if (Next.is(tok::numeric_constant))
      Words.emplace_back(Next.getLiteralData(), Next.getLength());
  return Words;
}

/// The rest only advise the optimiser.
static bool startsThreads(StringRef Directive) {
  return Directive != "simd" && Directive != "declare";
}

static SourceLocation firstOpenMPPragma(FileID File,
                                        const ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  llvm::MemoryBufferRef Text = Sources.getBufferOrFake(File);
  if (!Text.getBuffer().contains("pragma") || !Text.getBuffer().contains("omp"))
    return {};
  Lexer Raw(File, Text, Sources, Context.getLangOpts());
  // For each open #if: whether it shows that the author expects OpenMP to be
  // off.
  SmallVector<bool, 8> Optional;
  Token Next;
  Raw.LexFromRawLexer(Next);
  while (Next.isNot(tok::eof)) {
    if (Next.isNot(tok::hash) || !Next.isAtStartOfLine()) {
      Raw.LexFromRawLexer(Next);
      continue;
    }
    SourceLocation Hash = Next.getLocation();
    SmallVector<StringRef, 4> Words = restOfLine(Raw, Next);
    if (Words.empty())
      continue;
    if (Words[0].starts_with("if"))
      Optional.push_back(llvm::any_of(Words, [&](StringRef Word) {
        return (Word == "0" && Words.size() == 2) || Word.ends_with("OPENMP") ||
               Word.ends_with("_OMP");
      }));
    else if (Words[0] == "endif" && !Optional.empty())
      Optional.pop_back();
    else if (Words.size() > 2 && Words[0] == "pragma" && Words[1] == "omp" &&
             startsThreads(Words[2]) && !llvm::is_contained(Optional, true))
      return Hash;
  }
  return {};
}

/// Clang copies the operand of each _Pragma to a scratch buffer, on a line of
/// its own and with spaces for quotes. This gives where each "omp" is there.
static llvm::DenseSet<SourceLocation>
openMPOperands(const SourceManager &Sources) {
  llvm::DenseSet<SourceLocation> Found;
  for (unsigned Index = 1; Index < Sources.local_sloc_entry_size(); ++Index) {
    const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(Index);
    if (!Entry.isFile() || Entry.getFile().getName() != "<scratch space>")
      continue;
    const auto Start = SourceLocation::getFromRawEncoding(Entry.getOffset());
    const StringRef Text = Sources.getBufferData(Sources.getFileID(Start));
    for (const StringRef Line : llvm::split(Text, '\n')) {
      const auto [First, Rest] = llvm::getToken(Line);
      if (First == "omp" && Line.starts_with(" ") &&
          startsThreads(llvm::getToken(Rest).first))
        Found.insert(Start.getLocWithOffset(First.data() - Text.data()));
    }
  }
  return Found;
}

/// Only the preprocessor knows which macros end in one, and which are used.
static SourceLocation firstOpenMPOperator(const SourceManager &Sources) {
  const llvm::DenseSet<SourceLocation> Operands = openMPOperands(Sources);
  for (unsigned Index = 1;
       !Operands.empty() && Index < Sources.local_sloc_entry_size(); ++Index) {
    const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(Index);
    if (!Entry.isExpansion() ||
        !Operands.contains(Entry.getExpansion().getSpellingLoc()))
      continue;
    const SourceLocation Use =
        Sources.getExpansionLoc(Entry.getExpansion().getExpansionLocStart());
    if (!Sources.isInSystemHeader(Use))
      return Use;
  }
  return {};
}

void reportIgnoredPragmas(const ASTContext &Context, FactsBuilder &Out) {
  if (Context.getLangOpts().OpenMP && !Context.getLangOpts().OpenMPSimd)
    return;
  const SourceManager &Sources = Context.getSourceManager();
  SourceLocation Where;
  for (FileID File : Out.files())
    if (Where.isInvalid() &&
        !Sources.isInSystemHeader(Sources.getLocForStartOfFile(File)))
      Where = firstOpenMPPragma(File, Context);
  if (Where.isInvalid())
    Where = firstOpenMPOperator(Sources);
  if (Where.isInvalid())
    return;
  Problem Found{Out.location(Where),
                Out.string("'#pragma omp' is not analysed, because this "
                           "file is compiled without -fopenmp")};
  Out.facts().Problems.push_back(Found);
}

} // namespace forkjoin
