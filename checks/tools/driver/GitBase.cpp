#include "tools/driver/GitBase.h"
#include "tools/driver/CompileFlags.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace forkjoin::driver {

static Expected<std::string> git(StringRef Folder, ArrayRef<StringRef> Words,
                                 StringRef Input = "") {
  const ErrorOr<std::string> Program = sys::findProgramByName("git");
  if (!Program)
    return createStringError("git is not installed");
  SmallString<128> Streams[3];
  FileRemover Removers[3];
  for (auto [Path, Remover] : zip(Streams, Removers)) {
    if (auto Failure = sys::fs::createTemporaryFile("forkjoin-tidy", "", Path))
      return errorCodeToError(Failure);
    Remover.setFile(Path);
  }
  if (Error Failure = writeToOutput(Streams[0], [&](raw_ostream &Out) {
        Out << Input;
        return Error::success();
      }))
    return Failure;
  std::vector<StringRef> Line = {"git", "--no-optional-locks", "-C", Folder};
  append_range(Line, Words);
  if (sys::ExecuteAndWait(
          *Program, Line, std::nullopt,
          {Streams[0].str(), Streams[1].str(), Streams[2].str()}) == 0)
    return readFile(Streams[1]);
  Expected<std::string> Said = readFile(Streams[2]);
  if (!Said)
    return Said.takeError();
  return createStringError("git says: " + StringRef(*Said).trim());
}

static SmallVector<StringRef> recordsOf(StringRef Output) {
  SmallVector<StringRef> Records;
  Output.split(Records, '\0', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  return Records;
}

/// The contents at \p Commit of each tracked file that differs from them now.
static Expected<Overrides> changedFiles(StringRef Root, StringRef Commit) {
  Expected<std::string> Changes =
      git(Root, {"diff", "--raw", "-z", "--no-abbrev", "--no-renames",
                 "--relative", Commit, "--"});
  if (!Changes)
    return Changes.takeError();
  Overrides Files;
  std::vector<std::string> Wanted;
  std::string Request;
  const SmallVector<StringRef> Records = recordsOf(*Changes);
  for (size_t At = 0; At + 1 < Records.size(); At += 2) {
    // ":OLD_MODE NEW_MODE OLD_BLOB NEW_BLOB STATUS", and then the path.
    SmallVector<StringRef, 5> Fields;
    Records[At].drop_front().split(Fields, ' ');
    const std::string Path = (Root + "/" + Records[At + 1]).str();
    // Links and submodules stay as they are today.
    if (Fields[0] == "000000" && Fields[1].starts_with("100")) {
      Files[Path] = std::nullopt;
    } else if (Fields[0].starts_with("100")) {
      Wanted.push_back(Path);
      Request += Fields[2].str() + "\n";
    }
  }

  Expected<std::string> Blobs =
      git(Root, {"cat-file", "--batch=%(objectsize)"}, Request);
  if (!Blobs)
    return Blobs.takeError();
  StringRef Rest = *Blobs;
  for (const std::string &Path : Wanted) {
    size_t Size = 0;
    if (Rest.consumeInteger(10, Size) || !Rest.consume_front("\n"))
      return createStringError("this clone lacks the old '" + Path + "'");
    Files[Path] = Rest.take_front(Size).str();
    Rest = Rest.substr(Size + 1);
  }
  return Files;
}

/// A file that is gone has no command, so it borrows the likeliest one.
static const Command *likeliestCommand(StringRef Gone, ArrayRef<Command> Today,
                                       const StringSet<> &NewFiles) {
  namespace path = sys::path;
  auto Likeness = [&](const Command &Other) {
    const auto SharedFolders = std::distance(
        path::begin(Gone),
        std::mismatch(path::begin(Gone), path::end(Gone),
                      path::begin(Other.Path), path::end(Other.Path))
            .first);
    const bool IsNew = NewFiles.contains(Other.Path);
    return std::tuple(path::extension(Gone) == path::extension(Other.Path),
                      IsNew &&
                          path::filename(Gone) == path::filename(Other.Path),
                      SharedFolders, IsNew);
  };
  return max_element(Today, [&](const Command &A, const Command &B) {
    return Likeness(A) < Likeness(B);
  });
}

static Expected<GitBase> loadOrFail(StringRef Ref, const Project &Today,
                                    const Exclusions &Excluded) {
  const StringRef Root = Today.Names.root();
  GitBase Base;
  const std::string Wanted = (Ref + "^{commit}").str();
  if (Error Failure =
          git(Root, {"rev-parse", "--verify", "--end-of-options", Wanted})
              .moveInto(Base.Commit))
    return createStringError(
        "cannot find that commit, which a shallow clone may have to fetch; " +
        toString(std::move(Failure)));
  Base.Commit = StringRef(Base.Commit).trim();
  if (Error Failure = changedFiles(Root, Base.Commit).moveInto(Base.Files))
    return Failure;
  Expected<std::string> Untracked =
      git(Root, {"ls-files", "-z", "--others", "--exclude-standard"});
  if (!Untracked)
    return Untracked.takeError();

  // Ignored files are generated, and so were there before too.
  StringSet<> NewFiles;
  for (const StringRef Path : recordsOf(*Untracked))
    if (!Base.Files.contains(Today.Names.absolute(Path)))
      NewFiles.insert(Path);
  std::vector<std::string> Gone;
  for (const auto &[Path, Contents] : Base.Files) {
    const std::string Name = Today.Names.relative(Path);
    if (!Contents)
      NewFiles.insert(Name);
    else if (isSourceFile(Path) && !sys::fs::exists(Path) &&
             !Excluded.contains(Name))
      Gone.push_back(Name);
  }
  for (const Command &Next : Today.Commands)
    if (!NewFiles.contains(Next.Path))
      Base.Commands.push_back(Next);
  for (const std::string &Path : Gone) {
    Command Borrowed = *likeliestCommand(Path, Today.Commands, NewFiles);
    Borrowed.Path = Path;
    Borrowed.File = Today.Names.absolute(Path);
    Borrowed.Variant = 0;
    Base.Commands.push_back(std::move(Borrowed));
  }
  sort(Base.Commands, [](const Command &A, const Command &B) {
    return std::tie(A.Path, A.Variant) < std::tie(B.Path, B.Variant);
  });
  return Base;
}

Expected<GitBase> loadGitBase(StringRef Ref, const Project &Today,
                              const Exclusions &Excluded) {
  Expected<GitBase> Base = loadOrFail(Ref, Today, Excluded);
  if (!Base)
    return createStringError("--diff-base=" + Ref + ": " +
                             toString(Base.takeError()));
  return Base;
}

} // namespace forkjoin::driver
