#include "extract/Symbols.h"
#include "extract/Annotations.h"
#include "extract/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace forkjoin {

std::string memberName(const FieldDecl &Field) {
  std::string Name = Field.getIdentifier() ? Field.getName().str()
                                           : tupleMember(Field.getFieldIndex());
  // An anonymous union's members lie among those of the class around it.
  if (const RecordDecl *Union = Field.getParent(); Union->isUnion()) {
    const auto *Around = dyn_cast<RecordDecl>(Union->getDeclContext());
    unsigned Number = 0;
    if (Around && Union->isAnonymousStructOrUnion())
      for (const FieldDecl *Each : Around->fields())
        if (declaresSameEntity(Each->getType()->getAsRecordDecl(), Union))
          Number = Each->getFieldIndex();
    return Name + member::BitRun + "u" + std::to_string(Number);
  }
  if (!Field.isBitField())
    return Name;
  // Bit-fields share a memory location up to the next that has no width.
  unsigned Run = 0;
  for (const FieldDecl *Earlier : Field.getParent()->fields()) {
    if (Earlier == &Field)
      break;
    Run += !Earlier->isBitField() || Earlier->isZeroSize(Field.getASTContext());
  }
  return Name + member::BitRun + std::to_string(Run);
}

/// Printed, not mangled: the mangler cannot take code with errors in it.
std::string Symbols::keyOf(const NamedDecl *Named) {
  const auto *Callee = dyn_cast<FunctionDecl>(Named);
  if (Callee && Callee->isExternC())
    return Callee->getNameAsString();
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.AnonymousTagLocations = false;
  std::string Key;
  llvm::raw_string_ostream Stream(Key);
  Named->getNameForDiagnostic(Stream, Policy, /*Qualified=*/true);
  if (const auto *Type =
          Callee ? Callee->getType()->getAs<FunctionProtoType>() : nullptr) {
    Stream << '(';
    for (QualType Parameter : Type->param_types())
      Stream << Parameter.getCanonicalType().getAsString(Policy) << ',';
    Stream << ')' << Type->getMethodQuals().getAsString()
           << StringRef("&&").take_front(Type->getRefQualifier());
  }
  if (!Named->isExternallyVisible() && !Out.facts().Paths.empty())
    Stream << '@' << llvm::sys::path::filename(Out.facts().Paths.front());
  return Key;
}

std::string Symbols::madeClass(const CXXRecordDecl *Made) {
  if (MadeClasses.insert(Made->getCanonicalDecl()).second) {
    Class Entry{Out.string(keyOf(Made)), {}};
    for (const CXXRecordDecl *Base : classAndBases(Made))
      if (!declaresSameEntity(Base, Made))
        Entry.Bases.push_back(Out.string(keyOf(Base)));
    Out.facts().Classes.push_back(std::move(Entry));
  }
  return keyOf(Made);
}

void Symbols::noteGuard(const ValueDecl &Data, StringId Class, StringRef Name) {
  for (const auto *Guard : Data.specific_attrs<GuardedByAttr>()) {
    const Expr *Lock = Guard->getArg()->IgnoreParenImpCasts();
    if (const auto *Through = dyn_cast<UnaryOperator>(Lock))
      Lock = Through->getSubExpr()->IgnoreParenImpCasts();
    if (const auto *Named =
            dyn_cast_or_null<NamedDecl>(Lock->getReferencedDeclOfCallee()))
      Out.facts().Guards.push_back({Class, Out.string(Name),
                                    Out.string(identifierOf(Named)),
                                    Out.location(Data.getLocation())});
  }
}

StringId Symbols::ownerOf(const FieldDecl &Member) {
  const RecordDecl *Owner = Member.getParent();
  auto [Entry, IsNew] = ClassKeys.try_emplace(Owner);
  if (!IsNew)
    return Entry->second;
  const RecordDecl *Named = Owner;
  while (Named->isAnonymousStructOrUnion() &&
         isa<RecordDecl>(Named->getDeclContext()))
    Named = cast<RecordDecl>(Named->getDeclContext());
  const TypedefNameDecl *Alias = Named->getTypedefNameForAnonDecl();
  std::string Key = Alias ? keyOf(Alias) : keyOf(Named);
  // Only its place tells one class with no name from another.
  if (!Alias && !Named->getIdentifier()) {
    const SourceManager &Sources = Context.getSourceManager();
    const SourceLocation Where = Sources.getFileLoc(Named->getLocation());
    Key += (llvm::sys::path::filename(Sources.getFilename(Where)) + ":" +
            Twine(Sources.getFileOffset(Where)))
               .str();
  }
  const StringId Class = Entry->second = Out.string(Key);
  for (const FieldDecl *Each : Owner->fields())
    if (Each->hasAttrs())
      noteGuard(*Each, Class, memberName(*Each));
  return Class;
}

