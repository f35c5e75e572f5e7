// Calls that need no row, because the role of a class explains them.

#include "extract/Lowering.h"
#include "model/Conventions.h"

using namespace clang;

namespace forkjoin {

NodeId Lowering::viewValue(const CallSite &Site) {
  const Expr *Source = Site.argument(0);
  if (!Source || Source->getType()->isNullPtrType())
    return node(Op::Null);
  Nodes Steps;
  QualType Type = Source->getType();
  const bool HasLength = !membersNamed(Site.Class, convention::Length).empty();
  if (const Expr *Second = Site.argument(1);
      HasLength && Second && Known.isPointerLike(Type)) {
    NodeId First = reusable(valueOf(Source), Steps);
    NodeId Length = Second->getType()->isIntegerType()
                        ? valueOf(Second)
                        : node(Op::Subtract, {valueOf(Second), First});
    return sequence(Steps, node(Op::View, {First, Length}));
  }
  if (const auto *Text =
          dyn_cast<clang::StringLiteral>(Source->IgnoreParenImpCasts());
      Text && HasLength)
    return node(Op::View, {valueOf(Source), constant(Text->getLength())});
  if (HasLength && Site.Arguments.size() == 1 && !Known.isPointerLike(Type) &&
      (Type->isArrayType() || Known.isContainer(Type))) {
    Extent Whole = extentOf(Source, Steps);
    return sequence(Steps, node(Op::View, {Whole.First, Whole.Count}));
  }
  NodeId Pointer;
  if (Known.isPointerLike(Type))
    Pointer = valueOf(Source);
  else if (callOperators(Site.Class).empty() &&
           (Type->isArrayType() || Known.isContainer(Type)))
    Pointer = elementAt(addressOf(Source), constant(0), elementType(Type));
  else if (Source->isLValue())
    Pointer = addressOf(Source);
  else
    Pointer = sequence(evaluated(Source), unknown());
  return sequence(evaluated(Site.Arguments.drop_front()), Pointer);
}

NodeId Lowering::viewOperator(const CallSite &Site) {
  const auto *Call = dyn_cast<CXXOperatorCallExpr>(Site.Whole);
  if (!Call)
    return NoId;
  OverloadedOperatorKind Kind = Call->getOperator();
  const Expr *Left = Call->getArg(0);
  const Expr *Right = Call->getNumArgs() > 1 ? Call->getArg(1) : nullptr;
  QualType Element = elementType(Left->getType());
  switch (Kind) {
  case OO_Star:
    return Right ? NoId : resultAt(valueOf(Left), Site);
  case OO_Arrow:
    return valueOf(Left);
  case OO_Subscript:
    if (!Right)
      return NoId;
    return resultAt(element(valueOf(Left), valueOf(Right), Element), Site);
  case OO_PlusPlus:
  case OO_MinusMinus:
    return update(Left, Kind == OO_PlusPlus ? Op::Add : Op::Subtract,
                  constant(1), Right ? ReturnsOld : 0);
  case OO_PlusEqual:
  case OO_MinusEqual:
    return update(Left, Kind == OO_PlusEqual ? Op::Add : Op::Subtract,
                  valueOf(Right), 0);
  case OO_Equal:
    if (Known.isOwner(Site.Class))
      return ownerMethod(Site, Role::Removes);
    return store(Left, valueOf(Right), *Call);
  case OO_Exclaim:
    return node(Op::Not, valueOf(Left));
  case OO_Plus:
  case OO_Minus: {
    if (!Right)
      return NoId;
    NodeId Pointer = valueOf(Left), Offset = valueOf(Right);
    if (Known.isPointerLike(Right->getType()))
      return node(Op::Subtract, {Pointer, Offset});
    return element(Pointer, Kind == OO_Minus ? negated(Offset) : Offset,
                   Element);
  }
  case OO_Spaceship:
    return node(Op::Subtract, {valueOf(Left), valueOf(Right)});
  default:
    break;
  }
  // A view with a length compares its elements, not its address.
  if (!Call->isComparisonOp() ||
      !membersNamed(classOf(Left->getType()), convention::Length).empty())
    return NoId;
  NodeId First = valueOf(Left);
  return arithmetic(BinaryOperator::getOverloadedOpcode(Kind), First,
                    valueOf(Right), 0);
}

NodeId Lowering::viewMethod(const CallSite &Site) {
  if (NodeId Result = viewOperator(Site); Result != NoId || !Site.Receiver)
    return Result;
  QualType Result = Site.Whole->getType();
  if (isa<CXXConversionDecl>(Site.Callee) &&
      (Site.Whole->isGLValue() || Result->isBooleanType() ||
       Known.isPointerLike(Result)))
    return subjectOf(Site.Receiver);
  if (Site.Callee->getOverloadedOperator() == OO_Call)
    return functionMethod(Site);
  if (Site.Whole->isLValue() && classOf(Result) == Site.Class)
    return sequence(evaluated(Site.Arguments), objectOf(Site.Receiver));
  Nodes Operands = {subjectOf(Site.Receiver)};
  llvm::append_range(Operands, evaluated(Site.Arguments));
  return node(Op::Unknown, Operands, {.Name = Known.nameOf(Site.Callee)});
}

NodeId Lowering::proxyMethod(const CallSite &Site) {
  Nodes Steps;
  NodeId Proxy = reusable(objectOf(Site.Receiver), Steps);
  NodeId Bit = peek(Proxy);
  NodeParts Parts{.Where = Site.Receiver->getBeginLoc(), .Flags = IsPacked};
  const Expr *Source = Site.argument(0);
  NodeId Value = Source ? valueOf(Source) : unknown();
  if (Source && Known.roleOf(Source->getType()) == TypeRole::Reference)
    Value = node(Op::Load, Value,
                 {.Where = Source->getBeginLoc(), .Flags = IsPacked});
  if (Site.Callee->getOverloadedOperator() == OO_Equal)
    Steps.push_back(node(Op::Store, {Bit, Value}, Parts));
  else if (cast<CXXMethodDecl>(Site.Callee)->isConst())
    return sequence(Steps, node(Op::Load, Bit, Parts));
  else
    Steps.push_back(node(Op::Update, {Bit, Value}, Parts));
  return sequence(Steps, Proxy);
}

NodeId Lowering::functionMethod(const CallSite &Site) {
  OverloadedOperatorKind Kind = Site.Callee->getOverloadedOperator();
  if (Kind == OO_Equal && !Site.Receiver->getType()->isPointerType())
    return store(Site.Receiver, callable(Site.argument(0), /*InPlace=*/false),
                 *Site.Whole);
  // Taking its future leaves the target as it is.
  if (identifierOf(Site.Callee) == convention::GetFuture)
    return sequence(objectOf(Site.Receiver), unknown());
  if (Kind != OO_Call)
    return NoId;
  Nodes Operands = {callable(Site.Receiver, /*InPlace=*/true)};
  // A template forwards its arguments, whatever the target's parameters are.
  for (auto [Index, Each] : llvm::enumerate(Site.Arguments))
    Operands.push_back(Site.Callee->getPrimaryTemplate()
                           ? passed(Each, /*InPlace=*/true)
                           : argument(Each, Site.parameter(Index)));
  NodeId Call = node(Op::CallValue, Operands, {.Where = Site.where()});
  if (!keepsException(Site.Receiver->getType()))
    return Call;
  const NodeId Caught = node(Op::Try, {Call, nothing()},
                             {.Name = CatchesAll, .Where = Site.where()});
  if (!isa<DeclRefExpr>(Site.Receiver->IgnoreParenImpCasts()))
    return Caught;
  // Its future is ready from here on.
  return sequence(Caught,
                  library({.Does = Role::Signal},
                          Out.fill(Slot::Subject, addressOf(Site.Receiver)),
                          {.Name = calleeName(Site), .Where = Site.where()}));
}

NodeId Lowering::rangeValue(const CallSite &Site) {
  SmallVector<StringRef, 3> Dimensions;
  for (StringRef Name : member::Dimensions)
    if (!membersNamed(Site.Class, Name).empty())
      Dimensions.push_back(Name);
  size_t Each = Site.Arguments.size() / std::max<size_t>(Dimensions.size(), 1);
  // The splitting constructor takes a range.
  if (Each < 2 || Each > 3 ||
      Known.roleOf(Site.argument(0)->getType()) == TypeRole::Range)
    return sequence(evaluated(Site.Arguments), unknown());
  auto Dimension = [&](size_t Index) {
    Nodes Parts;
    const char *Names[] = {member::Begin, member::End, member::Grain};
    for (auto [Part, Name] : llvm::enumerate(Names))
      Parts.push_back(node(Op::Init,
                           Part < Each
                               ? valueOf(Site.argument(Index * Each + Part))
                               : constant(1),
                           {.Name = Name}));
    return node(Op::Object, Parts);
  };
  if (Dimensions.empty())
    return Dimension(0);
  Nodes Parts;
  for (auto [Index, Name] : llvm::enumerate(Dimensions))
    Parts.push_back(node(Op::Init, Dimension(Index), {.Name = Name}));
  return node(Op::Object, Parts);
}

const char *rangeMemberFor(StringRef Name) {
  switch (convention::rangePartOf(Name)) {
  case convention::RangePart::Begin:
    return member::Begin;
  case convention::RangePart::End:
    return member::End;
  case convention::RangePart::Grain:
    return member::Grain;
  default:
    return nullptr;
  }
}

NodeId Lowering::rangeMethod(const CallSite &Site) {
  StringRef Name = identifierOf(Site.Callee);
  if (!Site.Arguments.empty())
    return NoId;
  if (llvm::is_contained(member::Dimensions, Name))
    return resultAt(field(objectOf(Site.Receiver), Name), Site);
  if (const char *Part = rangeMemberFor(Name))
    return resultOf(peek(field(objectOf(Site.Receiver), Part)), Site);
  const convention::RangePart Asked = convention::rangePartOf(Name);
  if (Asked == convention::RangePart::None)
    return NoId;
  Nodes Before;
  NodeId Range = reusable(objectOf(Site.Receiver), Before);
  NodeId Begin = peek(field(Range, member::Begin));
  NodeId End = peek(field(Range, member::End));
  return sequence(
      Before,
      arithmetic(Asked == convention::RangePart::Length ? BO_Sub : BO_LE, End,
                 Begin, 0));
}

/// Whether \p Type is the result of comparing with <=>.
static bool isOrdering(QualType Type) {
  const CXXRecordDecl *Class = classOf(Type);
  return Class && Class->isInStdNamespace() &&
         convention::isOrdering(identifierOf(Class));
}

/// A duration is its count of ticks. Units differ, so it compares only with 0.
NodeId Lowering::durationCall(const CallSite &Site) {
  const auto IsDuration = [&](const Expr *E) {
    return E && Known.roleOf(E->getType()) == TypeRole::Duration;
  };
  if (IsDuration(Site.Whole) && Site.Whole->isPRValue())
    return constantDuration(Site.Whole);
  if (IsDuration(Site.Receiver) &&
      convention::countsTicks(identifierOf(Site.Callee)))
    return valueOf(Site.Receiver);
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Site.Whole);
  if (!Operator || !Operator->isComparisonOp() ||
      Operator->getOperator() == OO_Spaceship ||
      !IsDuration(Operator->getArg(0)))
    return NoId;
  NodeId Right = constantDuration(Operator->getArg(1));
  if (Right == NoId || Out.draft(Right).Value != 0)
    return NoId;
  return arithmetic(
      BinaryOperator::getOverloadedOpcode(Operator->getOperator()),
      valueOf(Operator->getArg(0)), Right, 0);
}

