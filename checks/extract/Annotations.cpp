#include "extract/Annotations.h"
#include "compat/AST.h"
#include "extract/Names.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Config/llvm-config.h"

using namespace clang;

namespace forkjoin {

static Role annotatedRole(StringRef Name) {
  return llvm::StringSwitch<Role>(Name)
      .Case("fork", Role::Fork)
      .Case("fork-thread", Role::ForkThread)
      .Case("offload", Role::Offload)
      .Case("continuation", Role::Continuation)
      .Case("join", Role::Join)
      .Case("detach", Role::Detach)
      .Case("run-and-join", Role::RunAndJoin)
      .Case("run-in-pool", Role::RunInPool)
      .Case("invoke-all", Role::InvokeAll)
      .Case("parallel-for", Role::ParallelFor)
      .Case("parallel-for-2d", Role::ParallelFor2D)
      .Case("parallel-reduce", Role::ParallelReduce)
      .Case("blocking", Role::Blocking)
      .Case("nonblocking", Role::Nonblocking)
      .Case("managed-block", Role::ManagedBlock)
      .Case("isolate", Role::Isolate)
      .Case("lock", Role::Lock)
      .Case("unlock", Role::Unlock)
      .Case("logs", Role::Logs)
      .Case("worker-index", Role::WorkerIndex)
      .Case("common-pool", Role::CommonPool)
      .Default(Role::None);
}

static TypeRole annotatedTypeRole(StringRef Name) {
  return llvm::StringSwitch<TypeRole>(Name)
      .Case("thread-safe", TypeRole::ThreadSafe)
      .Case("per-worker", TypeRole::PerWorker)
      .Case("lock-guard", TypeRole::LockGuard)
      .Case("pool", TypeRole::Pool)
      .Case("coroutine", TypeRole::Coroutine)
      .Default(TypeRole::None);
}

/// Since LLVM 20, Clang puts a parameter's attributes on its type.
static SmallVector<const SwiftAttrAttr *, 2>
attributesOf(const Decl &Declared) {
  SmallVector<const SwiftAttrAttr *, 2> Found;
  for (const auto *Attribute : Declared.specific_attrs<SwiftAttrAttr>())
    Found.push_back(Attribute);
  const auto *Parameter = dyn_cast<ParmVarDecl>(&Declared);
  for (QualType Part = Parameter ? Parameter->getType() : QualType();
       !Part.isNull();) {
    const auto *Attributed = Part->getAs<AttributedType>();
    if (const auto *Attribute = dyn_cast_or_null<SwiftAttrAttr>(
            Attributed ? compat::attributeOf(*Attributed) : nullptr))
      Found.push_back(Attribute);
    Part = Attributed ? Attributed->getModifiedType() : Part->getPointeeType();
  }
  return Found;
}

static void readAnnotations(const Decl &Declared, Annotations &Found) {
  for (const SwiftAttrAttr *Attribute : attributesOf(Declared)) {
    StringRef Name = Attribute->getAttribute();
    if (!Name.consume_front("fj."))
      continue;
    Role Does = annotatedRole(Name);
    Found.Blocks |= Does == Role::Blocking;
    Found.IsGrain |= Name == "grain";
    Found.IsDeterministic |= Name == "deterministic";
    Found.IsIdentity |= Name == "identity";
    // Blocking and nonblocking only qualify another role.
    if (Does != Role::None &&
        llvm::is_contained({Role::None, Role::Blocking, Role::Nonblocking},
                           Found.Does))
      Found.Does = Does;
    if (TypeRole Is = annotatedTypeRole(Name); Is != TypeRole::None)
      Found.Is = Is;
  }
}

Annotations annotationsOf(const Decl &Declared) {
  Annotations Found;
  // Asking an instantiation for its redeclarations loads all of its siblings.
  const auto *Function = dyn_cast<FunctionDecl>(&Declared);
  readAnnotations(Function && Function->isTemplateInstantiation()
                      ? Declared
                      : *Declared.getMostRecentDecl(),
                  Found);
  // A specialisation has no attributes until it is instantiated.
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&Declared))
    readAnnotations(*Class->getSpecializedTemplate()
                         ->getTemplatedDecl()
                         ->getMostRecentDecl(),
                    Found);
  return Found;
}