std::string Symbols::displayName(const FunctionDecl *Declared) {
  if (isLambdaCallOperator(Declared)) {
    const auto *Around =
        dyn_cast_or_null<FunctionDecl>(Declared->getParentFunctionOrMethod());
    return Around ? displayName(Around) + "::(lambda)" : "(lambda)";
  }
  if (!isa<CXXConstructorDecl, CXXDestructorDecl>(Declared))
    return Known.nameOf(Declared).str();
  const CXXRecordDecl *Class = cast<CXXMethodDecl>(Declared)->getParent();
  return (Known.nameOf(Class) +
          (isa<CXXDestructorDecl>(Declared) ? "::~" : "::") +
          identifierOf(Class))
      .str();
}

const FunctionDecl *Symbols::definitionOf(const FunctionDecl *Declared) {
  const FunctionDecl *Definition = nullptr;
  if (!Declared->hasBody(Definition) || Definition->isDependentContext() ||
      Known.isOpaque(Definition))
    return nullptr;
  return Definition->getBody() ? Definition : nullptr;
}

unsigned Symbols::flagsOf(const FunctionDecl *Declared) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Declared);
  const auto *Type = Declared->getType()->getAs<FunctionProtoType>();
  bool IsImplicitlyMade =
      Declared->getTemplateSpecializationKind() == TSK_ImplicitInstantiation;
  unsigned Flags = 0;
  auto Set = [&](FunctionFlag Flag, bool Holds) { Flags |= Holds ? Flag : 0; };
  Set(IsVirtual, Method && Method->isVirtual());
  Set(IsLambda, isLambdaCallOperator(Declared));
  Set(IsLibrary, Known.isOpaque(Declared));
  Set(OnlyCalledHere,
      ((Flags & IsLambda) || IsImplicitlyMade) && !(Flags & IsVirtual));
  Set(IsInstantiation, IsImplicitlyMade);
  Set(IsMethod, Method && Method->isInstance());
  Set(IsConstructor, isa<CXXConstructorDecl>(Declared));
  Set(IsDestructor, isa<CXXDestructorDecl>(Declared));
  Set(IsPrivate, Method ? Method->getAccess() != AS_public
                        : !Declared->isExternallyVisible());
  Set(IsCallOperator, Declared->getOverloadedOperator() == OO_Call);
  Set(ReturnsObject, Declared->getReturnType()->isRecordType() ||
                         Declared->getReturnType()->isPointerType());
  Set(IsWeak, Declared->isWeak());
  Set(IsMain, Declared->isMain());
  Set(IsNonblocking, Known.isNonblocking(Declared));
  Set(IsThreadSafe, annotationsOf(*Declared).Is == TypeRole::ThreadSafe ||
                        (Method && Known.roleOf(Method->getParent()) ==
                                       TypeRole::ThreadSafe));
  if (Type && isUnresolvedExceptionSpec(Type->getExceptionSpecType()))
    Set(IsNoexcept, isa<CXXDestructorDecl>(Declared));
  else if (Type)
    Set(IsNoexcept,
        Type->getExceptionSpecType() != EST_Unparsed && Type->isNothrow());
  if (Known.isLibrary(Declared))
    return Flags;
  Set(NeedsLock,
      Declared->hasAttr<RequiresCapabilityAttr>() ||
          Declared->hasAttr<ReleaseCapabilityAttr>() ||
          Declared->hasAttr<NoThreadSafetyAnalysisAttr>() ||
          llvm::any_of(Declared->parameters(), [&](const ParmVarDecl *P) {
            return isGuard(Known.roleOf(objectType(P->getType())));
          }));
  Set(TakesCallable,
      llvm::any_of(Declared->parameters(), [](const ParmVarDecl *P) {
        return isCallable(objectType(P->getType()));
      }));
  if (Declared->doesThisDeclarationHaveABody()) {
    Set(RunsOnWorker,
        isa_and_nonnull<CoroutineBodyStmt>(Declared->getBody()) &&
            Known.roleOf(Declared->getReturnType()) == TypeRole::Coroutine);
    // Calling a coroutine does not run it, so it is traced by itself.
    if (Flags & RunsOnWorker)
      Flags &= ~OnlyCalledHere;
    Set(IsHeaderInline,
        (Declared->isInlined() || IsImplicitlyMade) &&
            !Context.getSourceManager().isInMainFile(Declared->getLocation()));
  }
  return Flags;
}

