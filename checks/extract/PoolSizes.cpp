#include "extract/PoolSizes.h"
#include "model/Guesses.h"

using namespace clang;

namespace forkjoin {

static const Expr *firstArgumentOf(const Expr *E) {
  if (const auto *New = dyn_cast<CXXNewExpr>(E))
    return New->getConstructExpr();
  if (const auto *Cast = dyn_cast<CXXFunctionalCastExpr>(E))
    return Cast->getSubExpr();
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(E))
    return Construction->getNumArgs() ? Construction->getArg(0) : nullptr;
  const auto *Call = dyn_cast<CallExpr>(E);
  return Call && Call->getNumArgs() ? Call->getArg(0) : nullptr;
}

bool asksForOneThread(const Expr *Made, const ASTContext &Context) {
  for (const Expr *E = Made; E && !E->isInstantiationDependent();
       E = firstArgumentOf(E)) {
    if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
      E = Default->getExpr();
    E = E->IgnoreImplicit()->IgnoreParenImpCasts();
    const QualType Type = E->getType();
    if (Type.isNull())
      return false;
    if (Expr::EvalResult Size; Type->isIntegerType())
      return !Type->isBooleanType() && E->EvaluateAsInt(Size, Context) &&
             Size.Val.getInt().isOne();
    if (const auto *Call = dyn_cast<CallExpr>(E);
        Call && guess::asksForOneThread(identifierOf(Call->getDirectCallee())))
      return true;
  }
  return false;
}

const ValueDecl *holderOf(const Expr *Target) {
  if (const auto *Member = dyn_cast<MemberExpr>(Target->IgnoreParenImpCasts()))
    return Member->getMemberDecl();
  return namedVariable(Target);
}

void noteOneThread(const ValueDecl *Holder, const Expr *Made, FileState &File) {
  const auto *Field = dyn_cast_or_null<FieldDecl>(Holder);
  const auto *Variable = dyn_cast_or_null<VarDecl>(Holder);
  if ((!Field && !(Variable && Variable->hasGlobalStorage())) ||
      !objectType(Holder->getType())->isRecordType() || Holder->isTemplated() ||
      !asksForOneThread(Made, File.Context))
    return;
  const StringId Class = Field ? File.Names.ownerOf(*Field) : 0;
  File.Out.facts().SingleThreaded.push_back(
      {Class, File.Out.string(Field ? memberName(*Field)
                                    : Holder->getNameAsString())});
}

} // namespace forkjoin
