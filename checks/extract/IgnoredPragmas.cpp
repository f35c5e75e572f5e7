#include "extract/IgnoredPragmas.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Lexer.h"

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
             Words[2] != "simd" && Words[2] != "declare" &&
             !llvm::is_contained(Optional, true))
      return Hash;
  }
  return {};
}

void reportIgnoredPragmas(const ASTContext &Context, FactsBuilder &Out) {
  if (Context.getLangOpts().OpenMP && !Context.getLangOpts().OpenMPSimd)
    return;
  const SourceManager &Sources = Context.getSourceManager();
  for (FileID File : Out.files()) {
    if (Sources.isInSystemHeader(Sources.getLocForStartOfFile(File)))
      continue;
    if (SourceLocation Hash = firstOpenMPPragma(File, Context);
        Hash.isValid()) {
      Problem Found{Out.location(Hash),
                    Out.string("'#pragma omp' is not analysed, because this "
                               "file is compiled without -fopenmp")};
      return Out.facts().Problems.push_back(Found);
    }
  }
}

} // namespace forkjoin
