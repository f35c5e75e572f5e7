#include "extract/Extract.h"
#include "extract/IgnoredPragmas.h"
#include "extract/Roots.h"

using namespace clang;

namespace forkjoin {

Extraction extractFacts(ASTContext &Context, const Model &Libraries) {
  FileState File(Context, Libraries);
  for (const Decl *Top : Context.getTraversalScope())
    findRoots(*Top, File);
  // An editor's scope leaves out the headers, where a pool starts its threads.
  const bool SeesHeaders = llvm::is_contained(Context.getTraversalScope(),
                                              Context.getTranslationUnitDecl());
  llvm::SmallPtrSet<const CXXRecordDecl *, 16> Used;
  while (std::optional<Symbols::Pending> Next = File.Names.next()) {
    Lowering(File, *Next->Definition).lowerInto(Next->Index);
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Next->Definition);
        Method && !SeesHeaders && Used.insert(Method->getParent()).second)
      findForkingMembers(*Method->getParent(), File);
    for (const Decl *Local : std::exchange(File.LocalDeclarations, {}))
      findRoots(*Local, File);
  }
  reportIgnoredPragmas(Context, File.Out);
  File.Known.recordRowUses();
  return File.Out.take();
}

} // namespace forkjoin
