#include "tools/driver/SystemFolders.h"
#include "tools/driver/Console.h"
#include "tools/driver/Git.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace forkjoin::driver {

namespace {

enum class Owner { Project, Vendor, Outside };

class FolderOwners {
public:
  FolderOwners(const Project &Whole, ArrayRef<std::string> Changed)
      : Whole(Whole), Changed(Changed) {}

  Owner of(const std::string &Folder) {
    const auto [Known, IsNew] = Owners.try_emplace(Folder);
    if (IsNew)
      Known->second = decide(Folder);
    return Known->second;
  }

private:
  Owner decide(const std::string &Folder) const {
    const Workspace &Names = Whole.Names;
    const std::string Name = Names.relative(Folder);
    if (!isWithin(Folder, Names.root()) || Whole.Excluded.contains(Name) ||
        !sys::fs::is_directory(Folder))
      return Owner::Outside;
    if (any_of(Changed, [&](StringRef Path) { return isWithin(Path, Folder); }))
      return Owner::Project;
    // What Git ignores was downloaded or generated.
    if (!errorToBool(
            git(Names.root(), {"check-ignore", "-q", "--", Name}).takeError()))
      return Owner::Outside;
    const Regex Vendored(
        "(^|/"
        ")_?((third|3rd)[-_]?party|extern(als?)?|vendor(ed)?|deps|dependencies|"
        "contrib|subprojects|sysroot|system)(/|$)",
        Regex::IgnoreCase);
    // Flags after "--" are the user's own choice.
    return Vendored.match(Name) || Whole.BuildDir.empty() ? Owner::Vendor
                                                          : Owner::Project;
  }

  const Project &Whole;
  ArrayRef<std::string> Changed;
  StringMap<Owner> Owners;
};

} // namespace

void openSystemFolders(Project &Whole, ArrayRef<std::string> Changed) {
  FolderOwners Owners(Whole, Changed);
  StringMap<std::string> RealPaths;
  std::set<std::string> LeftOut;
  for (Command &Next : Whole.Commands) {
    std::vector<std::string> &Line = Next.Arguments, Opened;
    for (size_t At = 1; At < Line.size(); ++At) {
      StringRef Value = Line[At];
      if (Line[At - 1] == "-Xclang" || !(Value.consume_front("-isystem") ||
                                         Value.consume_front("-idirafter")))
        continue;
      const size_t Length = Value.empty() && At + 1 < Line.size() ? 2 : 1;
      if (Length == 2)
        Value = Line[At + 1];
      std::string &Folder = RealPaths[Next.Directory + '\0' + Value.str()];
      if (Folder.empty())
        Folder = canonical(Value, Next.Directory);
      const Owner Whose = Owners.of(Folder);
      if (Whose == Owner::Project ||
          (Whose == Owner::Vendor && Next.Config->SystemHeaders)) {
        Opened.push_back("-I" + Value.str());
        Line.erase(Line.begin() + At, Line.begin() + At + Length);
        --At;
      } else if (Whose == Owner::Vendor) {
        LeftOut.insert(Whole.Names.relative(Folder));
      }
    }
    // They are still searched after the other -I folders.
    Line.insert(find(Line, "--"), Opened.begin(), Opened.end());
  }
  if (!LeftOut.empty())
    printNote("-isystem keeps the code in " + listOf(to_vector(LeftOut)) +
              " from being analysed; 'SystemHeaders: true' in .clang-tidy "
              "analyses it, and --exclude drops this note");
}

} // namespace forkjoin::driver
