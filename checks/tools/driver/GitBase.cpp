#include "tools/driver/GitBase.h"
#include "tools/driver/Borrowing.h"
#include "tools/driver/FileKinds.h"

using namespace llvm;

namespace forkjoin::driver {

GitBase baseOf(const Project &Today, SourceTree WorkTree,
               const GitChange &Change) {
  const Workspace &Names = Today.Names;
  Overrides Files = Change.OldFiles;
  // Today's unity file still includes a source that the base did not have.
  for (const Command &Next : Today.Commands)
    for (const std::string &Member : Next.Members)
      if (Change.isNew(Names.absolute(Member)))
        Files[Names.absolute(Member)] = "";
  GitBase Base{{}, withOverrides(std::move(WorkTree), Files, Change.OldLinks)};

  for (const Command &Next : Today.Commands) {
    const bool IsNew = Change.isNew(realPathIn(*Base.Tree, Next.File));
    if (!IsNew || !Next.Members.empty())
      Base.Commands.push_back(Next);
  }
  for (const auto &[Path, Contents] : Change.OldFiles)
    if (Contents && isSourceFile(Path) && !sys::fs::exists(Path) &&
        !Today.Excluded.contains(Names.relative(Path)))
      Base.Commands.push_back(
          borrowCommand(Names.relative(Path), Today, Change));
  sort(Base.Commands, [](const Command &A, const Command &B) {
    return std::tie(A.Path, A.Variant) < std::tie(B.Path, B.Variant);
  });
  return Base;
}

} // namespace forkjoin::driver