NodeId Lowering::typedCall(const CallSite &Site) {
  if (NodeId Result = durationCall(Site); Result != NoId)
    return Result;
  if (!Site.Receiver) {
    const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Site.Whole);
    if (!Operator)
      return NoId;
    QualType Left = Site.argument(0)->getType();
    // Views give a difference for <=>, which a rewritten '<' compares with 0.
    if (Operator->isComparisonOp() && isOrdering(Left)) {
      NodeId Order = valueOf(Site.argument(0));
      Nodes Sides = kindOf(Order) == Op::Subtract ? Nodes(Out.operandsOf(Order))
                                                  : Nodes{Order, constant(0)};
      return arithmetic(
          BinaryOperator::getOverloadedOpcode(Operator->getOperator()),
          Sides[0], Sides[1], 0);
    }
    return Known.roleOf(Left) == TypeRole::View ? viewOperator(Site) : NoId;
  }
  switch (Known.roleOf(Site.Class)) {
  case TypeRole::View:
    return viewMethod(Site);
  case TypeRole::Reference:
    return proxyMethod(Site);
  case TypeRole::Function:
    return functionMethod(Site);
  case TypeRole::Range:
    return rangeMethod(Site);
  case TypeRole::Atomic:
    return Site.Callee->getIdentifier()
               ? sequence(evaluated(Site.Arguments), unknown())
               : atomicMethod(Site, 0);
  default:
    return convention::isBindResult(identifierOf(Site.Class))
               ? functionMethod(Site)
               : NoId;
  }
}

} // namespace forkjoin
