// Clauses that can be added to an OpenMP directive.

#include "extract/Repairs.h"
#include "extract/Walk.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace forkjoin {
namespace {

/// How one local scalar is used in and around a directive.
class SharedScalar {
public:
  SharedScalar(const VarDecl &Variable, const OMPExecutableDirective &Directive)
      : Variable(Variable), Directive(Directive) {}

  /// Empty if no clause keeps the meaning of the function \p Body.
  std::string clause(const Stmt &Body) {
    for (const Stmt *Operand : writtenChildren(Directive))
      if (Operand != directiveBody(Directive) && isMentionedIn(Operand))
        return {};
    if (hasAlias(Body))
      return {};
    std::string Name = Variable.getNameAsString();
    if (Variable.getType()->isRealType() &&
        !Variable.getType()->isBooleanType() &&
        !Variable.getType()->isEnumeralType() &&
        onlyAccumulates(directiveBody(Directive)) && Operator)
      return std::string("reduction(") + Operator + ":" + Name + ")";
    if (assignsBeforeReading(directiveBody(Directive)) && !isReadOutside(Body))
      return "private(" + Name + ")";
    return {};
  }

private:
  bool isNamedBy(const Stmt *S) const {
    return isa_and_nonnull<Expr>(S) &&
           namedVariable(cast<Expr>(S)) == &Variable;
  }

  bool isMentionedIn(const Stmt *Root) const {
    return anyStatement(Root, [&](const Stmt &S) {
      return isa<DeclRefExpr>(S) && isNamedBy(&S);
    });
  }

  /// Whether anything but a plain read or write has its address.
  bool hasAlias(const Stmt &Body) const {
    return anyStatement(&Body, [&](const Stmt &S) {
      const auto *Cast = dyn_cast<ImplicitCastExpr>(&S);
      const auto *Unary = dyn_cast<UnaryOperator>(&S);
      const auto *Binary = dyn_cast<BinaryOperator>(&S);
      if (isa<ParenExpr, OMPExecutableDirective>(S) ||
          (Cast && Cast->getCastKind() == CK_LValueToRValue) ||
          (Unary && Unary->isIncrementDecrementOp()) ||
          (Binary && Binary->isAssignmentOp()))
        return false;
      return llvm::any_of(S.children(), [&](const Stmt *Child) {
        return isNamedBy(Child) &&
               isa<DeclRefExpr>(cast<Expr>(Child)->IgnoreParens());
      });
    });
  }

  /// The reduction operator of the statement \p E, or 0.
  char accumulation(const Expr &E) const {
    if (const auto *Unary = dyn_cast<UnaryOperator>(&E))
      return Unary->isIncrementDecrementOp() && isNamedBy(Unary->getSubExpr())
                 ? '+'
                 : 0;
    const auto *Update = dyn_cast<BinaryOperator>(&E);
    if (!Update || !Update->isAssignmentOp() || !isNamedBy(Update->getLHS()))
      return 0;
    if (!Update->isCompoundAssignmentOp())
      Update =
          dyn_cast<BinaryOperator>(Update->getRHS()->IgnoreParenImpCasts());
    // An integer that is truncated at each step depends on their order.
    if (!Update || !isNamedBy(Update->getLHS()) ||
        isMentionedIn(Update->getRHS()) ||
        (Variable.getType()->isIntegerType() &&
         !Update->getRHS()->getType()->isIntegerType()))
      return 0;
    StringRef Spelled = Update->getOpcodeStr().rtrim('=');
    if (Spelled == "-")
      return '+';
    return Spelled.size() == 1 && StringRef("+*&|^").contains(Spelled)
               ? Spelled[0]
               : 0;
  }

