// A function's parameters, captures and member initialisers.

#include "extract/Lowering.h"
#include "extract/PoolSizes.h"
#include "extract/Repairs.h"
#include "clang/AST/ASTLambda.h"

using namespace clang;

namespace forkjoin {

/// Bounds the stack, here and in whatever walks the tree.
static constexpr unsigned MaxDepth = 1000;

/// A name for each capture. The members of a pack get different ones.
static SmallVector<std::string, 8> captureNames(const CXXRecordDecl &Closure) {
  SmallVector<std::string, 8> Names;
  for (const LambdaCapture &Capture : Closure.captures()) {
    std::string Name = Capture.capturesThis() ? "this"
                       : Capture.capturesVariable()
                           ? identifierOf(Capture.getCapturedVar()).str()
                           : "#bound";
    if (llvm::is_contained(Names, Name))
      Name += tupleMember(Names.size());
    Names.push_back(std::move(Name));
  }
  return Names;
}

bool Lowering::isTooDeep(const Stmt &At) {
  if (Depth < MaxDepth)
    return false;
  if (!std::exchange(WasTooDeep, true))
    Out.facts().Problems.push_back(
        {Out.location(Definition.getLocation().isValid()
                          ? Definition.getLocation()
                          : At.getBeginLoc()),
         Out.string("code nested more than " + std::to_string(MaxDepth) +
                    " deep in this function is not analysed")});
  return true;
}

void Lowering::bindParameters(Nodes &Body) {
  for (const ParmVarDecl *Parameter : Definition.parameters()) {
    if (Parameter->isExplicitObjectParameter()) {
      Addresses[Parameter] = This;
      continue;
    }
    NodeId Local =
        bindLocal(*Parameter, Parameter->getType()->isReferenceType());
    Body.push_back(node(Op::Parameter, {},
                        {Out.draft(Local).Value, identifierOf(Parameter),
                         Parameter->getLocation(),
                         flagsOfVariable(Parameter->getType()) |
                             (endsSpan(*Parameter) ? EndsSpan : 0)}));
  }
}

void Lowering::bindCaptures(const CXXRecordDecl &Closure) {
  NodeId Self = std::exchange(This, unknown());
  for (auto [Capture, Field, Name] :
       llvm::zip(Closure.captures(), Closure.fields(), captureNames(Closure))) {
    NodeId Address = field(Self, Name);
    if (Capture.capturesThis())
      This = Capture.getCaptureKind() == LCK_This ? peek(Address) : Address;
    else if (Capture.capturesVariable())
      Addresses[Capture.getCapturedVar()->getCanonicalDecl()] =
          Field->getType()->isReferenceType() ? peek(Address) : Address;
  }
}

NodeId Lowering::closure(const LambdaExpr &Lambda) {
  const CXXRecordDecl &Closure = *Lambda.getLambdaClass();
  int64_t Runs = 0;
  for (const FunctionDecl *Body : usableFunctions(callOperators(&Closure)))
    Runs = File.Names.function(Body) + 1;
  findCaptureRepairs(Lambda, File);
  Nodes Members;
  for (auto [Capture, Field, Name, Initial] :
       llvm::zip(Closure.captures(), Closure.fields(), captureNames(Closure),
                 Lambda.capture_inits())) {
    if (!Initial)
      continue;
    bool ByReference = Field->getType()->isReferenceType();
    NodeId Value = ByReference ? addressOf(Initial) : valueOf(Initial);
    Members.push_back(node(Op::Init, Value,
                           {.Name = Name,
                            .Where = Capture.getLocation(),
                            .Flags = ByReference ? IsReference : 0U}));
  }
  return node(Op::Object, Members,
              {.Value = Runs, .Where = Lambda.getBeginLoc()});
}

void Lowering::initialiseMembers(const CXXConstructorDecl &Made, Nodes &Body) {
  PoolFlags = IsImplicit;
  for (const CXXCtorInitializer *Initialiser : Made.inits()) {
    const FieldDecl *Field = Initialiser->getAnyMember();
    const Expr *Initial = Initialiser->getInit();
    if (!Initial)
      continue;
    noteOneThread(Field, Initial, File);
    SourceLocation Where = Initialiser->getSourceLocation();
    Body.push_back(fullExpression([&] {
      NodeId Address = Field ? field(This, *Field, Where) : This;
      if (Field && Field->getType()->isReferenceType())
        return setUp(Address, addressOf(Initial), Where);
      return initialise(Address, make(Initial, Address), Where);
    }));
  }
  PoolFlags = 0;
  // No call names an implicit destructor that is reached through a base.
  if (const CXXDestructorDecl *Destructor = Made.getParent()->getDestructor();
      Destructor && Destructor->isVirtual())
    File.Names.function(Destructor);
  if (Made.getParent()->isPolymorphic())
    Body.push_back(
        setUp(field(This, member::Type),
              node(Op::Unknown, {},
                   {.Name = File.Names.madeClass(Made.getParent())})));
}

void Lowering::lowerInto(uint32_t FunctionIndex) {
  This = node(Op::This);
  Nodes Body;
  bindParameters(Body);
  uint32_t NumParameters = Body.size();
  if (isLambdaCallOperator(&Definition))
    bindCaptures(*cast<CXXMethodDecl>(Definition).getParent());
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Definition))
    initialiseMembers(*Constructor, Body);
  Body.push_back(statement(Definition.getBody()));
  if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&Definition))
    destroyParts(This, *Destructor->getParent(), Definition.getEndLoc(), Body);
  NodeId Root = Out.commit(node(Op::Block, Body));
  std::vector<ParameterType> Takes;
  for (const ParmVarDecl *Parameter : Definition.parameters())
    if (!Parameter->isExplicitObjectParameter())
      Takes.push_back(typeOf(*Parameter));
  Function &Entry = Out.facts().Functions[FunctionIndex];
  Entry.Body = Root;
  Entry.Takes = std::move(Takes);
  Entry.Flags |= AssertsLock ? uint32_t{NeedsLock} : 0;
  Entry.NumParameters = NumParameters;
  Entry.NumVariables = NumVariables;
}

} // namespace forkjoin
