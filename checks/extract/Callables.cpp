// Values that a library will call, and the arguments that it passes on.

#include "extract/Lowering.h"
#include "model/Conventions.h"

using namespace clang;

namespace forkjoin {

bool Lowering::canBeBody(QualType Type, bool AllowsTaskObject) {
  if (isCallable(Type))
    return true;
  if (!AllowsTaskObject)
    return false;
  const CXXRecordDecl *Class =
      classOf(Known.isPointerLike(Type) ? elementType(Type) : Type);
  return Known.roleOf(Class) != TypeRole::Pool && !runMethods(Class).empty();
}

NodeId Lowering::functionValue(const FunctionDecl *Callee) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  return node(Op::Function, {},
              {.Value = File.Names.function(Callee),
               .Flags = Method && Method->isVirtual() ? Dispatches : 0U});
}

NodeId Lowering::callable(const Expr *E, bool InPlace) {
  QualType Type = E->getType();
  if (Type->isFunctionType() || Type->isFunctionPointerType() ||
      Type->isMemberFunctionPointerType() || Type->isNullPtrType())
    return valueOf(E);
  // A conversion to a base class hides which run() is meant.
  const Expr *Written = E->IgnoreParenImpCasts();
  if (classOf(objectType(Written->getType())) &&
      E->isGLValue() == Written->isGLValue() &&
      Type->isPointerType() == Written->getType()->isPointerType())
    Type = Written->getType();
  bool IsIndirect = Known.isPointerLike(Type);
  QualType Target = IsIndirect ? elementType(Type) : Type;
  const CXXRecordDecl *Class = classOf(Target);
  if (!Class || !Class->hasDefinition())
    return valueOf(E);
  SmallVector<const FunctionDecl *, 2> Functions =
      usableFunctions(callOperators(Class));
  if (callOperators(Class).empty())
    Functions = usableFunctions(runMethods(Class));
  auto Copy = [&] {
    const Expr *Object = skipWrappers(E);
    return Object->isLValue() && !isa<MaterializeTemporaryExpr>(Object)
               ? peek(lower(Object))
               : valueOf(Object);
  };
  // A library's wrapper holds its target as its value.
  if (Known.roleOf(Class) == TypeRole::Function ||
      (Known.isLibrary(Class) && !Class->isPolymorphic())) {
    if (IsIndirect)
      return peek(valueOf(E));
    return Copy();
  }
  Nodes Operands;
  if (IsIndirect)
    Operands = {valueOf(E)};
  else if (InPlace)
    Operands = {addressOf(E)};
  else
    Operands = {Copy()};
  unsigned Flags = IsIndirect || InPlace ? ByAddress : 0;
  for (const FunctionDecl *Each : Functions) {
    Operands.push_back(functionValue(Each));
    Flags |= Out.draft(Operands.back()).Flags;
  }
  return node(Op::Callable, Operands,
              {.Where = E->getBeginLoc(), .Flags = Flags});
}

NodeId Lowering::passed(const Expr *E, bool InPlace) {
  QualType Type = E->getType();
  if (Known.roleOf(Type) == TypeRole::View &&
      (isCallable(Type) ||
       convention::isReferenceWrapper(identifierOf(classOf(Type)))))
    return Out.fill(Slot::Passed, valueOf(E), IsView);
  if (Type->isArrayType())
    return Out.fill(Slot::Passed,
                    elementAt(addressOf(E), constant(0), elementType(Type)),
                    ByAddress);
  if (InPlace && E->isLValue() && !Type->isFunctionType() &&
      !isa<MaterializeTemporaryExpr>(skipWrappers(E)))
    return Out.fill(Slot::Passed, addressOf(E), IsView);
  NodeId Value = valueOf(E);
  return Out.fill(
      Slot::Passed, Value,
      (kindOf(Value) == Op::Callable ? 0 : ByAddress) |
          (classOf(Type) && Known.roleOf(Type) == TypeRole::None &&
                   !classOf(Type)->isLambda() &&
                   !(isCallable(Type) && Known.isLibrary(classOf(Type)))
               ? IsObject
               : 0));
}

