// Methods that hand out a part of a library's object, where no row says so.
//
// Only declarations count, because two of the tools skip a library's bodies. A
// method is an accessor if it takes nothing but indices, and is a subscript, or
// has both a const and a non-const form, or returns the type of a member.

#include "extract/Lowering.h"
#include "model/Conventions.h"

using namespace clang;

namespace forkjoin {

static const CXXMethodDecl *asInstanceMethod(const Decl *Member) {
  if (const auto *Named = dyn_cast_or_null<NamedDecl>(Member))
    Member = Named->getUnderlyingDecl()->getAsFunction();
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Member);
  return Method && Method->isInstance() ? Method : nullptr;
}

static bool isSubscript(const CXXMethodDecl &Method) {
  return Method.getOverloadedOperator() == OO_Subscript ||
         (Method.getOverloadedOperator() == OO_Call && !Method.param_empty());
}

/// A reference that can be written through, or such a pointer to numbers.
static bool returnsWritable(const CXXMethodDecl &Method) {
  const QualType Result = Method.getReturnType();
  return grantsWrite(Result) &&
         (Result->isLValueReferenceType() ||
          (Result->isPointerType() &&
           (Result->isDependentType() ||
            Result->getPointeeType()->isArithmeticType())));
}

/// The overloads that differ from \p Method in being const or not.
static SmallVector<const CXXMethodDecl *, 2>
twinsOf(const CXXMethodDecl &Method, const CXXRecordDecl *In) {
  SmallVector<const CXXMethodDecl *, 2> Twins;
  for (const NamedDecl *Each : membersNamed(In, Method.getDeclName()))
    if (const CXXMethodDecl *Other = asInstanceMethod(Each);
        Other && Other->isConst() != Method.isConst() &&
        Other->getNumParams() == Method.getNumParams())
      Twins.push_back(Other);
  return Twins;
}

static bool returnsTypeOfMember(const CXXMethodDecl &Method) {
  const QualType Result = Method.getReturnType();
  return Result->isLValueReferenceType() &&
         llvm::any_of(Method.getParent()->fields(), [&](const FieldDecl *Each) {
           const QualType Held = Method.param_empty()
                                     ? Each->getType()
                                     : elementType(Each->getType());
           return !Held.isNull() && Method.getASTContext().hasSameType(
                                        Result.getNonReferenceType(), Held);
         });
}

static bool isWritingAccessor(const CXXMethodDecl &Method,
                              const CXXRecordDecl *In) {
  return !Method.isConst() && returnsWritable(Method) &&
         (isSubscript(Method) || !twinsOf(Method, In).empty() ||
          returnsTypeOfMember(Method));
}

bool Lowering::mayHaveParts(const CXXRecordDecl *Class) {
  return Class && Class->hasDefinition() && Known.isLibrary(Class) &&
         Known.roleOf(Class) == TypeRole::None && !Known.isContainer(Class) &&
         !convention::mayBeSynchronised(identifierOf(Class));
}

bool Lowering::hasParts(const CXXRecordDecl *Class) {
  if (!Class)
    return false;
  auto [Entry, IsNew] = File.HasParts.try_emplace(Class, false);
  if (IsNew && mayHaveParts(Class))
    for (const CXXRecordDecl *Each : classAndBases(Class))
      for (const Decl *Member : Each->decls())
        if (const CXXMethodDecl *Method = asInstanceMethod(Member);
            Method && (isWritingAccessor(*Method, Class) ||
                       (isSubscript(*Method) && !Method->isConst() &&
                        Method->getReturnType()->isRecordType())))
          return Entry->second = true;
  return Entry->second;
}

bool Lowering::couldBeAccessor(const CallSite &Site) {
  return Site.Receiver && asInstanceMethod(Site.Callee) &&
         mayHaveParts(Site.Class) && Known.isOpaque(Site.Callee) &&
         !Known.match(Site) &&
         llvm::all_of(Site.Arguments, [](const Expr *Each) {
           return Each->getType()->isIntegralOrEnumerationType();
         });
}

/// Accessors with different names, or different numbers of indices, are taken
/// to lead to different parts.
NodeId Lowering::partAddress(const CallSite &Site, bool IsShared) {
  const auto &Method = *cast<CXXMethodDecl>(Site.Callee);
  NodeId Address = partOrObject(Site.Receiver);
  if (IsShared)
    Address = peek(field(Address, member::Shared));
  if (Method.getIdentifier())
    Address = field(Address, Method.getName());
  if (Site.Arguments.size() != 1 && !Method.getIdentifier())
    Address = field(Address, tupleMember(Site.Arguments.size()));
  // How far apart the elements lie is the library's secret.
  for (const Expr *Index : Site.Arguments)
    Address = keyedElement(Address, valueOf(Index));
  return Address;
}

/// The call, if \p E is a temporary that stands for a part of another object.
std::optional<CallSite> Lowering::proxyCall(const Expr *E, bool IsAssigned) {
  const auto *Call = dyn_cast<CallExpr>(skipCopies(E));
  const CXXRecordDecl *Proxy = Call ? classOf(Call->getType()) : nullptr;
  // A proxy with a destructor may hold a lock, or a copy.
  if (!Proxy || !Call->isPRValue() || !Proxy->hasDefinition() ||
      !Proxy->hasTrivialDestructor() || Known.roleOf(Proxy) != TypeRole::None ||
      convention::mayBeSynchronised(identifierOf(Proxy)) ||
      !membersNamed(Proxy, convention::IteratorCategory).empty())
    return std::nullopt;
  const CallSite Site(*Call);
  if (!couldBeAccessor(Site))
    return std::nullopt;
  const auto &Method = *cast<CXXMethodDecl>(Site.Callee);
  if (Method.isConst() || !(IsAssigned || isSubscript(Method) ||
                            !twinsOf(Method, Site.Class).empty()))
    return std::nullopt;
  return Site;
}

NodeId Lowering::partOrObject(const Expr *E, bool IsAssigned) {
  const std::optional<CallSite> Site = proxyCall(E, IsAssigned);
  return Site ? partAddress(*Site, /*IsShared=*/false) : objectOf(E);
}

NodeId Lowering::accessorCall(const CallSite &Site) {
  if (!couldBeAccessor(Site))
    return NoId;
  const auto &Method = *cast<CXXMethodDecl>(Site.Callee);
  const QualType Result = Site.Whole->getType();
  if (!isSubscript(Method) && Site.Arguments.empty() &&
      llvm::is_contained(classAndBases(Site.Class), classOf(Result)))
    return NoId;
  // Copies of a handle, whose const methods can write, have the same elements.
  const bool IsShared =
      Method.isConst() && isSubscript(Method) && returnsWritable(Method);
  const bool Reads =
      Method.isConst() && !IsShared &&
      llvm::any_of(twinsOf(Method, Site.Class), [](const CXXMethodDecl *Twin) {
        return returnsWritable(*Twin);
      });
  if (!IsShared && !Reads && !isWritingAccessor(Method, Site.Class))
    return NoId;
  NodeId Address = partAddress(Site, IsShared);
  if (Site.Whole->isPRValue() && Result->isPointerType() &&
      Result->getPointeeType()->isArithmeticType())
    return elementAt(Address, constant(0), Result->getPointeeType());
  return resultAt(Address, Site);
}

} // namespace forkjoin
