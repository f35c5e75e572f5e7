// OpenMP's data clauses: private copies, and what is written back from them.

#include "extract/Region.h"
#include "clang/AST/DeclOpenMP.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace forkjoin {

/// The variable behind a list item such as a[0:n].
static const ValueDecl *listedVariable(const Expr *Item) {
  while (true) {
    Item = Item->IgnoreParenImpCasts();
    if (const auto *Section = dyn_cast<ArraySectionExpr>(Item))
      Item = Section->getBase();
    else if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(Item))
      Item = Subscript->getBase();
    else
      return namedVariable(Item);
  }
}

/// Clang writes a user's own reduction as a call of its declaration.
static const OMPDeclareReductionDecl *declaredReduction(const Expr *Operation) {
  const auto *Call = dyn_cast_or_null<CallExpr>(Operation);
  const auto *Callee =
      Call ? dyn_cast<OpaqueValueExpr>(Call->getCallee()) : nullptr;
  const auto *Name =
      Callee ? dyn_cast<DeclRefExpr>(Callee->getSourceExpr()->IgnoreImpCasts())
             : nullptr;
  return Name ? dyn_cast<OMPDeclareReductionDecl>(Name->getDecl()) : nullptr;
}

/// Nothing for a user's own reduction.
static std::optional<Op> reductionOp(DeclarationName Name) {
  switch (Name.getCXXOverloadedOperator()) {
  case OO_Plus:
  case OO_Minus:
    return Op::Add;
  case OO_Star:
    return Op::Multiply;
  case OO_None:
    return llvm::StringSwitch<std::optional<Op>>(Name.getAsString())
        .Case("min", Op::Minimum)
        .Case("max", Op::Maximum)
        .Default(std::nullopt);
  default:
    return Op::Unknown;
  }
}

NodeId Lowering::privateCopy(const ValueDecl &Variable, NodeId Initial,
                             SourceLocation Where) {
  return declare(
      bindLocal(Variable, /*IsReference=*/false), {Initial}, NoId,
      {.Name = identifierOf(&Variable),
       .Where = Where.isValid() ? Where : Variable.getLocation(),
       .Flags = flagsOfVariable(Variable.getType().getNonReferenceType())});
}

void Lowering::reductionOperands(const OMPDeclareReductionDecl &Declared,
                                 const Expr &Item, Nodes &Operands) {
  if (Declared.isInvalidDecl() || !Declared.getCombiner())
    return;
  Nodes Steps;
  for (const Expr *Side : {Declared.getCombinerOut(), Declared.getCombinerIn()})
    Steps.push_back(
        privateCopy(*cast<DeclRefExpr>(Side)->getDecl(), unknown(), {}));
  Steps.push_back(discarded(Declared.getCombiner()));
  Operands.push_back(Out.fill(
      Slot::Combine, node(Op::Block, Steps, {.Where = Item.getBeginLoc()})));
  // Without an initializer, a copy starts as a static variable does.
  NodeId Identity = Declared.getType()->isArithmeticType() ? constant(0) : NoId;
  if (Declared.getInitializer()) {
    const Expr *Initial =
        cast<VarDecl>(cast<DeclRefExpr>(Declared.getInitPriv())->getDecl())
            ->getInit();
    Identity = Initial ? folded(Initial) : NoId;
  }
  if (Identity != NoId)
    Operands.push_back(
        Out.fill(Slot::Identity,
                 node(Op::Block, Identity, {.Where = Declared.getLocation()})));
}

