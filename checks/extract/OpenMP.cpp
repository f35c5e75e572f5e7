// OpenMP directives, which stay inside the function that holds them.

#include "compat/OpenMP.h"
#include "extract/Region.h"
#include "extract/Repairs.h"
#include "extract/Walk.h"

using namespace clang;

namespace forkjoin {

/// Nothing for a leaf that shares no work out, and orders nothing.
static std::optional<Construct> constructOfLeaf(OpenMPDirectiveKind Leaf) {
  using namespace llvm::omp;
  static constexpr std::pair<OpenMPDirectiveKind, Construct> Table[] = {
      {OMPD_parallel, Construct::Parallel},
      {OMPD_for, Construct::Loop},
      {OMPD_loop, Construct::Loop},
      {OMPD_sections, Construct::Sections},
      {OMPD_section, Construct::Section},
      {OMPD_single, Construct::Single},
      {OMPD_master, Construct::Master},
      {OMPD_masked, Construct::Master},
      {OMPD_task, Construct::Task},
      {OMPD_taskloop, Construct::TaskLoop},
      {OMPD_taskgroup, Construct::TaskGroup},
      {OMPD_taskwait, Construct::TaskWait},
      {OMPD_barrier, Construct::Barrier},
      {OMPD_critical, Construct::Critical},
      {OMPD_atomic, Construct::Atomic},
      {OMPD_ordered, Construct::Ordered},
      {OMPD_scope, Construct::Scope},
      {OMPD_teams, Construct::Teams},
      {OMPD_distribute, Construct::Distribute},
      {OMPD_simd, Construct::Simd}};
  for (auto [Kind, Lowered] : Table)
    if (Kind == Leaf)
      return Lowered;
  return std::nullopt;
}

static bool hasLoops(Construct Kind) {
  return Kind == Construct::Loop || Kind == Construct::TaskLoop;
}

void Lowering::dependences(const OMPExecutableDirective &D, Nodes &Operands) {
  for (const auto *Depend : D.getClausesOfKind<OMPDependClause>()) {
    const OpenMPDependClauseKind How = Depend->getDependencyKind();
    if (How == OMPC_DEPEND_depobj || How == OMPC_DEPEND_outallmemory ||
        How == OMPC_DEPEND_inoutallmemory)
      Operands.push_back(Out.fill(Slot::DependsOut, node(Op::Null)));
    for (const Expr *Item : listedIn(Depend))
      Operands.push_back(Out.fill(How == OMPC_DEPEND_in ? Slot::DependsIn
                                  : How == OMPC_DEPEND_inoutset
                                      ? Slot::DependsInSet
                                      : Slot::DependsOut,
                                  lower(Item)));
  }
}

/// A sink in the same iteration of the outermost loop waits for no other
/// thread.
NodeId Lowering::doacross(const Region &Whole) {
  bool IsSource = false, Waits = false;
  const auto Read = [&](const auto *Clause, bool Posts) {
    IsSource |= Posts;
    Waits |= !Posts &&
             (Clause->varlist_empty() ||
              !namedVariable(*Clause->varlist_begin()) || CollapsedLoops > 1);
  };
  for (const auto *Clause : Whole.Directive.getClausesOfKind<OMPDependClause>())
    Read(Clause, Clause->getDependencyKind() == OMPC_DEPEND_source);
  for (const auto *Clause :
       Whole.Directive.getClausesOfKind<OMPDoacrossClause>())
    Read(Clause, llvm::is_contained({OMPC_DOACROSS_source,
                                     OMPC_DOACROSS_source_omp_cur_iteration},
                                    Clause->getDependenceType()));
  if (!IsSource && !Waits)
    return nothing();
  return directiveNode(Whole, Construct::Ordered, {}, IsSource ? NoWait : 0);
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
  for (const auto *Teams : D.getClausesOfKind<OMPNumTeamsClause>())
    if (Kind == Construct::Teams)
      Enabled =
          node(Op::Less,
               {constant(1), valueOf(cast<Expr>(*Teams->children().begin()))});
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
  for (const auto *Schedule : D.getClausesOfKind<OMPDistScheduleClause>())
    if (const Expr *Chunk = Schedule->getChunkSize();
        Chunk && !isOpenMPParallelDirective(D.getDirectiveKind()))
      Add(Slot::Grain, valueOf(Chunk));
  if (!Whole.IsTarget)
    dependences(D, Operands);
  // No barrier joins the teams of a league.
  if (isOpenMPDistributeDirective(D.getDirectiveKind()))
    Flags |= NoWait;
  // The barrier of a combined directive is that of its parallel region.
  if (Level > 0 && Kind != Construct::TaskLoop && Kind != Construct::Master)
    Flags |= NoWait;
}

NodeId Lowering::directiveNode(const Region &Whole, Construct Kind,
                               Nodes Operands, unsigned Flags) {
  Operands.insert(
      Operands.begin(),
      Out.fill(Slot::Construct, constant(llvm::to_underlying(Kind))));
  return node(Op::Directive, Operands,
              {Out.meaning({.Does = IsOffloaded ? Role::Offload : Role::None,
                            .Runtime = Known.openMPRuntime()}),
               Whole.Name, Whole.Directive.getBeginLoc(), Flags});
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
  if (Kind == Construct::Simd)
    return simdLoop(Whole);
  if (Kind == Construct::Ordered && !directiveBody(D))
    return doacross(Whole);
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
  else if (hasLoops(Kind) && isa<OMPLoopDirective>(D)) {
    llvm::SaveAndRestore Inside(CollapsedLoops,
                                cast<OMPLoopDirective>(D).getLoopsNumber());
    Body = associatedLoops(Whole, Operands, Before);
  } else if (Kind == Construct::Sections)
    Body = sections(Whole);
  else if (directiveBody(D))
    Body = scoped(directiveBody(D));
  if (Body != NoId)
    Operands.push_back(Out.fill(Slot::Body, Body));
  llvm::append_range(Operands, Finish);
  Before.push_back(directiveNode(Whole, Kind, Operands, Flags));
  return Before.size() == 1 ? Before.front() : node(Op::Scope, Before);
}

/// A directive that starts no thread, and the code that it holds.
NodeId Lowering::serialRegion(const Region &Whole) {
  const OMPExecutableDirective &D = Whole.Directive;
  Nodes Steps;
  if (const auto *Loops = dyn_cast<OMPLoopBasedDirective>(&D))
    privateCounters(directiveBody(D), Loops->getLoopsNumber(), Steps);
  for (const auto *Clause : D.getClausesOfKind<OMPPrivateClause>())
    for (const Expr *Item : listedIn(Clause))
      if (const ValueDecl *Variable = namedVariable(Item))
        Steps.push_back(privateCopy(*Variable, unknown(), {}));
  Steps.push_back(scoped(directiveBody(D)));
  return node(Op::Scope, Steps);
}

/// A directive that may have 'nowait' and 'depend', and so stand for a task.
NodeId Lowering::targetTask(const Region &Whole) {
  const OMPExecutableDirective &D = Whole.Directive;
  Nodes Operands, Copies;
  dependences(D, Operands);
  NodeId Body = nothing();
  if (Whole.IsTarget) {
    targetCopies(Whole, Copies);
    Body = Whole.Constructs.empty() ? serialRegion(Whole) : construct(Whole, 0);
  }
  if (D.hasClausesOfKind<OMPNowaitClause>()) {
    llvm::append_range(Operands, Copies);
    Operands.push_back(Out.fill(Slot::Body, Body));
    return directiveNode(Whole, Construct::Task, Operands, 0);
  }
  if (!Operands.empty())
    Copies.insert(Copies.begin(),
                  directiveNode(Whole, Construct::TaskWait, Operands, 0));
  Copies.push_back(Body);
  return node(Op::Scope, Copies);
}

/// Whether each thread that meets a 'loop' directive runs all its iterations.
bool Lowering::bindsToThread(const OMPExecutableDirective &D) const {
  if (D.getDirectiveKind() != llvm::omp::OMPD_loop)
    return false;
  const auto *Bind = D.getSingleClause<OMPBindClause>();
  return Bind ? Bind->getBindKind() == OMPC_BIND_thread : CollapsedLoops > 0;
}

/// Clang settles a metadirective once, though a caller in a league may get a
/// variant that distributes. Only the source shows that there was a choice.
static bool isVariant(const OMPExecutableDirective &D,
                      const SourceManager &Sources) {
  const auto [File, Offset] = Sources.getDecomposedSpellingLoc(D.getBeginLoc());
  const StringRef Before = Sources.getBufferData(File).take_front(Offset);
  size_t Start = Before.rfind('\n');
  while (Start != StringRef::npos &&
         Before.take_front(Start).rtrim('\r').ends_with("\\"))
    Start = Before.take_front(Start).rfind('\n');
  return Before.substr(Start + 1).contains(
      llvm::omp::getOpenMPDirectiveName(llvm::omp::OMPD_metadirective));
}

NodeId Lowering::directive(const OMPExecutableDirective &D) {
  const OpenMPDirectiveKind Kind = D.getDirectiveKind();
  Region Whole{D, ("omp " + llvm::omp::getOpenMPDirectiveName(Kind)).str()};
  Whole.IsTarget = isOpenMPTargetExecutionDirective(Kind);
  // Private copies last as long as the directive.
  llvm::SaveAndRestore Outside(Addresses);
  if (Kind == llvm::omp::OMPD_target_data || bindsToThread(D))
    return serialRegion(Whole);
  const bool IsEmptyTask =
      isOpenMPTargetDataManagementDirective(Kind) ||
      (isa<OMPTaskwaitDirective>(D) && D.hasClausesOfKind<OMPNowaitClause>());
  llvm::SaveAndRestore Away(IsOffloaded, IsOffloaded || Whole.IsTarget ||
                                             IsEmptyTask ||
                                             isOpenMPTeamsDirective(Kind));
  if (IsEmptyTask)
    return targetTask(Whole);
  if (isOpenMPParallelDirective(Kind) && isOpenMPLoopDirective(Kind) &&
      !isOpenMPDistributeDirective(Kind) && !Whole.IsTarget &&
      isVariant(D, Context.getSourceManager()))
    Whole.Constructs.push_back(Construct::Distribute);
  for (OpenMPDirectiveKind Leaf : compat::leafConstructsOf(Kind)) {
    const std::optional<Construct> Next = constructOfLeaf(Leaf);
    // The threads of a loop differ in more than its lanes do.
    if (!Next || (*Next == Construct::Simd && !Whole.Constructs.empty()))
      continue;
    if (*Next != Construct::Master && *Next != Construct::Distribute)
      Whole.Owner = Whole.Constructs.size();
    Whole.Constructs.push_back(*Next);
  }
  if (!Whole.Constructs.empty() &&
      Whole.Constructs.back() == Construct::Distribute) {
    Whole.Constructs.back() = Construct::Loop;
    Whole.Owner = Whole.Constructs.size() - 1;
  }
  const bool StartsThreads = Whole.IsTarget || isOpenMPParallelDirective(Kind);
  llvm::SaveAndRestore Nest(CollapsedLoops, StartsThreads ? 0 : CollapsedLoops);
  if (Whole.IsTarget)
    return targetTask(Whole);
  if (Whole.Constructs.empty())
    return serialRegion(Whole);
  findDirectiveRepairs(D, *Definition.getBody(), File);
  return construct(Whole, 0);
}

} // namespace forkjoin
