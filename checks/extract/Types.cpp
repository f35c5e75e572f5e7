#include "extract/Types.h"
#include "model/Conventions.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace forkjoin {

const CXXRecordDecl *classOf(QualType Type) {
  return Type.isNull() ? nullptr
                       : Type.getNonReferenceType()->getAsCXXRecordDecl();
}

QualType objectType(QualType Type) {
  Type = Type.getNonReferenceType();
  return Type->isPointerType() ? Type->getPointeeType() : Type;
}

bool grantsWrite(QualType Type) {
  if (!Type->isPointerType() && !Type->isReferenceType())
    return false;
  QualType Target = Type->getPointeeType();
  return !Target.isConstQualified() && !Target->isFunctionType();
}

SmallVector<const CXXRecordDecl *, 4>
classAndBases(const CXXRecordDecl *Class) {
  SmallVector<const CXXRecordDecl *, 4> Classes;
  if (Class)
    Classes.push_back(Class->hasDefinition() ? Class->getDefinition() : Class);
  for (size_t Next = 0; Next < Classes.size(); ++Next) {
    if (!Classes[Next]->hasDefinition())
      continue;
    for (const CXXBaseSpecifier &Base : Classes[Next]->bases())
      if (const CXXRecordDecl *Found = classOf(Base.getType());
          Found && !llvm::is_contained(Classes, Found))
        Classes.push_back(Found);
  }
  return Classes;
}

DeclContext::lookup_result membersNamed(const CXXRecordDecl *Class,
                                        DeclarationName Name) {
  for (const CXXRecordDecl *Each : classAndBases(Class))
    if (Each->hasDefinition())
      if (DeclContext::lookup_result Found = Each->lookup(Name); !Found.empty())
        return Found;
  return {};
}

DeclContext::lookup_result membersNamed(const CXXRecordDecl *Class,
                                        StringRef Name) {
  if (!Class)
    return {};
  return membersNamed(Class, &Class->getASTContext().Idents.get(Name));
}

SmallVector<const FunctionDecl *, 2>
usableFunctions(DeclContext::lookup_result Members) {
  SmallVector<const FunctionDecl *, 2> Functions;
  for (const NamedDecl *Member : Members) {
    Member = Member->getUnderlyingDecl();
    if (const auto *Template = dyn_cast<FunctionTemplateDecl>(Member)) {
      for (const FunctionDecl *Made : Template->specializations())
        if (Made->hasBody() || Made->isUsed())
          Functions.push_back(Made);
    } else if (const auto *Plain = dyn_cast<FunctionDecl>(Member)) {
      if (!Plain->isDeleted() &&
          (!Plain->isTemplateInstantiation() || Plain->hasBody() ||
           Plain->isReferenced() || Plain->isVirtualAsWritten()))
        Functions.push_back(Plain);
    }
  }
  return Functions;
}

DeclContext::lookup_result callOperators(const CXXRecordDecl *Class) {
  if (!Class)
    return {};
  return membersNamed(
      Class,
      Class->getASTContext().DeclarationNames.getCXXOperatorName(OO_Call));
}

DeclContext::lookup_result runMethods(const CXXRecordDecl *Class) {
  for (StringRef Name : convention::RunMethods)
    if (DeclContext::lookup_result Found = membersNamed(Class, Name);
        !Found.empty())
      return Found;
  return {};
}

bool isCallable(QualType Type) {
  Type = Type.getNonReferenceType();
  return Type->isFunctionType() || Type->isFunctionPointerType() ||
         Type->isMemberFunctionPointerType() ||
         !callOperators(classOf(Type)).empty();
}

bool takesIndexAndWorker(QualType Body) {
  const auto *Type = objectType(Body)->getAs<FunctionProtoType>();
  if (const auto Calls = usableFunctions(callOperators(classOf(Body)));
      Calls.size() == 1)
    Type = Calls.front()->getType()->getAs<FunctionProtoType>();
  SmallVector<QualType, 2> Integers;
  for (QualType Each : Type ? Type->getParamTypes() : ArrayRef<QualType>())
    if (Each->isIntegerType())
      Integers.push_back(Each.getCanonicalType().getUnqualifiedType());
  return Integers.size() == 2 && Integers[0] != Integers[1];
}

bool keepsException(QualType Callable) {
  return !membersNamed(classOf(objectType(Callable)), convention::GetFuture)
              .empty();
}

QualType firstTemplateArgument(const CXXRecordDecl *Class) {
  return templateArgument(Class, 0);
}

QualType templateArgument(const CXXRecordDecl *Class, unsigned Index) {
  for (const CXXRecordDecl *Each : classAndBases(Class))
    if (const auto *Made = dyn_cast<ClassTemplateSpecializationDecl>(Each)) {
      const TemplateArgumentList &Arguments = Made->getTemplateArgs();
      if (Arguments.size() && Arguments[0].getKind() == TemplateArgument::Type)
        return Index < Arguments.size() &&
                       Arguments[Index].getKind() == TemplateArgument::Type
                   ? Arguments[Index].getAsType()
                   : QualType();
    }
  return {};
}

bool hasKeys(const CXXRecordDecl *Class) {
  return !membersNamed(Class, convention::KeyType).empty();
}

QualType elementType(QualType Type) {
  Type = Type.getNonReferenceType();
  if (Type->isPointerType())
    return Type->getPointeeType();
  if (const ArrayType *Array = Type->getAsArrayTypeUnsafe())
    return Array->getElementType();
  for (StringRef Name : convention::ElementTypes)
    if (const auto *Alias =
            membersNamed(classOf(Type), Name).find_first<TypedefNameDecl>())
      return Alias->getUnderlyingType();
  return firstTemplateArgument(classOf(Type));
}

int64_t sizeOfType(QualType Type, const ASTContext &Context) {
  if (Type.isNull() || Type->isDependentType() || Type->isPlaceholderType() ||
      Type->isUndeducedType() || Type->isIncompleteType() ||
      Type->isFunctionType() || !Type->isConstantSizeType())
    return 1;
  if (const RecordDecl *Record =
          Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
      Record && Record->isInvalidDecl())
    return 1;
  return std::max<int64_t>(1, Context.getTypeSizeInChars(Type).getQuantity());
}

StringRef identifierOf(const NamedDecl *Named) {
  return Named && Named->getIdentifier() ? Named->getName() : StringRef();
}

} // namespace forkjoin
