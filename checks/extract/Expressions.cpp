// Values, addresses, constants and conversions.

#include "extract/Lowering.h"
#include "clang/AST/ExprOpenMP.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace forkjoin {

/// Only the object itself, not what is reached through a const reference.
static bool isConstVariable(const Expr *E) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(namedVariable(E));
  return Variable && Variable->getType().isConstQualified();
}

/// NoId unless \p E is a constant number.
NodeId Lowering::folded(const Expr *E) {
  QualType Type = E->getType();
  Expr::EvalResult Result;
  if (Type.isNull() ||
      (!Type->isIntegralOrEnumerationType() && !Type->isRealFloatingType()) ||
      E->isValueDependent() || !E->EvaluateAsRValue(Result, Context) ||
      Result.HasSideEffects)
    return NoId;
  if (Result.Val.isInt()) {
    const llvm::APSInt &Integer = Result.Val.getInt();
    return constant(Integer.tryExtValue().value_or(
        Integer.isNegative() ? INT64_MIN : INT64_MAX));
  }
  if (!Result.Val.isFloat())
    return NoId;
  llvm::APSInt Whole(64, /*isUnsigned=*/false);
  bool IsExact = false;
  Result.Val.getFloat().convertToInteger(Whole, llvm::APFloat::rmTowardZero,
                                         &IsExact);
  return IsExact || Result.Val.getFloat().isZero()
             ? constant(Whole.getExtValue(), IsFloating)
             : node(Op::Unknown, {},
                    {.Name = pure::Fraction, .Flags = IsFloating});
}

NodeId Lowering::load(NodeId Address, const Expr *Source, unsigned Flags) {
  if (auto Held = Spilled.find(Address); Held != Spilled.end())
    return Held->second;
  if (isConstVariable(Source))
    return peek(Address);
  const NodeParts Parts{.Value = accessWidth(Source),
                        .Where = Source->getBeginLoc(),
                        .Flags = Flags | accessFlags(Source)};
  if (!hasParts(classOf(Source->IgnoreParenImpCasts()->getType())))
    return node(Op::Load, Address, Parts);
  // Which parts the library reads is not known, and a copy may share them all.
  Nodes Steps;
  Address = reusable(Address, Steps);
  Steps.push_back(node(Op::Load, field(Address, member::Size), Parts));
  return sequence(Steps, peek(Address));
}

NodeId Lowering::valueOf(const Expr *E) {
  const bool IsMoved = E->isXValue() && !E->getType().isConstQualified();
  E = skipWrappers(E);
  if (E->isPRValue() || E->getType()->isFunctionType())
    return lower(E);
  if (const auto *Made = dyn_cast<MaterializeTemporaryExpr>(E))
    return valueOf(Made->getSubExpr());
  if (const auto *Choice = dyn_cast<ConditionalOperator>(E);
      Choice && !isTooDeep(*E)) {
    llvm::SaveAndRestore Deeper(Depth, Depth + 1);
    return node(Op::If,
                {valueOf(Choice->getCond()), valueOf(Choice->getTrueExpr()),
                 valueOf(Choice->getFalseExpr())},
                {.Where = Choice->getQuestionLoc()});
  }
  const Expr *Written = E->IgnoreParenImpCasts();
  const auto *Member = dyn_cast<MemberExpr>(Written);
  if (isConstVariable(E) || (Member && isa<VarDecl>(Member->getMemberDecl())))
    if (NodeId Value = folded(E); Value != NoId)
      return Value;
  if (NodeId Value = IsMoved ? movedOut(E) : NoId; Value != NoId)
    return Value;
  return load(lower(E), E,
              E->isXValue() && classOf(E->getType()) ? ReturnsOld : 0);
}

NodeId Lowering::addressOf(const Expr *E) {
  E = skipWrappers(E);
  return E->isGLValue() ? lower(E) : temporary(E, /*IsExtended=*/false);
}

NodeId Lowering::objectOf(const Expr *E) {
  return E->getType()->isPointerType() ? valueOf(E) : addressOf(E);
}

NodeId Lowering::withStreamKind(NodeId Stream, QualType Type) {
  TypeRole Is = Known.roleOf(objectType(Type));
  if (kindOf(Stream) == Op::Stream ||
      (Is != TypeRole::FileStream && Is != TypeRole::StringStream))
    return Stream;
  return node(Op::Stream, Stream,
              {.Value = llvm::to_underlying(Is == TypeRole::FileStream
                                                ? StreamKind::File
                                                : StreamKind::String)});
}

