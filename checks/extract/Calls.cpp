// Calls of functions that have no role.

#include "extract/Capabilities.h"
#include "extract/Lowering.h"
#include "extract/Names.h"
#include "model/Conventions.h"
#include "model/Guesses.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace forkjoin {

static bool isForwarding(const ParmVarDecl *Parameter) {
  const auto *Reference =
      Parameter ? Parameter->getType()->getAs<LValueReferenceType>() : nullptr;
  return Reference && !Reference->isSpelledAsLValue();
}

void Lowering::noteForwarded(const CallSite &Site) {
  for (auto [Index, Each] : llvm::enumerate(Site.Arguments))
    if (isForwarding(Site.parameter(Index)))
      Forwarded.insert(Each);
}

/// A library's method is named by the class that the user knows, not its base.
std::string Lowering::calleeName(const CallSite &Site) {
  if (Site.IsConstruction)
    return Known.nameOf(Site.Class).str();
  if (Site.Receiver && Known.isLibrary(Site.Class))
    return Known.nameOf(Site.Class).str() + "::" + simpleName(*Site.Callee);
  return Known.nameOf(Site.Callee).str();
}

NodeId Lowering::clobbered(NodeId Address, const Expr *Source) {
  if (kindOf(Address) == Op::Null)
    return Address;
  return node(Op::Clobber, Address, {.Where = Source->getBeginLoc()});
}

/// Evaluates arguments whose values go nowhere. What is const is read.
Lowering::Nodes Lowering::evaluated(ArrayRef<const Expr *> Arguments) {
  Nodes Steps;
  for (const Expr *Each : Arguments)
    if (!isa<CXXDefaultArgExpr>(Each))
      Steps.push_back(bystander(Each, Role::None));
  return Steps;
}

/// The result of a call that yields the object at \p Address.
NodeId Lowering::resultAt(NodeId Address, const CallSite &Site,
                          unsigned Flags) {
  if (Site.Whole->isGLValue() ||
      Known.roleOf(Site.Whole->getType()) == TypeRole::Reference)
    return Address;
  return load(Address, Site.Whole, Flags);
}

/// The result of a call that yields \p Value, perhaps by reference.
NodeId Lowering::resultOf(NodeId Value, const CallSite &Site) {
  return Site.Whole->isGLValue() ? spill(Value) : Value;
}

/// Also converts an argument that a library forwards to a constructor.
NodeId Lowering::argument(const Expr *E, const ParmVarDecl *Parameter) {
  if (!Parameter)
    return valueOf(E);
  QualType Type = Parameter->getType();
  NodeId Converted = NoId;
  if (Known.roleOf(Type) == TypeRole::Function &&
      Known.roleOf(E->getType()) != TypeRole::Function)
    Converted = callable(E, /*InPlace=*/false);
  else if (Type->isPointerType() && E->getType()->isArrayType())
    Converted = elementAt(addressOf(E), constant(0), Type->getPointeeType());
  if (Converted != NoId)
    return Type->isReferenceType() ? spill(Converted) : Converted;
  return Type->isReferenceType() ? addressOf(E) : valueOf(E);
}

static bool dispatches(const CallSite &Site) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Site.Callee);
  if (!Method || !Method->isVirtual() || !Site.Receiver ||
      Method->hasAttr<FinalAttr>() || Method->getParent()->hasAttr<FinalAttr>())
    return false;
  const auto *Member = dyn_cast<MemberExpr>(
      cast<CallExpr>(Site.Whole)->getCallee()->IgnoreParens());
  return !Member || !Member->hasQualifier();
}

NodeId Lowering::plainCall(const CallSite &Site, NodeId Receiver) {
  const FunctionDecl *Callee = Site.Callee;
  bool Escapes = !File.Names.definitionOf(Callee) || dispatches(Site);
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  if (Receiver == NoId)
    Receiver = Site.Receiver ? objectOf(Site.Receiver) : node(Op::Null);
  if (Escapes && Method && Method->isInstance() && !Method->isConst())
    Receiver = clobbered(Receiver, Site.Whole);
  Nodes Operands = {Receiver};
  for (auto [Index, Each] : llvm::enumerate(Site.Arguments)) {
    const ParmVarDecl *Parameter = Site.parameter(Index);
    QualType Type = Parameter ? Parameter->getType() : Each->getType();
    if (Index > 0 && isForwarding(Parameter) && Known.isOpaque(Callee) &&
        convention::formatsArguments(identifierOf(Callee)) &&
        (Each->getType()->isScalarType() ||
         Known.isContainer(Each->getType()))) {
      Operands.push_back(spill(valueOf(Each)));
      continue;
    }
    NodeId Value = argument(Each, Parameter);
    if (grantsWrite(Type) &&
        !(isForwarding(Parameter) && Each->getType()->isArithmeticType())) {
      if (Type->isReferenceType())
        ++Assignments[namedVariable(Each)];
      if (Escapes)
        Value = clobbered(Value, Each);
    } else if (Escapes && Type->isLValueReferenceType() && Each->isLValue() &&
               !Known.isOpaque(Callee)) {
      Value = Out.fill(Slot::Passed, Value);
    }
    Operands.push_back(Value);
  }
  // A constructor that a library calls takes its own default arguments.
  while (Site.parameter(Operands.size() - 1))
    Operands.push_back(unknown());
  uint32_t Index = File.Names.function(Callee);
  std::string Name = Out.facts().Strings[Out.facts().Functions[Index].Name];
  return node(Op::Call, Operands,
              {Index, Name, Site.where(), dispatches(Site) ? Dispatches : 0U});
}

