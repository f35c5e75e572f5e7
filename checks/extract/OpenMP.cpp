// OpenMP directives, which stay inside the function that holds them.

#include "extract/Lowering.h"
#include "extract/Repairs.h"
#include "extract/Walk.h"
#include "clang/AST/DeclOpenMP.h"
#include "clang/AST/ExprOpenMP.h"
#include "clang/AST/StmtOpenMP.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace forkjoin {

/// A directive, split into the constructs that it combines.
struct Lowering::Region {
  const OMPExecutableDirective &Directive;
  std::string Name;
  /// Outermost first.
  SmallVector<Construct, 3> Constructs = {};
  /// The construct that the data clauses belong to.
  size_t Owner = 0;
};

static std::optional<Construct> constructSpelled(StringRef Word) {
  if (llvm::is_contained({"target", "teams", "distribute"}, Word))
    return Construct::Opaque;
  return llvm::StringSwitch<std::optional<Construct>>(Word)
      .Case("parallel", Construct::Parallel)
      .Case("for", Construct::Loop)
      .Case("loop", Construct::Loop)
      .Case("sections", Construct::Sections)
      .Case("section", Construct::Section)
      .Case("single", Construct::Single)
      .Case("master", Construct::Master)
      .Case("masked", Construct::Master)
      .Case("task", Construct::Task)
      .Case("taskloop", Construct::TaskLoop)
      .Case("taskgroup", Construct::TaskGroup)
      .Case("taskwait", Construct::TaskWait)
      .Case("barrier", Construct::Barrier)
      .Case("critical", Construct::Critical)
      .Case("atomic", Construct::Atomic)
      .Case("ordered", Construct::Ordered)
      .Default(std::nullopt);
}

static bool hasLoops(Construct Kind) {
  return Kind == Construct::Loop || Kind == Construct::TaskLoop;
}

template <typename Clause> static auto listedIn(const Clause *Listing) {
  return llvm::make_range(Listing->varlist_begin(), Listing->varlist_end());
}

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
    const ValueDecl *Variable = Privatise(Item, Slot::Setup);
    if (Variable && namedVariable(Item))
      Finish.push_back(
          Out.fill(Slot::Finish,
                   node(Kind, {Originals[Variable], peek(variable(*Variable))},
                        {.Value = llvm::to_underlying(Combines),
                         .Where = Item->getBeginLoc(),
                         .Flags = floatingFlag(Item->getType())})));
  };
  for (const auto *Clause : D.getClausesOfKind<OMPFirstprivateClause>())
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
      if (Combines && Item->getType()->isScalarType())
        WriteBack(Item, Op::Update, *Combines);
      else
        Privatise(Item, Slot::Setup);
    }
}

void Lowering::controlClauses(const Region &Whole, size_t Level,
                              Nodes &Operands, unsigned &Flags) {
  const OMPExecutableDirective &D = Whole.Directive;
  Construct Kind = Whole.Constructs[Level];
  bool IsParallel = Kind == Construct::Parallel;
  bool IsTask = Kind == Construct::Task || Kind == Construct::TaskLoop;
  auto Add = [&](Slot Fills, NodeId Value) {
    Operands.push_back(Out.fill(Fills, Value));
  };
  NodeId Enabled = NoId;
  for (const auto *If : D.getClausesOfKind<OMPIfClause>()) {
    OpenMPDirectiveKind For = If->getNameModifier();
    if ((IsParallel || IsTask) && For != llvm::omp::OMPD_simd &&
        (For == llvm::omp::OMPD_unknown ||
         IsParallel == (For == llvm::omp::OMPD_parallel)))
      Enabled = valueOf(If->getCondition());
  }
  for (const auto *Threads : D.getClausesOfKind<OMPNumThreadsClause>())
    if (IsParallel) {
      NodeId Several =
          node(Op::Less, {constant(1), valueOf(Threads->getNumThreads())});
      Enabled = Enabled == NoId ? Several
                                : node(Op::If, {Enabled, Several, constant(0)});
    }
  if (Enabled != NoId)
    Add(Slot::Enabled, Enabled);
  for (const auto *Filter : D.getClausesOfKind<OMPFilterClause>())
    if (Kind == Construct::Master)
      Add(Slot::Subject, valueOf(Filter->getThreadID()));
  if (Level + 1 < Whole.Constructs.size())
    return;
  for (const OMPClause *Each : D.clauses()) {
    if (const auto *Final = dyn_cast<OMPFinalClause>(Each))
      Add(Slot::Cutoff, valueOf(Final->getCondition()));
    else if (const auto *Grain = dyn_cast<OMPGrainsizeClause>(Each))
      Add(Slot::Grain, valueOf(Grain->getGrainsize()));
    else if (isa<OMPNowaitClause, OMPNogroupClause>(Each))
      Flags |= NoWait;
  }
  // The default is left to implementations, and all of them choose static.
  if (Kind == Construct::Loop)
    Flags |= StaticSchedule;
  for (const auto *Schedule : D.getClausesOfKind<OMPScheduleClause>()) {
    if (Schedule->getScheduleKind() != OMPC_SCHEDULE_static)
      Flags &= ~StaticSchedule;
    if (const Expr *Chunk = Schedule->getChunkSize())
      Add(Slot::Grain, valueOf(Chunk));
  }
  for (const auto *Depend : D.getClausesOfKind<OMPDependClause>()) {
    const OpenMPDependClauseKind How = Depend->getDependencyKind();
    if (How == OMPC_DEPEND_depobj || How == OMPC_DEPEND_outallmemory ||
        How == OMPC_DEPEND_inoutallmemory)
      Add(Slot::DependsOut, node(Op::Null));
    for (const Expr *Item : listedIn(Depend))
      Add(How == OMPC_DEPEND_in ? Slot::DependsIn : Slot::DependsOut,
          lower(Item));
  }
  // The barrier of a combined directive is that of its parallel region.
  if (Level > 0 && Kind != Construct::TaskLoop && Kind != Construct::Master)
    Flags |= NoWait;
}