void Lowering::dataClauses(const Region &Whole, Nodes &Operands,
                           Nodes &Finish) {
  const OMPExecutableDirective &D = Whole.Directive;
  // Each privatised variable's own address.
  llvm::SmallDenseMap<const ValueDecl *, NodeId, 8> Originals;
  auto Privatise = [&](const Expr *Item, Slot Fills) -> const ValueDecl * {
    const ValueDecl *Variable = listedVariable(Item);
    if (!Variable ||
        !Originals.try_emplace(Variable, variable(*Variable)).second)
      return Variable;
    NodeId Initial = unknown();
    if (Fills == Slot::Capture)
      Initial = valueOf(Item);
    else if (!namedVariable(Item) && Variable->getType()->isPointerType())
      Initial = node(Op::Allocate);
    Operands.push_back(
        Out.fill(Fills, privateCopy(*Variable, Initial, Item->getBeginLoc())));
    return Variable;
  };
  auto WriteBack = [&](const Expr *Item, Op Kind, Op Combines) {
    // The first element of a section stands for the rest.
    const bool IsNew = !Originals.contains(listedVariable(Item));
    NodeId Target = IsNew && !namedVariable(Item) ? lower(Item) : NoId;
    const ValueDecl *Variable = Privatise(Item, Slot::Setup);
    if (Variable && namedVariable(Item))
      Target = Originals[Variable];
    if (Variable && Target != NoId)
      Finish.push_back(Out.fill(
          Slot::Finish, node(Kind, {Target, peek(variable(*Variable))},
                             {.Value = llvm::to_underlying(Combines),
                              .Where = Item->getBeginLoc(),
                              .Flags = floatingFlag(Item->getType())})));
  };
  for (const auto *Clause : D.getClausesOfKind<OMPFirstprivateClause>())
    if (!Whole.IsTarget || !Clause->isImplicit())
      for (const Expr *Item : listedIn(Clause))
        Privatise(Item, Slot::Capture);
  for (const auto *Clause : D.getClausesOfKind<OMPPrivateClause>())
    for (const Expr *Item : listedIn(Clause))
      Privatise(Item, Slot::Setup);
  for (const auto *Clause : D.getClausesOfKind<OMPInReductionClause>())
    for (const Expr *Item : listedIn(Clause))
      Privatise(Item, Slot::Setup);
  for (const auto *Clause : D.getClausesOfKind<OMPLastprivateClause>())
    for (const Expr *Item : listedIn(Clause))
      WriteBack(Item, Op::Store, Op::Unknown);
  for (const auto *Clause : D.getClausesOfKind<OMPLinearClause>())
    for (const Expr *Item : listedIn(Clause))
      WriteBack(Item, Op::Store, Op::Unknown);
  for (const auto *Clause : D.getClausesOfKind<OMPReductionClause>())
    for (auto [Item, Operation] :
         llvm::zip(listedIn(Clause), Clause->reduction_ops())) {
      if (const auto *Declared = declaredReduction(Operation))
        reductionOperands(*Declared, *Item, Operands);
      std::optional<Op> Combines = reductionOp(Clause->getNameInfo().getName());
      WriteBack(Item, Op::Update,
                Combines && Item->getType()->isScalarType() ? *Combines
                                                            : Op::Unknown);
    }
}

/// A target region has its own copy of what is not mapped back to the host.
void Lowering::targetCopies(const Region &Whole, Nodes &Copies) {
  const OMPExecutableDirective &D = Whole.Directive;
  llvm::SmallPtrSet<const ValueDecl *, 8> Copied;
  const auto Copy = [&](const Expr *Item, bool KeepsValue) {
    const ValueDecl *Variable = listedVariable(Item);
    if (!Variable || !Copied.insert(Variable).second)
      return;
    NodeId Initial =
        KeepsValue && namedVariable(Item) ? valueOf(Item) : unknown();
    if (!namedVariable(Item) && Variable->getType()->isPointerType())
      Initial = node(Op::Allocate);
    Copies.push_back(Out.fill(
        Slot::Capture, privateCopy(*Variable, Initial, Item->getBeginLoc())));
  };
  for (const auto *Clause : D.getClausesOfKind<OMPFirstprivateClause>())
    for (const Expr *Item : listedIn(Clause))
      Copy(Item, /*KeepsValue=*/true);
  for (const auto *Clause : D.getClausesOfKind<OMPInReductionClause>())
    for (const Expr *Item : listedIn(Clause))
      Copy(Item, /*KeepsValue=*/false);
  // Which device holds the data may differ from one thread to the next.
  const auto *Device = D.getSingleClause<OMPDeviceClause>();
  const bool MayDiffer = Device && folded(Device->getDevice()) == NoId;
  for (const auto *Clause : D.getClausesOfKind<OMPMapClause>())
    if (MayDiffer || Clause->getMapType() == OMPC_MAP_to ||
        Clause->getMapType() == OMPC_MAP_alloc)
      for (const Expr *Item : listedIn(Clause))
        Copy(Item, Item->getType()->isScalarType());
}

/// Adds the variables of a simd directive that each lane has a copy of. To
/// other threads, all but the private ones are the originals.
void Lowering::laneCopies(const Region &Whole, Nodes &Operands, Nodes &Steps) {
  const auto &D = cast<OMPLoopDirective>(Whole.Directive);
  SmallVector<const Expr *, 4> Own(D.counters()), Merged;
  for (const auto *Clause : D.getClausesOfKind<OMPPrivateClause>())
    llvm::append_range(Own, listedIn(Clause));
  for (const auto *Clause : D.getClausesOfKind<OMPReductionClause>())
    llvm::append_range(Merged, listedIn(Clause));
  for (const auto *Clause : D.getClausesOfKind<OMPLastprivateClause>())
    llvm::append_range(Merged, listedIn(Clause));
  for (const auto *Clause : D.getClausesOfKind<OMPLinearClause>())
    llvm::append_range(Merged, listedIn(Clause));
  for (const Expr *Item : Merged)
    Operands.push_back(Out.fill(Slot::Passed, lower(Item)));
  for (const Expr *Item : Own)
    if (const ValueDecl *Variable = Item ? namedVariable(Item) : nullptr)
      Steps.push_back(privateCopy(*Variable, unknown(), {}));
}

} // namespace forkjoin
