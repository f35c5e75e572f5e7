// The end of an object's life: destructors, delete, and pointers that own.

#include "extract/Lowering.h"
#include "extract/PoolSizes.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace forkjoin {

/// How many owning pointers in a row one destructor is followed through. A
/// list owns its own class, so there must be an end.
static constexpr unsigned MaxOwnerDepth = 2;

NodeId Lowering::deleteAt(NodeId Pointer, QualType Type, bool IsArray,
                          NodeParts Parts) {
  NodeId Destructor =
      IsArray ? forEachElement(
                    {Pointer, unknown()}, Type, Parts.Where,
                    [&](NodeId At) { return destroy(At, Type, Parts.Where); })
              : destroy(Pointer, Type, Parts.Where, /*MayBeDerived=*/true);
  NodeId Freed = node(Op::Free, Pointer, Parts);
  return Destructor == NoId ? Freed : node(Op::Block, {Destructor, Freed});
}

NodeId Lowering::deleteExpression(const CXXDeleteExpr &E) {
  Nodes Steps;
  NodeId Pointer = reusable(valueOf(E.getArgument()), Steps);
  QualType Type =
      E.getArgument()->isTypeDependent() ? QualType() : E.getDestroyedType();
  return sequence(Steps, deleteAt(Pointer, Type, E.isArrayForm(),
                                  {.Where = E.getBeginLoc()}));
}

/// What an owner does with \p Pointer, which must be reusable, as it lets go.
NodeId Lowering::dispose(NodeId Pointer, const CXXRecordDecl &Owner,
                         NodeParts Parts) {
  if (OwnerDepth == MaxOwnerDepth)
    return NoId;
  llvm::SaveAndRestore Deeper(OwnerDepth, OwnerDepth + 1);
  const QualType Owned = firstTemplateArgument(&Owner);
  const QualType Deleter = templateArgument(&Owner, 1);
  const CXXRecordDecl *Class = classOf(Deleter);
  NodeId Ends;
  if (Deleter.isNull() || (Class && Known.isLibrary(Class) &&
                           Class->hasDefinition() && Class->isEmpty())) {
    const bool IsArray = !Owned.isNull() && Owned->isArrayType();
    Ends =
        deleteAt(Pointer, IsArray ? elementType(Owned) : Owned, IsArray, Parts);
  } else if (auto Calls = usableFunctions(callOperators(Class));
             Calls.size() == 1 && !Known.isOpaque(Calls.front())) {
    Ends = node(Op::Call, {unknown(), Pointer},
                {File.Names.function(Calls.front()), Known.nameOf(Class),
                 Parts.Where, IsImplicit});
  } else {
    Ends = node(Op::Clobber, Pointer, {.Where = Parts.Where});
  }
  return node(Op::If, {Pointer, Ends, nothing()},
              {.Where = Parts.Where, .Flags = IsImplicit});
}

/// An assignment, a reset or a release.
NodeId Lowering::ownerMethod(const CallSite &Site, Role Does) {
  Nodes Steps;
  const Expr *Given = Site.argument(0);
  noteOneThread(holderOf(Site.Receiver), Given, File);
  NodeId Owner = reusable(objectOf(Site.Receiver), Steps);
  NodeId New = Given && !isa<CXXDefaultArgExpr>(Given)
                   ? kept(valueOf(Given), Steps)
                   : node(Op::Null);
  NodeId Old = kept(peek(Owner), Steps);
  ++Assignments[namedVariable(Site.Receiver)];
  Steps.push_back(
      node(Op::Store, {Owner, New}, {.Where = Site.Receiver->getBeginLoc()}));
  if (Does == Role::Detach)
    return sequence(Steps, Old);
  if (NodeId Ends = dispose(Old, *Site.Class, {.Where = Site.where()});
      Ends != NoId)
    Steps.push_back(Ends);
  return sequence(Steps, Owner);
}

/// A task's handle is known by its roles, not by the pointer inside it.
bool Lowering::isPartToFollow(const FieldDecl &Field) {
  const CXXRecordDecl *Class =
      Field.getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return Class && !(Known.isOwner(Class) &&
                    Known.isHandle(cast<CXXRecordDecl>(Field.getParent())));
}

void Lowering::findOwners(NodeId Address, QualType Type, Nodes &Found) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || Class->hasTrivialDestructor())
    return;
  if (Known.isOwner(Class))
    return Found.push_back(Address);
  for (const CXXRecordDecl *Each : classAndBases(Class))
    if (!Known.isLibrary(Each) && !Each->isLambda() && !Each->isInvalidDecl())
      for (const FieldDecl *Field : Each->fields())
        if (isPartToFollow(*Field))
          findOwners(fieldOf(Address, *Field), Field->getType(), Found);
}

