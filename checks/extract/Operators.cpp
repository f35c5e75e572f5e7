// The built-in operators.

#include "extract/Lowering.h"
#include "extract/PoolSizes.h"

using namespace clang;

namespace forkjoin {

Op arithmeticOp(BinaryOperatorKind Kind) {
  if (BinaryOperator::isCompoundAssignmentOp(Kind))
    Kind = BinaryOperator::getOpForCompoundAssignment(Kind);
  switch (Kind) {
  case BO_Add:
    return Op::Add;
  case BO_Sub:
    return Op::Subtract;
  case BO_Mul:
    return Op::Multiply;
  case BO_Div:
    return Op::Divide;
  case BO_Rem:
    return Op::Remainder;
  case BO_And:
    return Op::BitAnd;
  default:
    return Op::Unknown;
  }
}

unsigned Lowering::accessFlags(const Expr *Target) {
  return floatingFlag(Target->getType()) |
         (Target->refersToBitField() ? IsPacked : 0);
}

/// In bytes, for an access through a pointer that is cast to another size.
int64_t Lowering::accessWidth(const Expr *Target) {
  const auto *Through = dyn_cast<UnaryOperator>(Target->IgnoreParens());
  const auto *Subscript = dyn_cast<ArraySubscriptExpr>(Target->IgnoreParens());
  const Expr *Pointer = Subscript ? Subscript->getBase()
                        : Through && Through->getOpcode() == UO_Deref
                            ? Through->getSubExpr()
                            : nullptr;
  if (const auto *Named =
          Pointer ? dyn_cast<DeclRefExpr>(Pointer->IgnoreParenImpCasts())
                  : nullptr)
    if (const auto *Local = dyn_cast<VarDecl>(Named->getDecl());
        Local && Local->isLocalVarDecl())
      Pointer = Local->getInit();
  if (!Pointer || !isa<ExplicitCastExpr>(Pointer->IgnoreParenImpCasts()))
    return 0;
  const int64_t Width = sizeOfType(Target->getType(), Context);
  const QualType Before = elementType(Pointer->IgnoreParenCasts()->getType());
  return Width == sizeOfType(Before, Context) ? 0 : Width;
}

NodeId Lowering::store(const Expr *Target, NodeId Value, const Expr &Whole) {
  if (NodeId Stored = concurrentMapStore(Target, Value); Stored != NoId)
    return Stored;
  if (const auto *Plain = dyn_cast<BinaryOperator>(&Whole))
    noteOneThread(holderOf(Target), Plain->getRHS(), File);
  else if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(&Whole);
           Call && Call->getNumArgs() == 2)
    noteOneThread(holderOf(Target), Call->getArg(1), File);
  ++Assignments[namedVariable(Target)];
  NodeId Address = addressOf(Target);
  if (Target->getType()->isAtomicType())
    return library(
        {.Does = Role::AtomicStore},
        {Out.fill(Slot::Subject, Address), Out.fill(Slot::Passed, Value)},
        {.Name = "_Atomic", .Where = Target->getBeginLoc()});
  NodeId Stored = node(Op::Store, {Address, Value},
                       {.Value = accessWidth(Target),
                        .Where = Target->getBeginLoc(),
                        .Flags = accessFlags(Target)});
  // In C, an assignment gives the value.
  return Whole.isGLValue() || &Whole == Unused ? Stored : peek(Stored);
}

NodeId Lowering::update(const Expr *Target, Op Kind, NodeId Operand,
                        unsigned Flags) {
  ++Assignments[namedVariable(Target)];
  NodeId Address = addressOf(Target);
  if (Target->getType()->isAtomicType())
    return library(
        {.Does = Role::AtomicClaim},
        {Out.fill(Slot::Subject, Address), Out.fill(Slot::Passed, Operand)},
        {.Name = "_Atomic", .Where = Target->getBeginLoc()});
  Nodes Operands = {Address, Operand};
  if (const int64_t Size = stepSize(Target->getType()))
    Operands.push_back(constant(Size));
  return node(Op::Update, Operands,
              {.Value = llvm::to_underlying(Kind),
               .Where = Target->getBeginLoc(),
               .Flags = Flags | accessFlags(Target)});
}

NodeId Lowering::unary(const UnaryOperator &E) {
  const Expr *Operand = E.getSubExpr();
  if (E.isIncrementDecrementOp()) {
    NodeId Updated = update(Operand, E.isIncrementOp() ? Op::Add : Op::Subtract,
                            constant(1), E.isPostfix() ? ReturnsOld : 0);
    return E.isGLValue() || E.isPostfix() || &E == Unused ||
                   kindOf(Updated) != Op::Update
               ? Updated
               : peek(Updated);
  }
  if (E.getOpcode() == UO_AddrOf)
    return lower(Operand);
  if (E.getOpcode() == UO_Deref || E.getOpcode() == UO_Plus)
    return valueOf(Operand);
  NodeId Value = lower(Operand);
  if (NodeId Whole = hasNoEffect(Value) ? folded(&E) : NoId; Whole != NoId)
    return Whole;
  if (E.getOpcode() == UO_Minus)
    return node(Op::Subtract, {constant(0), Value},
                {.Flags = floatingFlag(E.getType())});
  if (E.getOpcode() == UO_LNot)
    return node(Op::Not, Value);
  return node(Op::Unknown, Value,
              {.Name = UnaryOperator::getOpcodeStr(E.getOpcode())});
}

