#include "tools/driver/GitChange.h"
#include "tools/driver/Console.h"
#include "tools/driver/FileKinds.h"
#include "tools/driver/Git.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace forkjoin::driver {

bool GitChange::isNew(StringRef Path) const {
  if (const auto Old = OldFiles.find(Path); Old != OldFiles.end())
    return !Old->second;
  // Git lists an untracked repository as one folder.
  for (; !Path.empty(); Path = sys::path::parent_path(Path))
    if (Untracked.contains(Path))
      return true;
  return false;
}

std::vector<std::string> GitChange::paths() const {
  std::vector<std::string> All = Unstaged;
  for (const StringRef Path : OldFiles.keys())
    All.push_back(Path.str());
  for (const StringRef Path : OldLinks.keys())
    All.push_back(Path.str());
  sort(All);
  return All;
}

constexpr StringLiteral AbsentMode = "000000", LinkMode = "120000",
                        SubmoduleMode = "160000";

static Error addChanges(StringRef Repository, StringRef Commit,
                        GitChange &Change);

static Error addSubmodule(StringRef Folder, StringRef OldCommit,
                          GitChange &Change) {
  // One that is not checked out has no code to analyse.
  if (!sys::fs::exists(Folder + "/.git"))
    return Error::success();
  if (!OldCommit.empty()) {
    if (!errorToBool(git(Folder, {"cat-file", "-e", OldCommit}).takeError()))
      return addChanges(Folder, OldCommit, Change);
    printWarning(
        "the submodule '" + Folder +
        "' lacks its old commit, so its findings count as new; fetch " +
        OldCommit + " there");
  }
  Expected<std::string> Nothing =
      git(Folder, {"hash-object", "-t", "tree", "--stdin"});
  if (!Nothing)
    return Nothing.takeError();
  return addChanges(Folder, StringRef(*Nothing).trim(), Change);
}

namespace {

struct OldBlob {
  std::string Path;
  StringRef Id;
  bool IsLink;
};

} // namespace

static Error addBlobs(StringRef Repository, ArrayRef<OldBlob> Wanted,
                      GitChange &Change) {
  std::string Request;
  for (const OldBlob &Blob : Wanted)
    Request += Blob.Id.str() + "\n";
  Expected<std::string> Blobs =
      git(Repository, {"cat-file", "--batch=%(objectsize)"}, Request);
  if (!Blobs)
    return Blobs.takeError();
  StringRef Rest = *Blobs;
  for (const OldBlob &Blob : Wanted) {
    size_t Size = 0;
    if (Rest.consumeInteger(10, Size) || !Rest.consume_front("\n"))
      return createStringError("this clone lacks the old '" + Blob.Path + "'");
    if (Blob.IsLink)
      Change.OldLinks[Blob.Path] = Rest.take_front(Size).str();
    else
      Change.OldFiles[Blob.Path] = Rest.take_front(Size).str();
    Rest = Rest.substr(Size + 1);
  }
  return Error::success();
}

static Error addChanges(StringRef Repository, StringRef Commit,
                        GitChange &Change) {
  std::vector<std::string> Records, Untracked;
  if (Error Failure =
          gitRecords(Repository,
                     {"diff", "--raw", "-z", "--no-abbrev", "--no-renames",
                      "--ignore-submodules=none", "--relative", Commit, "--"})
              .moveInto(Records))
    return Failure;
  std::vector<OldBlob> Wanted;
  for (size_t At = 0; At + 1 < Records.size(); At += 2) {
    // ":OLD_MODE NEW_MODE OLD_ID NEW_ID STATUS", and then the path.
    SmallVector<StringRef, 5> Fields;
    StringRef(Records[At]).drop_front().split(Fields, ' ');
    const StringRef OldMode = Fields[0], NewMode = Fields[1], OldId = Fields[2];
    const std::string Path = (Repository + "/" + Records[At + 1]).str();
    if (NewMode == SubmoduleMode) {
      if (Error Failure =
              addSubmodule(Path, OldMode == SubmoduleMode ? OldId : "", Change))
        return Failure;
    } else if (OldMode == AbsentMode) {
      Change.OldFiles.try_emplace(Path);
    } else if (OldMode != SubmoduleMode) {
      Wanted.push_back({Path, OldId, OldMode == LinkMode});
    }
  }
  if (Error Failure = gitRecords(Repository, {"ls-files", "-z", "--others",
                                              "--exclude-standard"})
                          .moveInto(Untracked))
    return Failure;
  for (const std::string &Name : Untracked)
    Change.Untracked.insert(
        (Repository + "/" + StringRef(Name).rtrim('/')).str());
  return addBlobs(Repository, Wanted, Change);
}

