// Making and destroying objects.

#include "extract/Lowering.h"
#include "extract/PoolSizes.h"
#include "model/Conventions.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace forkjoin {

/// A longer array's initial elements are not kept apart.
static constexpr size_t MaxListedElements = 16;

NodeId Lowering::initialise(NodeId Address, Made Initial,
                            SourceLocation Where) {
  if (Initial.InPlace || isFresh(Initial.Node))
    return Initial.Node;
  return setUp(Address, Initial.Node, Where);
}

/// \p Address must be reusable.
Lowering::Made Lowering::make(const Expr *Initial, NodeId Address) {
  if (isTooDeep(*Initial))
    return {unknown()};
  llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  const Expr *E = skipWrappers(Initial);
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(E)) {
    const QualType Type = E->getType();
    if (!Type->isArrayType())
      return construct(CallSite(*Construction), Address);
    NodeId Loop = constructEach(*Construction, extentAt(Address, Type, {}),
                                elementType(Type));
    return Loop == NoId ? Made{unknown()} : Made{Loop, true};
  }
  if (const auto *List = dyn_cast<InitListExpr>(E))
    return initialiserList(*E, {List->getInits(), List->getNumInits()},
                           Address);
  if (const auto *List = dyn_cast<CXXParenListInitExpr>(E)) {
    SmallVector<const Expr *, 8> Parts(List->getInitExprs());
    return initialiserList(*E, Parts, Address);
  }
  if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(E)) {
    Nodes Operands = {Address};
    for (size_t Index = 0; Index < Definition.getNumParams(); ++Index)
      Operands.push_back(peek(node(Op::Local, {}, {.Value = int64_t(Index)})));
    const CXXConstructorDecl *Base = Inherited->getConstructor();
    return {node(Op::Call, Operands,
                 {File.Names.function(Base), Known.nameOf(Base->getParent()),
                  E->getBeginLoc()}),
            true};
  }
  return {valueOf(Initial)};
}

NodeId Lowering::madeValue(const Expr *Initial) {
  NodeId Local = newLocal();
  Made Value = make(Initial, Local);
  if (!Value.InPlace)
    return Value.Node;
  HasTemporaries = true;
  return sequence(
      declare(Local, Value, NoId,
              {.Where = Initial->getBeginLoc(), .Flags = IsImplicit}),
      peek(Local));
}

Lowering::Made Lowering::initialiserList(const Expr &List,
                                         ArrayRef<const Expr *> Parts,
                                         NodeId Address) {
  QualType Type = List.getType();
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (llvm::is_contained(Parts, nullptr))
    return {unknown()};
  if (Type->isScalarType())
    return {Parts.empty() ? constant(0) : valueOf(Parts.front())};
  Nodes Steps;
  if (Type->isArrayType() && Parts.size() <= MaxListedElements) {
    for (auto [Index, Part] : llvm::enumerate(Parts)) {
      NodeId At = elementAt(Address, constant(Index), Part->getType());
      Steps.push_back(initialise(At, make(Part, At), Part->getBeginLoc()));
    }
    return {node(Op::Block, Steps), true};
  }
  // std::array is its one member.
  if (Parts.size() == 1 && Known.isContainer(Type))
    return make(Parts.front(), Address);
  if (!Record || Known.isContainer(Type)) {
    for (const Expr *Part : Parts)
      Steps.push_back(lower(Part));
    return {sequence(Steps, unknown())};
  }
  Nodes Members;
  if (const CXXRecordDecl *Class = classOf(Type))
    for (size_t Bases = Class->getNumBases(); Bases && !Parts.empty();
         --Bases) {
      NodeId Base = valueOf(Parts.front());
      Parts = Parts.drop_front();
      if (kindOf(Base) == Op::Object)
        llvm::append_range(Members, Out.operandsOf(Base));
      else
        Steps.push_back(Base);
    }
  const auto *Braces = dyn_cast<InitListExpr>(&List);
  for (const FieldDecl *Field : Record->fields()) {
    if (Parts.empty() || Field->isUnnamedBitField() ||
        (Record->isUnion() && Braces &&
         Field != Braces->getInitializedFieldInUnion()))
      continue;
    const Expr *Part = Parts.front();
    Parts = Parts.drop_front();
    bool ByReference = Field->getType()->isReferenceType();
    // A default member initialiser speaks of the new object as 'this'.
    llvm::SaveAndRestore Inside(This, isa<CXXDefaultInitExpr>(Part) ? unknown()
                                                                    : This);
    Members.push_back(node(Op::Init,
                           ByReference ? addressOf(Part) : valueOf(Part),
                           {.Value = File.Names.ownerOf(*Field),
                            .Name = memberName(*Field),
                            .Where = Part->getBeginLoc(),
                            .Flags = ByReference ? IsReference : 0U}));
  }
  return {sequence(Steps, node(Op::Object, Members))};
}

