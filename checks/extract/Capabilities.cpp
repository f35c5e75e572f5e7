#include "extract/Capabilities.h"
#include "compat/Capabilities.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace forkjoin {

/// None if the attribute names several locks, or one that is no part of a call.
static Position positionOfLock(ArrayRef<const Expr *> Named,
                               const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (Named.empty())
    return {Method && Method->isInstance() ? Position::Receiver
                                           : Position::None};
  const Expr *Lock = Named.front()->IgnoreParenImpCasts();
  if (const auto *Through = dyn_cast<UnaryOperator>(Lock);
      Through && Through->getOpcode() != UO_LNot)
    Lock = Through->getSubExpr()->IgnoreParenImpCasts();
  if (Named.size() > 1)
    return {Position::None};
  if (isa<CXXThisExpr>(Lock))
    return {Position::Receiver};
  const auto *Use = dyn_cast<DeclRefExpr>(Lock);
  if (const auto *Given = Use ? dyn_cast<ParmVarDecl>(Use->getDecl()) : nullptr)
    return {Position::Argument, Given->getFunctionScopeIndex() + 1};
  return {Position::None};
}

static Success successOf(const Expr &Value, const ASTContext &Context) {
  bool IsTrue = false;
  if (Value.isValueDependent() ||
      !Value.EvaluateAsBooleanCondition(IsTrue, Context))
    return Success::Unknown;
  return IsTrue ? Success::Nonzero : Success::Zero;
}

static std::optional<FunctionRow>
rowOfAttributes(const FunctionDecl &Function) {
  FunctionRow Row;
  unsigned Count = 0;
  const auto Read = [&](const auto *Attribute, Role Does) {
    ++Count;
    Row.Does = Does;
    Row.Subject = positionOfLock(
        SmallVector<const Expr *, 2>(Attribute->args()), Function);
  };
  for (const auto *Each : Function.specific_attrs<AcquireCapabilityAttr>())
    Read(Each, Each->isShared() ? Role::LockShared : Role::Lock);
  for (const auto *Each : Function.specific_attrs<ReleaseCapabilityAttr>())
    Read(Each, Role::Unlock);
  compat::forEachTryAcquire(Function, [&](const auto *Each, bool IsShared) {
    Read(Each, IsShared ? Role::TryLockShared : Role::TryLock);
    Row.Succeeds =
        successOf(*Each->getSuccessValue(), Function.getASTContext());
  });
  if (Count == 0 || Row.Subject.Where == Position::None ||
      (Function.hasAttr<AcquireCapabilityAttr>() &&
       Function.hasAttr<ReleaseCapabilityAttr>()))
    return std::nullopt;
  return Row;
}

std::optional<FunctionRow> capabilityRow(const FunctionDecl &Function) {
  if (!Function.hasAttrs() ||
      isa<CXXConstructorDecl, CXXDestructorDecl>(Function))
    return std::nullopt;
  std::optional<FunctionRow> Row = rowOfAttributes(Function);
  // The methods of a guard that has no role act on a lock that it holds.
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (Row && Method && Method->getParent()->hasAttr<ScopedLockableAttr>() &&
      capabilityRole(*Method->getParent()) == TypeRole::None)
    return std::nullopt;
  return Row;
}

TypeRole capabilityRole(const CXXRecordDecl &Class) {
  if (!Class.hasDefinition() || !Class.hasAttr<ScopedLockableAttr>())
    return TypeRole::None;
  TypeRole Is = TypeRole::None;
  for (const CXXConstructorDecl *Each : Class.ctors()) {
    if (Each->isCopyOrMoveConstructor() || Each->isDeleted())
      continue;
    const std::optional<FunctionRow> Row = rowOfAttributes(*Each);
    if (!Row || Row->Subject.Number != 1 ||
        (Row->Does != Role::Lock && Row->Does != Role::LockShared))
      return TypeRole::None;
    if (Is != TypeRole::LockGuard)
      Is = Row->Does == Role::Lock ? TypeRole::LockGuard
                                   : TypeRole::SharedLockGuard;
  }
  return Is;
}

bool assertsCapability(const FunctionDecl &Function) {
  return Function.hasAttrs() && compat::hasAssertCapability(Function);
}

} // namespace forkjoin