/// Wider types are taken not to wrap.
NodeId Lowering::narrowed(NodeId Value, QualType From, QualType To) {
  constexpr uint64_t WidestThatWraps = 16;
  if (!To->isUnsignedIntegerType() || !From->isIntegerType() ||
      To->isEnumeralType() || kindOf(Value) == Op::Constant)
    return Value;
  const uint64_t Bits = Context.getIntWidth(To);
  if (Bits > WidestThatWraps || Bits >= Context.getIntWidth(From))
    return Value;
  return node(Op::BitAnd, {Value, constant((int64_t{1} << Bits) - 1)});
}

NodeId Lowering::conversion(const CastExpr &E) {
  const Expr *From = E.getSubExpr();
  switch (E.getCastKind()) {
  case CK_LValueToRValue:
  case CK_LValueToRValueBitCast:
    if (From->getType()->isAtomicType())
      return library({.Does = Role::AtomicLoad},
                     Out.fill(Slot::Subject, lower(From)),
                     {.Name = "_Atomic", .Where = E.getBeginLoc()});
    return valueOf(From);
  case CK_ArrayToPointerDecay:
    if (isa<StringLiteral, PredefinedExpr>(From->IgnoreParens()))
      return unknown();
    return elementAt(addressOf(From), constant(0),
                     E.getType()->getPointeeType());
  case CK_NullToPointer:
  case CK_NullToMemberPointer:
    return node(Op::Null);
  case CK_ToVoid:
    return discarded(From);
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
    return withStreamKind(lower(From), From->getType());
  case CK_IntegralToFloating: {
    NodeId Value = lower(From);
    return kindOf(Value) == Op::Constant
               ? Out.fill(Slot::Other, Value, IsFloating)
               : Value;
  }
  case CK_IntegralCast:
    return narrowed(valueOf(From), From->getType(), E.getType());
  case CK_FloatingToIntegral: {
    NodeId Value = lower(From);
    NodeId Whole = hasNoEffect(Value) ? folded(&E) : NoId;
    return Whole != NoId ? Whole
                         : node(Op::Unknown, Value, {.Name = pure::Truncation});
  }
  default:
    return E.isGLValue() ? addressOf(From) : valueOf(From);
  }
}

NodeId Lowering::fieldOf(NodeId Object, const FieldDecl &Field,
                         SourceLocation Where) {
  // The members of an anonymous struct or union belong to the class around it.
  if (Field.isAnonymousStructOrUnion())
    return Object;
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Field.getParent());
      Known.roleOf(Class) == TypeRole::Range && Known.isLibrary(Class))
    if (const char *Part = rangeMemberFor(identifierOf(&Field)))
      return field(Object, Part, Where);
  NodeId Address = field(Object, Field, Where);
  return Field.getType()->isReferenceType() ? peek(Address) : Address;
}

NodeId Lowering::memberAccess(const MemberExpr &E) {
  const ValueDecl *Member = E.getMemberDecl();
  if (const auto *Field = dyn_cast<FieldDecl>(Member)) {
    NodeId Address = fieldOf(objectOf(E.getBase()), *Field, E.getMemberLoc());
    return E.isGLValue() ? Address : peek(Address);
  }
  if (const auto *Method = dyn_cast<FunctionDecl>(Member))
    return functionValue(Method);
  return isa<VarDecl>(Member) ? variable(*Member) : opaqueExpression(E);
}

/// A constant, or else a value about which only its operands' effects are
/// known.
NodeId Lowering::opaqueExpression(const Expr &E) {
  if (NodeId Value = E.isPRValue() ? folded(&E) : NoId; Value != NoId)
    return Value;
  Nodes Operands;
  if (!isa<UnaryExprOrTypeTraitExpr, CXXTypeidExpr, PseudoObjectExpr>(E))
    for (const Stmt *Child : E.children())
      if (const auto *Operand = dyn_cast_or_null<Expr>(Child))
        Operands.push_back(lower(Operand));
  return sequence(Operands, unknown());
}

