#include "tools/driver/Git.h"
#include "tools/driver/Processes.h"
#include "tools/driver/Workspace.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include <unistd.h>

using namespace llvm;

namespace forkjoin::driver {

/// A hook's variables name the repository that it runs for, and would send Git
/// there from a submodule too.
static std::vector<StringRef> environmentFor(StringRef Folder) {
  const bool IsFound = sys::fs::exists(Folder + "/.git");
  std::vector<StringRef> Kept;
  for (char **Variable = environ; *Variable; ++Variable)
    if (!IsFound || !is_contained({"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE",
                                   "GIT_COMMON_DIR"},
                                  StringRef(*Variable).split('=').first))
      Kept.push_back(*Variable);
  return Kept;
}

Expected<std::string> git(StringRef Folder, ArrayRef<StringRef> Words,
                          StringRef Input) {
  const ErrorOr<std::string> Program = sys::findProgramByName("git");
  if (!Program)
    return createStringError("git is not installed");
  SmallString<128> Streams[3];
  FileRemover Removers[3];
  for (auto [Path, Remover] : zip(Streams, Removers)) {
    if (auto Failure = sys::fs::createTemporaryFile("forkjoin-tidy", "", Path))
      return temporaryFolderError(Failure);
    Remover.setFile(Path);
  }
  if (const std::error_code Failure = writeFile(Streams[0], Input))
    return temporaryFolderError(Failure);
  std::vector<StringRef> Line = {"git", "--no-optional-locks", "-C", Folder};
  append_range(Line, Words);
  if (sys::ExecuteAndWait(
          *Program, Line, environmentFor(Folder),
          {Streams[0].str(), Streams[1].str(), Streams[2].str()}) == 0)
    return readFile(Streams[1]);
  // On a full disk, Git could not have written why it failed.
  if (const std::error_code Failure =
          writeFile(Streams[0], std::string(Input.size() + 8192, ' ')))
    return temporaryFolderError(Failure);
  Expected<std::string> Said = readFile(Streams[2]);
  if (!Said)
    return Said.takeError();
  return createStringError("git says: " + StringRef(*Said).trim());
}

Expected<std::vector<std::string>> gitRecords(StringRef Folder,
                                              ArrayRef<StringRef> Words) {
  Expected<std::string> Output = git(Folder, Words);
  if (!Output)
    return Output.takeError();
  SmallVector<StringRef> Records;
  StringRef(*Output).split(Records, '\0', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  return std::vector<std::string>(Records.begin(), Records.end());
}

} // namespace forkjoin::driver