NodeId Lowering::bound(const CallSite &Site, const Expr *Body) {
  Nodes Operands = {callable(Body, /*InPlace=*/false)};
  for (const Expr *Each : Site.Arguments) {
    const ValueDecl *Named = namedVariable(skipCopies(Each));
    if (const unsigned Number =
            Named && Known.isLibrary(Named)
                ? convention::placeholderNumber(identifierOf(Named))
                : 0)
      Operands.push_back(Out.fill(Slot::Counter, constant(Number)));
    else if (Each != Body)
      Operands.push_back(passed(Each, /*InPlace=*/false));
  }
  return node(Op::Bound, Operands);
}

static Op combinerOp(TypeRole Is) {
  switch (Is) {
  case TypeRole::Plus:
    return Op::Add;
  case TypeRole::Minus:
    return Op::Subtract;
  case TypeRole::Multiplies:
    return Op::Multiply;
  case TypeRole::Divides:
    return Op::Divide;
  default:
    return Op::Unknown;
  }
}

NodeId Lowering::combiner(const Expr *E) {
  Op Computes = combinerOp(Known.roleOf(E->getType()));
  return Computes == Op::Unknown ? callable(E, /*InPlace=*/false)
                                 : constant(llvm::to_underlying(Computes));
}

/// The types that a callable returns, and perhaps those that it takes.
static SmallVector<QualType, 4> signatureOf(QualType Callable,
                                            bool WithParameters) {
  SmallVector<QualType, 2> Functions = {objectType(Callable)};
  for (const FunctionDecl *Each :
       usableFunctions(callOperators(classOf(Callable))))
    Functions.push_back(Each->getType());
  SmallVector<QualType, 4> Types;
  for (QualType Each : Functions)
    if (const auto *Prototype = Each->getAs<FunctionProtoType>()) {
      Types.push_back(Prototype->getReturnType());
      if (WithParameters)
        llvm::append_range(Types, Prototype->param_types());
    }
  return Types;
}

unsigned Lowering::combinerFlags(const LibraryCall &Call) {
  SmallVector<QualType, 4> Combined, Produced;
  // Other calls share std::plus<> and its instantiations.
  auto IsTransparent = [&](const CXXRecordDecl *Class) {
    return Class && Known.isLibrary(Class) &&
           llvm::any_of(usableFunctions(callOperators(Class)),
                        [](const FunctionDecl *Each) {
                          return Each->getPrimaryTemplate();
                        });
  };
  if (const Expr *Combine = Call.Site.at(Call.Row.Combine);
      Combine && !IsTransparent(classOf(Combine->getType())))
    Combined = signatureOf(Combine->getType(), /*WithParameters=*/true);
  for (const Expr *Body : Call.Bodies)
    llvm::append_range(Produced, signatureOf(Body->getType(), false));
  if (const Expr *First = Call.Site.at(Call.Row.First);
      First && Call.Bodies.empty())
    Produced.push_back(elementType(First->getType()));
  bool Floats = llvm::any_of(Combined, floatingFlag) ||
                llvm::any_of(Produced, floatingFlag);
  const Expr *Identity = Call.Site.at(Call.Row.Identity);
  if (!Identity || !Identity->getType()->isArithmeticType())
    return Floats ? IsFloating : 0;
  QualType Narrow = Identity->getType();
  bool Widens =
      (Floats && !floatingFlag(Narrow)) ||
      llvm::any_of(
          Produced,
          [&](QualType Each) {
            return !Each.isNull() &&
                   (floatingFlag(Each) || (Call.Bodies.empty() &&
                                           Each->isIntegerType() && !Floats)) &&
                   sizeOfType(Each, Context) > sizeOfType(Narrow, Context);
          }) ||
      llvm::any_of(Combined, [&](QualType Each) {
        Each = Each.getNonReferenceType();
        return Each->isArithmeticType() &&
               floatingFlag(Each) == floatingFlag(Narrow) &&
               sizeOfType(Each, Context) > sizeOfType(Narrow, Context);
      });
  return (Floats ? IsFloating : floatingFlag(Narrow)) | (Widens ? IsWider : 0);
}

} // namespace forkjoin
