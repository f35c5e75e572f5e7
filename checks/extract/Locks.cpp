// Lock guards, and the locks and atomics that are known only by their names.

#include "extract/Lowering.h"
#include "model/Conventions.h"
#include "model/Guesses.h"

using namespace clang;

namespace forkjoin {

NodeId Lowering::lockNode(Role Does, NodeId Mutex, const CallSite &Site,
                          Success Succeeds) {
  return library({.Does = Does, .Succeeds = Succeeds},
                 Out.fill(Slot::Subject, Mutex),
                 {.Name = calleeName(Site), .Where = Site.where()});
}

/// The wait of a call that takes a lock once some condition holds.
NodeId Lowering::conditionWait(const CallSite &Site, const Match &Found,
                               NodeId Mutex) {
  Meaning Meant = Known.meaningOf(Found, Site.Class);
  Meant.Does = Role::Blocking;
  Nodes Operands = {Out.fill(Slot::Subject, Mutex)};
  for (const Expr *Each : Site.Arguments)
    if (Known.roleOf(Each->getType()) == TypeRole::Duration)
      Operands.push_back(Out.fill(Slot::Timeout, timeout(Each)));
  return library(Meant, Operands,
                 {.Name = calleeName(Site), .Where = Site.where()});
}

/// The node names the callee, whose body may show that the guess is wrong.
NodeId Lowering::guessedLock(Role Does, NodeId Mutex, const CallSite &Site) {
  return library({.Does = Does,
                  .Succeeds = Site.Whole->getType()->isBooleanType()
                                  ? Success::Nonzero
                                  : Success::Unknown,
                  .Flags = IsGuessed},
                 {Out.fill(Slot::Subject, Mutex),
                  Out.fill(Slot::Setup, functionValue(Site.Callee))},
                 {.Name = calleeName(Site), .Where = Site.where()});
}

NodeId Lowering::lockAll(const CallSite &Site, Role Does) {
  Nodes Steps;
  for (const Expr *Each : Site.Arguments) {
    Steps.push_back(lockNode(Does, subjectOf(Each), Site));
    if (isGuard(Known.roleOf(Each->getType())))
      Steps.push_back(setUp(field(objectOf(Each), member::Owns), constant(1)));
  }
  return node(Op::Block, Steps);
}

/// How many mutexes a guard holds: more than one only for a pack of them.
static size_t mutexCount(const CXXRecordDecl &Guard) {
  const auto *Made = dyn_cast<ClassTemplateSpecializationDecl>(&Guard);
  if (!Made || Made->getTemplateArgs().size() != 1 ||
      Made->getTemplateArgs()[0].getKind() != TemplateArgument::Pack)
    return 1;
  return Made->getTemplateArgs()[0].pack_size();
}

static bool couldBeMutex(const Expr *E) {
  return !isa<CXXDefaultArgExpr>(E) &&
         (E->getType()->isPointerType() ||
          (E->isLValue() && !isa<MaterializeTemporaryExpr>(skipWrappers(E))));
}

/// oneTBB's guards take 'false' for a reader.
static bool asksToRead(const CallSite &Site) {
  const auto *Writes = dyn_cast_or_null<CXXBoolLiteralExpr>(
      Site.argument(1) ? skipCopies(Site.argument(1)) : nullptr);
  return Writes && !Writes->getValue();
}

/// \p Does, as a reader's guard would do it.
static Role forReader(Role Does) {
  return Does == Role::Lock      ? Role::LockShared
         : Does == Role::TryLock ? Role::TryLockShared
                                 : Does;
}

static bool isAttempt(Role Does) {
  return Does == Role::TryLock || Does == Role::TryLockShared;
}

NodeId Lowering::guardValue(const CallSite &Site) {
  using guess::GuardTag;
  GuardTag Asked = GuardTag::None;
  Nodes Steps, Mutexes;
  for (const Expr *Each : Site.Arguments) {
    const GuardTag Tag =
        Known.roleOf(Each->getType()) == TypeRole::Duration
            ? GuardTag::Tries
            : guess::guardTagOf(identifierOf(classOf(Each->getType())));
    if (Tag != GuardTag::None)
      Asked = Tag;
    else if (couldBeMutex(Each) && Mutexes.size() < mutexCount(*Site.Class))
      Mutexes.push_back(reusable(subjectOf(Each), Steps));
  }
  Role Does = Asked == GuardTag::Tries ? Role::TryLock : Role::Lock;
  if (Known.roleOf(Site.Class) == TypeRole::SharedLockGuard || asksToRead(Site))
    Does = forReader(Does);
  NodeId Owns = constant(!Mutexes.empty() && Asked != GuardTag::Defers);
  Nodes Members;
  for (auto [Index, Mutex] : llvm::enumerate(Mutexes)) {
    if (Asked == GuardTag::Tries)
      Owns = lockNode(Does, Mutex, Site);
    else if (Asked == GuardTag::None)
      Steps.push_back(lockNode(Does, Mutex, Site));
    Members.push_back(node(Op::Init, Mutex, {.Name = tupleMember(Index)}));
  }
  if (const Match Found = Known.match(Site);
      Found && Found.Row->Blocks != WaitKind::None && !Mutexes.empty())
    Steps.push_back(conditionWait(Site, Found, Mutexes.front()));
  Members.push_back(node(Op::Init, Owns, {.Name = member::Owns}));
  return sequence(Steps, node(Op::Object, Members));
}

NodeId Lowering::movedGuard(const Expr *Source) {
  Nodes Steps;
  const NodeId From = reusable(addressOf(Source), Steps);
  const NodeId Value = kept(peek(From), Steps);
  Steps.push_back(setUp(field(From, member::Owns), constant(0)));
  return sequence(Steps, Value);
}

NodeId Lowering::releaseGuard(NodeId Address, const CXXRecordDecl &Class,
                              SourceLocation Where) {
  Nodes Steps;
  for (size_t Index = mutexCount(Class); Index-- > 0;)
    Steps.push_back(library(
        {.Does = Role::Unlock},
        Out.fill(Slot::Subject, peek(field(Address, tupleMember(Index)))),
        {0, Known.nameOf(&Class), Where, IsImplicit}));
  return node(
      Op::If,
      {peek(field(Address, member::Owns)), node(Op::Block, Steps), nothing()},
      {.Where = Where, .Flags = IsImplicit});
}

NodeId Lowering::guardMethod(const CallSite &Site) {
  const Match Found = Known.match(Site);
  Role Does =
      Found ? Found.role() : guess::roleOfLockMethod(identifierOf(Site.Callee));
  if (Does == Role::Swaps)
    return swapCall(Site);
  Nodes Steps;
  const NodeId Guard = reusable(objectOf(Site.Receiver), Steps);
  const NodeId Mutex = field(Guard, member::Mutex);
  const NodeId Owns = field(Guard, member::Owns);
  const Expr *Given = Site.argument(0);
  if (Site.Callee->getOverloadedOperator() == OO_Equal) {
    const NodeId Value = reusable(movedGuard(Given), Steps);
    Steps.push_back(releaseGuard(Guard, *Site.Class, Site.where()));
    Steps.push_back(setUp(Guard, Value));
    return sequence(Steps, Guard);
  }
  if (Does == Role::Detach)
    Steps.push_back(setUp(Owns, constant(0)));
  if (Does < Role::Lock || Does > Role::Unlock) {
    const QualType Result = Site.Whole->getType();
    return sequence(Steps, Result->isBooleanType()   ? peek(Owns)
                           : Result->isPointerType() ? peek(Mutex)
                                                     : unknown());
  }
  if (Given && couldBeMutex(Given) &&
      Known.roleOf(Given->getType()) != TypeRole::Duration)
    Steps.push_back(setUp(Mutex, subjectOf(Given)));
  if (Known.roleOf(Site.Class) == TypeRole::SharedLockGuard || asksToRead(Site))
    Does = forReader(Does);
  const NodeId Call = lockNode(Does, peek(Mutex), Site);
  if (!isAttempt(Does))
    Steps.push_back(Call);
  Steps.push_back(
      setUp(Owns, isAttempt(Does) ? Call : constant(Does != Role::Unlock)));
  return sequence(Steps, isAttempt(Does) ? peek(Owns) : unknown());
}

NodeId Lowering::atomicMethod(const CallSite &Site, unsigned MeaningFlags) {
  const auto *Method = cast<CXXMethodDecl>(Site.Callee);
  Role Does = Role::AtomicClaim;
  if (isa<CXXConversionDecl>(Method) ||
      (Method->isConst() && Site.Arguments.empty() && Method->getIdentifier()))
    Does = Role::AtomicLoad;
  else if (Method->getOverloadedOperator() == OO_Equal)
    Does = Role::AtomicStore;
  Nodes Operands = {Out.fill(Slot::Subject, subjectOf(Site.Receiver))};
  if (Does == Role::AtomicStore)
    Operands.push_back(Out.fill(Slot::Passed, valueOf(Site.argument(0))));
  else
    llvm::append_range(Operands, evaluated(Site.Arguments));
  return library({.Does = Does, .Flags = static_cast<uint16_t>(MeaningFlags)},
                 Operands,
                 {.Name = calleeName(Site),
                  .Where = Site.where(),
                  .Flags = Site.Whole == Unused ? NoWait : 0U});
}

/// NoId unless the callee's name makes it a lock or an atomic.
NodeId Lowering::callGuessedByName(const CallSite &Site) {
  StringRef Name = identifierOf(Site.Callee);
  if (convention::isAtomicBuiltin(Name) && !Site.Arguments.empty()) {
    Nodes Operands = {Out.fill(Slot::Subject, valueOf(Site.argument(0)))};
    llvm::append_range(Operands, evaluated(Site.Arguments.drop_front()));
    return library({.Does = Role::AtomicClaim}, Operands,
                   {.Name = Name, .Where = Site.where()});
  }
  Role Does = Role::None;
  if (Site.Receiver) {
    if (Known.roleOf(Site.Class) != TypeRole::None)
      return NoId;
    if (guess::hasWord(identifierOf(Site.Class), "atomic") &&
        !isa<CXXDestructorDecl>(Site.Callee))
      return atomicMethod(Site, IsGuessed);
    if (Site.Arguments.empty())
      Does = guess::roleOfLockMethod(Name);
  } else if (Site.Arguments.size() <= 1 && Name.contains('_')) {
    Does = guess::roleOfLockMethod(Name.rsplit('_').second);
    if (!Name.ends_with_insensitive("lock"))
      return NoId;
  }
  QualType Result = Site.Whole->getType();
  if (Does == Role::None || !(Result->isVoidType() || Result->isIntegerType()))
    return NoId;
  // The body still runs, inside the lock: it may take a real one.
  const Expr *Operand = Site.firstOperand();
  Nodes Steps;
  NodeId Mutex;
  const auto Named = [&] {
    return node(Op::Global, {},
                {.Value = File.Names.global(Name.rsplit('_').first)});
  };
  if (!Operand)
    Mutex = Named();
  else if (Site.Receiver)
    Mutex = reusable(objectOf(Operand), Steps);
  // A number picks one of the function's own locks, and is none itself.
  else if (Operand->isPRValue() && Operand->getType()->isIntegerType())
    Mutex = reusable(element(Named(), unknown(), Operand->getType()), Steps);
  else if (Operand->HasSideEffects(Context, /*IncludePossibleEffects=*/false))
    return NoId;
  else
    Mutex = reusable(subjectOf(Operand), Steps);
  const NodeId Lock = guessedLock(Does, Mutex, Site);
  const NodeId Call = plainCall(Site, Site.Receiver ? Mutex : NoId);
  const bool LocksFirst = Does == Role::Lock || Does == Role::LockShared;
  Steps.push_back(LocksFirst ? Lock : Call);
  return sequence(Steps, LocksFirst ? Call : Lock);
}

bool Lowering::looksLikeGuard(const CXXRecordDecl &Class) {
  StringRef Name = identifierOf(&Class);
  if (!guess::isGuardClass(Name))
    return false;
  const CXXDestructorDecl *Destructor = Class.getDestructor();
  if (!Destructor || !Destructor->isUserProvided())
    return false;
  // A lock is named like its guard, but is not made from another object.
  return llvm::any_of(Class.ctors(), [](const CXXConstructorDecl *Each) {
    return !Each->isCopyOrMoveConstructor() && Each->getNumParams() > 0 &&
           grantsWrite(Each->getParamDecl(0)->getType());
  });
}

bool Lowering::isUnlistedGuard(const CXXRecordDecl &Class) {
  return Known.roleOf(&Class) == TypeRole::None && looksLikeGuard(Class);
}

NodeId Lowering::guessedGuard(const CallSite &Site, NodeId Address) {
  const Expr *Given = Site.argument(0);
  if (!Given || !couldBeMutex(Given) ||
      Given->HasSideEffects(Context, /*IncludePossibleEffects=*/false))
    return plainCall(Site, Address);
  Nodes Steps;
  NodeId Mutex = reusable(subjectOf(Given), Steps);
  Steps.push_back(guessedLock(Role::Lock, Mutex, Site));
  Steps.push_back(plainCall(Site, Address));
  return sequence(Steps, setUp(field(Address, member::Mutex), Mutex));
}

} // namespace forkjoin
