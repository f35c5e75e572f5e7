#include "extract/Names.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace forkjoin {
namespace {

struct ScopeName {
  /// Empty, or ends in "::".
  std::string Prefix;
  const Library *Owner = nullptr;
};

ScopeName nameOfScope(const DeclContext *Scope, const Model &Libraries) {
  if (!Scope || Scope->isTranslationUnit())
    return {};
  ScopeName Result = nameOfScope(Scope->getParent(), Libraries);
  const auto *Named = dyn_cast<NamedDecl>(Scope);
  if (!Named || Scope->isTransparentContext() || Scope->isInlineNamespace())
    return Result;
  std::string Name = simpleName(*Named);
  if (Name.empty())
    return Result;
  if (Scope->isNamespace()) {
    if (Result.Owner &&
        llvm::is_contained(Result.Owner->HiddenNamespaces, Name))
      return Result;
    if (const Library *Owner = Libraries.ownerOf(Result.Prefix + Name))
      Result.Owner = Owner;
  }
  Result.Prefix.append(Name).append("::");
  return Result;
}

} // namespace

std::string simpleName(const NamedDecl &Named) {
  if (const IdentifierInfo *Identifier = Named.getIdentifier())
    return Identifier->getName().str();
  if (isa<CXXConstructorDecl>(Named))
    return "constructor";
  if (isa<CXXDestructorDecl>(Named))
    return "destructor";
  if (const auto *Tag = dyn_cast<TagDecl>(&Named))
    if (const TypedefNameDecl *Alias = Tag->getTypedefNameForAnonDecl())
      return Alias->getName().str();
  return Named.getNameAsString();
}

std::string qualifiedName(const NamedDecl &Named, const Model &Libraries) {
  return nameOfScope(Named.getDeclContext(), Libraries).Prefix +
         simpleName(Named);
}

const Library *owningLibrary(const Decl &Declared, const Model &Libraries) {
  const auto *Namespace = dyn_cast<NamespaceDecl>(&Declared);
  return nameOfScope(Namespace ? Namespace : Declared.getDeclContext(),
                     Libraries)
      .Owner;
}

} // namespace forkjoin
