// What the type of a parameter says, for the inference of pools.

#include "extract/Lowering.h"
#include "extract/Walk.h"
#include "model/Conventions.h"

using namespace clang;

namespace forkjoin {

static bool isInPack(const FunctionDecl &Function, unsigned Index) {
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  if (!Pattern)
    return false;
  const auto *Pack = llvm::find_if(Pattern->parameters(),
                                   std::mem_fn(&ParmVarDecl::isParameterPack));
  const size_t Before = Pack - Pattern->param_begin();
  return Pack != Pattern->param_end() && Index >= Before &&
         Index + Pattern->getNumParams() <= Function.getNumParams() + Before;
}

/// As the second of 'begin' and 'end' does: the body counts up to it, or
/// subtracts from it.
bool Lowering::endsSpan(const ParmVarDecl &End) const {
  const unsigned Index = End.getFunctionScopeIndex();
  const QualType Type = End.getType();
  if (Index == 0 || Index >= Definition.getNumParams() ||
      !Type->isIntegerType() ||
      !Context.hasSameUnqualifiedType(
          Type, Definition.getParamDecl(Index - 1)->getType()))
    return false;
  return anyStatement(Definition.getBody(), [&](const Stmt &S) {
    const auto *Use = dyn_cast<BinaryOperator>(&S);
    if (!Use)
      return false;
    if (Use->getOpcode() == BO_Sub)
      return namedVariable(Use->getLHS()) == &End &&
             namedVariable(Use->getRHS()) == Definition.getParamDecl(Index - 1);
    return (Use->getOpcode() == BO_LT || Use->getOpcode() == BO_NE) &&
           namedVariable(Use->getRHS()) == &End &&
           namedVariable(Use->getLHS()) &&
           !isa<ParmVarDecl>(namedVariable(Use->getLHS()));
  });
}

ParameterType Lowering::typeOf(const ParmVarDecl &Parameter) {
  const QualType Type = Parameter.getType().getNonReferenceType();
  ParameterType Made;
  const auto Set = [&](ParameterType::Flag Flag, bool Holds) {
    Made.Flags |= Holds ? Flag : 0;
  };
  const bool IsPointer =
      Known.isPointerLike(Type) && !Type->isFunctionPointerType();
  const QualType Target = IsPointer ? elementType(Type) : Type;
  const CXXRecordDecl *Class = classOf(Target);
  Set(ParameterType::IsPointer, IsPointer);
  Set(ParameterType::IsArray, Type->isArrayType());
  Set(ParameterType::IsInPack,
      isInPack(Definition, Parameter.getFunctionScopeIndex()));
  Set(ParameterType::IsReferenceWrapper,
      convention::isReferenceWrapper(identifierOf(classOf(Type))));
  if (Target.isNull() || !isCallable(Target)) {
    Set(ParameterType::IsObject, Class && !IsPointer);
    return Made;
  }
  Set(ParameterType::IsCallable, true);
  Set(ParameterType::WantsWorker, takesIndexAndWorker(Target));
  const bool IsMember = Target->isMemberFunctionPointerType();
  if (const auto *Prototype =
          (IsMember ? Target->getPointeeType() : objectType(Target))
              ->getAs<FunctionProtoType>())
    Made.Arity = Prototype->getNumParams() + IsMember;
  for (const FunctionDecl *Each : usableFunctions(callOperators(Class))) {
    Made.Arity = std::max(Made.Arity, Each->getNumParams());
    // A library's wrapper holds its target as its value.
    if (Known.roleOf(Class) != TypeRole::Function &&
        (!Known.isLibrary(Class) || Class->isPolymorphic()))
      Made.Calls.push_back(File.Names.function(Each));
  }
  return Made;
}

} // namespace forkjoin
