// Statements other than for-loops and OpenMP directives.

#include "extract/Lowering.h"
#include "extract/Repairs.h"
#include "model/Guesses.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace forkjoin {

/// As in a macro's 'while ((void)0, false && !!(x))', which is no loop.
static bool isAlwaysFalse(const Expr &Test, const ASTContext &Context) {
  Expr::EvalResult Value;
  return !Test.isInstantiationDependent() &&
         Test.EvaluateAsInt(Value, Context) && Value.Val.getInt().isZero();
}

NodeId Lowering::fullExpression(llvm::function_ref<NodeId()> Lower) {
  llvm::SaveAndRestore Fresh(HasTemporaries, false);
  NodeId Result = Lower();
  return HasTemporaries ? node(Op::Scope, Result) : Result;
}

NodeId Lowering::condition(const Expr *Test, const VarDecl *Variable) {
  Nodes Before;
  if (Variable)
    Before.push_back(declaration(*Variable));
  return sequence(Before, Test ? fullExpression([&] { return valueOf(Test); })
                               : constant(1));
}

NodeId Lowering::discarded(const Expr *E) {
  E = skipWrappers(E);
  if (const auto *Cast = dyn_cast<CastExpr>(E);
      Cast && Cast->getCastKind() == CK_ToVoid)
    return discarded(Cast->getSubExpr());
  if (const auto *Made = dyn_cast<MaterializeTemporaryExpr>(E))
    return discarded(Made->getSubExpr());
  llvm::SaveAndRestore Ignore(Unused, E);
  if (!E->isPRValue() || !classOf(E->getType()))
    return lower(E);
  // Only the declaration: to name the temporary would be to use it.
  return Out.operandsOf(temporary(E, /*IsExtended=*/false)).front();
}

NodeId Lowering::scoped(const Stmt *S) {
  NodeId Lowered = statement(S);
  return isa_and_nonnull<DeclStmt>(S) ? node(Op::Scope, Lowered) : Lowered;
}

static bool endsInFailure(const CompoundStmt &Block, Catalog &Known) {
  const auto *Last = dyn_cast_or_null<CallExpr>(Block.body_back());
  if (!Last || Known.match(CallSite(*Last)).role() != Role::Exits)
    return false;
  const auto *Status =
      Last->getNumArgs() == 0
          ? nullptr
          : dyn_cast<IntegerLiteral>(Last->getArg(0)->IgnoreParenImpCasts());
  return !Status || !Status->getValue().isZero();
}

NodeId Lowering::block(const CompoundStmt &S) {
  findForkRepairs(S, File);
  const bool Fails = &S != Definition.getBody() && endsInFailure(S, Known);
  Nodes Steps;
  for (const Stmt *Each : S.body()) {
    llvm::SaveAndRestore Last(IsLastWords, Fails && isa<Expr>(Each));
    Steps.push_back(statement(Each));
  }
  return node(Op::Scope, Steps, {.Where = S.getEndLoc()});
}

NodeId Lowering::declarations(const DeclStmt &S) {
  Nodes Steps;
  for (const Decl *Each : S.decls()) {
    const auto *Variable = dyn_cast<VarDecl>(Each);
    if (Each->hasAttrs() || isa<RecordDecl>(Each) ||
        (Variable && Variable->isStaticLocal()))
      File.LocalDeclarations.push_back(Each);
    if (Variable)
      Steps.push_back(declaration(*Variable));
  }
  return Steps.size() == 1 ? Steps.front() : node(Op::Block, Steps);
}

static bool isInAssertion(SourceLocation Where, const ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  for (; Sources.isMacroBodyExpansion(Where);
       Where = Sources.getImmediateExpansionRange(Where).getBegin())
    if (guess::isAssertionMacro(Lexer::getImmediateMacroName(
            Where, Sources, Context.getLangOpts())))
      return true;
  return false;
}