NodeId Lowering::pureCall(const CallSite &Site) {
  Nodes Operands;
  if (const Expr *Receiver = Site.Receiver) {
    NodeId Value = valueOf(Receiver);
    if (Receiver->getType()->isPointerType())
      Value = node(Op::Load,
                   hasParts(Site.Class) ? field(Value, member::Size) : Value,
                   {.Where = Receiver->getBeginLoc()});
    Operands.push_back(Value);
  }
  for (const Expr *Each : Site.Arguments)
    Operands.push_back(valueOf(Each));
  if (llvm::all_of(Operands,
                   [&](NodeId Id) { return kindOf(Id) == Op::Constant; }))
    if (NodeId Value = folded(Site.Whole); Value != NoId)
      return Value;
  const bool IsConstantTime =
      !Site.Receiver && llvm::all_of(Site.Arguments, [](const Expr *Each) {
        return Each->getType()->isArithmeticType();
      });
  return node(Op::Unknown, Operands,
              {.Name = Known.nameOf(Site.Callee),
               .Where = IsConstantTime ? SourceLocation() : Site.where(),
               .Flags = floatingFlag(Site.Whole->getType())});
}

static bool isPure(const CallSite &Site) {
  const FunctionDecl *Callee = Site.Callee;
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  if (llvm::any_of(Callee->parameters(), [](const ParmVarDecl *Each) {
        return grantsWrite(Each->getType());
      }))
    return false;
  if (Method && Method->isInstance())
    return Method->isConst() && !dispatches(Site);
  unsigned Builtin = Callee->getBuiltinID();
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Site.Whole);
  return (Operator && Operator->isComparisonOp()) || Callee->isConstexpr() ||
         Callee->hasAttr<ConstAttr>() || Callee->hasAttr<PureAttr>() ||
         (Builtin &&
          Callee->getASTContext().BuiltinInfo.isConstWithoutErrnoAndExceptions(
              Builtin));
}

/// NoId unless the call is an assignment, an increment or a decrement.
NodeId Lowering::libraryAssignment(const CallSite &Site) {
  const OverloadedOperatorKind Operator = Site.Callee->getOverloadedOperator();
  const Expr *Target = Site.firstOperand();
  const bool Assigns = CXXOperatorCallExpr::isAssignmentOp(Operator);
  if (!Target || Target->getType()->isPointerType() ||
      !(Assigns || Operator == OO_PlusPlus || Operator == OO_MinusMinus))
    return NoId;
  // A constant such as a placeholder builds an expression, and stays as it is.
  if (const auto *Variable = dyn_cast_or_null<VarDecl>(namedVariable(Target));
      Variable && Variable->isFileVarDecl() &&
      Variable->getType().getNonReferenceType().isConstQualified())
    return NoId;
  Nodes Steps;
  llvm::SaveAndRestore Outside(Prepared);
  if (Assigns && proxyCall(Target, /*IsAssigned=*/true)) {
    NodeId Part = partOrObject(Target, /*IsAssigned=*/true);
    Prepared[skipWrappers(Target)] = Part;
  }
  if (Operator != OO_Equal)
    return update(Target, Op::Unknown,
                  sequence(evaluated(Site.Arguments.drop_front(!Site.Receiver)),
                           unknown()),
                  Site.Whole->isGLValue() ? 0 : ReturnsOld);
  const Expr *Source = Site.argument(0);
  // 'tie(a, b) = pair' assigns to what the temporary refers to.
  if (const auto *Tied = dyn_cast<CallExpr>(Target->IgnoreImplicit());
      Tied && Tied->isPRValue() &&
      convention::tiesReferences(identifierOf(Tied->getDirectCallee()))) {
    Steps = evaluated(Source);
    for (const Expr *Each : Tied->arguments())
      if (!Each->getType().isConstQualified())
        Steps.push_back(store(Each, unknown(), *Site.Whole));
    return sequence(Steps, unknown());
  }
  const bool IsCopy = classOf(Source->getType()) == classOf(Target->getType());
  return store(
      Target, IsCopy ? valueOf(Source) : sequence(evaluated(Source), unknown()),
      *Site.Whole);
}

