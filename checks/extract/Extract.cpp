#include "extract/Extract.h"
#include "extract/IgnoredPragmas.h"
#include "extract/Roots.h"

using namespace clang;

namespace forkjoin {

Extraction extractFacts(ASTContext &Context, const Model &Libraries) {
  FileState File(Context, Libraries);
  for (const Decl *Top : Context.getTraversalScope())
    findRoots(*Top, File);
  while (std::optional<Symbols::Pending> Next = File.Names.next()) {
    Lowering(File, *Next->Definition).lowerInto(Next->Index);
    for (const Decl *Local : std::exchange(File.LocalDeclarations, {}))
      findRoots(*Local, File);
  }
  reportIgnoredPragmas(Context, File.Out);
  File.Known.recordRowUses();
  return File.Out.take();
}

} // namespace forkjoin
