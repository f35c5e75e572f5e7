// Library nodes: which argument fills which slot.

#include "extract/Lowering.h"
#include "extract/Walk.h"
#include "model/Conventions.h"

using namespace clang;

namespace forkjoin {

static bool isAtomicRole(Role Does) {
  return Does >= Role::AtomicLoad && Does <= Role::CompareExchange;
}

static bool runsInPlace(Role Does) {
  return (Does >= Role::Calls && Does <= Role::Isolate) ||
         llvm::is_contained(
             {Role::RunAndJoin, Role::RunInPool, Role::InvokeAll}, Does);
}

static bool takesBodies(Role Does) {
  return startsTask(Does) || isParallelLoop(Does) || runsInPlace(Does);
}

/// The constructor that gives each task a body of its own, if copying the
/// members is not all that it does. A reduction prefers one that takes a tag.
static const CXXConstructorDecl *copierOf(const CXXRecordDecl *Body, Role Does,
                                          Catalog &Known) {
  const CXXConstructorDecl *Found = nullptr;
  if (!Body || !Body->hasDefinition() || Body->isLambda() ||
      Known.isLibrary(Body))
    return nullptr;
  for (const CXXConstructorDecl *Each : Body->ctors()) {
    if (!Each->isReferenced() || Each->isTrivial() || Each->param_empty() ||
        !declaresSameEntity(
            classOf(Each->getParamDecl(0)->getType().getNonReferenceType()),
            Body))
      continue;
    if (Each->getNumParams() == 2 && Does == Role::ParallelReduce)
      return Each;
    if (Each->isCopyConstructor() && Each->isUserProvided())
      Found = Each;
  }
  return Found;
}

/// The address of a handle, lock or stream; for a view, the one that it holds.
NodeId Lowering::subjectOf(const Expr *E) {
  QualType Type = objectType(E->getType());
  const CXXRecordDecl *Class = classOf(Type);
  TypeRole Is = Known.roleOf(Class);
  if (isGuard(Is))
    return peek(field(objectOf(E), member::Mutex));
  if (Is == TypeRole::Atomic &&
      convention::isAtomicReference(identifierOf(Class)))
    return peek(objectOf(E));
  if (Is == TypeRole::View)
    return E->getType()->isPointerType() ? peek(valueOf(E)) : valueOf(E);
  if (!Class && E->isPRValue())
    return valueOf(E);
  return withStreamKind(objectOf(E), Type);
}

/// An argument that fills no slot.
NodeId Lowering::bystander(const Expr *E, Role Does) {
  QualType Type = E->getType();
  TypeRole Is = Known.roleOf(Type);
  if (isGuard(Is))
    return subjectOf(E);
  bool MayWrite = Does == Role::None || Does == Role::Blocking ||
                  Does == Role::StreamIo || isAtomicRole(Does);
  if (Type->isPointerType() && E->isPRValue())
    return MayWrite && grantsWrite(Type) ? clobbered(valueOf(E), E)
                                         : valueOf(E);
  if (Type->isArrayType() || Is == TypeRole::ThreadSafe ||
      Is == TypeRole::Pool || Is == TypeRole::Atomic ||
      Is == TypeRole::PerWorker)
    return lower(E);
  const bool OnlyReads = Does == Role::None || Does == Role::Logs;
  if (!E->isLValue() || (Forwarded.contains(E) && OnlyReads) ||
      Type.isConstQualified() || Type->isFunctionType() || Is == TypeRole::View)
    return valueOf(E);
  if (Does == Role::StreamIo &&
      (Type->isScalarType() || Known.isContainer(Type)) &&
      !Forwarded.contains(E))
    return node(Op::Store, {addressOf(E), unknown()},
                {.Where = E->getBeginLoc()});
  return MayWrite ? clobbered(addressOf(E), E) : addressOf(E);
}

NodeId Lowering::timeout(const Expr *E) {
  NodeId Count = classOf(E->getType()) ? constantDuration(E) : NoId;
  return Count == NoId ? valueOf(E) : Count;
}

NodeId Lowering::constantDuration(const Expr *E) {
  Expr::EvalResult Result;
  const Expr *Written = skipCopies(E);
  if (Written->isValueDependent() ||
      !Written->EvaluateAsRValue(Result, Context) || Result.HasSideEffects)
    return NoId;
  const APValue *Count = &Result.Val;
  while (Count->isStruct() && Count->getStructNumFields() == 1)
    Count = &Count->getStructField(0);
  if (Count->isInt())
    return constant(Count->getInt().tryExtValue().value_or(INT64_MAX));
  return Count->isFloat() && Count->getFloat().isZero() ? constant(0) : NoId;
}

void Lowering::findBodies(LibraryCall &Call) {
  const FunctionRow &Row = Call.Row;
  if (Row.Body.Where != Position::Default) {
    if (const Expr *Body = Call.claim(Row.Body))
      Call.Bodies.push_back(Body);
    return;
  }
  // A wait may be given the condition that it waits for.
  if (const Expr *Last = Call.Site.at({Position::Last});
      Row.Blocks == WaitKind::Condition && Last && !Call.isClaimed(Last) &&
      isCallable(Last->getType()))
    Call.Bodies.push_back(Call.claim(Last));
  if (!takesBodies(Row.Does))
    return;
  bool TakesOne = startsTask(Row.Does)
                      ? !Row.Deferred && !(Call.IsAnnotated &&
                                           Row.Does == Role::Continuation)
                      : runsInPlace(Row.Does) && Row.Does != Role::InvokeAll &&
                            Row.Does != Role::CallsForEach;
  // An object with run() is the body only if nothing can be called.
  for (bool AllowsTaskObject : {false, true}) {
    if (AllowsTaskObject && (!Call.IsAnnotated || !Call.Bodies.empty()))
      break;
    for (const Expr *Each : Call.Site.Arguments)
      if (!Call.isClaimed(Each) && !isa<CXXDefaultArgExpr>(Each) &&
          canBeBody(Each->getType(), AllowsTaskObject) &&
          (!TakesOne || Call.Bodies.empty()))
        Call.Bodies.push_back(Call.claim(Each));
  }
}

void Lowering::findSubject(LibraryCall &Call) {
  const CallSite &Site = Call.Site;
  const FunctionRow &Row = Call.Row;
  Role Does = Row.Does;
  const Expr *First = Site.firstOperand();
  Call.Pool = Site.at(Row.Pool);
  if (Row.Pool.Where == Position::Default && First &&
      Known.roleOf(objectType(First->IgnoreParenImpCasts()->getType())) ==
          TypeRole::Pool)
    Call.Pool = First;
  // An object whose destructor joins answers for its tasks, whoever has their
  // handles.
  else if (Row.Pool.Where == Position::Default && Site.Receiver &&
           startsTask(Does) && Does != Role::Continuation &&
           Site.Class->hasDefinition() &&
           classOf(Site.Whole->getType()) != Site.Class &&
           !Site.Whole->getType()->isVoidType() &&
           Known.matchDestructor(Site.Class).role() == Role::Join)
    Call.Pool = First;

  QualType Result = Site.Whole->getType();
  bool HasResult = Row.Returns.Where != Position::Receiver &&
                   (Result->isRecordType() || Result->isPointerType());
  bool IsDefault = Row.Subject.Where == Position::Default;
  if (Site.IsConstruction && takesBodies(Does))
    Call.Meant.Flags |= Constructs | ReturnsHandle;
  else if (Row.Subject.Where == Position::Result ||
           (Row.Dependent && HasResult) ||
           (HasResult && (Row.Deferred || Does == Role::RunGraph ||
                          (startsTask(Does) && IsDefault))))
    Call.Meant.Flags |= ReturnsHandle;

  Call.Subject = Site.at(Row.Subject);
  bool NeedsNone =
      Call.Meant.has(ReturnsHandle) && !Row.Deferred && Does != Role::RunGraph;
  if (IsDefault && !NeedsNone && First && !Call.isClaimed(First)) {
    bool IsObject = First->getType()->isPointerType() || First->isLValue();
    bool ActsOnArgument =
        startsTask(Does) || Does == Role::RunAndJoin || Does == Role::RunInPool
            ? IsObject
            : !takesBodies(Does) && Does != Role::Logs && !Site.IsConstruction;
    if (Site.Receiver || ActsOnArgument)
      Call.Subject = First;
  }
  if (IsDefault && !Call.Subject && Does == Role::CallsOnce && First &&
      !Call.isClaimed(First))
    Call.Subject = First;
  Call.claim(Call.Subject);
  Call.claim(Call.Pool);
}

void Lowering::fillBounds(LibraryCall &Call) {
  auto Add = [&](Slot Fills, NodeId Value, unsigned Flags = 0) {
    Call.Operands.push_back(Out.fill(Fills, Value, Flags));
  };
  const Expr *First = Call.Site.at(Call.Row.First);
  const Expr *Last = Call.Site.at(Call.Row.Last);
  if (!First)
    First = std::exchange(Last, nullptr);
  if (!First)
    return;
  auto AddDimension = [&](const Expr *From, const Expr *To) {
    QualType Type = From->getType();
    bool IsIndex = Type->isIntegralOrEnumerationType();
    if (To && !IsIndex && To->getType()->isIntegerType()) {
      NodeId Start = reusable(valueOf(From), Call.Before);
      Add(Slot::First, Start);
      Add(Slot::Last, element(Start, valueOf(To), elementType(Type)));
    } else if (To) {
      // Taskflow takes std::ref(bound), and reads it when the graph runs.
      bool IsLate = Known.roleOf(Type) == TypeRole::View && isCallable(Type);
      auto Bound = [&](const Expr *E) {
        return isCallable(E->getType()) ? unknown() : valueOf(E);
      };
      Add(Slot::First, Bound(From),
          IsIndex || (IsLate && elementType(Type)->isIntegerType()) ? IsInteger
                                                                    : 0);
      Add(Slot::Last, Bound(To));
    } else if (IsIndex) {
      Add(Slot::First, constant(0), IsInteger);
      Add(Slot::Last, valueOf(From));
    } else if (Type->isArrayType() || Known.isContainer(Type) ||
               Known.roleOf(Type) == TypeRole::View) {
      Extent Whole = extentOf(From, Call.Before);
      Add(Slot::First, Whole.First);
      Add(Slot::Last, element(Whole.First, Whole.Count, elementType(Type)));
    } else {
      QualType Index = firstTemplateArgument(classOf(Type));
      if (const CXXRecordDecl *Class = classOf(Type); Index.isNull() && Class &&
                                                      Class->hasDefinition() &&
                                                      !Class->field_empty())
        Index = Class->field_begin()->getType();
      Add(Slot::First, valueOf(From),
          (Known.roleOf(Type) == TypeRole::Range ? IsRange : 0) |
              (!Index.isNull() && Index->isIntegerType() &&
                       Known.roleOf(Type) == TypeRole::Range
                   ? IsInteger
                   : 0));
    }
  };
  AddDimension(First, Last);
  if (Call.Row.Does != Role::ParallelFor2D)
    return;
  // The columns' bounds follow those of the rows.
  size_t Next = llvm::find(Call.Site.Arguments, Last ? Last : First) -
                Call.Site.Arguments.begin() + 1;
  if (const Expr *From = Call.Site.argument(Next);
      From && !Call.isClaimed(From))
    AddDimension(Call.claim(From),
                 Last ? Call.claim(Call.Site.argument(Next + 1)) : nullptr);
}

void Lowering::fillNumbers(LibraryCall &Call) {
  const CallSite &Site = Call.Site;
  auto Add = [&](Slot Fills, NodeId Value, unsigned Flags = 0) {
    Call.Operands.push_back(Out.fill(Fills, Value, Flags));
  };
  if (const Expr *Step = Site.at(Call.Row.Step))
    Add(Slot::Step, valueOf(Step));
  if (const Expr *Limit = Site.at(Call.Row.Concurrency))
    Add(Slot::Concurrency, valueOf(Limit));
  if (const Expr *Identity = Site.at(Call.Row.Identity))
    Add(Slot::Identity, valueOf(Identity), floatingFlag(Identity->getType()));
  const Expr *Grain = Site.at(Call.Row.Grain);
  const CXXRecordDecl *Options = Grain ? classOf(Grain->getType()) : nullptr;
  if (Grain && !Options)
    Add(Slot::Grain, valueOf(Grain));
  else if (Options && isa<CXXDefaultArgExpr>(Grain))
    Add(Slot::Grain, constant(0));
  else if (Options)
    Add(Slot::Grain,
        node(Op::Member, valueOf(Grain), {.Name = convention::GrainOption}));
}

/// A reduction may hand a body the result of the chunks before its own, unless
/// it always splits.
bool Lowering::dropsPartial(const LibraryCall &Call, const Expr *Body) {
  if (Call.Row.Does != Role::ParallelReduce || Call.Row.Deterministic ||
      Call.IsAnnotated || !Call.Site.at(Call.Row.Identity))
    return false;
  auto Functions = usableFunctions(callOperators(classOf(Body->getType())));
  if (const auto *Named = dyn_cast_or_null<FunctionDecl>(namedVariable(Body)))
    Functions.push_back(Named);
  return !Functions.empty() &&
         llvm::all_of(Functions, [&](const FunctionDecl *Each) {
           const FunctionDecl *Defined = File.Names.definitionOf(Each);
           return Defined && Defined->getNumParams() >= 2 &&
                  Known.roleOf(Defined->getParamDecl(0)->getType()) ==
                      TypeRole::Range &&
                  !anyStatement(Defined->getBody(), [&](const Stmt &S) {
                    const auto *Use = dyn_cast<DeclRefExpr>(&S);
                    return Use && Use->getDecl() == Defined->getParamDecl(1);
                  });
         });
}

void Lowering::fillBodies(LibraryCall &Call) {
  Role Does = Call.Row.Does;
  for (const Expr *Body : Call.Bodies) {
    // A loop cannot copy a body that it knows only by an abstract base.
    const CXXRecordDecl *Class = classOf(Body->getType());
    const bool IsShared = isParallelLoop(Does) && Class &&
                          Class->hasDefinition() && Class->isAbstract();
    Call.Operands.push_back(Out.fill(
        Slot::Body,
        callable(Body, IsShared || runsInPlace(Does) || Does == Role::Blocking),
        (dropsPartial(Call, Body) ? DropsPartial : 0) |
            (Does == Role::ParallelFor && takesIndexAndWorker(Body->getType())
                 ? TakesWorker
                 : 0)));
  }
  const Expr *Body = Call.Bodies.empty() ? nullptr : Call.Bodies.front();
  if (const CXXConstructorDecl *Copier =
          Body && isParallelLoop(Does)
              ? copierOf(classOf(Body->getType()), Does, Known)
              : nullptr)
    Call.Operands.push_back(Out.fill(Slot::Setup, functionValue(Copier)));
  if (Does != Role::ParallelReduce)
    return;
  NodeId Combine;
  SmallVector<const FunctionDecl *, 2> Joins = usableFunctions(membersNamed(
      Body ? classOf(Body->getType()) : nullptr, convention::JoinMethod));
  if (const Expr *Written = Call.Site.at(Call.Row.Combine)) {
    Combine = combiner(Written);
  } else if (!Joins.empty()) {
    NodeId Object = namedVariable(Body) ? peek(addressOf(Body)) : unknown();
    Combine = node(Op::Callable, {Object, functionValue(Joins.front())});
  } else if (Call.Row.Combine.Where == Position::Argument) {
    // The library's default.
    Combine = constant(llvm::to_underlying(Op::Add));
  } else {
    return;
  }
  Call.Operands.push_back(
      Out.fill(Slot::Combine, Combine, combinerFlags(Call)));
}

/// The arguments that no part of the row names.
void Lowering::fillArguments(LibraryCall &Call) {
  const CallSite &Site = Call.Site;
  Role Does = Call.Row.Does;
  if (Site.Receiver && !Call.isClaimed(Site.Receiver))
    Call.Operands.push_back(Out.fill(Slot::Other, subjectOf(Site.Receiver)));
  // A C library hands its callback a context, from before it or after it.
  const bool TakesContext =
      Call.Bodies.size() == 1 &&
      Call.Bodies.front()->getType()->isFunctionPointerType() &&
      isParallelLoop(Does);
  bool PassesOn = Does != Role::CallsForEach && !Call.Row.Deferred &&
                  (Call.IsAnnotated || TakesContext || !isParallelLoop(Does));
  bool FollowsBody = false;
  for (const Expr *Each : Site.Arguments) {
    FollowsBody |= llvm::is_contained(Call.Bodies, Each);
    if (Call.isClaimed(Each) || isa<CXXDefaultArgExpr>(Each))
      continue;
    QualType Type = Each->getType();
    NodeId Operand;
    if (Does == Role::Precedes || Does == Role::Succeeds)
      Operand = Out.fill(Slot::Passed, subjectOf(Each));
    else if (Call.Row.Dependent && FollowsBody)
      Operand = Out.fill(Slot::DependsIn, subjectOf(Each));
    else if (isAtomicRole(Does) && Each->isPRValue() && !Type->isEnumeralType())
      Operand = Out.fill(Slot::Passed, valueOf(Each));
    else if ((FollowsBody || (TakesContext && Type->isVoidPointerType())) &&
             PassesOn && (!isParallelLoop(Does) || Type->isPointerType()))
      Operand = passed(Each, runsInPlace(Does));
    else
      Operand = Out.fill(Slot::Other, bystander(Each, Does));
    Call.Operands.push_back(Operand);
  }
}

NodeId Lowering::libraryCall(const CallSite &Site, const Match &Found) {
  const FunctionRow &Row = *Found.Row;
  if (Row.Does == Role::Lock && !Site.Receiver && Found.Owner &&
      Row.Subject.Where == Position::Default && Site.Arguments.size() > 1 &&
      llvm::all_of(Site.Arguments, [](const Expr *E) { return E->isLValue(); }))
    return lockAll(Site, Row.Does);
  if ((Row.Does == Role::Lock || Row.Does == Role::LockShared) &&
      Site.Receiver && Row.Blocks == WaitKind::Condition) {
    Nodes Steps;
    NodeId Mutex = reusable(subjectOf(Site.Receiver), Steps);
    Steps.push_back(lockNode(Row.Does, Mutex, Site));
    return sequence(Steps, conditionWait(Site, Found, Mutex));
  }
  const NamedDecl *Named = Site.IsConstruction
                               ? static_cast<const NamedDecl *>(Site.Class)
                               : Site.Callee;
  LibraryCall Call{Site, Row, Known.meaningOf(Found, Named), !Found.Owner};
  for (Position Part :
       {Row.Subject, Row.Pool, Row.Combine, Row.Identity, Row.First, Row.Last,
        Row.Step, Row.Grain, Row.Concurrency})
    Call.claim(Part);
  const Expr *Timeout = Site.at(Row.Timeout);
  if (Row.Timeout.Where == Position::Default && !takesBodies(Row.Does) &&
      Row.Does != Role::StreamIo)
    for (const Expr *Each : Site.Arguments)
      if (Known.roleOf(objectType(Each->getType())) == TypeRole::Duration)
        Timeout = Each;
  Call.claim(Timeout);
  if (Site.Whole->getType()->isBooleanType())
    Call.Meant.Succeeds = Success::Nonzero;
  findBodies(Call);
  findSubject(Call);
  if (llvm::any_of(Call.Bodies, [&](const Expr *Body) {
        return keepsException(Body->getType());
      }))
    Call.Meant.Flags &= ~Terminates;

  NodeId Subject = NoId, Chained = NoId;
  if (const Expr *E = Call.Subject) {
    bool IsView = Known.roleOf(objectType(E->getType())) == TypeRole::View;
    if (Row.Returns.Where == Position::Receiver && IsView) {
      Chained = reusable(objectOf(E), Call.Before);
      Subject = peek(Chained);
    } else if (llvm::is_contained({Role::Join, Role::Detach}, Row.Does) &&
               E->getType()->isIntegerType()) {
      // A C handle is made through its address, and joined by value.
      Subject = lower(E->IgnoreParenImpCasts());
    } else {
      Subject = subjectOf(E);
    }
    if (E == Call.Pool || (Row.Deferred && Call.Bodies.size() > 1))
      Subject = reusable(Subject, Call.Before);
    Call.Operands.push_back(Out.fill(
        Slot::Subject, Subject,
        Row.Does == Role::RunGraph && E->isXValue() ? IsMovedFrom : 0));
  }
  if (Call.Pool)
    Call.Operands.push_back(Out.fill(Slot::Pool, Call.Pool == Call.Subject
                                                     ? Subject
                                                     : subjectOf(Call.Pool)));
  if (Chained == NoId && Subject != NoId &&
      (Row.Returns.Where == Position::Receiver || Row.Does == Role::StreamIo))
    Call.Meant.Flags |= ReturnsSubject;
  std::string Name = calleeName(Site);
  NodeParts Parts{.Name = Name,
                  .Where = Site.where(),
                  .Flags = Site.Whole == Unused ? NoWait : 0U};

  // Taskflow's emplace makes a task of each body, and returns a tuple.
  if (startsTask(Row.Does) && Row.Deferred && Call.Bodies.size() > 1) {
    Nodes Tasks;
    for (auto [Index, Body] : llvm::enumerate(Call.Bodies)) {
      Nodes Operands = Call.Operands;
      Operands.push_back(Out.fill(Slot::Body, callable(Body, false)));
      Parts.Where = Body->getBeginLoc();
      Tasks.push_back(node(Op::Init, library(Call.Meant, Operands, Parts),
                           {.Name = tupleMember(Index)}));
    }
    return sequence(Call.Before, node(Op::Object, Tasks));
  }
  fillBounds(Call);
  fillNumbers(Call);
  if (Timeout)
    Call.Operands.push_back(Out.fill(Slot::Timeout, timeout(Timeout)));
  fillBodies(Call);
  for (Position Part : Row.Outputs)
    if (const Expr *Target = Site.at(Part);
        Target && Row.Deferred &&
        (Target->isLValue() || Known.isPointerLike(Target->getType())) &&
        !isCallable(Target->getType()))
      Call.Operands.push_back(
          Out.fill(Slot::Finish, lower(Call.claim(Target))));
  fillArguments(Call);
  NodeId Result = library(Call.Meant, Call.Operands, Parts);
  if (Chained != NoId) {
    Call.Before.push_back(Result);
    Result = resultAt(Chained, Site);
  }
  return sequence(Call.Before, Result);
}

} // namespace forkjoin