  /// The parts of \p S that are statements, whose values nobody uses.
  static SmallVector<const Stmt *, 4> nestedStatements(const Stmt &S) {
    if (const auto *If = dyn_cast<IfStmt>(&S))
      return {If->getThen(), If->getElse()};
    if (const auto *For = dyn_cast<ForStmt>(&S))
      return {For->getBody()};
    if (const auto *For = dyn_cast<CXXForRangeStmt>(&S))
      return {For->getBody()};
    if (const auto *While = dyn_cast<WhileStmt>(&S))
      return {While->getBody()};
    if (const auto *Do = dyn_cast<DoStmt>(&S))
      return {Do->getBody()};
    if (isa<OMPForDirective, OMPSectionsDirective, OMPSectionDirective>(S))
      return {directiveBody(S)};
    if (isa<CompoundStmt>(S))
      return writtenChildren(S);
    return {};
  }

  /// Whether \p Holds for the statements in \p S, and no other part of it
  /// mentions the variable.
  bool eachPart(const Stmt &S,
                llvm::function_ref<bool(const Stmt *)> Holds) const {
    SmallVector<const Stmt *, 4> Nested = nestedStatements(S);
    if (Nested.empty())
      return !isMentionedIn(&S);
    return llvm::all_of(writtenChildren(S), [&](const Stmt *Child) {
      return isa<CompoundStmt>(S) || llvm::is_contained(Nested, Child)
                 ? Holds(Child)
                 : !isMentionedIn(Child);
    });
  }

  bool onlyAccumulates(const Stmt *S) {
    if (const auto *E = dyn_cast<Expr>(S))
      if (char Found = accumulation(*skipWrappers(E)))
        return llvm::is_contained({'\0', Found},
                                  std::exchange(Operator, Found));
    return eachPart(*S,
                    [&](const Stmt *Part) { return onlyAccumulates(Part); });
  }

  /// Whether \p S starts by giving the variable a new value.
  bool assigns(const Stmt *S) const {
    if (const auto *For = dyn_cast_or_null<ForStmt>(S))
      return assigns(For->getInit());
    const auto *E = dyn_cast_or_null<Expr>(S);
    const auto *Assign =
        E ? dyn_cast<BinaryOperator>(skipWrappers(E)) : nullptr;
    return Assign && Assign->getOpcode() == BO_Assign &&
           isNamedBy(Assign->getLHS()) && !isMentionedIn(Assign->getRHS());
  }

  bool assignsBeforeReading(const Stmt *S) const {
    if (assigns(S))
      return true;
    if (!isa<CompoundStmt>(S))
      return eachPart(
          *S, [&](const Stmt *Part) { return assignsBeforeReading(Part); });
    bool IsAssigned = false;
    for (const Stmt *Each : S->children()) {
      // Through a construct or a label, another thread's value may be meant.
      if (anyStatement(Each, [&](const Stmt &Inner) {
            return isa<LabelStmt>(Inner) ||
                   (IsAssigned && isa<OMPExecutableDirective>(Inner) &&
                    !isa<OMPCriticalDirective, OMPAtomicDirective>(Inner) &&
                    isMentionedIn(&Inner));
          }))
        return false;
      IsAssigned |= assigns(Each);
      if (!IsAssigned && !assignsBeforeReading(Each))
        return false;
    }
    return true;
  }

  /// Whether code outside the directive may read what was assigned inside it.
  bool isReadOutside(const Stmt &S) const {
    if (&S == &Directive || !isMentionedIn(&S))
      return false;
    bool Surrounds = anyStatement(
        &S, [&](const Stmt &Inner) { return &Inner == &Directive; });
    if (!Surrounds && isa<OMPExecutableDirective>(S))
      return !directiveBody(S) || !assignsBeforeReading(directiveBody(S));
    if (!Surrounds)
      return !assignsBeforeReading(&S);
    return llvm::any_of(writtenChildren(S), [&](const Stmt *Child) {
      return isReadOutside(*Child);
    });
  }

  const VarDecl &Variable;
  const OMPExecutableDirective &Directive;
  char Operator = 0;
};

} // namespace

