#include "extract/Walk.h"
#include "clang/AST/StmtOpenMP.h"

using namespace clang;

namespace forkjoin {

const Stmt *directiveBody(const Stmt &Directive) {
  const auto &D = cast<OMPExecutableDirective>(Directive);
  return D.hasAssociatedStmt() ? D.getRawStmt() : nullptr;
}

SmallVector<const Stmt *, 4> writtenChildren(const Stmt &Parent) {
  SmallVector<const Stmt *, 4> Children;
  if (const auto *Directive = dyn_cast<OMPExecutableDirective>(&Parent)) {
    for (const OMPClause *Clause : Directive->clauses())
      if (!Clause->isImplicit())
        llvm::append_range(Children, Clause->children());
    Children.push_back(directiveBody(Parent));
  } else {
    llvm::append_range(Children, Parent.children());
  }
  llvm::erase(Children, nullptr);
  return Children;
}

bool anyStatement(const Stmt *Root,
                  llvm::function_ref<bool(const Stmt &)> Test) {
  SmallVector<const Stmt *, 32> Pending;
  if (Root)
    Pending.push_back(Root);
  while (!Pending.empty()) {
    const Stmt &Next = *Pending.pop_back_val();
    if (Test(Next))
      return true;
    llvm::append_range(Pending, writtenChildren(Next));
  }
  return false;
}

} // namespace forkjoin