static Error addTouchedLines(StringRef Root, GitChange &Change) {
  // Each flag overrides a setting that a user may have.
  Expected<std::string> Patch = git(
      Root, {"diff", "--unified=0", "--inter-hunk-context=0", "--no-color",
             "--no-ext-diff", "--no-textconv", "--no-prefix", "--find-renames",
             "--ignore-submodules", "--relative", Change.Commit, "--"});
  if (!Patch)
    return Patch.takeError();
  for (const auto &[Name, Lines] : linesAddedBy(*Patch))
    if (const std::string Path = (Root + "/" + Name).str();
        !sys::fs::is_symlink_file(Path))
      Change.Touched[Path] = Lines;
  return Error::success();
}

static Error readOrFail(StringRef Ref, StringRef Root, GitChange &Change) {
  const std::string Wanted = (Ref + "^{commit}").str();
  if (Error Failure =
          git(Root, {"rev-parse", "--verify", "--end-of-options", Wanted})
              .moveInto(Change.Commit))
    return handleErrors(
        std::move(Failure), [](std::unique_ptr<StringError> Cause) -> Error {
          // An error of the system's has nothing to do with the commit.
          if (Cause->convertToErrorCode() != inconvertibleErrorCode())
            return Error(std::move(Cause));
          return createStringError("cannot find that commit, which a shallow "
                                   "clone may have to fetch; " +
                                   Cause->getMessage());
        });
  Change.Commit = StringRef(Change.Commit).trim().str();
  auto Tracked = gitRecords(Root, {"ls-files", "-z", "--recurse-submodules"});
  if (!Tracked)
    return Tracked.takeError();
  for (const std::string &Name : *Tracked)
    Change.Tracked.insert((Root + "/" + Name).str());
  if (Error Failure = addChanges(Root, Change.Commit, Change))
    return Failure;
  return addTouchedLines(Root, Change);
}

static void sortUntracked(GitChange &Change, StringRef BuildDir) {
  StringSet<> Folders;
  for (const StringRef Path : Change.Tracked.keys())
    Folders.insert(sys::path::parent_path(Path));
  const bool IsBuildOnly =
      !BuildDir.empty() && none_of(Folders.keys(), [&](StringRef Path) {
        return isWithin(Path, BuildDir);
      });
  for (const StringRef Path : Change.Untracked.keys()) {
    const bool IsBuilt = Path.contains("/CMakeFiles/") ||
                         (IsBuildOnly && isWithin(Path, BuildDir));
    if (!IsBuilt && !Change.OldFiles.contains(Path) &&
        (isSourceFile(Path) || isHeaderFile(Path)))
      (Folders.contains(sys::path::parent_path(Path)) ? Change.Unstaged
                                                      : Change.Strays)
          .push_back(Path.str());
  }
  sort(Change.Strays);
  for (const std::string &Path : Change.Unstaged)
    Change.Touched[Path] = {{1, UINT32_MAX}};
}

Expected<GitChange> readChange(StringRef Ref, StringRef Root,
                               StringRef BuildDir) {
  GitChange Change;
  if (Error Failure = readOrFail(Ref, Root, Change))
    return createStringError("--diff-base=" + Ref + ": " +
                             toString(std::move(Failure)));
  sortUntracked(Change, BuildDir);
  return Change;
}

} // namespace forkjoin::driver
