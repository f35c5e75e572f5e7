#include "extract/Catalog.h"
#include "extract/Annotations.h"
#include "extract/Capabilities.h"
#include "extract/Names.h"
#include "extract/Types.h"
#include "model/Conventions.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace forkjoin {

StringRef Catalog::nameOf(const NamedDecl *Named) {
  auto [Entry, IsNew] = Names.try_emplace(Named);
  if (IsNew)
    Entry->second =
        StringRef(qualifiedName(*Named, Libraries)).copy(NameStorage);
  return Entry->second;
}

bool Catalog::isLibrary(const Decl *Declared) {
  if (Context.getSourceManager().isInSystemHeader(Declared->getLocation()))
    return true;
  const auto *Namespace = dyn_cast<NamespaceDecl>(Declared);
  auto [Entry, IsNew] = ModelledScopes.try_emplace(
      Namespace ? Namespace : Declared->getDeclContext());
  if (IsNew)
    Entry->second = owningLibrary(*Declared, Libraries) != nullptr;
  return Entry->second;
}

static bool isUnconditional(const FunctionRow &Row) {
  return !Row.When.Arity && Row.When.Argument.Where == Position::Default;
}

bool Catalog::isOpaque(const FunctionDecl *Function) {
  if (isLibrary(Function))
    return true;
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  if (Method && !llvm::is_contained(
                    {TypeRole::None, TypeRole::ThreadSafe, TypeRole::Coroutine},
                    ownRoleOf(Method->getParent())))
    return true;
  return llvm::any_of(rowsFor(Function, Method ? Method->getParent() : nullptr),
                      [](ModelRow Each) {
                        return Each.Row->Does != Role::Nonblocking &&
                               isUnconditional(*Each.Row);
                      });
}

bool Catalog::isNonblocking(const FunctionDecl *Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  const Rows &Found = rowsFor(Function, Method ? Method->getParent() : nullptr);
  return !Found.empty() && Found.front().Row->Does == Role::Nonblocking;
}

bool Catalog::isConsole(const ValueDecl *Variable) {
  return isa<VarDecl>(Variable) && cast<VarDecl>(Variable)->isFileVarDecl() &&
         Libraries.isConsole(nameOf(Variable));
}

Match Catalog::matchWorkerIndex(const ValueDecl *Variable) {
  const auto *Stored = dyn_cast<VarDecl>(Variable);
  if (!Stored || !Stored->isFileVarDecl() ||
      !Stored->getType()->isIntegerType())
    return {};
  static const FunctionRow Annotated = [] {
    FunctionRow Row;
    Row.Does = Role::WorkerIndex;
    return Row;
  }();
  if (annotationsOf(*Stored).Does == Role::WorkerIndex)
    return ModelRow{nullptr, &Annotated};
  for (ModelRow Each : Libraries.rowsFor(nameOf(Stored)))
    if (Each.Row->Does == Role::WorkerIndex && !Each.Owner->IsBuiltin)
      return used(Each);
  return {};
}

TypeRole Catalog::ownRoleOf(const CXXRecordDecl *Class) {
  if (Class->isLambda())
    return TypeRole::None;
  TypeRole Is = annotationsOf(*Class).Is;
  if (const TypeRow *Row = Libraries.rowForType(nameOf(Class))) {
    UsedTypeRows.insert(Row);
    Is = Is == TypeRole::None ? Row->Is : Is;
  }
  return Is != TypeRole::None ? Is : capabilityRole(*Class);
}

TypeRole Catalog::roleOf(const CXXRecordDecl *Class) {
  const TypeRole Is = exactRoleOf(Class);
  return Is == TypeRole::Owner ? TypeRole::View : Is;
}

bool Catalog::isOwner(const CXXRecordDecl *Class) {
  return exactRoleOf(Class) == TypeRole::Owner;
}

bool Catalog::isHandle(const CXXRecordDecl *Class) {
  return llvm::any_of(Class->methods(), [&](const CXXMethodDecl *Method) {
    const Rows &Found = rowsFor(Method, Class);
    return !Found.empty() && Found.front().Row->Does == Role::Join;
  });
}

TypeRole Catalog::exactRoleOf(const CXXRecordDecl *Class) {
  if (!Class)
    return TypeRole::None;
  auto [Entry, IsNew] = TypeRoles.try_emplace(Class, TypeRole::None);
  if (IsNew)
    for (const CXXRecordDecl *Each : classAndBases(Class))
      if ((Entry->second = ownRoleOf(Each)) != TypeRole::None)
        break;
  return Entry->second;
}

