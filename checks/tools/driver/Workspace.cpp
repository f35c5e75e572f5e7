#include "tools/driver/Workspace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"
#include <filesystem>

using namespace llvm;

namespace forkjoin::driver {

std::string canonical(StringRef Path, StringRef From) {
  namespace fs = std::filesystem;
  std::error_code Failure;
  const fs::path Full =
      fs::absolute(fs::path(From.str()) / Path.str(), Failure);
  const fs::path Real = fs::weakly_canonical(Full, Failure);
  return (Failure ? Full.lexically_normal() : Real).string();
}

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

size_t sharedFolders(StringRef A, StringRef B) {
  using sys::path::begin, sys::path::end;
  return std::distance(begin(A),
                       std::mismatch(begin(A), end(A), begin(B), end(B)).first);
}

Expected<std::string> readFile(StringRef Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createStringError("cannot read '" + Path +
                             "': " + Buffer.getError().message());
  return (*Buffer)->getBuffer().str();
}

static std::error_code writeAll(raw_fd_ostream &Out, StringRef Contents) {
  Out << Contents;
  Out.flush();
  const std::error_code Failure = Out.error();
  Out.clear_error();
  return Failure;
}

std::error_code writeFile(StringRef Path, StringRef Contents) {
  std::error_code Failure;
  raw_fd_ostream Out(Path, Failure);
  return Failure ? Failure : writeAll(Out, Contents);
}

static Error replaceOrFail(StringRef Path, StringRef Contents) {
  sys::fs::file_status Old;
  const bool Exists = !sys::fs::status(Path, Old);
  if (Exists && !sys::fs::is_regular_file(Old))
    return errorCodeToError(writeFile(Path, Contents));
  const std::string Target = canonical(Path);
  // TempFile would take a '%' in the folder's name for a digit to choose.
  SmallString<32> Suffix;
  sys::fs::createUniquePath(".tmp-%%%%%%%%", Suffix, /*MakeAbsolute=*/false);
  const std::string Temporary = Target + Suffix.c_str();
  sys::RemoveFileOnSignal(Temporary);
  std::error_code Failure;
  raw_fd_ostream Out(Temporary, Failure, sys::fs::CD_CreateNew);
  if (!Failure && Exists)
    Failure = sys::fs::setPermissions(Temporary, Old.permissions());
  if (!Failure)
    Failure = writeAll(Out, Contents);
  if (!Failure)
    Failure = sys::fs::rename(Temporary, Target);
  if (Failure)
    sys::fs::remove(Temporary);
  sys::DontRemoveFileOnSignal(Temporary);
  return errorCodeToError(Failure);
}

Error replaceFile(StringRef Path, StringRef Contents) {
  if (Error Failure = replaceOrFail(Path, Contents))
    return createStringError("cannot write '" + Path +
                             "': " + toString(std::move(Failure)));
  return Error::success();
}

static StringRef repositoryOf(StringRef Path) {
  while (!Path.empty() && !sys::fs::exists(Path + "/.git"))
    Path = sys::path::parent_path(Path);
  return Path;
}

static std::string findRoot(ArrayRef<std::string> Sources) {
  const std::string Here = canonical(".");
  for (const StringRef Folder : {repositoryOf(Here), StringRef(Here)})
    if (!Folder.empty() &&
        (Sources.empty() || any_of(Sources, [&](StringRef Source) {
           return isWithin(Source, Folder);
         })))
      return Folder.str();
  StringRef Common = sys::path::parent_path(Sources.front());
  for (const StringRef Source : Sources)
    while (!isWithin(Source, Common))
      Common = sys::path::parent_path(Common);
  const StringRef Repository = repositoryOf(Common);
  return (Repository.empty() ? Common : Repository).str();
}

/// What a build outside the repository has generated says nothing of the root.
static std::vector<std::string> handWritten(ArrayRef<std::string> Sources,
                                            StringRef BuildDir) {
  std::vector<std::string> Outside;
  if (!BuildDir.empty() && repositoryOf(BuildDir).empty())
    copy_if(Sources, std::back_inserter(Outside),
            [&](StringRef Path) { return !isWithin(Path, BuildDir); });
  return any_of(Outside,
                [](StringRef Path) { return !repositoryOf(Path).empty(); })
             ? Outside
             : Sources.vec();
}

Workspace::Workspace(ArrayRef<std::string> Sources, StringRef BuildDir)
    : Root(findRoot(handWritten(Sources, BuildDir))) {
  if (BuildDir.empty() || isWithin(BuildDir, Root))
    return;
  Build = BuildDir;
  BuildFromRoot = std::filesystem::path(Build).lexically_relative(Root);
}

std::string Workspace::relative(StringRef Path) const {
  if (isWithin(Path, Root)) {
    const StringRef Rest = Path.drop_front(Root.size()).ltrim('/');
    return Rest.empty() ? "." : Rest.str();
  }
  if (!Build.empty() && isWithin(Path, Build))
    return BuildFromRoot + Path.drop_front(Build.size()).str();
  return Path.str();
}

std::string Workspace::absolute(StringRef Path) const {
  if (sys::path::is_absolute(Path))
    return Path.str();
  return (StringRef(Root).rtrim('/') + "/" + Path).str();
}

static std::string withPlaceholder(StringRef Text, StringRef Folder,
                                   StringRef Placeholder) {
  if (Folder.size() <= 1)
    return Text.str();
  SmallVector<StringRef, 2> Parts;
  Text.split(Parts, Folder);
  std::string Result = Parts.front().str();
  for (const StringRef Next : drop_begin(Parts)) {
    const bool EndsName = Next.empty() || StringRef("/=\"").contains(Next[0]);
    Result += ((EndsName ? Placeholder : Folder) + Next).str();
  }
  return Result;
}

std::string Workspace::portable(StringRef Argument) const {
  return withPlaceholder(withPlaceholder(Argument, Root, "<root>"), Build,
                         "<build>");
}

} // namespace forkjoin::driver
