#include "tools/driver/Shard.h"
#include "facts/Serialize.h"
#include "tools/driver/FileKinds.h"
#include "tools/driver/Installation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <set>

using namespace llvm;

namespace forkjoin::driver {

/// Followed by the identity of the build, which is the version of the format.
constexpr StringLiteral Magic = "forkjoin-tidy shard ";

namespace {

struct SourceFile {
  std::string Path, Text;
};

struct FileVersion {
  std::string Path;
  uint64_t Hash = 0;
};

struct SavedSnapshot {
  std::vector<Unit> Units;
  std::vector<SourceFile> Sources;
};

struct SavedShard {
  uint64_t Identity = 0;
  uint32_t Number = 0, Count = 0;
  std::string Checks, ConfigFile;
  std::vector<std::string> Excludes, Generated;
  std::vector<ChangedFile> Changed;
  /// Of what this shard read, and of what another may have.
  std::vector<FileVersion> Versions;
  /// The work tree, and then any base.
  std::vector<SavedSnapshot> Revisions;
};

} // namespace

std::vector<Command> shareOf(ArrayRef<Command> All, const Options &Given) {
  std::vector<Command> Share;
  for (const Command &Next : All)
    if (Given.Shards == 0 || Next.Number % Given.Shards + 1 == Given.Shard)
      Share.push_back(Next);
  return Share;
}

uint64_t identityOf(const Project &Whole, const Options &Given,
                    StringRef BaseCommit) {
  std::vector<std::string> Parts = Given.Excludes;
  Parts.push_back(Given.Checks);
  Parts.push_back(Given.ConfigFile.empty()
                      ? ""
                      : Whole.Names.relative(canonical(Given.ConfigFile)));
  Parts.push_back(BaseCommit.str());
  for (const Command &Next : Whole.Commands) {
    const auto Text = expectedToOptional(readFile(Next.File));
    Parts.push_back(Next.Path + utostr(xxh3_64bits(Text.value_or(""))));
    Parts.push_back(utostr(Next.ModelHash));
    for (const StringRef Argument : Next.Arguments)
      Parts.push_back(Whole.Names.portable(Argument));
  }
  return xxh3_64bits(join(Parts, "\n"));
}

static std::string firstLine() {
  return (Magic + utohexstr(buildIdentity()) + "\n").str();
}

static SavedSnapshot withSources(Snapshot Part, const Workspace &Names,
                                 std::set<std::string> Paths) {
  for (const Unit &Next : Part.Units) {
    for (const auto [Path, Traits] : zip(Next.Facts.Paths, Next.Files))
      if (!Traits.IsSystem)
        Paths.insert(Path);
    for (const report::Remark &Said : Next.Errors)
      Paths.insert(Said.Where.Path);
  }
  SavedSnapshot Saved{std::move(Part.Units), {}};
  for (const std::string &Path : Paths)
    if (auto Text = Part.Tree->getBufferForFile(Names.absolute(Path)))
      Saved.Sources.push_back({Path, (*Text)->getBuffer().str()});
  return Saved;
}

static std::vector<FileVersion> versionsOf(const Snapshot &Part,
                                           const Project &Whole) {
  std::set<std::string> Paths;
  for (const Unit &Next : Part.Units)
    Paths.insert(Next.Reads.begin(), Next.Reads.end());
  std::vector<StringRef> Folders = {Whole.Names.root()};
  if (!Whole.BuildDir.empty() && !isWithin(Whole.BuildDir, Whole.Names.root()))
    Folders.push_back(Whole.BuildDir);
  for (const StringRef Folder : Folders) {
    std::error_code Failure;
    for (sys::fs::recursive_directory_iterator
             Item(Folder, Failure, /*follow_symlinks=*/false),
         End;
         Item != End; Item.increment(Failure)) {
      const StringRef Name = sys::path::filename(Item->path());
      if (Name.starts_with("."))
        Item.no_push();
      else if (isHeaderFile(Name) || isSourceFile(Name))
        Paths.insert(Whole.Names.relative(Item->path()));
    }
  }
  std::vector<FileVersion> Versions;
  for (const std::string &Path : Paths)
    if (const std::string File = Whole.Names.absolute(Path);
        sys::fs::is_regular_file(File))
      Versions.push_back(
          {Path, xxh3_64bits(expectedToOptional(readFile(File)).value_or(""))});
  return Versions;
}

Error writeShard(Evidence Part, uint64_t Identity, const Options &Given,
                 const Project &Whole, const Configurations &Configs) {
  const Workspace &Names = Whole.Names;
  std::set<std::string> OptionFiles;
  for (const std::string &Path : Configs.files())
    OptionFiles.insert(Names.relative(Path));
  SavedShard Saved{Identity,
                   Given.Shard,
                   Given.Shards,
                   Part.Checks,
                   Part.ConfigFile,
                   Part.Excludes,
                   Part.Generated,
                   Part.Changed,
                   versionsOf(Part.Now, Whole),
                   {}};
  Saved.Revisions.push_back(
      withSources(std::move(Part.Now), Names, OptionFiles));
  if (Part.Base)
    Saved.Revisions.push_back(withSources(std::move(*Part.Base), Names, {}));
  return replaceFile(Given.Output, firstLine() + save(Saved));
}

static Expected<SavedShard> readShard(StringRef Path) {
  Expected<std::string> Contents = readFile(Path);
  if (!Contents)
    return Contents.takeError();
  StringRef Bytes = *Contents;
  if (!Bytes.starts_with(Magic))
    return createStringError("'" + Path + "' is not a shard");
  if (!Bytes.consume_front(firstLine()))
    return createStringError("'" + Path +
                             "' comes from another build of forkjoin-tidy");
  std::optional<SavedShard> Saved = load<SavedShard>(Bytes);
  if (!Saved)
    return createStringError("'" + Path + "' is damaged");
  return std::move(*Saved);
}

static Error differentVersions(StringRef Path) {
  return createStringError("the shards saw different versions of '" + Path +
                           "'; make them all from one commit");
}

/// A header that one shard read must be the same in the checkouts of the rest.
static Error compareVersions(const std::map<uint32_t, SavedShard> &Shards) {
  StringMap<std::optional<uint64_t>> Read;
  for (const SavedShard &Shard : make_second_range(Shards))
    for (const Unit &Next : Shard.Revisions.front().Units)
      for (const std::string &Path : Next.Reads)
        Read.try_emplace(Path);
  for (const SavedShard &Shard : make_second_range(Shards))
    for (const FileVersion &File : Shard.Versions)
      if (const auto Known = Read.find(File.Path);
          Known != Read.end() &&
          std::exchange(Known->second, File.Hash).value_or(File.Hash) !=
              File.Hash)
        return differentVersions(File.Path);
  return Error::success();
}

static Expected<Snapshot> joinRevision(std::map<uint32_t, SavedShard> &Shards,
                                       size_t Index, const Workspace &Names) {
  Snapshot Whole;
  Overrides Sources;
  for (auto &[Number, Shard] : Shards) {
    SavedSnapshot &Part = Shard.Revisions[Index];
    for (const SourceFile &File : Part.Sources) {
      const auto [Known, IsNew] =
          Sources.try_emplace(canonical(File.Path, Names.root()), File.Text);
      if (!IsNew && Known->second != File.Text)
        return differentVersions(File.Path);
    }
    move(Part.Units, std::back_inserter(Whole.Units));
  }
  sort(Whole.Units, [](const Unit &A, const Unit &B) {
    return std::tie(A.Path, A.Variant) < std::tie(B.Path, B.Variant);
  });
  Whole.Tree = withOverrides(vfs::getRealFileSystem(), Sources);
  return Whole;
}

Expected<Evidence> mergeShards(ArrayRef<std::string> Paths,
                               const Workspace &Names) {
  std::map<uint32_t, SavedShard> Shards;
  for (const std::string &Path : Paths) {
    Expected<SavedShard> Next = readShard(Path);
    if (!Next)
      return Next.takeError();
    const SavedShard &Other = Shards.empty() ? *Next : Shards.begin()->second;
    if (Next->Identity != Other.Identity || Next->Count != Other.Count)
      return createStringError(
          "'" + Path + "' and '" + Paths.front() +
          "' differ in their sources, flags or number of shards");
    const uint32_t Number = Next->Number;
    if (!Shards.emplace(Number, std::move(*Next)).second)
      return createStringError("'" + Path + "' repeats shard " + Twine(Number));
  }
  const SavedShard &First = Shards.begin()->second;
  for (uint32_t Number = 1; Number <= First.Count; ++Number)
    if (!Shards.contains(Number))
      return createStringError("shard " + Twine(Number) + "/" +
                               Twine(First.Count) + " is missing");

  if (Error Failure = compareVersions(Shards))
    return Failure;

  Evidence Whole{Snapshot(),   std::nullopt,     First.Changed, {},
                 First.Checks, First.ConfigFile, First.Excludes};
  for (const SavedShard &Shard : make_second_range(Shards))
    append_range(Whole.Generated, Shard.Generated);
  for (size_t Index = 0; Index < First.Revisions.size(); ++Index)
    if (Error Failure = joinRevision(Shards, Index, Names)
                            .moveInto(Index ? Whole.Base.emplace() : Whole.Now))
      return Failure;
  return Whole;
}

} // namespace forkjoin::driver