/// The value of \p Source, whose owning pointers are left null. NoId if it has
/// none.
NodeId Lowering::movedOut(const Expr *Source) {
  Nodes Owners;
  findOwners(unknown(), Source->getType(), Owners);
  if (Owners.empty())
    return NoId;
  Owners.clear();
  Nodes Steps;
  NodeId From = reusable(lower(Source), Steps);
  NodeId Value = kept(load(From, Source, ReturnsOld), Steps);
  findOwners(From, Source->getType(), Owners);
  for (NodeId Owner : Owners)
    Steps.push_back(node(Op::Store, {Owner, node(Op::Null)},
                         {.Where = Source->getBeginLoc()}));
  return sequence(Steps, Value);
}

void Lowering::destroyParts(NodeId Address, const CXXRecordDecl &Class,
                            SourceLocation Where, Nodes &Steps) {
  if (Class.isUnion() || Class.isLambda())
    return;
  Nodes Parts;
  for (const CXXBaseSpecifier &Base : Class.bases())
    Parts.push_back(destroy(Address, Base.getType(), Where));
  for (const FieldDecl *Field : Class.fields())
    if (isPartToFollow(*Field))
      Parts.push_back(
          destroy(fieldOf(Address, *Field), Field->getType(), Where));
  llvm::erase(Parts, NoId);
  llvm::append_range(Steps, llvm::reverse(Parts));
}

NodeId Lowering::destroy(NodeId Address, QualType Type, SourceLocation Where,
                         bool MayBeDerived) {
  if (!Type.isNull() && Type->isConstantArrayType() &&
      Type->getBaseElementTypeUnsafe()->isRecordType()) {
    const QualType Element = elementType(Type);
    return forEachElement(
        extentAt(Address, Type, Where), Element, Where,
        [&](NodeId At) { return destroy(At, Element, Where); });
  }
  const CXXRecordDecl *Class = classOf(Type);
  if (!Class || !Class->hasDefinition() || Class->isInvalidDecl())
    return NoId;
  Class = Class->getDefinition();
  if (isGuard(Known.roleOf(Class)))
    return releaseGuard(Address, *Class, Where);
  const CXXDestructorDecl *Destructor =
      Class->hasTrivialDestructor() ? nullptr : Class->getDestructor();
  if (!Destructor)
    return NoId;
  NodeParts Parts{.Where = Where, .Flags = IsImplicit};
  if (Known.isOwner(Class) && Known.isOpaque(Destructor))
    return dispose(peek(Address), *Class, Parts);
  auto Name = [&] {
    return (Known.nameOf(Class) + "::~" + identifierOf(Class)).str();
  };
  Match Found = Known.matchDestructor(Class);
  if (llvm::is_contained(
          {Role::Join, Role::Blocking, Role::Unlock, Role::Detach},
          Found.role()))
    return library(Known.meaningOf(Found, Destructor),
                   Out.fill(Slot::Subject, Address),
                   {0, Name(), Where, IsImplicit});
  if (Known.isOpaque(Destructor) && !isUnlistedGuard(*Class))
    return NoId;
  Nodes Steps;
  if (looksLikeGuard(*Class))
    Steps.push_back(library(
        {.Does = Role::Unlock, .Flags = IsGuessed},
        Out.fill(Slot::Subject, peek(field(Address, member::Mutex))), Parts));
  const bool IsVirtual =
      MayBeDerived && Destructor->isVirtual() && !Class->hasAttr<FinalAttr>();
  if (Destructor->isUserProvided() || IsVirtual)
    Steps.push_back(node(Op::Call, Address,
                         {File.Names.function(Destructor), Name(), Where,
                          IsImplicit | (IsVirtual ? Dispatches : 0U)}));
  else
    destroyParts(Address, *Class, Where, Steps);
  if (Steps.empty())
    return NoId;
  return Steps.size() == 1 ? Steps.front() : node(Op::Block, Steps);
}

NodeId Lowering::destroyVariable(NodeId Address, const VarDecl &Variable) {
  const SourceLocation Where = Variable.getLocation();
  if (Variable.getType()->isReferenceType() || Variable.isNRVOVariable())
    return NoId;
  NodeId Destructor = destroy(Address, Variable.getType(), Where);
  const auto *Cleanup = Variable.getAttr<CleanupAttr>();
  if (!Cleanup)
    return Destructor;
  const FunctionDecl *Callee = Cleanup->getFunctionDecl();
  NodeId Call = node(
      Op::Call,
      {node(Op::Null), File.Names.definitionOf(Callee)
                           ? Address
                           : node(Op::Clobber, Address, {.Where = Where})},
      {File.Names.function(Callee), Known.nameOf(Callee), Where, IsImplicit});
  return Destructor == NoId ? Call : node(Op::Block, {Call, Destructor});
}

} // namespace forkjoin