/// Just past a #pragma's last token; invalid for one that a macro made.
static SourceLocation endOfPragma(SourceLocation Hash, ASTContext &Context) {
  if (!Hash.isFileID())
    return {};
  const SourceManager &Sources = Context.getSourceManager();
  auto [File, Offset] = Sources.getDecomposedLoc(Hash);
  StringRef Text = Sources.getBufferData(File);
  if (!Text.substr(Offset).starts_with("#"))
    return {};
  Lexer Raw(Sources.getLocForStartOfFile(File), Context.getLangOpts(),
            Text.begin(), Text.begin() + Offset, Text.end());
  SourceLocation End;
  Token Next;
  Raw.LexFromRawLexer(Next);
  do {
    End = Next.getEndLoc();
    Raw.LexFromRawLexer(Next);
  } while (Next.isNot(tok::eof) && !Next.isAtStartOfLine());
  return End;
}

/// The local scalars from outside \p Region that it assigns.
static SmallVector<const VarDecl *, 4> assignedScalars(const Stmt *Region) {
  llvm::SmallSetVector<const VarDecl *, 4> Assigned;
  SmallVector<const Decl *, 8> Own;
  anyStatement(Region, [&](const Stmt &S) {
    const Expr *Target = nullptr;
    if (const auto *Declared = dyn_cast<DeclStmt>(&S))
      llvm::append_range(Own, Declared->decls());
    else if (const auto *Binary = dyn_cast<BinaryOperator>(&S))
      Target = Binary->isAssignmentOp() ? Binary->getLHS() : nullptr;
    else if (const auto *Unary = dyn_cast<UnaryOperator>(&S))
      Target = Unary->isIncrementDecrementOp() ? Unary->getSubExpr() : nullptr;
    const auto *Variable = dyn_cast_or_null<VarDecl>(namedVariable(Target));
    if (Variable && Variable->hasLocalStorage() && !Variable->isImplicit() &&
        Variable->getType()->isScalarType() &&
        !Variable->getType().isVolatileQualified())
      Assigned.insert(Variable);
    return false;
  });
  Assigned.remove_if(
      [&](const Decl *Each) { return llvm::is_contained(Own, Each); });
  return Assigned.takeVector();
}

void findDirectiveRepairs(const OMPExecutableDirective &Directive,
                          const Stmt &Body, FileState &File) {
  bool IsTask = isa<OMPTaskDirective>(Directive);
  if (!IsTask && !isa<OMPParallelDirective, OMPParallelForDirective,
                      OMPParallelForSimdDirective, OMPParallelSectionsDirective,
                      OMPForDirective, OMPForSimdDirective,
                      OMPSectionsDirective, OMPTaskLoopDirective>(Directive))
    return;
  SourceLocation End = endOfPragma(Directive.getBeginLoc(), File.Context);
  if (End.isInvalid())
    return;
  FactsBuilder &Out = File.Out;
  auto Add = [&](Repair::Kind Does, StringRef Variable,
                 const std::string &Clause) {
    LocationId At = Out.location(End);
    Out.facts().Repairs.push_back({Does,
                                   Out.location(Directive.getBeginLoc()),
                                   Out.string(Variable),
                                   {{At, At, Out.string(" " + Clause)}}});
  };
  if (IsTask) {
    if (!Directive.hasClausesOfKind<OMPIfClause>())
      Add(Repair::RunLastInPlace, "", "if(0)");
    return;
  }
  // A variable that a lambda captures has uses that are not in sight.
  auto IsOwn = [&](const VarDecl *Variable) {
    const auto *Owner = dyn_cast_or_null<FunctionDecl>(
        Variable->getDeclContext()->getNonClosureAncestor());
    return Owner && Owner->getBody() == &Body;
  };
  for (const VarDecl *Variable : assignedScalars(directiveBody(Directive)))
    if (IsOwn(Variable))
      if (std::string Clause = SharedScalar(*Variable, Directive).clause(Body);
          !Clause.empty())
        Add(Repair::StopSharing, Variable->getName(), Clause);
}

} // namespace forkjoin
