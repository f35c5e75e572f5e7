#include "extract/CallSite.h"
#include "extract/Types.h"

using namespace clang;

namespace forkjoin {

CallSite::CallSite(const CallExpr &Call)
    : Whole(&Call), Callee(Call.getDirectCallee()),
      Arguments(Call.getArgs(), Call.getNumArgs()) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(&Call)) {
    Receiver = Member->getImplicitObjectArgument();
  } else if (Method && !Arguments.empty() &&
             (isa<CXXOperatorCallExpr>(Call) ||
              Method->isExplicitObjectMemberFunction())) {
    Receiver = Arguments.front();
    Arguments = Arguments.drop_front();
  }
  if (Receiver)
    Class = classOf(objectType(Receiver->IgnoreParenImpCasts()->getType()));
  if (!Class && Method)
    Class = Method->getParent();
}

CallSite::CallSite(const CXXConstructExpr &Construction)
    : Whole(&Construction), Callee(Construction.getConstructor()),
      Class(Construction.getConstructor()->getParent()),
      Arguments(Construction.getArgs(), Construction.getNumArgs()),
      IsConstruction(true) {}

const Expr *CallSite::at(Position Part) const {
  switch (Part.Where) {
  case Position::Receiver:
    return Receiver;
  case Position::Last:
    return argument(Arguments.size() - 1);
  case Position::Argument:
    return argument(Part.Number - 1);
  default:
    return nullptr;
  }
}

const ParmVarDecl *CallSite::parameter(size_t Index) const {
  if (!Callee || Index >= Callee->getNumNonObjectParams())
    return nullptr;
  return Callee->getNonObjectParameter(Index);
}

static const Expr *wrappedBy(const Expr *E) {
  if (const auto *Full = dyn_cast<FullExpr>(E))
    return Full->getSubExpr();
  if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(E))
    return Bound->getSubExpr();
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
    return Default->getExpr();
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E))
    return Default->getExpr();
  if (const auto *Replaced = dyn_cast<SubstNonTypeTemplateParmExpr>(E))
    return Replaced->getReplacement();
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(E))
    return Rewritten->getSemanticForm();
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    if (llvm::is_contained(
            {CK_NoOp, CK_ConstructorConversion, CK_UserDefinedConversion},
            Cast->getCastKind()) &&
        Cast->isGLValue() == Cast->getSubExpr()->isGLValue())
      return Cast->getSubExpr();
  if (const auto *List = dyn_cast<InitListExpr>(E))
    if (List->isSemanticForm() && List->getNumInits() == 1 &&
        List->isTransparent())
      return List->getInit(0);
  // Before C++17, a prvalue reaches its object through an elidable copy.
  if (const auto *Copy = dyn_cast<CXXConstructExpr>(E))
    if (Copy->isElidable())
      if (const auto *Source =
              dyn_cast<MaterializeTemporaryExpr>(skipWrappers(Copy->getArg(0))))
        return Source->getSubExpr();
  return nullptr;
}

const Expr *skipWrappers(const Expr *E) {
  E = E->IgnoreParens();
  while (const Expr *Inner = wrappedBy(E))
    E = Inner->IgnoreParens();
  return E;
}

const Expr *skipCopies(const Expr *E) {
  for (const Expr *Before = nullptr; E != Before;) {
    Before = E;
    E = skipWrappers(E)->IgnoreImplicit();
    if (const auto *Copy = dyn_cast<CXXConstructExpr>(E))
      if (Copy->getConstructor()->isCopyOrMoveConstructor())
        E = Copy->getArg(0);
  }
  return E;
}

const ValueDecl *namedVariable(const Expr *E) {
  const auto *Use =
      E ? dyn_cast<DeclRefExpr>(E->IgnoreParenImpCasts()) : nullptr;
  return Use ? cast<ValueDecl>(Use->getDecl()->getCanonicalDecl()) : nullptr;
}

} // namespace forkjoin
