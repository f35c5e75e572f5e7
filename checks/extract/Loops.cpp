// For-loops, and the variables that they step.

#include "extract/Lowering.h"

using namespace clang;

namespace forkjoin {

static void splitAtCommas(const Expr *E, SmallVectorImpl<const Expr *> &Parts) {
  if (!E)
    return;
  const auto *Comma = dyn_cast<BinaryOperator>(skipWrappers(E));
  if (!Comma || !Comma->isCommaOp())
    return Parts.push_back(E);
  splitAtCommas(Comma->getLHS(), Parts);
  splitAtCommas(Comma->getRHS(), Parts);
}

std::optional<Lowering::Stride> Lowering::strideOf(const Expr *Increment) {
  Increment = skipWrappers(Increment)->IgnoreParenCasts()->IgnoreImplicit();
  std::optional<Stride> Found;
  if (const auto *Unary = dyn_cast<UnaryOperator>(Increment)) {
    if (Unary->isIncrementDecrementOp())
      Found = {Unary->getSubExpr(), nullptr, Unary->isDecrementOp()};
  } else if (const auto *Binary = dyn_cast<BinaryOperator>(Increment)) {
    BinaryOperatorKind Kind = Binary->getOpcode();
    const Expr *Target = Binary->getLHS();
    const auto *Sum =
        dyn_cast<BinaryOperator>(Binary->getRHS()->IgnoreParenImpCasts());
    if (Kind == BO_AddAssign || Kind == BO_SubAssign)
      Found = {Target, Binary->getRHS(), Kind == BO_SubAssign};
    else if (Kind == BO_Assign && Sum && Sum->isAdditiveOp() &&
             namedVariable(Sum->getLHS()) == namedVariable(Target))
      Found = {Target, Sum->getRHS(), Sum->getOpcode() == BO_Sub};
  } else if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(Increment)) {
    OverloadedOperatorKind Kind = Call->getOperator();
    if (Kind == OO_PlusPlus || Kind == OO_MinusMinus)
      Found = {Call->getArg(0), nullptr, Kind == OO_MinusMinus};
    else if (Kind == OO_PlusEqual || Kind == OO_MinusEqual)
      Found = {Call->getArg(0), Call->getArg(1), Kind == OO_MinusEqual};
  }
  if (!Found || !namedVariable(Found->Variable))
    return std::nullopt;
  QualType Type = Found->Variable->getType();
  return Type->isIntegerType() || Known.isPointerLike(Type) ? Found
                                                            : std::nullopt;
}

NodeId Lowering::stepOf(const Stride &Each) {
  NodeId Amount = Each.Amount ? condition(Each.Amount, nullptr) : constant(1);
  return Each.Down ? negated(Amount) : Amount;
}

int64_t Lowering::stepSize(QualType Type) {
  return Known.isPointerLike(Type) ? sizeOfType(elementType(Type), Context) : 0;
}

NodeId Lowering::forLoop(const ForStmt &S) {
  NodeId Initial = statement(S.getInit());
  SmallVector<const Expr *, 2> Increments;
  splitAtCommas(S.getInc(), Increments);
  SmallVector<std::optional<Stride>, 2> Strides;
  SmallVector<unsigned, 2> AssignedBefore;
  auto Assigned = [&](const std::optional<Stride> &Each) {
    return Each ? Assignments.lookup(namedVariable(Each->Variable)) : 0;
  };
  for (const Expr *Each : Increments) {
    Strides.push_back(strideOf(Each));
    AssignedBefore.push_back(Assigned(Strides.back()));
  }
  Nodes Operands = {condition(S.getCond(), S.getConditionVariable()),
                    scoped(S.getBody()), NoId};
  Nodes Others;
  for (auto [Increment, Each, Before] :
       llvm::zip(Increments, Strides, AssignedBefore)) {
    // An amount that the loop changes, as in i += i, is no fixed step.
    if (!Each || Assigned(Each) != Before ||
        namedVariable(Each->Amount) == namedVariable(Each->Variable)) {
      Others.push_back(statement(Increment));
      continue;
    }
    ++Assignments[namedVariable(Each->Variable)];
    Operands.push_back(node(Op::Induction,
                            {addressOf(Each->Variable), stepOf(*Each)},
                            {.Value = stepSize(Each->Variable->getType()),
                             .Where = Each->Variable->getBeginLoc()}));
  }
  Operands[2] = node(Op::Block, Others);
  return node(Op::Scope,
              {Initial, node(Op::Loop, Operands, {.Where = S.getForLoc()})});
}