StringId Symbols::poolInReach(const FunctionDecl *Declared) {
  SmallVector<const ValueDecl *, 8> Near(Declared->parameters());
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Declared);
      Method && Method->isInstance())
    llvm::append_range(Near, Method->getParent()->fields());
  for (const ValueDecl *Each : Near)
    if (const CXXRecordDecl *Class = classOf(objectType(Each->getType()));
        Class && Known.roleOf(Class) == TypeRole::Pool) {
      const uint32_t Owner = Known.meaningOf({}, Class).Runtime;
      return Out.facts().Runtimes[Owner].Scheduler;
    }
  return 0;
}

void Symbols::addOverridden(const CXXMethodDecl *Method, Function &Entry) {
  for (const CXXMethodDecl *Overridden : Method->overridden_methods()) {
    Entry.Overrides.push_back(Out.string(keyOf(Overridden)));
    addOverridden(Overridden, Entry);
  }
}

uint32_t Symbols::function(const FunctionDecl *Declared) {
  std::vector<Function> &Table = Out.facts().Functions;
  auto [Number, IsNew] =
      Numbers.try_emplace(Declared->getCanonicalDecl(), Table.size());
  if (!IsNew)
    return Number->second;
  if (const FunctionDecl *Definition = definitionOf(Declared)) {
    Queue.push_back({Number->second, Definition});
    Declared = Definition;
  }
  Function &Entry = Table.emplace_back();
  Entry.Name = Out.string(displayName(Declared));
  Entry.Flags = flagsOf(Declared);
  bool IsOpaque = Entry.has(IsLibrary);
  if (!IsOpaque) {
    Entry.Where = Out.location(Declared->getLocation());
    Entry.PoolInReach = poolInReach(Declared);
  }
  if (Entry.has(IsVirtual)) {
    const auto *Method = cast<CXXMethodDecl>(Declared);
    Entry.Key = Out.string(keyOf(Method));
    Entry.Class = Out.string(keyOf(Method->getParent()));
    addOverridden(Method, Entry);
  } else if (!IsOpaque && Declared->isExternallyVisible() &&
             !Declared->isImplicit() &&
             !(Entry.has(OnlyCalledHere) && Declared->hasBody())) {
    Entry.Key = Out.string(keyOf(Declared));
  }
  return Number->second;
}

uint32_t Symbols::global(const VarDecl *Variable) {
  std::vector<Global> &Table = Out.facts().Globals;
  auto [Number, IsNew] =
      Numbers.try_emplace(Variable->getCanonicalDecl(), Table.size());
  if (!IsNew)
    return Number->second;
  Global &Entry = Table.emplace_back();
  Entry.Name = Out.string(Variable->getNameAsString());
  if (!Known.isLibrary(Variable))
    Entry.Where = Out.location(Variable->getLocation());
  noteGuard(*Variable, 0, Variable->getNameAsString());
  if (Variable->isExternallyVisible()) {
    const auto *Owner = dyn_cast_or_null<FunctionDecl>(
        Variable->isStaticLocal() ? Variable->getParentFunctionOrMethod()
                                  : nullptr);
    Entry.Key = Out.string((Owner ? keyOf(Owner) : "") + keyOf(Variable));
  }
  return Number->second;
}

uint32_t Symbols::global(StringRef Name) {
  std::vector<Global> &Table = Out.facts().Globals;
  auto [Number, IsNew] = NamedGlobals.try_emplace(Name, Table.size());
  if (IsNew)
    Table.push_back({Out.string(Name), Out.string(Name), 0});
  return Number->second;
}

std::optional<Symbols::Pending> Symbols::next() {
  if (Queue.empty())
    return std::nullopt;
  Pending First = Queue.front();
  Queue.pop_front();
  return First;
}

} // namespace forkjoin
