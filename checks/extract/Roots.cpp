#include "extract/Roots.h"
#include "extract/Annotations.h"
#include "extract/FunctionTables.h"
#include "extract/PoolSizes.h"
#include "extract/Walk.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/StmtOpenMP.h"

using namespace clang;

namespace forkjoin {

static bool mayFork(const Stmt &S, Catalog &Known) {
  if (isa<OMPExecutableDirective>(S))
    return true;
  // Its calls are not resolved until it is instantiated.
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&S))
    return Lambda->isGenericLambda();
  Role Does = Role::None;
  if (const auto *Call = dyn_cast<CallExpr>(&S))
    Does = Known.match(CallSite(*Call)).role();
  else if (const auto *Construction = dyn_cast<CXXConstructExpr>(&S))
    Does = Known.match(CallSite(*Construction)).role();
  return (Does >= Role::Fork && Does <= Role::RunGraph) ||
         Does == Role::Emplaces;
}

static bool mayFork(const FunctionDecl &Function, Catalog &Known) {
  return anyStatement(Function.getBody(),
                      [&](const Stmt &S) { return mayFork(S, Known); });
}

static void findFunction(const FunctionDecl &Function, FileState &File) {
  if (!Function.doesThisDeclarationHaveABody() || Function.isImplicit() ||
      Function.isDependentContext() || !File.Names.definitionOf(&Function))
    return;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  bool IsOnDemand =
      (Function.isInlined() ||
       Function.getTemplateSpecializationKind() == TSK_ImplicitInstantiation) &&
      !File.Context.getSourceManager().isInMainFile(Function.getLocation()) &&
      !(Method && Method->isVirtual()) &&
      !isa<CoroutineBodyStmt>(Function.getBody());
  if (!IsOnDemand || mayFork(Function, File.Known))
    File.Names.function(&Function);
}

void findForkingMembers(const CXXRecordDecl &Class, FileState &File) {
  if (File.Known.isLibrary(&Class))
    return;
  for (const CXXMethodDecl *Member : Class.methods())
    if (const FunctionDecl *Definition = File.Names.definitionOf(Member);
        Definition && !Definition->isImplicit() &&
        mayFork(*Definition, File.Known))
      File.Names.function(Definition);
}

static void findLambdas(const Expr *Initial, FileState &File) {
  anyStatement(Initial, [&](const Stmt &S) {
    if (const auto *Lambda = dyn_cast<LambdaExpr>(&S))
      for (const FunctionDecl *Body :
           usableFunctions(callOperators(Lambda->getLambdaClass())))
        findFunction(*Body, File);
    return false;
  });
}

static void checkAnnotations(const Decl &Declared, FileState &File) {
  std::string Message = misplacedAnnotation(Declared);
  if (Message.empty())
    return;
  Problem Found{File.Out.location(Declared.getLocation()),
                File.Out.string(Message)};
  // Each instantiation has the annotation again.
  std::vector<Problem> &Problems = File.Out.facts().Problems;
  if (llvm::none_of(Problems,
                    [&](Problem Old) { return Old.Where == Found.Where; }))
    Problems.push_back(Found);
}

void findRoots(const Decl &Declared, FileState &File) {
  if (!isa<TranslationUnitDecl>(Declared) && File.Known.isLibrary(&Declared))
    return;
  checkAnnotations(Declared, File);
  if (const auto *Function = dyn_cast<FunctionDecl>(&Declared)) {
    for (const ParmVarDecl *Parameter : Function->parameters())
      checkAnnotations(*Parameter, File);
    findFunction(*Function, File);
  } else if (const auto *Template = dyn_cast<FunctionTemplateDecl>(&Declared)) {
    findRoots(*Template->getTemplatedDecl(), File);
    if (Template->isCanonicalDecl() || Template->isThisDeclarationADefinition())
      for (const FunctionDecl *Made : Template->specializations())
        if (const FunctionDecl *Definition = Made->getDefinition())
          findFunction(*Definition, File);
  } else if (const auto *Class = dyn_cast<ClassTemplateDecl>(&Declared)) {
    findRoots(*Class->getTemplatedDecl(), File);
    if (Class->isCanonicalDecl())
      for (const ClassTemplateSpecializationDecl *Made :
           Class->specializations())
        if (Made->getSpecializationKind() == TSK_ImplicitInstantiation)
          findRoots(*Made, File);
  } else if (const auto *Partial =
                 dyn_cast<ClassTemplatePartialSpecializationDecl>(&Declared);
             Partial &&
             File.Known.isLibrary(Partial->getSpecializedTemplate())) {
    for (const ClassTemplateSpecializationDecl *Made :
         Partial->getSpecializedTemplate()->specializations())
      if (declaresSameEntity(Made->getTemplateInstantiationPattern(), Partial))
        for (const Decl *Member : Made->decls())
          findRoots(*Member, File);
  } else if (const auto *Friend = dyn_cast<FriendDecl>(&Declared)) {
    if (const NamedDecl *Named = Friend->getFriendDecl();
        Named && !isa<ClassTemplateDecl>(Named))
      findRoots(*Named, File);
  } else if (const auto *Variable = dyn_cast<VarDecl>(&Declared)) {
    if (!Variable->isLocalVarDecl() && !Variable->isTemplated())
      findLambdas(Variable->getInit(), File);
    if (!Variable->isTemplated())
      lowerFunctionTable(*Variable, File);
    noteOneThread(Variable, Variable->getInit(), File);
  } else if (const auto *Field = dyn_cast<FieldDecl>(&Declared)) {
    noteOneThread(Field, Field->getInClassInitializer(), File);
  } else if (isa<TranslationUnitDecl, NamespaceDecl, LinkageSpecDecl,
                 ExportDecl, RecordDecl>(Declared)) {
    const auto &Around = cast<DeclContext>(Declared);
    for (const Decl *Member :
         Around.isTranslationUnit() ? Around.noload_decls() : Around.decls())
      findRoots(*Member, File);
  }
}

} // namespace forkjoin