std::string misplacedAnnotation(const Decl &Declared) {
  for (const SwiftAttrAttr *Attribute : attributesOf(Declared)) {
    StringRef Name = Attribute->getAttribute();
    if (Attribute->isInherited() || !Name.consume_front("fj."))
      continue;
    StringRef Needs;
    if (const auto *Variable = dyn_cast<VarDecl>(&Declared);
        Variable && Variable->isFileVarDecl() &&
        annotatedRole(Name) == Role::WorkerIndex)
      continue;
    if (annotatedRole(Name) != Role::None || Name == "deterministic")
      Needs = isa<FunctionDecl>(Declared) ? "" : "on a function";
    else if (Name == "grain" || Name == "identity")
      Needs = isa<ParmVarDecl>(Declared) ? "" : "on a parameter";
    else if (Name == "thread-safe" && isa<FunctionDecl>(Declared))
      continue;
    else if (annotatedTypeRole(Name) != TypeRole::None)
      Needs = isa<RecordDecl>(Declared) ? "" : "after 'class' or 'struct'";
    else
      return ("the annotation 'fj." + Name + "' is unknown").str();
    if (Needs.empty())
      continue;
    std::string Macro = "FJ_" + Name.upper();
    std::replace(Macro.begin(), Macro.end(), '-', '_');
    return (Macro + " has no effect here; it belongs " + Needs).str();
  }
  return {};
}

const NamedDecl *annotatedScopeOf(const Decl &Declared) {
  const NamedDecl *Outermost = nullptr;
  for (const DeclContext *Scope = Declared.getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (isa<NamespaceDecl, RecordDecl>(Scope) &&
        cast<NamedDecl>(Scope)->getIdentifier())
      Outermost = cast<NamedDecl>(cast<Decl>(Scope)->getCanonicalDecl());
  return Outermost;
}

static std::optional<Word> wordFor(const Annotations &Found) {
  if (Found.Is == TypeRole::PerWorker)
    return Word::PerWorker;
  switch (Found.Does) {
  case Role::ParallelReduce:
    return Word::Reduce;
  case Role::ParallelFor:
    return Word::ParallelFor;
  case Role::ParallelFor2D:
    return Word::Flatten;
  case Role::RunAndJoin:
    return Word::RunAndJoin;
  case Role::Join:
    return Word::Join;
  case Role::ManagedBlock:
    return Word::ManagedBlock;
  case Role::Isolate:
    return Word::Isolate;
  default:
    return std::nullopt;
  }
}

static void surveyScope(const DeclContext &Scope, const Model &Libraries,
                        AnnotatedLibrary &Survey) {
  for (const Decl *Member : Scope.decls()) {
    if (const auto *Template = dyn_cast<TemplateDecl>(Member))
      Member = Template->getTemplatedDecl();
    if (!Member || Member->isImplicit() || isa<CXXDestructorDecl>(Member))
      continue;
    if (isa<NamespaceDecl, RecordDecl, LinkageSpecDecl>(Member))
      surveyScope(*cast<DeclContext>(Member), Libraries, Survey);
    if (!isa<FunctionDecl, RecordDecl>(Member))
      continue;
    Annotations Found = annotationsOf(*Member);
    Survey.HasCommonPool |= Found.Does == Role::CommonPool;
    std::optional<Word> Advice = wordFor(Found);
    if (!Advice || !Survey.Words[llvm::to_underlying(*Advice)].empty())
      continue;
    const auto &Named = cast<NamedDecl>(*Member);
    Survey.Words[llvm::to_underlying(*Advice)] =
        llvm::is_contained({Word::Join, Word::RunAndJoin}, *Advice)
            ? simpleName(Named)
            : qualifiedName(Named, Libraries);
  }
}

AnnotatedLibrary surveyAnnotations(const NamedDecl &Scope,
                                   const Model &Libraries) {
  AnnotatedLibrary Survey;
  for (const Decl *Part : Scope.redecls())
    surveyScope(*cast<DeclContext>(Part), Libraries, Survey);
  return Survey;
}

} // namespace forkjoin