/// The variable that a canonical loop counts with, and its first value.
static std::pair<const ValueDecl *, const Expr *>
counterOf(const ForStmt &Loop) {
  if (const auto *Declared = dyn_cast_or_null<DeclStmt>(Loop.getInit()))
    if (const auto *Variable = dyn_cast<VarDecl>(*Declared->decl_begin()))
      return {Variable, Variable->getInit()};
  const auto *Initial = dyn_cast_or_null<Expr>(Loop.getInit());
  Initial = Initial ? skipWrappers(Initial) : nullptr;
  if (const auto *Assign = dyn_cast_or_null<BinaryOperator>(Initial))
    return {namedVariable(Assign->getLHS()), Assign->getRHS()};
  if (const auto *Assign = dyn_cast_or_null<CXXOperatorCallExpr>(Initial);
      Assign && Assign->getNumArgs() == 2)
    return {namedVariable(Assign->getArg(0)), Assign->getArg(1)};
  return {};
}

/// Adds each collapsed loop's operands, and returns the innermost body.
NodeId Lowering::associatedLoops(const Region &Whole, Nodes &Operands,
                                 Nodes &Before) {
  const auto &D = cast<OMPLoopDirective>(Whole.Directive);
  const Stmt *Body = directiveBody(D);
  Nodes Loops;
  auto AddLoop = [&](NodeId Counter, NodeId First, NodeId Test, NodeId Step,
                     int64_t Size) {
    Step = node(Op::Block, Step, {.Value = Size});
    Loops.append({Out.fill(Slot::Counter, Counter),
                  Out.fill(Slot::First, First, Size ? 0 : IsInteger),
                  Out.fill(Slot::Test, Test), Out.fill(Slot::Step, Step)});
  };
  NodeId Lowered = NoId;
  for (unsigned Left = D.getLoopsNumber(); Left && Body && Lowered == NoId;
       --Left) {
    const Stmt *Next = Body->IgnoreContainers(/*IgnoreCaptured=*/true);
    if (const auto *Canonical = dyn_cast<OMPCanonicalLoop>(Next))
      Next = Canonical->getLoopStmt();
    if (const auto *Each = dyn_cast<CXXForRangeStmt>(Next)) {
      Extent Range = enterRange(*Each, Before);
      NodeId Counter = newLocal();
      Operands.push_back(
          Out.fill(Slot::Setup, declare(Counter, {unknown()}, NoId,
                                        {.Flags = IsImplicit | IsInteger})));
      AddLoop(Counter, constant(0),
              node(Op::Less, {peek(Counter),
                              Range.Count == NoId ? unknown() : Range.Count}),
              constant(1), 0);
      Lowered = rangeIteration(*Each, Range.First, Counter);
      break;
    }
    const auto *Loop = dyn_cast<ForStmt>(Next);
    if (!Loop)
      break;
    auto [Variable, Initial] = counterOf(*Loop);
    if (!Variable || !Initial)
      break;
    NodeId First = condition(Initial, nullptr);
    Operands.push_back(
        Out.fill(Slot::Setup, privateCopy(*Variable, unknown(), {})));
    std::optional<Stride> Step =
        Loop->getInc() ? strideOf(Loop->getInc()) : std::nullopt;
    AddLoop(variable(*Variable), First, condition(Loop->getCond(), nullptr),
            Step ? stepOf(*Step) : unknown(), stepSize(Variable->getType()));
    Body = Loop->getBody();
  }
  // The counters of a nest that is not perfect are private too.
  if (Lowered == NoId && Loops.size() < 4 * D.getLoopsNumber())
    for (const Expr *Counter : D.counters().drop_front(Loops.size() / 4))
      if (const ValueDecl *Variable = namedVariable(Counter))
        Operands.push_back(
            Out.fill(Slot::Setup, privateCopy(*Variable, unknown(), {})));
  llvm::append_range(Operands, Loops);
  return Lowered != NoId ? Lowered : scoped(Body);
}