TypeRole Catalog::roleOf(QualType Type) { return roleOf(classOf(Type)); }

bool Catalog::isPointerLike(QualType Type) {
  return Type.getNonReferenceType()->isPointerType() ||
         roleOf(Type) == TypeRole::View;
}

bool Catalog::isContainer(QualType Type) { return isContainer(classOf(Type)); }

bool Catalog::isContainer(const CXXRecordDecl *Class) {
  if (!Class || roleOf(Class) != TypeRole::None)
    return false;
  auto [Entry, IsNew] = Containers.try_emplace(Class, false);
  if (IsNew)
    for (const CXXRecordDecl *Each : classAndBases(Class))
      for (ModelRow Begin :
           Libraries.rowsFor((nameOf(Each) + "::" + convention::Begin).str()))
        Entry->second |= Begin.Row->Does == Role::ViewOf;
  return Entry->second;
}

OnDrop Catalog::dropOfHandle(const FunctionDecl &Fork) {
  const CXXRecordDecl *Handle = classOf(Fork.getReturnType());
  const auto *Method = dyn_cast<CXXMethodDecl>(&Fork);
  bool IsReceiver = !Handle && Method && Method->isInstance();
  if (IsReceiver)
    Handle = Method->getParent();
  // In C, the first parameter plays that part.
  if (!Handle && !Method && !Fork.getReturnType()->isPointerType() &&
      !Fork.param_empty())
    if (const RecordDecl *Group =
            objectType(Fork.getParamDecl(0)->getType())->getAsRecordDecl();
        Group && !isa<CXXRecordDecl>(Group))
      return annotationsOf(*Group).Is == TypeRole::Pool ? OnDrop::Detaches
                                                        : OnDrop::Fails;
  for (const CXXRecordDecl *Each : classAndBases(Handle))
    if (Each->hasDefinition() && Each->getDestructor() &&
        annotationsOf(*Each->getDestructor()).Does == Role::Join)
      return OnDrop::Waits;
  return IsReceiver && roleOf(Handle) != TypeRole::Pool ? OnDrop::Fails
                                                        : OnDrop::Detaches;
}

/// Finds the bounds, grain, identity and combiner of an annotated loop.
static void placeLoopParameters(const FunctionDecl &Callee, FunctionRow &Row,
                                llvm::function_ref<bool(QualType)> IsPool) {
  SmallVector<Position, 4> Leading, Bodies;
  for (auto [Index, Parameter] : llvm::enumerate(Callee.parameters())) {
    Position Here{Position::Argument, static_cast<unsigned>(Index + 1)};
    Annotations Found = annotationsOf(*Parameter);
    QualType Type = Parameter->getType();
    if (Found.IsGrain)
      Row.Grain = Here;
    else if (Found.IsIdentity)
      Row.Identity = Here;
    else if (isCallable(Type) || !runMethods(classOf(Type)).empty())
      Bodies.push_back(Here);
    else if (Bodies.empty() && !IsPool(Type))
      Leading.push_back(Here);
  }
  // A pointer ahead of the numbers is a C library's context.
  auto IsNumber = [&](Position At) {
    return Callee.getParamDecl(At.Number - 1)
        ->getType()
        .getNonReferenceType()
        ->isIntegerType();
  };
  if (llvm::any_of(Leading, IsNumber))
    llvm::erase_if(Leading, std::not_fn(IsNumber));
  Row.SplitsToGrain = Row.Grain.Where == Position::Argument;
  if (!Leading.empty())
    Row.First = Leading[0];
  if (Leading.size() > (Row.Does == Role::ParallelFor2D ? 3 : 1))
    Row.Last = Leading[1];
  if (Row.Does == Role::ParallelReduce && Bodies.size() > 1)
    Row.Combine = Bodies.back();
}

const FunctionRow *Catalog::annotatedRow(const FunctionDecl &Callee) {
  Annotations Found = annotationsOf(Callee);
  if (Found.Does == Role::None)
    return nullptr;
  FunctionRow &Row = AnnotatedRows.emplace_back();
  Row.Does = Found.Does;
  Row.Deterministic = Found.IsDeterministic;
  if (Found.Blocks)
    Row.Blocks =
        Row.Does == Role::Blocking ? WaitKind::Other : WaitKind::Future;
  if (startsTask(Row.Does))
    Row.Dropped = dropOfHandle(Callee);
  if (isParallelLoop(Row.Does))
    placeLoopParameters(Callee, Row, [&](QualType Type) {
      return roleOf(objectType(Type)) == TypeRole::Pool;
    });
  return &Row;
}