NodeId Lowering::arithmetic(BinaryOperatorKind Kind, NodeId Left, NodeId Right,
                            unsigned Flags) {
  auto Pair = [&](Op Does, NodeId First, NodeId Second) {
    return node(Does, {First, Second}, {.Flags = Flags});
  };
  switch (Kind) {
  case BO_LT:
    return Pair(Op::Less, Left, Right);
  case BO_GT:
    return Pair(Op::Less, Right, Left);
  case BO_LE:
    return node(Op::Not, Pair(Op::Less, Right, Left));
  case BO_GE:
    return node(Op::Not, Pair(Op::Less, Left, Right));
  case BO_EQ:
    return Pair(Op::Equal, Left, Right);
  case BO_NE:
    return node(Op::Not, Pair(Op::Equal, Left, Right));
  case BO_LAnd:
    return node(Op::If, {Left, Right, constant(0)});
  case BO_LOr:
    return node(Op::If, {Left, constant(1), Right});
  case BO_Shl:
  case BO_Shr:
    if (Node Bits = Out.draft(Right);
        Bits.Kind == Op::Constant && Bits.Value >= 0 && Bits.Value < 63)
      return Pair(Kind == BO_Shl ? Op::Multiply : Op::Divide, Left,
                  constant(int64_t(1) << Bits.Value));
    break;
  default:
    if (Op Does = arithmeticOp(Kind); Does != Op::Unknown)
      return Pair(Does, Left, Right);
  }
  return node(Op::Unknown, {Left, Right},
              {.Name = BinaryOperator::getOpcodeStr(Kind), .Flags = Flags});
}

NodeId Lowering::binary(const BinaryOperator &E) {
  const Expr *LeftSide = E.getLHS(), *RightSide = E.getRHS();
  BinaryOperatorKind Kind = E.getOpcode();
  if (Kind == BO_Comma)
    return node(Op::Block, {discarded(LeftSide), lower(RightSide)});
  if (Kind == BO_Assign)
    return store(LeftSide, valueOf(RightSide), E);
  if (E.isCompoundAssignmentOp()) {
    NodeId Updated =
        update(LeftSide, arithmeticOp(Kind), valueOf(RightSide), 0);
    return E.isGLValue() || &E == Unused || kindOf(Updated) != Op::Update
               ? Updated
               : peek(Updated);
  }
  if (E.isPtrMemOp())
    return node(Op::Unknown, {objectOf(LeftSide), valueOf(RightSide)},
                {.Name = ".*"});
  NodeId Left = valueOf(LeftSide), Right = valueOf(RightSide);
  auto IsLiteral = [&](NodeId Id) {
    return kindOf(Id) == Op::Constant || isFresh(Id);
  };
  if (IsLiteral(Left) && IsLiteral(Right))
    if (NodeId Whole = folded(&E); Whole != NoId)
      return Whole;
  if (E.isAdditiveOp() && E.getType()->isPointerType()) {
    if (!LeftSide->getType()->isPointerType())
      std::swap(Left, Right);
    return element(Left, Kind == BO_Sub ? negated(Right) : Right,
                   E.getType()->getPointeeType());
  }
  return arithmetic(Kind, Left, Right, floatingFlag(LeftSide->getType()));
}

NodeId Lowering::conditional(const AbstractConditionalOperator &E) {
  Nodes Before;
  if (const auto *Short = dyn_cast<BinaryConditionalOperator>(&E)) {
    NodeId Common = reusable(lower(Short->getCommon()), Before);
    OpaqueValues[Short->getOpaqueValue()] = Common;
  }
  return sequence(Before, node(Op::If,
                               {valueOf(E.getCond()), lower(E.getTrueExpr()),
                                lower(E.getFalseExpr())},
                               {.Where = E.getQuestionLoc()}));
}

NodeId Lowering::atomicBuiltin(const AtomicExpr &E) {
  StringRef Name = E.getOpAsString();
  Role Does = Name.contains("_load") ? Role::AtomicLoad
              : Name.contains("_store") || Name.ends_with("_init")
                  ? Role::AtomicStore
              : E.isCmpXChg() ? Role::CompareExchange
                              : Role::AtomicClaim;
  Nodes Operands = {Out.fill(Slot::Subject, valueOf(E.getPtr()))};
  if (E.isCmpXChg()) {
    Operands.push_back(clobbered(valueOf(E.getVal1()), E.getVal1()));
    Operands.push_back(Out.fill(Slot::Passed, valueOf(E.getVal2())));
  } else if (Does != Role::AtomicLoad) {
    Operands.push_back(Out.fill(Slot::Passed, valueOf(E.getVal1())));
  }
  return library({.Does = Does}, Operands,
                 {.Name = Name,
                  .Where = E.getBeginLoc(),
                  .Flags = &E == Unused ? NoWait : 0U});
}

} // namespace forkjoin
