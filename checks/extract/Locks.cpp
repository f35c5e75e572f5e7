// Lock guards, and the locks and atomics that are known only by their names.

#include "extract/Lowering.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace forkjoin {

NodeId Lowering::lockNode(Role Does, NodeId Mutex, const CallSite &Site,
                          unsigned MeaningFlags) {

  return library({.Does = Does, .Flags = static_cast<uint16_t>(MeaningFlags)},
                 Out.fill(Slot::Subject, Mutex),
                 {.Name = calleeName(Site), .Where = Site.where()});
}

NodeId Lowering::lockAll(const CallSite &Site, Role Does) {
  Nodes Steps;
  for (const Expr *Each : Site.Arguments)
    Steps.push_back(lockNode(Does, subjectOf(Each), Site));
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

NodeId Lowering::guardValue(const CallSite &Site) {
  Role Does =
      Known.roleOf(Site.Class) == TypeRole::SharedLockGuard || asksToRead(Site)
          ? Role::LockShared
          : Role::Lock;
  Nodes Steps, Mutexes;
  for (const Expr *Each : Site.Arguments) {
    StringRef Tag = identifierOf(classOf(Each->getType()));
    if (Tag == "defer_lock_t" || Tag == "adopt_lock_t")
      Does = Role::None;
    else if (Tag == "try_to_lock_t" ||
             Known.roleOf(Each->getType()) == TypeRole::Duration)
      Does = Role::TryLock;
    else if (couldBeMutex(Each) && Mutexes.size() < mutexCount(*Site.Class))
      Mutexes.push_back(reusable(subjectOf(Each), Steps));
  }
  if (Mutexes.empty())
    return node(Op::Null);
  Nodes Members;
  for (auto [Index, Mutex] : llvm::enumerate(Mutexes)) {
    if (Does != Role::None)
      Steps.push_back(lockNode(Does, Mutex, Site));
    Members.push_back(node(Op::Init, Mutex, {.Name = tupleMember(Index)}));
  }
  return sequence(Steps, Mutexes.size() == 1 ? Mutexes.front()
                                             : node(Op::Object, Members));
}

NodeId Lowering::releaseGuard(NodeId Address, const CXXRecordDecl &Class,
                              SourceLocation Where) {
  size_t Count = mutexCount(Class);
  Nodes Steps;
  for (size_t Index = Count; Index-- > 0;) {
    NodeId Mutex =
        peek(Count == 1 ? Address : field(Address, tupleMember(Index)));
    Steps.push_back(library({.Does = Role::Unlock},
                            Out.fill(Slot::Subject, Mutex),
                            {0, Known.nameOf(&Class), Where, IsImplicit}));
  }
  return Count == 1 ? Steps.front() : node(Op::Block, Steps);
}

static Role roleOfLockMethod(StringRef Name) {
  return llvm::StringSwitch<Role>(Name)
      .CaseLower("lock", Role::Lock)
      .CaseLower("acquire", Role::Lock)
      .CaseLower("lock_shared", Role::LockShared)
      .CaseLower("try_lock", Role::TryLock)
      .CaseLower("trylock", Role::TryLock)
      .CaseLower("try_acquire", Role::TryLock)
      .CaseLower("unlock", Role::Unlock)
      .CaseLower("unlock_shared", Role::Unlock)
      .CaseLower("release", Role::Unlock)
      .Default(Role::None);
}

NodeId Lowering::guardMethod(const CallSite &Site) {
  Match Found = Known.match(Site);
  Role Does =
      Found ? Found.role() : roleOfLockMethod(identifierOf(Site.Callee));
  Nodes Steps;
  NodeId Guard = reusable(objectOf(Site.Receiver), Steps);
  const Expr *Given = Site.argument(0);
  if (Site.Callee->getOverloadedOperator() == OO_Equal) {
    Steps.push_back(setUp(Guard, valueOf(Given)));
    return sequence(Steps, Guard);
  }
  if (Does < Role::Lock || Does > Role::Unlock)
    return sequence(Steps, unknown());
  if (Given && couldBeMutex(Given) &&
      Known.roleOf(Given->getType()) != TypeRole::Duration)
    Steps.push_back(setUp(Guard, subjectOf(Given)));
  if (Does == Role::Lock && asksToRead(Site))
    Does = Role::LockShared;
  return sequence(Steps, lockNode(Does, peek(Guard), Site));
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
  if (Name.starts_with("__sync_") && !Site.Arguments.empty()) {
    Nodes Operands = {Out.fill(Slot::Subject, valueOf(Site.argument(0)))};
    llvm::append_range(Operands, evaluated(Site.Arguments.drop_front()));
    return library({.Does = Role::AtomicClaim}, Operands,
                   {.Name = Name, .Where = Site.where()});
  }
  Role Does = Role::None;
  if (Site.Receiver) {
    if (Known.roleOf(Site.Class) != TypeRole::None)
      return NoId;
    if (hasWord(identifierOf(Site.Class), "atomic") &&
        !isa<CXXDestructorDecl>(Site.Callee))
      return atomicMethod(Site, IsGuessed);
    if (Site.Arguments.empty())
      Does = roleOfLockMethod(Name);
  } else if (Site.Arguments.size() <= 1 && Name.contains('_')) {
    Does = roleOfLockMethod(Name.rsplit('_').second);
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
  if (!Operand)
    Mutex = node(Op::Global, {},
                 {.Value = File.Names.global(Name.rsplit('_').first)});
  else if (Site.Receiver)
    Mutex = reusable(objectOf(Operand), Steps);
  else if (Operand->HasSideEffects(Context, /*IncludePossibleEffects=*/false))
    return NoId;
  else
    Mutex = reusable(subjectOf(Operand), Steps);
  NodeId Lock = lockNode(Does, Mutex, Site, IsGuessed);
  NodeId Call = plainCall(Site, Site.Receiver ? Mutex : NoId);
  Steps.push_back(Does == Role::Lock || Does == Role::LockShared ? Lock : Call);
  return sequence(Steps, Steps.back() == Lock ? Call : Lock);
}

bool Lowering::looksLikeGuard(const CXXRecordDecl &Class) {
  StringRef Name = identifierOf(&Class);
  if (!hasWord(Name, "lock") && !hasWord(Name, "guard"))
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

NodeId Lowering::guessedGuard(const CallSite &Site, NodeId Address) {
  const Expr *Given = Site.argument(0);
  if (!Given || !couldBeMutex(Given) ||
      Given->HasSideEffects(Context, /*IncludePossibleEffects=*/false))
    return plainCall(Site, Address);
  Nodes Steps;
  NodeId Mutex = reusable(subjectOf(Given), Steps);
  Steps.push_back(lockNode(Role::Lock, Mutex, Site, IsGuessed));
  Steps.push_back(plainCall(Site, Address));
  return sequence(Steps, setUp(field(Address, tupleMember(0)), Mutex));
}

} // namespace forkjoin