/// A null \p Callee stands for any constructor.
const Catalog::Rows &Catalog::rowsFor(const FunctionDecl *Callee,
                                      const CXXRecordDecl *Class) {
  if (auto Known = Candidates.find({Callee, Class}); Known != Candidates.end())
    return Known->second;
  Rows Found;
  if (const FunctionRow *Row = Callee ? annotatedRow(*Callee) : nullptr)
    Found.push_back({nullptr, Row});
  if (Class) {
    std::string Method = "::" + (Callee ? simpleName(*Callee) : "constructor");
    // A user's own method hides those of the library classes above it.
    const CXXRecordDecl *Last = !Callee ? Class
                                : isLibrary(Callee)
                                    ? nullptr
                                    : cast<CXXMethodDecl>(Callee)->getParent();
    for (const CXXRecordDecl *Each : classAndBases(Class)) {
      llvm::append_range(Found, Libraries.rowsFor(nameOf(Each).str() + Method));
      if (declaresSameEntity(Each, Last))
        break;
    }
  } else {
    StringRef Name = nameOf(Callee);
    llvm::append_range(Found, Libraries.rowsFor(Name));
    // A user's own 'wait' or 'read' is not the C library's.
    if (!isLibrary(Callee) && (Callee->isDefined() || !Callee->isExternC()) &&
        Callee->getDeclContext()->getRedeclContext()->isTranslationUnit())
      llvm::erase_if(Found, [](ModelRow Each) {
        return Each.Owner && Each.Owner->IsBuiltin;
      });
    if (Name.consume_front("__builtin_"))
      llvm::append_range(Found, Libraries.rowsFor(Name));
  }
  if (Callee && Found.empty())
    if (std::optional<FunctionRow> Row = capabilityRow(*Callee))
      Found.push_back({nullptr, &AnnotatedRows.emplace_back(std::move(*Row))});
  // A function that is declared is matched, even if no call of it is seen.
  for (ModelRow Each : Found)
    if (isUnconditional(*Each.Row))
      used(Each);
  return Candidates[{Callee, Class}] = std::move(Found);
}

bool Catalog::argumentFits(const Condition &When, const Expr *Argument) {
  if (!Argument)
    return false;
  const Expr *Written = skipCopies(Argument);
  auto HasListedClass = [&](const Expr *E) {
    if (const auto *Enum =
            dyn_cast_or_null<EnumDecl>(E->getType()->getAsTagDecl()))
      return llvm::is_contained(When.Types, nameOf(Enum));
    return llvm::any_of(classAndBases(classOf(objectType(E->getType()))),
                        [&](const CXXRecordDecl *Each) {
                          return llvm::is_contained(When.Types, nameOf(Each));
                        });
  };
  if (!When.Types.empty() && !HasListedClass(Argument) &&
      !HasListedClass(Written))
    return false;
  if (!When.Is.empty()) {
    const ValueDecl *Named = namedVariable(Written);
    if (!Named || !llvm::is_contained(When.Is, nameOf(Named)))
      return false;
  }
  if (!When.HasBits)
    return true;
  Expr::EvalResult Bits;
  return !Written->isValueDependent() &&
         Written->EvaluateAsInt(Bits, Context) &&
         (Bits.Val.getInt().getLimitedValue() & *When.HasBits) == *When.HasBits;
}

bool Catalog::holds(const Condition &When, const CallSite &Site) {
  if (When.Arity && *When.Arity != Site.Arguments.size())
    return false;
  if (!When.Element.empty()) {
    QualType Element = firstTemplateArgument(Site.Class);
    if (Element.isNull())
      return false;
    const CXXRecordDecl *Class = classOf(Element);
    if (When.Element != (Class ? nameOf(Class).str()
                               : Element.getCanonicalType().getAsString(
                                     Context.getPrintingPolicy())))
      return false;
  }
  if (When.Argument.Where != Position::Default)
    return argumentFits(When, Site.at(When.Argument));
  return (When.Types.empty() && When.Is.empty() && !When.HasBits) ||
         argumentFits(When, Site.argument(0));
}

Match Catalog::used(ModelRow Found) {
  if (Found.Owner && !Found.Owner->IsBuiltin)
    UsedRows.insert(Found.Row);
  return Found;
}

