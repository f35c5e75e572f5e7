#include "tools/driver/SourceTree.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <filesystem>

using namespace llvm;

namespace forkjoin::driver {

namespace {

class OverriddenTree : public compat::ProxyFileSystem {
public:
  OverriddenTree(SourceTree Below, const Overrides &Files, const Links &Targets)
      : ProxyFileSystem(std::move(Below)), Targets(Targets),
        ChangesLinks(!Targets.empty()) {
    for (const auto &[Path, Contents] : Files) {
      Overridden.insert(Path);
      LastParts.insert(sys::path::begin(Path), sys::path::end(Path));
      ChangesLinks |= sys::fs::is_symlink_file(Path);
      if (Contents)
        Memory->addFile(Path, 0, MemoryBuffer::getMemBufferCopy(*Contents));
    }
  }

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    const std::string Real = resolve(Path);
    if (Real.empty())
      return getUnderlyingFS().status(Path);
    ErrorOr<vfs::Status> Found = getUnderlyingFS().status(Real);
    // An overridden file may be in a folder that no longer exists.
    if (!Found || Overridden.contains(Real))
      Found = Memory->status(Real);
    return Found ? vfs::Status::copyWithNewName(*Found, Path) : Found;
  }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    const std::string Real = resolve(Path);
    if (Overridden.contains(Real))
      return vfs::File::getWithPath(Memory->openFileForRead(Real), Path);
    if (ChangesLinks)
      return vfs::File::getWithPath(getUnderlyingFS().openFileForRead(Real),
                                    Path);
    return getUnderlyingFS().openFileForRead(Path);
  }

  std::error_code realPathOf(const Twine &Path,
                             SmallVectorImpl<char> &Output) const override {
    const std::string Real =
        ChangesLinks ? resolve(Path) : canonical(Path.str());
    Output.assign(Real.begin(), Real.end());
    return {};
  }

private:
  /// Empty for a path that cannot matter, since following links is slow.
  std::string resolve(const Twine &Path) const {
    if (Overridden.empty() && !ChangesLinks)
      return "";
    SmallString<256> Text;
    Path.toVector(Text);
    if (ChangesLinks && !makeAbsolute(Text))
      return follow(Text, /*Depth=*/0);
    const StringRef Last = sys::path::filename(Text);
    return Last == ".." || LastParts.contains(Last) ||
                   sys::fs::is_symlink_file(Text)
               ? canonical(Text)
               : "";
  }

  std::string follow(StringRef Path, unsigned Depth) const {
    // As many as Linux follows.
    constexpr unsigned MostLinks = 40;
    std::string Real;
    for (const StringRef Part : split(Path, '/')) {
      if (Part.empty() || Part == ".")
        continue;
      if (Part == "..") {
        Real.resize(Real.empty() ? 0 : Real.rfind('/'));
        continue;
      }
      const std::string Folder = std::exchange(Real, Real + "/" + Part.str());
      std::string Target = Targets.lookup(Real);
      if (Target.empty() && Overridden.contains(Real) && !Memory->exists(Real))
        return Real;
      if (std::error_code NoLink; Target.empty() && !Overridden.contains(Real))
        Target = std::filesystem::read_symlink(Real, NoLink);
      if (!Target.empty() && Depth < MostLinks)
        Real = follow(Target.front() == '/' ? Target : Folder + "/" + Target,
                      ++Depth);
    }
    return Real.empty() ? "/" : Real;
  }

  IntrusiveRefCntPtr<vfs::InMemoryFileSystem> Memory =
      makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  StringSet<> Overridden, LastParts;
  const Links Targets;
  bool ChangesLinks;
};

} // namespace

SourceTree withOverrides(SourceTree Below, const Overrides &Files,
                         const Links &Targets) {
  return makeIntrusiveRefCnt<OverriddenTree>(std::move(Below), Files, Targets);
}

std::string realPathIn(vfs::FileSystem &Tree, StringRef Path) {
  SmallString<256> Real;
  return Tree.getRealPath(Path, Real) ? canonical(Path) : std::string(Real);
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

/// Facts name a file by where its links lead.
static uint64_t askRealPath(vfs::FileSystem &Tree, StringRef Path,
                            const Workspace &Names) {
  return xxh3_64bits(Names.relative(realPathIn(Tree, Path)));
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

std::vector<Observation> RecordingTree::observations(const Workspace &Names) {
  std::vector<Observation> All;
  for (const Observation::Question Asked :
       {Observation::Kind, Observation::Contents, Observation::Listing})
    for (const auto &[Path, Answer] : Answers[Asked])
      All.push_back({Names.relative(Path), Asked, Answer});
  for (const auto &[Path, Answer] : Answers[Observation::Contents])
    if (const std::string Name = Names.relative(Path);
        Answer != 0 && sys::path::is_relative(Name))
      All.push_back({Name, Observation::RealPath,
                     askRealPath(getUnderlyingFS(), Path, Names)});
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
      Now->second = Then.Asked == Observation::RealPath
                        ? askRealPath(*Tree, Names.absolute(Then.Path), Names)
                        : ask(*Tree, Names.absolute(Then.Path), Then.Asked);
    return Now->second == Then.Answer;
  });
}

} // namespace forkjoin::driver
