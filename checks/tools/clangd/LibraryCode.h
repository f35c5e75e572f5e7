// Tells the user's code from libraries, and finds the parts of a library that
// the checks depend on.

#ifndef FORKJOIN_TOOLS_CLANGD_LIBRARYCODE_H
#define FORKJOIN_TOOLS_CLANGD_LIBRARYCODE_H

#include "model/Model.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/DenseMap.h"
#include <memory>

namespace forkjoin {

/// Whether this template ends in a parameter pack, as emplace_back does.
bool forwardsArguments(const clang::FunctionDecl &Pattern);

class LibraryCode {
public:
  LibraryCode();

  /// Whether \p D is in a system header or in a built-in model's namespace.
  bool contains(const clang::Decl &D);

  /// Whether this library function is a template of the kind that calls or
  /// constructs what it is given.
  bool mayCallBack(const clang::FunctionDecl &Pattern);

  /// Whether this instantiation is made for user's code that has not been
  /// instantiated itself: a generic lambda, or a class template's call operator
  /// or constructor.
  bool servesUserTemplate(const clang::FunctionDecl &Instance) {
    return mentionsUserTemplate(&Instance);
  }

private:
  const Library *ownerOf(const clang::DeclContext *Context);
  bool mentionsUserTemplate(const clang::DeclContext *Context);
  bool mentionsUserTemplate(llvm::ArrayRef<clang::TemplateArgument> Arguments);

  std::shared_ptr<const Model> Libraries;
  llvm::DenseMap<const clang::DeclContext *, const Library *> Owners;
  llvm::DenseMap<const clang::DeclContext *, bool> Mentions;
};

} // namespace forkjoin

#endif // FORKJOIN_TOOLS_CLANGD_LIBRARYCODE_H
