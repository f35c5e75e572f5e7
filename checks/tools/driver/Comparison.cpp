#include "tools/driver/Comparison.h"
#include "tools/driver/Console.h"
#include "tools/driver/FileKinds.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace forkjoin::driver {

std::vector<ChangedFile> changedFilesOf(const GitChange &Change,
                                        const Project &Today) {
  const Regex Main("int[[:space:]]+main[[:space:]]*\\(");
  std::vector<ChangedFile> Changed;
  for (const std::string &Path : Change.paths()) {
    const std::string Name = Today.Names.relative(canonical(Path));
    const bool Exists = sys::fs::is_regular_file(Path);
    const bool IsProgram =
        Exists && isSourceFile(Path) &&
        Main.match(expectedToOptional(readFile(Path)).value_or(""));
    Changed.push_back({Name, Exists && Today.covers(Name), IsProgram,
                       Change.Untracked.contains(Path),
                       Change.Touched.lookup(Path)});
  }
  return Changed;
}

std::vector<std::string> generatedFilesOf(const Snapshot &Base,
                                          const GitChange &Change,
                                          const Workspace &Names) {
  std::set<std::string> Generated;
  for (const Unit &Next : Base.Units)
    for (const std::string &Name : Next.Reads)
      if (const std::string Path = Names.absolute(Name);
          !Change.Tracked.contains(Path) && !Change.OldFiles.contains(Path))
        Generated.insert(Name);
  return {Generated.begin(), Generated.end()};
}

static StringSet<> readsOf(const Snapshot &Parsed) {
  StringSet<> All;
  for (const Unit &Next : Parsed.Units)
    All.insert(Next.Reads.begin(), Next.Reads.end());
  return All;
}

/// Prose, and the settings of tools.
static bool generatesNothing(StringRef Path) {
  return hasExtension(Path, {".md", ".rst", ".adoc"}) ||
         Path.starts_with(".") || Path.contains("/.");
}

/// The same for config.h.in and config.h, and for rows.proto and rows.pb.cc.
static StringRef bareName(StringRef Path) {
  return sys::path::filename(Path).split('.').first;
}

Comparison::Comparison(ArrayRef<ChangedFile> Changed,
                       ArrayRef<std::string> Generated, const Snapshot &Now,
                       const Snapshot &Base) {
  const StringSet<> ReadNow = readsOf(Now), ReadBefore = readsOf(Base);
  StringMap<std::string> ByName;
  std::string AnyInput;
  for (const ChangedFile &File : Changed) {
    const bool IsRead = ReadNow.contains(File.Path);
    if (!IsRead && File.IsCovered &&
        (isHeaderFile(File.Path) ||
         hasExtension(File.Path, {".cu", ".hip", ".m", ".mm"})))
      Unread.push_back(File.Path);
    if (File.IsUntracked)
      Untracked.insert(File.Path);
    const bool IsCode = IsRead || ReadBefore.contains(File.Path);
    if (is_contained(Generated, File.Path))
      Inputs[File.Path] = File.Path;
    else if (!generatesNothing(File.Path) && !IsCode)
      AnyInput = ByName[bareName(File.Path)] = File.Path;
    else if (File.IsProgram)
      AnyInput = File.Path;
  }
  for (const std::string &Path : Generated) {
    if (ByName.contains(bareName(Path)))
      Templates[Path] = ByName[bareName(Path)];
    if (!AnyInput.empty())
      Inputs.try_emplace(Path, AnyInput);
  }
}

void Comparison::warnOfUnread(Snapshot &Now) const {
  erase_if(Now.Units, [&](const Unit &Next) {
    if (!Next.IsBorrowed || Next.Failure.empty() ||
        !Untracked.contains(Next.Path))
      return false;
    printWarning("the untracked '" + Next.Path +
                 "' was not analysed: " + Next.Failure);
    return true;
  });
  if (!Unread.empty())
    printWarning("changed, but included by no file that was analysed: " +
                 listOf(Unread));
}

void Comparison::dropRegenerated(Snapshot &Base) const {
  std::set<std::string> Blamed;
  erase_if(Base.Units, [&](const Unit &Next) {
    const auto Found = find_if(
        Next.Reads, [&](StringRef Path) { return Templates.contains(Path); });
    if (Found != Next.Reads.end())
      Blamed.insert(*Found);
    return Found != Next.Reads.end();
  });
  for (const std::string &Path : Blamed)
    printWarning("cannot rebuild the base version of '" + Path + "' from '" +
                 Templates.lookup(Path) +
                 "', so the findings of the files that use it count as new; a "
                 "--baseline can accept them");
}

void Comparison::dropGenerated(report::Report &Before) const {
  std::set<std::string> Blamed;
  auto IsDoubtful = [&](const report::Point &Where) {
    if (Inputs.contains(Where.Path))
      Blamed.insert(Where.Path);
    return Inputs.contains(Where.Path);
  };
  const auto LiesInGenerated = [&](const report::Entry &Item) {
    return !Item.isFailedFile() &&
           (IsDoubtful(Item.Where) ||
            any_of(Item.Notes, [&](const report::Remark &Step) {
              return IsDoubtful(Step.Where);
            }));
  };
  erase_if(Before.Entries, LiesInGenerated);
  erase_if(Before.Gaps, LiesInGenerated);
  for (const std::string &Path : Blamed) {
    const std::string Input = Inputs.lookup(Path);
    printWarning("cannot rebuild the base version of '" + Path + "', which " +
                 (Input == Path
                      ? "Git does not track"
                      : "the change to '" + Input + "' may have altered") +
                 ", so its findings count as new; a --baseline or --exclude "
                 "can accept them");
  }
}

} // namespace forkjoin::driver