void Catalog::recordRowUses() {
  for (const Library &Each : Libraries.libraries()) {
    if (Each.IsBuiltin)
      continue;
    uint32_t Index = 0;
    const auto Record = [&](StringRef Name, bool HasMatched) {
      Out.facts().Rows.push_back(
          {Out.string(Each.Name), Out.string(Name), Index++, HasMatched});
    };
    for (const FunctionRow &Row : Each.Functions)
      Record((Row.Classes.empty() ? "" : Row.Classes.front() + "::") +
                 Row.Names.front(),
             UsedRows.contains(&Row));
    for (const TypeRow &Row : Each.Types)
      Record(Row.Names.front(), UsedTypeRows.contains(&Row));
  }
}

Match Catalog::match(const CallSite &Site) {
  if (!Site.Callee && !Site.IsConstruction)
    return {};
  for (ModelRow Each : rowsFor(Site.Callee, Site.Class))
    if (holds(Each.Row->When, Site))
      return used(Each);
  return {};
}

Match Catalog::matchDestructor(const CXXRecordDecl *Class) {
  const CXXDestructorDecl *Destructor = Class->getDestructor();
  if (!Destructor)
    return {};
  const Rows &Found = rowsFor(Destructor, Class);
  return Found.empty() ? Match() : used(Found.front());
}

uint32_t Catalog::runtimeOf(const Library &Owner, StringRef Scheduler) {
  std::vector<Runtime> &Table = Out.facts().Runtimes;
  auto [Entry, IsNew] = Runtimes.try_emplace({&Owner, Scheduler}, Table.size());
  if (IsNew) {
    Runtime &Added = Table.emplace_back();
    Added.Name = Out.string(Owner.Name);
    Added.Scheduler = Out.string(Scheduler);
    Added.Steals = Owner.Steals;
    for (auto [Id, Text] : llvm::zip(Added.Words, Owner.Words))
      Id = Out.string(Text);
  }
  return Entry->second;
}

uint32_t Catalog::openMPRuntime() {
  const Library *OpenMP = Libraries.openMP();
  return OpenMP ? runtimeOf(*OpenMP, OpenMP->Scheduler) : 0;
}

const Meaning &Catalog::annotatedRuntime(const Decl &Callee) {
  const NamedDecl *Scope = annotatedScopeOf(Callee);
  auto [Entry, IsNew] = AnnotatedRuntimes.try_emplace(Scope);
  if (!IsNew)
    return Entry->second;
  AnnotatedLibrary Survey;
  if (Scope)
    Survey = surveyAnnotations(*Scope, Libraries);
  Entry->second.Flags = Survey.HasCommonPool ? HasCommonPool : 0;
  Entry->second.Runtime = Out.facts().Runtimes.size();
  Runtime &Added = Out.facts().Runtimes.emplace_back();
  const Library *Owner = owningLibrary(Callee, Libraries);
  StringRef Name = Scope ? Scope->getName() : "annotated";
  Added.Name = Out.string(Owner ? Owner->Name : Name);
  Added.Scheduler = Out.string(Owner ? Owner->Scheduler : Name);
  Added.Steals = true;
  for (unsigned Index = 0; Index < NumWords; ++Index)
    Added.Words[Index] =
        Out.string(Owner && !Owner->Words[Index].empty() ? Owner->Words[Index]
                                                         : Survey.Words[Index]);
  return Entry->second;
}

Meaning Catalog::meaningOf(const Match &Found, const Decl *Callee) {
  const Library *Owner = Found.Owner;
  // A pool has a type role but no row.
  if (!Found && annotationsOf(*Callee).Is == TypeRole::None)
    Owner = owningLibrary(*Callee, Libraries);
  Meaning Meant;
  if (Owner)
    Meant.Runtime = runtimeOf(*Owner, Found && !Found.Row->Scheduler.empty()
                                          ? Found.Row->Scheduler
                                          : Owner->Scheduler);
  else if (Found.role() < Role::Lock || Found.role() > Role::Unlock)
    Meant = annotatedRuntime(*Callee);
  if (!Found)
    return Meant;
  const FunctionRow &Row = *Found.Row;
  Meant.Does = Row.Does;
  Meant.Blocks = Row.Blocks;
  Meant.Dropped = Row.Dropped;
  Meant.Succeeds = Row.Succeeds;
  Meant.Flags |= (Row.Deferred ? Deferred : 0) | (Row.Waits ? AlsoWaits : 0) |
                 (Row.Terminates ? Terminates : 0) |
                 (Row.Dependent ? Dependent : 0) |
                 (Row.Deterministic ? Deterministic : 0) |
                 (Row.IdentityUsedOnce ? IdentityUsedOnce : 0) |
                 (Row.SplitsToGrain ? SplitsToGrain : 0);
  return Meant;
}

} // namespace forkjoin