/// A call into a library that has no row for it.
NodeId Lowering::unlistedCall(const CallSite &Site) {
  const FunctionDecl *Callee = Site.Callee;
  if (assertsCapability(*Callee) ||
      (Site.Receiver && guess::assertsLockIsHeld(identifierOf(Callee))))
    return plainCall(Site);
  TypeRole Is = Site.Receiver ? Known.roleOf(Site.Class) : TypeRole::None;
  if (Is == TypeRole::ThreadSafe || Is == TypeRole::Pool ||
      Is == TypeRole::PerWorker) {
    Nodes Steps = {objectOf(Site.Receiver)};
    llvm::append_range(Steps, evaluated(Site.Arguments));
    bool IsOwn = Is == TypeRole::PerWorker && Site.Whole->isLValue();
    return sequence(
        Steps, IsOwn ? node(Op::ThreadLocal, {}, {.Name = Known.nameOf(Callee)})
                     : unknown());
  }
  if (Callee->hasAttr<RestrictAttr>())
    return sequence(evaluated(Site.Arguments),
                    node(Op::Allocate, {}, {.Where = Site.where()}));
  NodeId Result = libraryAssignment(Site);
  if (Result == NoId)
    Result = accessorCall(Site);
  if (Result != NoId)
    return Result;
  return isPure(Site) ? pureCall(Site) : plainCall(Site);
}

NodeId Lowering::indirectCall(const CallExpr &E, const CallSite &Site) {
  const Expr *Target = E.getCallee()->IgnoreParens();
  if (isa<CXXPseudoDestructorExpr>(Target) || E.isTypeDependent())
    return opaqueExpression(E);
  Nodes Operands;
  if (const auto *Member = dyn_cast<BinaryOperator>(Target);
      Member && Member->isPtrMemOp())
    Operands = {valueOf(Member->getRHS()), objectOf(Member->getLHS())};
  else
    Operands = {valueOf(Target)};
  for (const Expr *Each : Site.Arguments)
    Operands.push_back(lower(Each));
  return node(Op::CallValue, Operands, {.Where = Site.where()});
}

NodeId Lowering::call(const CallExpr &E) {
  CallSite Site(E);
  const FunctionDecl *Callee = Site.Callee;
  if (!Callee)
    return indirectCall(E, Site);
  noteForwarded(Site);
  switch (Callee->getBuiltinID()) {
  case Builtin::BI__builtin_expect:
  case Builtin::BI__builtin_expect_with_probability:
  case Builtin::BI__builtin_assume_aligned:
  case Builtin::BI__builtin_addressof:
    return lower(Site.argument(0));
  case Builtin::BI__builtin_assume:
  case Builtin::BI__builtin_constant_p:
    return unknown();
  }
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  if (isa<CXXConversionDecl>(Callee) && Method->getParent()->isLambda())
    return callable(Site.Receiver, /*InPlace=*/false);
  if (Site.Receiver && isGuard(Known.roleOf(Site.Class)))
    return guardMethod(Site);
  AssertsLock |= assertsCapability(*Callee);
  const Match Found = Known.match(Site);
  const SmallVector<const Expr *, 2> Outputs = outputsOf(Site, Found);
  if (Outputs.empty())
    return directCall(Site, Found);
  return withOutputs(Site, Outputs, [&] { return directCall(Site, Found); });
}

/// A fatal error's handler shuts down all of the program, and no race with it
/// outlives the process. Code that the call is given may be a task, though.
static bool onlyTidiesUp(const CallSite &Site, const Expr *Unused) {
  return Site.Whole == Unused && !Site.Receiver &&
         llvm::none_of(Site.Arguments, [](const Expr *Each) {
           return isCallable(Each->getType());
         });
}

NodeId Lowering::directCall(const CallSite &Site, const Match &Found) {
  if (Found.role() != Role::None && Found.role() != Role::Nonblocking)
    return listedCall(Site, Found);
  const FunctionDecl *Callee = Site.Callee;
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  const Expr &E = *Site.Whole;
  NodeId Result = NoId;
  if (Known.isOpaque(Callee) || Callee->getBuiltinID()) {
    Result = typedCall(Site);
    if (Result == NoId)
      Result = callGuessedByName(Site);
    if (Result == NoId)
      Result = unlistedCall(Site);
  } else if (Method && !Method->isUserProvided() &&
             (Method->isCopyAssignmentOperator() ||
              Method->isMoveAssignmentOperator()) &&
             Site.Receiver && !Site.Receiver->getType()->isPointerType()) {
    Result = store(Site.Receiver, valueOf(Site.argument(0)), E);
  } else if (IsLastWords && onlyTidiesUp(Site, Unused)) {
    Result = sequence(evaluated(Site.Arguments), unknown());
  } else {
    if (Callee->isConstexpr() && !Site.Receiver && E.isPRValue() &&
        llvm::all_of(Site.Arguments, [](const Expr *Each) {
          return isa<IntegerLiteral>(Each->IgnoreParenImpCasts());
        }))
      Result = folded(&E);
    if (Result == NoId)
      Result = callGuessedByName(Site);
    if (Result == NoId)
      Result = plainCall(Site);
  }

  if (Callee->isNoReturn())
    return sequence(
        Result, node(Op::Exit, {},
                     {.Name = Known.nameOf(Callee), .Where = Site.where()}));
  return Result;
}

} // namespace forkjoin