NodeId Lowering::directiveNode(const Region &Whole, Construct Kind,
                               Nodes Operands, unsigned Flags) {
  Operands.insert(
      Operands.begin(),
      Out.fill(Slot::Construct, constant(llvm::to_underlying(Kind))));
  return node(Op::Directive, Operands,
              {Out.meaning({.Runtime = Known.openMPRuntime()}), Whole.Name,
               Whole.Directive.getBeginLoc(), Flags});
}

NodeId Lowering::sections(const Region &Whole) {
  const auto *Body =
      dyn_cast_or_null<CompoundStmt>(directiveBody(Whole.Directive));
  if (!Body)
    return scoped(directiveBody(Whole.Directive));
  Nodes Steps;
  for (const Stmt *Each : Body->body()) {
    NodeId Lowered = scoped(Each);
    Steps.push_back(isa<OMPSectionDirective>(Each)
                        ? Lowered
                        : directiveNode(Whole, Construct::Section,
                                        {Out.fill(Slot::Body, Lowered)}, 0));
  }
  return node(Op::Scope, Steps);
}

NodeId Lowering::construct(const Region &Whole, size_t Level) {
  const OMPExecutableDirective &D = Whole.Directive;
  Construct Kind = Whole.Constructs[Level];
  Nodes Before, Operands, Finish;
  unsigned Flags = 0;
  if (Kind == Construct::Opaque)
    return directiveNode(Whole, Kind, {}, Flags);
  controlClauses(Whole, Level, Operands, Flags);
  if (const auto *Critical = dyn_cast<OMPCriticalDirective>(&D)) {
    std::string Name = "omp critical";
    if (DeclarationName Given = Critical->getDirectiveName().getName())
      Name += "(" + Given.getAsString() + ")";
    Operands.push_back(
        Out.fill(Slot::Subject,
                 node(Op::Global, {}, {.Value = File.Names.global(Name)})));
  }
  if (const auto *Atomic = dyn_cast<OMPAtomicDirective>(&D);
      Atomic && Atomic->getV())
    Operands.push_back(Out.fill(Slot::Subject, lower(Atomic->getV())));
  if (Level == Whole.Owner)
    dataClauses(Whole, Operands, Finish);
  NodeId Body = NoId;
  if (Level + 1 < Whole.Constructs.size())
    Body = construct(Whole, Level + 1);
  else if (hasLoops(Kind) && isa<OMPLoopDirective>(D))
    Body = associatedLoops(Whole, Operands, Before);
  else if (Kind == Construct::Sections)
    Body = sections(Whole);
  else if (directiveBody(D))
    Body = scoped(directiveBody(D));
  if (Body != NoId)
    Operands.push_back(Out.fill(Slot::Body, Body));
  llvm::append_range(Operands, Finish);
  Before.push_back(directiveNode(Whole, Kind, Operands, Flags));
  return Before.size() == 1 ? Before.front() : node(Op::Scope, Before);
}

/// A directive such as simd starts no thread, but has private variables.
NodeId Lowering::serialDirective(const OMPExecutableDirective &D) {
  llvm::SaveAndRestore Outside(Addresses);
  SmallVector<const Expr *, 4> Items;
  if (const auto *Loop = dyn_cast<OMPLoopDirective>(&D))
    llvm::append_range(Items, Loop->counters());
  for (const auto *Clause : D.getClausesOfKind<OMPPrivateClause>())
    llvm::append_range(Items, listedIn(Clause));
  Nodes Steps;
  for (const Expr *Item : Items)
    if (const ValueDecl *Variable = Item ? namedVariable(Item) : nullptr)
      Steps.push_back(privateCopy(*Variable, unknown(), {}));
  Steps.push_back(scoped(directiveBody(D)));
  return node(Op::Scope, Steps);
}

NodeId Lowering::directive(const OMPExecutableDirective &D) {
  StringRef Spelled = llvm::omp::getOpenMPDirectiveName(D.getDirectiveKind());
  Region Whole{D, ("omp " + Spelled).str()};
  for (StringRef Word : llvm::split(Spelled, ' '))
    if (std::optional<Construct> Kind = constructSpelled(Word)) {
      if (hasLoops(*Kind) || *Kind == Construct::Sections)
        Whole.Owner = Whole.Constructs.size();
      Whole.Constructs.push_back(*Kind);
    }
  if (Whole.Constructs.empty())
    return serialDirective(D);
  findDirectiveRepairs(D, *Definition.getBody(), File);
  // Private copies last as long as the directive.
  llvm::SaveAndRestore Outside(Addresses);
  return construct(Whole, 0);
}

} // namespace forkjoin