NodeId Lowering::ifStatement(const IfStmt &S) {
  if (S.isConsteval())
    return scoped(S.isNegatedConsteval() ? S.getThen() : S.getElse());
  Nodes Steps;
  if (S.getInit())
    Steps.push_back(statement(S.getInit()));
  if (const VarDecl *Variable = S.getConditionVariable())
    Steps.push_back(declaration(*Variable));
  std::optional<const Stmt *> Live;
  if (S.isConstexpr() && !S.getCond()->isValueDependent() &&
      S.getCond()->isIntegerConstantExpr(Context))
    Live = S.getNondiscardedCase(Context);
  Steps.push_back(
      Live ? scoped(*Live)
           : node(Op::If,
                  {condition(S.getCond(), nullptr), scoped(S.getThen()),
                   scoped(S.getElse())},
                  {.Where = S.getIfLoc(),
                   .Flags =
                       isInAssertion(S.getIfLoc(), Context) ? Asserts : 0U}));
  return Steps.size() == 1 ? Steps.front() : node(Op::Scope, Steps);
}

NodeId Lowering::switchStatement(const SwitchStmt &S) {
  Nodes Before = {statement(S.getInit())};
  Nodes Operands = {condition(S.getCond(), S.getConditionVariable())};
  Nodes Run;
  NodeId Label = NoId;
  auto EndRun = [&] {
    if (Label == NoId)
      llvm::append_range(Before, Run);
    else
      Operands.push_back(node(Op::Case, {Label, node(Op::Block, Run)}));
    Run.clear();
    Label = NoId;
  };
  const Stmt *Body = S.getBody();
  ArrayRef<const Stmt *> Statements = Body;
  if (const auto *Compound = dyn_cast_or_null<CompoundStmt>(Body))
    Statements = {Compound->body_begin(), Compound->body_end()};
  for (const Stmt *Each : Statements) {
    while (const auto *Labelled = dyn_cast_or_null<SwitchCase>(Each)) {
      if (Label == NoId || (!Run.empty() && leaves(Run.back())))
        EndRun();
      const auto *One = dyn_cast<CaseStmt>(Labelled);
      Label = Label == NoId && One && !One->getRHS() ? valueOf(One->getLHS())
                                                     : unknown();
      Each = Labelled->getSubStmt();
    }
    Run.push_back(statement(Each));
  }
  EndRun();
  return node(Op::Scope, sequence(Before, node(Op::Switch, Operands,
                                               {.Where = S.getSwitchLoc()})));
}

std::string Lowering::exceptionName(QualType Type) {
  if (const CXXRecordDecl *Class = classOf(Type))
    return Known.nameOf(Class).str();
  return Type.getNonReferenceType()
      .getCanonicalType()
      .getUnqualifiedType()
      .getAsString(Context.getPrintingPolicy());
}

NodeId Lowering::tryStatement(const CXXTryStmt &S) {
  Nodes Operands = {statement(S.getTryBlock())};
  SmallVector<std::string, 2> Caught;
  for (unsigned Index = 0; Index < S.getNumHandlers(); ++Index) {
    const CXXCatchStmt *Handler = S.getHandler(Index);
    Nodes Steps;
    const VarDecl *Exception = Handler->getExceptionDecl();
    Caught.push_back(Exception ? exceptionName(Exception->getType())
                               : CatchesAll);
    if (Exception)
      Steps.push_back(declare(bindLocal(*Exception, false), {unknown()}, NoId,
                              {.Name = identifierOf(Exception),
                               .Where = Exception->getLocation()}));
    Steps.push_back(statement(Handler->getHandlerBlock()));
    Operands.push_back(node(Op::Scope, Steps));
  }
  return node(Op::Try, Operands,
              {.Name = llvm::join(Caught, ";"), .Where = S.getTryLoc()});
}

NodeId Lowering::throwExpression(const CXXThrowExpr &E) {
  Nodes Before;
  SmallVector<std::string, 4> Types;
  if (const Expr *Thrown = E.getSubExpr()) {
    Before.push_back(valueOf(Thrown));
    for (const CXXRecordDecl *Class : classAndBases(classOf(Thrown->getType())))
      Types.push_back(Known.nameOf(Class).str());
    if (Types.empty())
      Types.push_back(exceptionName(Thrown->getType()));
  }
  return sequence(
      Before, node(Op::Throw, {},
                   {.Name = llvm::join(Types, ";"), .Where = E.getThrowLoc()}));
}

NodeId Lowering::returnStatement(const Expr *Result, SourceLocation Where) {
  Nodes Operands;
  if (Result)
    Operands.push_back(fullExpression([&] {
      return Definition.getReturnType()->isReferenceType() ? addressOf(Result)
                                                           : valueOf(Result);
    }));
  return node(Op::Return, Operands, {.Where = Where});
}

