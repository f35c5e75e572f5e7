#include "tools/driver/SourceTree.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace forkjoin::driver {

namespace {

class OverriddenTree : public compat::ProxyFileSystem {
public:
  OverriddenTree(SourceTree Below, const Overrides &Files)
      : ProxyFileSystem(std::move(Below)) {
    for (const auto &[Path, Contents] : Files) {
      Overridden.insert(Path);
      LastParts.insert(sys::path::begin(Path), sys::path::end(Path));
      if (Contents)
        Memory->addFile(Path, 0, MemoryBuffer::getMemBufferCopy(*Contents));
    }
  }

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    const std::string Real = resolve(Path);
    ErrorOr<vfs::Status> Found = getUnderlyingFS().status(Path);
    // An overridden file may be in a folder that no longer exists.
    if (Real.empty() || (Found && !Overridden.contains(Real)))
      return Found;
    Found = Memory->status(Real);
    return Found ? vfs::Status::copyWithNewName(*Found, Path) : Found;
  }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    const std::string Real = resolve(Path);
    if (Overridden.contains(Real))
      return vfs::File::getWithPath(Memory->openFileForRead(Real), Path);
    return getUnderlyingFS().openFileForRead(Path);
  }

private:
  /// Empty for a path that cannot matter, since following links is slow.
  std::string resolve(const Twine &Path) const {
    const std::string Text = Path.str();
    const StringRef Last = sys::path::filename(Text);
    return Last == ".." || LastParts.contains(Last) ? canonical(Text) : "";
  }

  IntrusiveRefCntPtr<vfs::InMemoryFileSystem> Memory =
      makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  StringSet<> Overridden, LastParts;
};

} // namespace

SourceTree withOverrides(SourceTree Below, const Overrides &Files) {
  return makeIntrusiveRefCnt<OverriddenTree>(std::move(Below), Files);
}

/// 0 stands for a path with nothing to read.
static uint64_t ask(vfs::FileSystem &Tree, StringRef Path,
                    Observation::Question Asked) {
  if (Asked == Observation::Kind) {
    const ErrorOr<vfs::Status> Found = Tree.status(Path);
    return Found ? 1 + Found->isDirectory() : 0;
  }
  if (Asked == Observation::Contents) {
    const auto Buffer = Tree.getBufferForFile(Path);
    return Buffer ? xxh3_64bits((*Buffer)->getBuffer()) : 0;
  }
  uint64_t Sum = 0;
  std::error_code Failure;
  for (vfs::directory_iterator Item = Tree.dir_begin(Path, Failure), End;
       !Failure && Item != End; Item.increment(Failure))
    Sum += xxh3_64bits(sys::path::filename(Item->path()));
  return Sum;
}

void RecordingTree::record(const Twine &Path, Observation::Question Asked) {
  SmallString<256> Full;
  Path.toVector(Full);
  (void)makeAbsolute(Full);
  auto [Known, IsNew] = Answers[Asked].try_emplace(Full);
  if (IsNew)
    Known->second = ask(getUnderlyingFS(), Full, Asked);
}

ErrorOr<vfs::Status> RecordingTree::status(const Twine &Path) {
  record(Path, Observation::Kind);
  return ProxyFileSystem::status(Path);
}

ErrorOr<std::unique_ptr<vfs::File>>
RecordingTree::openFileForRead(const Twine &Path) {
  record(Path, Observation::Contents);
  return ProxyFileSystem::openFileForRead(Path);
}

vfs::directory_iterator RecordingTree::dir_begin(const Twine &Path,
                                                 std::error_code &Failure) {
  record(Path, Observation::Listing);
  return ProxyFileSystem::dir_begin(Path, Failure);
}

std::vector<Observation>
RecordingTree::observations(const Workspace &Names) const {
  std::vector<Observation> All;
  for (const Observation::Question Asked :
       {Observation::Kind, Observation::Contents, Observation::Listing})
    for (const auto &[Path, Answer] : Answers[Asked])
      All.push_back({Names.relative(Path), Asked, Answer});
  // Neighbouring paths compress well.
  sort(All, [](const Observation &A, const Observation &B) {
    return A.Path < B.Path;
  });
  return All;
}

bool ObservationChecker::stillHold(ArrayRef<Observation> Recorded) {
  return all_of(Recorded, [&](const Observation &Then) {
    auto [Now, IsNew] = Answers[Then.Asked].try_emplace(Then.Path);
    if (IsNew)
      Now->second = ask(*Tree, Names.absolute(Then.Path), Then.Asked);
    return Now->second == Then.Answer;
  });
}

} // namespace forkjoin::driver