NodeId Lowering::lower(const Expr *E) {
  if (!E || isTooDeep(*E))
    return unknown();
  llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  if (isa<ConstantExpr>(E) && E->isPRValue())
    if (NodeId Value = folded(E); Value != NoId)
      return Value;
  E = skipWrappers(E);
  if (E->getType().isNull())
    return unknown();
  if (auto Early = Prepared.find(E); Early != Prepared.end())
    return Early->second;
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return conversion(*Cast);
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return call(*Call);
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return binary(*Binary);
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E))
    return conditional(*Choice);
  if (isa<CXXConstructExpr, InitListExpr, CXXParenListInitExpr>(E))
    return madeValue(E);
  if (const auto *Await = dyn_cast<CoawaitExpr>(E);
      Await && !Await->isImplicit())
    return library({.Does = Role::Join, .Flags = Suspends, .Runtime = NoId},
                   {Out.fill(Slot::Subject, lower(Await->getOperand()))},
                   {.Name = "co_await", .Where = Await->getBeginLoc()});
  if (const auto *Await = dyn_cast<CoroutineSuspendExpr>(E))
    return sequence(lower(Await->getOperand()), unknown());
  switch (E->getStmtClass()) {
  case Stmt::DeclRefExprClass:
    return reference(*cast<DeclRefExpr>(E));
  case Stmt::MemberExprClass:
    return memberAccess(*cast<MemberExpr>(E));
  case Stmt::UnaryOperatorClass:
    return unary(*cast<UnaryOperator>(E));
  case Stmt::ArraySubscriptExprClass: {
    const auto *Subscript = cast<ArraySubscriptExpr>(E);
    const Expr *Base = Subscript->getBase()->IgnoreParens();
    if (const auto *Decay = dyn_cast<ImplicitCastExpr>(Base);
        Decay && Decay->getCastKind() == CK_ArrayToPointerDecay)
      Base = Decay->getSubExpr();
    NodeId Start = objectOf(Base);
    NodeId Index = valueOf(Subscript->getIdx());
    return Base->getType()->isPointerType()
               ? element(Start, Index, E->getType())
               : elementAt(Start, Index, E->getType());
  }
  case Stmt::CXXThisExprClass:
    return This;
  case Stmt::CXXNullPtrLiteralExprClass:
    return node(Op::Null);
  case Stmt::MaterializeTemporaryExprClass: {
    const auto *Made = cast<MaterializeTemporaryExpr>(E);
    return temporary(Made->getSubExpr(), Made->getExtendingDecl());
  }
  case Stmt::CompoundLiteralExprClass: {
    const Expr *Initial = cast<CompoundLiteralExpr>(E)->getInitializer();
    return E->isGLValue() ? temporary(Initial, true) : lower(Initial);
  }
  case Stmt::CXXStdInitializerListExprClass: {
    const Expr *Array = cast<CXXStdInitializerListExpr>(E)->getSubExpr();
    return elementAt(addressOf(Array), constant(0),
                     elementType(Array->getType()));
  }
  case Stmt::ImplicitValueInitExprClass:
  case Stmt::CXXScalarValueInitExprClass:
    return E->getType()->isPointerType() ? node(Op::Null)
                                         : opaqueExpression(*E);
  case Stmt::ArrayInitLoopExprClass:
    return valueOf(
        cast<ArrayInitLoopExpr>(E)->getCommonExpr()->getSourceExpr());
  case Stmt::OpaqueValueExprClass: {
    auto Bound = OpaqueValues.find(cast<OpaqueValueExpr>(E));
    return Bound == OpaqueValues.end() ? unknown() : Bound->second;
  }
  case Stmt::LambdaExprClass:
    return closure(*cast<LambdaExpr>(E));
  case Stmt::CXXNewExprClass:
    return newExpression(*cast<CXXNewExpr>(E));
  case Stmt::CXXDeleteExprClass:
    return deleteExpression(*cast<CXXDeleteExpr>(E));
  case Stmt::CXXThrowExprClass:
    return throwExpression(*cast<CXXThrowExpr>(E));
  case Stmt::AtomicExprClass:
    return atomicBuiltin(*cast<AtomicExpr>(E));
  case Stmt::StmtExprClass:
    return statement(cast<StmtExpr>(E)->getSubStmt());
  case Stmt::ArraySectionExprClass: {
    const auto *Section = cast<ArraySectionExpr>(E);
    const Expr *Start = Section->getLowerBound();
    const Expr *Base = Section->getBase();
    NodeId Pointer = objectOf(Base);
    NodeId Index = Start ? valueOf(Start) : constant(0);
    QualType Element = elementType(Base->getType());
    return Base->getType()->isPointerType()
               ? element(Pointer, Index, Element)
               : elementAt(Pointer, Index, Element);
  }
  default:
    return opaqueExpression(*E);
  }
}

} // namespace forkjoin
