// The loops that an OpenMP directive shares out.

#include "extract/Region.h"
#include "extract/Walk.h"

using namespace clang;

namespace forkjoin {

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

static const Stmt *loopIn(const Stmt &Body) {
  const Stmt *Loop = Body.IgnoreContainers(/*IgnoreCaptured=*/true);
  const auto *Canonical = dyn_cast<OMPCanonicalLoop>(Loop);
  return Canonical ? Canonical->getLoopStmt() : Loop;
}

/// Null unless \p S is a directive such as tile.
static const OMPLoopBasedDirective *asTransformation(const Stmt *S) {
  const auto *D = dyn_cast<OMPLoopBasedDirective>(S);
  return D && isOpenMPLoopTransformationDirective(D->getDirectiveKind())
             ? D
             : nullptr;
}

/// How many of the outermost loop's iterations make one of the generated loop.
static const Expr *blockLengthOf(const OMPLoopBasedDirective &Transformation) {
  if (const auto *Sizes = Transformation.getSingleClause<OMPSizesClause>())
    return Sizes->getSizesRefs().front();
  const auto *Partial = Transformation.getSingleClause<OMPPartialClause>();
  return Partial ? Partial->getFactor() : nullptr;
}

/// The counters of the first \p Count loops of a nest are private, whether or
/// not the loops are shared out.
void Lowering::privateCounters(const Stmt *Nest, unsigned Count,
                               Nodes &Operands) {
  for (; Nest && Count > 0; --Count) {
    Nest = loopIn(*Nest);
    while (const OMPLoopBasedDirective *Inner = asTransformation(Nest))
      Nest = loopIn(*directiveBody(*Inner));
    if (const auto *Block = dyn_cast<CompoundStmt>(Nest))
      for (const Stmt *Each : Block->body())
        if (isa<ForStmt>(Each))
          Nest = Each;
    const auto *Loop = dyn_cast<ForStmt>(Nest);
    if (!Loop)
      return;
    if (const ValueDecl *Variable = counterOf(*Loop).first;
        Variable && !isa<DeclStmt>(Loop->getInit()))
      Operands.push_back(
          Out.fill(Slot::Setup, privateCopy(*Variable, unknown(), {})));
    Nest = Loop->getBody();
  }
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
  unsigned NestDepth = D.getLoopsNumber();
  if (const auto *Ordered = D.getSingleClause<OMPOrderedClause>())
    NestDepth =
        std::max<unsigned>(NestDepth, Ordered->getLoopNumIterations().size());
  for (unsigned Left = D.getLoopsNumber(); Left && Body && Lowered == NoId;
       --Left) {
    const Stmt *Next = loopIn(*Body);
    while (const OMPLoopBasedDirective *Inner = asTransformation(Next)) {
      // After any other, it is not known which iterations run side by side.
      if (!isa<OMPTileDirective, OMPUnrollDirective>(Inner))
        return nothing();
      const Expr *Length = blockLengthOf(*Inner);
      if (Length && llvm::none_of(Operands, [&](NodeId Id) {
            return Out.draft(Id).Fills == Slot::Grain;
          }))
        Operands.push_back(Out.fill(Slot::Grain, valueOf(Length)));
      NestDepth = std::max<unsigned>(NestDepth, Loops.size() / 4 +
                                                    Inner->getLoopsNumber());
      Left = 1;
      Next = loopIn(*directiveBody(*Inner));
    }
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
  if (Lowered == NoId)
    privateCounters(Body, NestDepth - Loops.size() / 4, Operands);
  llvm::append_range(Operands, Loops);
  return Lowered != NoId ? Lowered : scoped(Body);
}

NodeId Lowering::simdLoop(const Region &Whole) {
  const OMPExecutableDirective &D = Whole.Directive;
  Nodes Operands, Steps;
  if (const auto *Safe = D.getSingleClause<OMPSafelenClause>())
    Operands.push_back(Out.fill(Slot::Grain, valueOf(Safe->getSafelen())));
  laneCopies(Whole, Operands, Steps);
  Steps.push_back(scoped(directiveBody(D)));
  Operands.push_back(Out.fill(Slot::Body, node(Op::Scope, Steps)));
  return directiveNode(Whole, Construct::Simd, Operands, 0);
}

} // namespace forkjoin