/// The size that a constructor's first argument gives a container, or NoId. An
/// optional counts as a container of at most one element.
NodeId Lowering::initialSize(const CallSite &Site) {
  const Expr *First = Site.argument(0);
  if (llvm::none_of(convention::OptionalMethods, [&](StringRef Name) {
        return membersNamed(Site.Class, Name).empty();
      }))
    return !First || convention::isEmptyOptionalTag(
                         identifierOf(classOf(First->getType())))
               ? constant(0)
               : NoId;
  const ParmVarDecl *Parameter = Site.parameter(0);
  if (!First || !Parameter || !Known.isContainer(Site.Whole->getType()))
    return NoId;
  if (const auto *Text =
          dyn_cast<clang::StringLiteral>(First->IgnoreParenImpCasts());
      Text && Text->getLength() == 0)
    return constant(0);
  return Parameter->getType()->isIntegerType() ? valueOf(First) : NoId;
}

/// The value of an object whose constructor is not looked into.
NodeId Lowering::libraryObject(const CallSite &Site) {
  TypeRole Is = Known.roleOf(Site.Class);
  if (isGuard(Is))
    return guardValue(Site);
  if (Match Found = Known.match(Site);
      Found.role() != Role::None && Found.role() != Role::Nonblocking)
    return listedCall(Site, Found);
  const Expr *First = Site.argument(0);
  switch (Is) {
  case TypeRole::View:
  case TypeRole::Reference:
    return viewValue(Site);
  case TypeRole::Range:
    return rangeValue(Site);
  case TypeRole::Function:
    return First ? callable(First, /*InPlace=*/false) : node(Op::Null);
  case TypeRole::Atomic:
    if (!First)
      return unknown();
    return convention::isAtomicReference(identifierOf(Site.Class))
               ? addressOf(First)
               : valueOf(First);
  case TypeRole::Pool: {
    Meaning Meant = Known.meaningOf({}, Site.Class);
    Meant.Flags |= MakesPool;
    Nodes Operands = evaluated(Site.Arguments);
    if (First && classOf(First->getType()) && !Operands.empty() &&
        asksForOneThread(First, Context))
      Operands[0] = sequence(Operands[0], constant(1));
    return library(Meant, Operands,
                   {.Name = Known.nameOf(Site.Class),
                    .Where = Site.where(),
                    .Flags = PoolFlags});
  }
  default:
    break;
  }
  if (NodeId Count = Is == TypeRole::Duration && Site.Callee
                         ? constantDuration(Site.Whole)
                         : NoId;
      Count != NoId)
    return Count;
  if (NodeId Size = initialSize(Site); Size != NoId)
    return sequence(
        evaluated(Site.Arguments.drop_front(First != nullptr)),
        node(Op::Object, node(Op::Init, Size, {.Name = member::Size})));
  // Filling a container from a range is work that grows with the range.
  if (const Expr *Second = Site.argument(1);
      Second && Known.isContainer(Site.Whole->getType()) &&
      Known.isPointerLike(First->getType()) &&
      Known.isPointerLike(Second->getType()))
    return sequence(
        node(Op::Unknown, evaluated(Site.Arguments),
             {.Name = Known.nameOf(Site.Class), .Where = Site.where()}),
        unknown());
  return sequence(evaluated(Site.Arguments), unknown());
}

/// A copy that shares the elements of its source until it is written.
Lowering::Made Lowering::sharedCopy(const CallSite &Site, NodeId Address) {
  return {node(Op::Block, {setUp(Address, valueOf(Site.argument(0))),
                           setUp(field(Address, member::IsCopy), constant(1))}),
          true};
}

Lowering::Made Lowering::construct(const CallSite &Site, NodeId Address) {
  const auto *Constructor = cast_or_null<CXXConstructorDecl>(Site.Callee);
  bool IsOpaque = !Constructor || Known.isOpaque(Constructor);
  if (Constructor && Constructor->isCopyOrMoveConstructor()) {
    const auto *Source =
        dyn_cast_or_null<VarDecl>(namedVariable(Site.argument(0)));
    if (Known.roleOf(Site.Class) == TypeRole::Function)
      return {callable(Site.argument(0), /*InPlace=*/false)};
    if (isGuard(Known.roleOf(Site.Class)))
      return {movedGuard(Site.argument(0))};
    if (IsOpaque && Constructor->isCopyConstructor() &&
        Site.argument(0)->isLValue() && Known.isContainer(Site.Class) &&
        !membersNamed(Site.Class, convention::IsDetached).empty())
      return sharedCopy(Site, Address);
    if (IsOpaque || !Constructor->isUserProvided() ||
        (Source && Source->isNRVOVariable()))
      return {valueOf(Site.argument(0))};
  }
  noteForwarded(Site);
  if (IsOpaque &&
      (!isUnlistedGuard(*Site.Class) || Known.match(Site).role() != Role::None))
    return {libraryObject(Site)};
  if (Constructor->isTrivial())
    return {unknown()};
  return {looksLikeGuard(*Site.Class) ? guessedGuard(Site, Address)
                                      : plainCall(Site, Address),
          true};
}

