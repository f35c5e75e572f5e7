// Runs the last fork before a join in place.

#include "extract/Repairs.h"
#include "extract/Walk.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace forkjoin {

/// A method call that is a whole statement, outside any macro.
static const CXXMemberCallExpr *methodStatement(const Stmt *S) {
  const auto *E = dyn_cast<Expr>(S);
  const auto *Call =
      E ? dyn_cast<CXXMemberCallExpr>(E->IgnoreImplicit()) : nullptr;
  return Call && Call->getMethodDecl() && Call->getBeginLoc().isFileID() &&
                 Call->getExprLoc().isFileID() && Call->getEndLoc().isFileID()
             ? Call
             : nullptr;
}

static bool isSameObject(const CXXMemberCallExpr &First,
                         const CXXMemberCallExpr &Second,
                         const ASTContext &Context) {
  const auto Spelling = [&](const CXXMemberCallExpr &Call) {
    llvm::FoldingSetNodeID Id;
    Call.getImplicitObjectArgument()->IgnoreParenImpCasts()->Profile(
        Id, Context, /*Canonical=*/true);
    return Id;
  };
  return Spelling(First) == Spelling(Second) &&
         !First.getImplicitObjectArgument()->HasSideEffects(Context);
}

static bool isDeclaredNothrow(const FunctionDecl *Callee) {
  const auto *Type =
      Callee ? Callee->getType()->getAs<FunctionProtoType>() : nullptr;
  return Type && !isUnresolvedExceptionSpec(Type->getExceptionSpecType()) &&
         Type->isNothrow();
}

static bool mayThrow(const Stmt &S) {
  if (const auto *Call = dyn_cast<CallExpr>(&S))
    return !isDeclaredNothrow(Call->getDirectCallee());
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(&S))
    return !isDeclaredNothrow(Construction->getConstructor());
  return isa<CXXThrowExpr, CXXNewExpr, CXXDynamicCastExpr, CXXTypeidExpr,
             CXXDefaultArgExpr>(S);
}

/// g.run(f); g.wait(); becomes g.run_and_wait(f);
static std::vector<Edit> mergeWithJoin(const CXXMemberCallExpr &Fork,
                                       const CXXMemberCallExpr &Join,
                                       StringId Merged, FileState &File) {
  const SourceManager &Sources = File.Context.getSourceManager();
  const LangOptions &Language = File.Context.getLangOpts();
  auto AfterSemicolon = [&](const Expr &Call) {
    return Lexer::findLocationAfterToken(Call.getEndLoc(), tok::semi, Sources,
                                         Language, false);
  };
  SourceLocation From = AfterSemicolon(Fork), To = AfterSemicolon(Join);
  if (From.isInvalid() || To.isInvalid() ||
      !Sources.isWrittenInSameFile(From, To))
    return {};
  StringRef Between = Lexer::getSourceText(
      CharSourceRange::getCharRange(From, Join.getBeginLoc()), Sources,
      Language);
  // Under other settings, a preprocessor line may put more tasks in between.
  if (Between.contains('#'))
    return {};
  From = From.getLocWithOffset(Between.rtrim().size());
  // A comment on the fork's line must not swallow what follows the join.
  if (Between.contains("//"))
    From = Join.getBeginLoc();
  SourceLocation Name = Fork.getExprLoc();
  FactsBuilder &Out = File.Out;
  return {{Out.location(Name),
           Out.location(Lexer::getLocForEndOfToken(Name, 0, Sources, Language)),
           Merged},
          {Out.location(From), Out.location(To), 0}};
}

/// g.run([] {}); becomes [] {}();
static std::vector<Edit> callDirectly(const CXXMemberCallExpr &Fork,
                                      FileState &File) {
  const auto *Lambda = dyn_cast<LambdaExpr>(skipCopies(Fork.getArg(0)));
  if (!Lambda)
    if (const auto *Erased =
            dyn_cast<CXXConstructExpr>(skipCopies(Fork.getArg(0)));
        Erased && Erased->getNumArgs() == 1)
      Lambda = dyn_cast<LambdaExpr>(skipCopies(Erased->getArg(0)));
  if (!Lambda || Lambda->getCallOperator()->getNumParams() != 0 ||
      Lambda->getBeginLoc().isMacroID() || Lambda->getEndLoc().isMacroID() ||
      (!isDeclaredNothrow(Lambda->getCallOperator()) &&
       anyStatement(Lambda->getBody(), mayThrow)))
    return {};
  FactsBuilder &Out = File.Out;
  return {{Out.location(Fork.getBeginLoc()),
           Out.location(Lambda->getBeginLoc()), 0},
          {Out.location(Lambda->getEndLoc().getLocWithOffset(1)),
           Out.location(Fork.getEndLoc().getLocWithOffset(1)),
           Out.string("()")}};
}

void findForkRepairs(const CompoundStmt &Block, FileState &File) {
  const CXXMemberCallExpr *Previous = nullptr;
  for (const Stmt *Each : Block.body()) {
    const CXXMemberCallExpr *Join = methodStatement(Each);
    const CXXMemberCallExpr *Fork = std::exchange(Previous, Join);
    if (!Fork || !Join || Fork->getNumArgs() != 1 || Join->getNumArgs() != 0)
      continue;
    CallSite Forks(*Fork), Joins(*Join);
    Match Found = File.Known.match(Forks);
    if (Found.role() != Role::Fork || Found.Row->Deferred ||
        File.Known.match(Joins).role() != Role::Join ||
        File.Known.roleOf(Forks.Class) == TypeRole::Pool ||
        !isSameObject(*Fork, *Join, File.Context))
      continue;
    FileFacts &Facts = File.Out.facts();
    uint32_t Library = File.Known.meaningOf(Found, Forks.Callee).Runtime;
    StringId Merged =
        Facts.Runtimes[Library].Words[llvm::to_underlying(Word::RunAndJoin)];
    std::vector<Edit> Edits =
        Merged && !membersNamed(Forks.Class, Facts.Strings[Merged]).empty()
            ? mergeWithJoin(*Fork, *Join, Merged, File)
            : callDirectly(*Fork, File);
    if (!Edits.empty())
      Facts.Repairs.push_back({Repair::RunLastInPlace,
                               File.Out.location(Forks.where()), 0,
                               std::move(Edits)});
  }
}

} // namespace forkjoin
