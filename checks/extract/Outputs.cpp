// What a library's function writes, besides the object that it is called on.

#include "extract/Lowering.h"
#include "model/Conventions.h"

using namespace clang;

namespace forkjoin {

/// Whether a parameter of a function that has no row is there to be written.
bool Lowering::looksLikeOutput(const CallSite &Site, size_t Index) {
  const ParmVarDecl *Parameter = Site.parameter(Index);
  if (!Parameter || !grantsWrite(Parameter->getType()) ||
      Parameter->getType()->isRValueReferenceType())
    return false;
  const QualType Target = Parameter->getType()->getPointeeType();
  if (Target.isVolatileQualified() ||
      !(Target->isScalarType() || Known.isContainer(Target)))
    return false;
  // A template's T& binds to whatever it is given, written or not.
  if (Parameter->getType()->isReferenceType())
    return !Site.Callee->getPrimaryTemplate();
  const auto *Address =
      dyn_cast<UnaryOperator>(Site.argument(Index)->IgnoreParenImpCasts());
  if (!Address || Address->getOpcode() != UO_AddrOf ||
      !isa<DeclRefExpr, MemberExpr>(Address->getSubExpr()->IgnoreParens()))
    return false;
  // A library's own variable, which its macro passes back to it, is its affair.
  if (const ValueDecl *Named = namedVariable(Address->getSubExpr());
      Named && Named->getDeclContext()->getRedeclContext()->isFileContext() &&
      Known.isLibrary(Named))
    return false;
  // An atomic operation has its target first, and a Fortran routine takes even
  // its inputs by address.
  return (Index > 0 || Site.Receiver) &&
         (!Site.Callee->isExternC() ||
          (!identifierOf(Site.Callee).ends_with("_") &&
           llvm::any_of(Site.Callee->parameters(), [](const ParmVarDecl *Each) {
             return !grantsWrite(Each->getType());
           })));
}

SmallVector<const Expr *, 2> Lowering::outputsOf(const CallSite &Site,
                                                 const Match &Found) {
  SmallVector<const Expr *, 2> Outputs;
  // A graph's task writes its results when it runs.
  if (Found && Found.Row->Deferred)
    return Outputs;
  if (Found) {
    for (Position Part : Found.Row->Outputs) {
      if (Part.Where == Position::Argument && !Site.parameter(Part.Number - 1))
        llvm::append_range(Outputs,
                           Site.Arguments.drop_front(std::min<size_t>(
                               Part.Number - 1, Site.Arguments.size())));
      else if (const Expr *Given = Site.at(Part))
        Outputs.push_back(Given);
    }
    return Outputs;
  }
  // A result of another type may keep the reference for later.
  const QualType Result = Site.Whole->getType();
  if (Site.Callee->isOverloadedOperator() || Site.Callee->getBuiltinID() ||
      !Site.Whole->isPRValue() ||
      !(Result->isVoidType() || Result->isArithmeticType() ||
        Result->isEnumeralType()) ||
      !Known.isLibrary(Site.Callee))
    return Outputs;
  for (size_t Index = 0; Index < Site.Arguments.size(); ++Index)
    if (looksLikeOutput(Site, Index))
      Outputs.push_back(Site.argument(Index));
  if (!Outputs.empty() &&
      (convention::mayBeSynchronised(identifierOf(Site.Callee)) ||
       Known.roleOf(Site.Class) == TypeRole::Atomic))
    Outputs.clear();
  return Outputs;
}

NodeId Lowering::withOutputs(const CallSite &Site,
                             ArrayRef<const Expr *> Outputs,
                             llvm::function_ref<NodeId()> Call) {
  llvm::SaveAndRestore Outside(Prepared);
  Nodes Steps, Stores;
  for (const Expr *Each : Outputs) {
    if (isa<CXXDefaultArgExpr>(Each) ||
        (Each->isGLValue() && Each->getType().isConstQualified()) ||
        (Each->isPRValue() && !Known.isPointerLike(Each->getType())))
      continue;
    NodeId Address = prepare(Each, Steps);
    ++Assignments[namedVariable(Each)];
    if (kindOf(Address) != Op::Null)
      Stores.push_back(
          node(Op::Store, {Address, unknown()},
               {.Name = identifierOf(Site.Callee), .Where = Site.where()}));
  }
  NodeId Result = reusable(Call(), Steps);
  llvm::append_range(Steps, Stores);
  return sequence(Steps, Result);
}

/// The functions of one row share one object.
NodeId Lowering::hiddenStateCall(const CallSite &Site, const FunctionRow &Row) {
  Nodes Steps = evaluated(Site.Arguments);
  NodeId State = node(
      Op::Global, {},
      {.Value = File.Names.global("static state of " + Row.Names.front())});
  Steps.push_back(
      node(Op::Mutate, State,
           {.Name = identifierOf(Site.Callee), .Where = Site.where()}));
  const QualType Result = Site.Whole->getType();
  const bool ReturnsState =
      Result->isPointerType() && Result->getPointeeType()->isRecordType();
  return sequence(Steps, ReturnsState ? State : unknown());
}

NodeId Lowering::overwrite(const CallSite &Site, const Match &Found,
                           const Expr *Subject) {
  Nodes Steps;
  NodeId Target = reusable(valueOf(Subject), Steps);
  const Expr *Length = Site.at(Found.Row->Last);
  NodeId Bytes = Length ? folded(Length) : NoId;
  const int64_t Width = Bytes != NoId && kindOf(Bytes) == Op::Constant
                            ? Out.draft(Bytes).Value
                            : 0;
  Nodes Bodies, Given;
  for (const Expr *Each : Site.Arguments) {
    if (Each == Subject) {
      Given.push_back(Target);
    } else if (canBeBody(Each->getType(), false)) {
      Bodies.push_back(Out.fill(Slot::Body, callable(Each, /*InPlace=*/true)));
    } else if (Width > 0 && Each->getType()->isPointerType()) {
      Given.push_back(reusable(valueOf(Each), Steps));
      Steps.push_back(node(Op::Load, Given.back(),
                           {.Value = Width, .Where = Each->getBeginLoc()}));
    } else {
      llvm::append_range(Given, evaluated(Each));
    }
  }
  Steps.push_back(
      node(Op::Unknown, Given,
           {.Name = Known.nameOf(Site.Callee), .Where = Site.where()}));
  if (!Bodies.empty()) {
    Meaning Meant = Known.meaningOf(Found, Site.Callee);
    Meant.Does = Role::CallsForEach;
    Steps.push_back(
        library(Meant, Bodies,
                {.Name = Known.nameOf(Site.Callee), .Where = Site.where()}));
  }
  const QualType Type = Subject->getType();
  if (!Known.isPointerLike(Type) || kindOf(Target) == Op::Null)
    return sequence(Steps, unknown());
  // The first element stands for them all. The rest lose their known values.
  Steps.push_back(clobbered(Target, Subject));
  Steps.push_back(node(Op::Store, {Target, unknown()},
                       {Width, identifierOf(Site.Callee), Site.where()}));
  if (!Context.hasSameUnqualifiedType(Type, Site.Whole->getType()))
    return sequence(Steps, unknown());
  // C's functions return the target, and C++'s the end of what they wrote.
  return sequence(Steps, Site.Callee->isExternC()
                             ? Target
                             : element(Target, unknown(), elementType(Type)));
}

NodeId Lowering::swapCall(const CallSite &Site) {
  const Expr *Left = Site.firstOperand();
  const Expr *Right = Site.argument(!Site.Receiver);
  if (!Right)
    return unlistedCall(Site);
  ++Assignments[namedVariable(Left)];
  ++Assignments[namedVariable(Right)];
  Nodes Steps;
  auto Place = [&](const Expr *E) {
    if (Known.roleOf(E->getType()) == TypeRole::Reference)
      return reusable(valueOf(E), Steps);
    return reusable(E == Site.Receiver ? objectOf(E) : addressOf(E), Steps);
  };
  NodeId First = Place(Left), Second = Place(Right);
  NodeId Old =
      kept(node(Op::Load, First,
                {.Where = Left->getBeginLoc(), .Flags = accessFlags(Left)}),
           Steps);
  Steps.push_back(node(Op::Store, {First, load(Second, Right)},
                       {.Where = Left->getBeginLoc()}));
  return sequence(
      Steps, node(Op::Store, {Second, Old}, {.Where = Right->getBeginLoc()}));
}

} // namespace forkjoin