static const VarDecl *soleVariable(const DeclStmt *S) {
  return S && S->isSingleDecl() ? dyn_cast<VarDecl>(S->getSingleDecl())
                                : nullptr;
}

/// The count is NoId for a range of unknown shape; First is then the range.
Lowering::Extent Lowering::enterRange(const CXXForRangeStmt &S, Nodes &Before) {
  Before.push_back(statement(S.getInit()));
  const VarDecl *Range = soleVariable(S.getRangeStmt());
  if (!Range)
    return {unknown(), NoId};
  Before.push_back(declaration(*Range));
  QualType Type = Range->getType().getNonReferenceType();
  const VarDecl *Begin = soleVariable(S.getBeginStmt());
  const VarDecl *End = soleVariable(S.getEndStmt());
  if (Type->isArrayType() || Known.isContainer(Type) ||
      Known.isPointerLike(Type)) {
    Extent Whole =
        extentAt(variable(*Range), Type, S.getRangeInit()->getBeginLoc());
    return {reusable(Whole.First, Before), reusable(Whole.Count, Before)};
  }
  if (!Begin || !End || !Begin->getInit() || !End->getInit() ||
      !Known.isPointerLike(Begin->getType()) ||
      !Known.isPointerLike(End->getType()))
    return {variable(*Range), NoId};
  NodeId First = reusable(valueOf(Begin->getInit()), Before);
  return {First, reusable(node(Op::Subtract, {valueOf(End->getInit()), First}),
                          Before)};
}

/// Binds the loop's variable to the element at \p Counter, and runs the body.
NodeId Lowering::rangeIteration(const CXXForRangeStmt &S, NodeId First,
                                NodeId Counter) {
  const VarDecl &Variable = *S.getLoopVariable();
  const VarDecl *Begin = soleVariable(S.getBeginStmt());
  QualType Type = Variable.getType();
  Nodes Steps;
  if (Begin && Known.isPointerLike(Begin->getType())) {
    Addresses[Begin] =
        spill(element(First, peek(Counter), elementType(Begin->getType())));
    Steps.push_back(declaration(Variable));
  } else {
    bool IsElement = Known.isContainer(S.getRangeInit()->getType());
    NodeId Value =
        IsElement
            ? element(First, peek(Counter), Type.getNonReferenceType())
            : node(Op::Unknown, {First, peek(Counter)}, {.Name = "element"});
    bool IsProxy = Known.roleOf(Type) == TypeRole::Reference;
    if (IsElement && !IsProxy && !Type->isReferenceType())
      Value = node(Op::Load, Value, {.Where = Variable.getLocation()});
    bool IsReference = Type->isReferenceType() && !IsProxy;
    Steps.push_back(declare(bindLocal(Variable, IsReference), {Value}, NoId,
                            {.Name = identifierOf(&Variable),
                             .Where = Variable.getLocation(),
                             .Flags = IsProxy ? 0 : flagsOfVariable(Type)}));
  }
  Steps.push_back(statement(S.getBody()));
  return node(Op::Scope, Steps);
}

NodeId Lowering::forEachElement(Extent Whole, QualType Element,
                                SourceLocation Where,
                                llvm::function_ref<NodeId(NodeId)> Body) {
  NodeId Counter = newLocal();
  NodeId Each = Body(element(Whole.First, peek(Counter), Element));
  if (Each == NoId)
    return NoId;
  NodeId Loop = node(Op::Loop,
                     {node(Op::Less, {peek(Counter), Whole.Count}), Each,
                      nothing(), node(Op::Induction, {Counter, constant(1)})},
                     {.Where = Where});
  return node(Op::Scope, {declare(Counter, {constant(0)}, NoId,
                                  {.Flags = IsImplicit | IsInteger}),
                          Loop});
}

NodeId Lowering::rangeLoop(const CXXForRangeStmt &S) {
  Nodes Steps;
  Extent Range = enterRange(S, Steps);
  NodeId Counter = newLocal();
  Steps.push_back(
      declare(Counter, {constant(0)}, NoId, {.Flags = IsImplicit | IsInteger}));
  NodeId Test = Range.Count == NoId
                    ? unknown()
                    : node(Op::Less, {peek(Counter), Range.Count});
  Steps.push_back(node(Op::Loop,
                       {Test, rangeIteration(S, Range.First, Counter),
                        nothing(), node(Op::Induction, {Counter, constant(1)})},
                       {.Where = S.getForLoc()}));
  return node(Op::Scope, Steps);
}

} // namespace forkjoin