/// NoId unless the elements have a constructor that is looked into.
NodeId Lowering::constructEach(const CXXConstructExpr &E, Extent Whole,
                               QualType Element) {
  const CXXConstructorDecl *Constructor = E.getConstructor();
  if (!Constructor->isUserProvided() || Known.isOpaque(Constructor) ||
      Element->isArrayType())
    return NoId;
  return forEachElement(Whole, Element, E.getBeginLoc(), [&](NodeId At) {
    return fullExpression([&] { return plainCall(CallSite(E), At); });
  });
}

/// The constructor that a library function forwards \p Arguments to. Overload
/// resolution is over, so this is the best fit among those that were used.
static const FunctionDecl *usedConstructor(QualType Type,
                                           ArrayRef<const Expr *> Arguments,
                                           ASTContext &Context) {
  DeclarationName Name = Context.DeclarationNames.getCXXConstructorName(
      Context.getCanonicalType(Type).getUnqualifiedType());
  const FunctionDecl *Best = nullptr;
  int BestFit = -1;
  for (const FunctionDecl *Each :
       usableFunctions(membersNamed(classOf(Type), Name))) {
    if (!Each->isReferenced() || Arguments.size() > Each->getNumParams() ||
        Arguments.size() < Each->getMinRequiredArguments())
      continue;
    int Fit = 0;
    for (auto [Parameter, Argument] :
         llvm::zip(Each->parameters(), Arguments)) {
      QualType Wanted = Parameter->getType().getNonReferenceType();
      if (Context.hasSameUnqualifiedType(Wanted, Argument->getType()))
        Fit += 2;
      else if (cast<CXXConstructorDecl>(Each)->isCopyOrMoveConstructor())
        Fit = -1;
      else
        Fit += Wanted->isScalarType() == Argument->getType()->isScalarType();
    }
    if (Fit >= BestFit && Fit >= 0)
      Best = Fit > BestFit ? Each : nullptr;
    BestFit = std::max(Fit, BestFit);
  }
  return Best;
}

/// Makes the object that emplace_back or make_unique would.
Lowering::Made Lowering::constructFrom(const CallSite &Maker, QualType Type,
                                       NodeId Address) {
  llvm::SaveAndRestore<const Expr *> Kept(Unused, nullptr);
  CallSite Site = Maker;
  Site.Callee = nullptr;
  Site.Receiver = nullptr;
  Site.Class = classOf(Type);
  Site.IsConstruction = true;
  const Expr *Only = Site.Arguments.size() == 1 ? Site.argument(0) : nullptr;
  if (Only && !Type.isNull() &&
      (Type->isScalarType() ||
       Context.hasSameUnqualifiedType(Type, Only->getType())))
    return {Only->getType()->isArrayType() ? unknown() : valueOf(Only)};
  if (Site.Class && Site.Class->hasDefinition() && !Known.isLibrary(Site.Class))
    Site.Callee = usedConstructor(Type, Site.Arguments, Context);
  if (!Site.Class)
    return {sequence(evaluated(Site.Arguments), unknown())};
  return construct(Site, Address);
}

NodeId Lowering::allocate(NodeId Pointer, llvm::function_ref<Made(NodeId)> Make,
                          SourceLocation Where) {
  Nodes Steps;
  Pointer = reusable(Pointer, Steps);
  Steps.push_back(initialise(Pointer, Make(Pointer), Where));
  return sequence(Steps, Pointer);
}

NodeId Lowering::newExpression(const CXXNewExpr &E) {
  SourceLocation Where = E.getBeginLoc();
  bool IsPlaced = E.getNumPlacementArgs() == 1 &&
                  E.getPlacementArg(0)->getType()->isVoidPointerType();
  NodeId Pointer = IsPlaced ? valueOf(E.getPlacementArg(0))
                            : node(Op::Allocate, {}, {.Where = Where});
  if (E.isArray()) {
    Nodes Steps;
    NodeId Count = reusable(lower(E.getArraySize().value_or(nullptr)), Steps);
    const CXXConstructExpr *Each = E.getConstructExpr();
    if (!Each)
      return sequence(Steps, Pointer);
    Pointer = reusable(Pointer, Steps);
    if (NodeId Loop =
            constructEach(*Each, {Pointer, Count}, E.getAllocatedType());
        Loop != NoId)
      Steps.push_back(Loop);
    return sequence(Steps, Pointer);
  }
  if (!E.getInitializer())
    return Pointer;
  return allocate(
      Pointer, [&](NodeId At) { return make(E.getInitializer(), At); }, Where);
}

} // namespace forkjoin
