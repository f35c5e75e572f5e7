#include "tools/driver/Borrowing.h"
#include "tools/driver/CompileFlags.h"
#include "tools/driver/Console.h"
#include "tools/driver/Database.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace forkjoin::driver {

static const Command &likeliestCommand(StringRef Path, const Project &From,
                                       const GitChange &Change) {
  namespace path = sys::path;
  auto LikenessOf = [&](const Command &Candidate) {
    const StringRef Other =
        Candidate.Members.empty() ? Candidate.Path : Candidate.Members.front();
    // A file that is gone has most likely become one of the new ones.
    const bool IsNew = Change.isNew(From.Names.absolute(Other));
    return std::tuple(Path.ends_with(".c") == Other.ends_with(".c"),
                      IsNew && path::filename(Path) == path::filename(Other),
                      sharedFolders(Path, Other),
                      path::extension(Path) == path::extension(Other), IsNew);
  };
  return *max_element(From.Commands, [&](const Command &A, const Command &B) {
    return LikenessOf(A) < LikenessOf(B);
  });
}

static Command madeOver(Command Lent, StringRef Path, const Workspace &Names) {
  Lent.Arguments =
      argumentsForOtherFile(Lent.Arguments, Lent.File, Names.absolute(Path));
  Lent.Path = Path;
  Lent.File = Names.absolute(Path);
  Lent.Variant = 0;
  Lent.Members.clear();
  Lent.IsBorrowed = true;
  return Lent;
}

Command borrowCommand(StringRef Path, const Project &From,
                      const GitChange &Change) {
  return madeOver(likeliestCommand(Path, From, Change), Path, From.Names);
}

Error addUnlistedSources(Project &Whole, const GitChange &Change,
                         Configurations &Configs) {
  StringSet<> Listed;
  for (const Command &Next : Whole.Commands) {
    Listed.insert(Next.Path);
    Listed.insert(Next.Members.begin(), Next.Members.end());
  }
  std::vector<std::string> Unread;
  for (const std::string &Stray : Change.Strays)
    if (const std::string Path = Whole.Names.relative(Stray);
        isSourceFile(Path) && Whole.covers(Path) && !Listed.contains(Path))
      Unread.push_back(Path);
  if (!Unread.empty())
    printWarning("in neither Git nor " + DatabaseName +
                 ", and so not analysed: " + listOf(Unread) +
                 "; add or ignore them in Git");

  std::vector<Command> Added;
  for (const std::string &Changed : Change.paths()) {
    if (!isSourceFile(Changed) || !sys::fs::is_regular_file(Changed))
      continue;
    const std::string Path = Whole.Names.relative(canonical(Changed));
    if (!Whole.covers(Path) || !Listed.insert(Path).second)
      continue;
    const Command &Lender = likeliestCommand(Path, Whole, Change);
    printNote("'" + Path + "' is not in " + DatabaseName +
              ", so it borrows the command of '" + Lender.Path + "'");
    Added.push_back(madeOver(Lender, Path, Whole.Names));
  }
  return Whole.add(std::move(Added), Configs);
}

} // namespace forkjoin::driver