NodeId Lowering::statement(const Stmt *S) {
  if (!S || isTooDeep(*S))
    return nothing();
  llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  if (const auto *E = dyn_cast<Expr>(S))
    return fullExpression([&] { return discarded(E); });
  if (const auto *Directive = dyn_cast<OMPExecutableDirective>(S))
    return fullExpression([&] { return directive(*Directive); });
  switch (S->getStmtClass()) {
  case Stmt::CompoundStmtClass:
    return block(*cast<CompoundStmt>(S));
  case Stmt::DeclStmtClass:
    return declarations(*cast<DeclStmt>(S));
  case Stmt::IfStmtClass:
    return ifStatement(*cast<IfStmt>(S));
  case Stmt::SwitchStmtClass:
    return switchStatement(*cast<SwitchStmt>(S));
  case Stmt::ForStmtClass:
    return forLoop(*cast<ForStmt>(S));
  case Stmt::CXXForRangeStmtClass:
    return rangeLoop(*cast<CXXForRangeStmt>(S));
  case Stmt::WhileStmtClass: {
    const auto *While = cast<WhileStmt>(S);
    NodeId Loop =
        node(Op::Loop,
             {condition(While->getCond(), While->getConditionVariable()),
              scoped(While->getBody()), nothing()},
             {.Where = S->getBeginLoc()});
    return While->getConditionVariable() ? node(Op::Scope, Loop) : Loop;
  }
  case Stmt::DoStmtClass:
    return node(Op::Loop,
                {isAlwaysFalse(*cast<DoStmt>(S)->getCond(), Context)
                     ? constant(0)
                     : condition(cast<DoStmt>(S)->getCond(), nullptr),
                 scoped(cast<DoStmt>(S)->getBody()), nothing()},
                {.Where = S->getBeginLoc(), .Flags = TestsLast});
  case Stmt::CXXTryStmtClass:
    return tryStatement(*cast<CXXTryStmt>(S));
  case Stmt::ReturnStmtClass:
    return returnStatement(cast<ReturnStmt>(S)->getRetValue(),
                           S->getBeginLoc());
  case Stmt::CoreturnStmtClass:
    return returnStatement(cast<CoreturnStmt>(S)->getOperand(),
                           S->getBeginLoc());
  case Stmt::BreakStmtClass:
    return node(Op::Break, {}, {.Where = S->getBeginLoc()});
  case Stmt::ContinueStmtClass:
    return node(Op::Continue, {}, {.Where = S->getBeginLoc()});
  case Stmt::GotoStmtClass:
    return node(Op::Goto, {},
                {.Name = identifierOf(cast<GotoStmt>(S)->getLabel()),
                 .Where = S->getBeginLoc()});
  case Stmt::IndirectGotoStmtClass:
    return node(Op::Goto, {}, {.Where = S->getBeginLoc()});
  case Stmt::LabelStmtClass:
    return node(Op::Block,
                {node(Op::Label, {}, {.Name = cast<LabelStmt>(S)->getName()}),
                 statement(cast<LabelStmt>(S)->getSubStmt())});
  case Stmt::CaseStmtClass:
  case Stmt::DefaultStmtClass:
    return node(Op::Block, {node(Op::Label),
                            statement(cast<SwitchCase>(S)->getSubStmt())});
  case Stmt::CoroutineBodyStmtClass:
    return statement(cast<CoroutineBodyStmt>(S)->getBody());
  case Stmt::CapturedStmtClass:
    return statement(cast<CapturedStmt>(S)->getCapturedStmt());
  case Stmt::OMPCanonicalLoopClass:
    return statement(cast<OMPCanonicalLoop>(S)->getLoopStmt());
  case Stmt::GCCAsmStmtClass: {
    Nodes Steps;
    for (const Expr *Output : cast<AsmStmt>(S)->outputs())
      Steps.push_back(clobbered(addressOf(Output), Output));
    return node(Op::Scope, Steps);
  }
  default: {
    Nodes Steps;
    for (const Stmt *Child : S->children())
      Steps.push_back(statement(Child));
    return node(Op::Block, Steps);
  }
  }
}

} // namespace forkjoin
