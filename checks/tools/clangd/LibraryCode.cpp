#include "tools/clangd/LibraryCode.h"
#include "model/ModelFile.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace forkjoin {

LibraryCode::LibraryCode() : Libraries(llvm::cantFail(loadModel({}, ""))) {}

const Library *LibraryCode::ownerOf(const DeclContext *Context) {
  const auto *Namespace =
      dyn_cast<NamespaceDecl>(Context->getEnclosingNamespaceContext());
  if (!Namespace)
    return nullptr;
  if (auto Known = Owners.find(Namespace); Known != Owners.end())
    return Known->second;
  const Library *Owner =
      Libraries->ownerOf(Namespace->getQualifiedNameAsString());
  if (!Owner)
    Owner = ownerOf(Namespace->getParent());
  return Owners[Namespace] = Owner;
}

bool LibraryCode::contains(const Decl &D) {
  return D.getASTContext().getSourceManager().isInSystemHeader(
             D.getLocation()) ||
         ownerOf(D.getDeclContext());
}

/// Whether a template parameter's name says that it holds something to call.
static bool namesCallable(StringRef Parameter) {
  const std::string Name = Parameter.ltrim('_').rtrim("0123456789s").lower();
  static constexpr llvm::StringLiteral Parts[] = {
      "fn",   "func", "call",    "bod",  "pred", "comp",
      "oper", "gen",  "handler", "task", "work", "tuple"};
  return Name == "f" || Name == "c" || StringRef(Name).ends_with("op") ||
         llvm::any_of(Parts, [&](StringRef Part) {
           return StringRef(Name).contains(Part);
         });
}

bool forwardsArguments(const FunctionDecl &Pattern) {
  return !Pattern.param_empty() &&
         Pattern.parameters().back()->isParameterPack();
}

bool LibraryCode::mayCallBack(const FunctionDecl &Pattern) {
  if (!Pattern.isTemplated())
    return false;
  if (const Library *Owner = ownerOf(&Pattern);
      Owner && !llvm::is_contained(Owner->Namespaces, "std"))
    return true;
  // Keeping all of the standard library would slow the first open by a third.
  if (forwardsArguments(Pattern))
    return true;
  for (const DeclContext *Scope = &Pattern; Scope; Scope = Scope->getParent())
    if (const auto *Parameters =
            cast<Decl>(Scope)->getDescribedTemplateParams())
      for (const NamedDecl *Parameter : *Parameters)
        if (isa<TemplateTypeParmDecl>(Parameter) &&
            namesCallable(Parameter->getName()))
          return true;
  return false;
}

/// Whether calling an object of this class instantiates its code.
static bool isCallableTemplate(const CXXRecordDecl &Class) {
  if (!Class.hasDefinition())
    return false;
  const DeclarationName Call =
      Class.getASTContext().DeclarationNames.getCXXOperatorName(OO_Call);
  const auto IsPending = [](const NamedDecl *Member) {
    const auto *Method = dyn_cast<CXXMethodDecl>(Member);
    return !Method || (Method->isTemplateInstantiation() && !Method->hasBody());
  };
  return llvm::any_of(Class.getDefinition()->lookup(Call), IsPending) ||
         llvm::any_of(Class.bases(), [](const CXXBaseSpecifier &Base) {
           const CXXRecordDecl *Parent = Base.getType()->getAsCXXRecordDecl();
           return Parent && isCallableTemplate(*Parent);
         });
}

/// Whether constructing an object of this class may instantiate a statement.
static bool hasPendingConstructor(const CXXRecordDecl &Class) {
  if (!Class.hasDefinition())
    return isa<ClassTemplateSpecializationDecl>(Class);
  return Class.getTemplateInstantiationPattern() &&
         llvm::any_of(Class.getDefinition()->ctors(), [](const auto *Made) {
           const FunctionDecl *Pattern =
               Made->getTemplateInstantiationPattern();
           const Stmt *Body = Pattern ? Pattern->getBody() : nullptr;
           return Body && !Body->children().empty() && !Made->hasBody();
         });
}

bool LibraryCode::mentionsUserTemplate(ArrayRef<TemplateArgument> Arguments) {
  return llvm::any_of(Arguments, [this](const TemplateArgument &Argument) {
    if (Argument.getKind() == TemplateArgument::Pack)
      return mentionsUserTemplate(Argument.pack_elements());
    if (Argument.getKind() != TemplateArgument::Type)
      return false;
    const CXXRecordDecl *Class = Argument.getAsType()
                                     .getNonReferenceType()
                                     ->getPointeeOrArrayElementType()
                                     ->getAsCXXRecordDecl();
    return Class && (contains(*Class) ? mentionsUserTemplate(Class)
                                      : isCallableTemplate(*Class) ||
                                            hasPendingConstructor(*Class));
  });
}

bool LibraryCode::mentionsUserTemplate(const DeclContext *Context) {
  if (Context->isFileContext())
    return false;
  if (auto [Known, New] = Mentions.try_emplace(Context, false); !New)
    return Known->second;
  const TemplateArgumentList *Arguments = nullptr;
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Context))
    Arguments = &Class->getTemplateArgs();
  else if (const auto *Function = dyn_cast<FunctionDecl>(Context))
    Arguments = Function->getTemplateSpecializationArgs();
  const bool Result =
      (Arguments && mentionsUserTemplate(Arguments->asArray())) ||
      mentionsUserTemplate(Context->getParent());
  return Mentions[Context] = Result;
}

} // namespace forkjoin
