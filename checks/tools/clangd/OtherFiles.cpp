#include "tools/clangd/OtherFiles.h"
#include "tools/clangd/ProjectCache.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include <deque>
#include <map>
#include <mutex>
#include <thread>

namespace forkjoin {
namespace {

using CachedUnits = std::vector<std::shared_ptr<const CachedUnit>>;

struct OpenCaches {
  std::mutex Guard;
  /// By their build folders.
  std::map<std::string, ProjectCache> All;
  bool IsRefreshing = false, WantsRefresh = false;
};

/// Never destroyed, since a refresh may still run as the server exits.
OpenCaches &openCaches() {
  static auto *const Only = new OpenCaches;
  return *Only;
}

std::string realPathOf(llvm::StringRef Path) {
  llvm::SmallString<256> Real;
  return std::string(llvm::sys::fs::real_path(Path, Real) ? Path : Real.str());
}

/// Finds the files that the open one's tasks and locks lead to, nearest first.
class UnitFinder {
public:
  UnitFinder(ProjectCache &Kept, std::string OpenFile, llvm::StringRef Text)
      : Kept(Kept), OpenFile(std::move(OpenFile)),
        OpenText(llvm::xxh3_64bits(Text)) {}

  CachedUnits find(const FileFacts &Own) {
    for (const Function &Each : Own.Functions)
      if (anyNode(Own, Each, [](const Node &Step) {
            return Step.Kind == Op::Library || Step.Kind == Op::Directive ||
                   Step.Kind == Op::Function;
          }))
        reach(Own, Each);
    for (; !Open.empty(); Open.pop_front()) {
      const FileFacts &Facts = *Open.front().first;
      anyNode(Facts, *Open.front().second, [&](const Node &Step) {
        if (Step.Kind == Op::Call || Step.Kind == Op::Function)
          follow(Facts, Facts.Functions[Step.Value]);
        return false;
      });
    }
    CachedUnits Usable;
    for (const auto &[Row, Loaded] : Found)
      if (Loaded)
        Usable.push_back(Loaded);
    return Usable;
  }

private:
  /// Keeps an edit quick. The command has no such limit.
  static constexpr size_t MostUnits = 32;

  static bool anyNode(const FileFacts &Facts, const Function &Defined,
                      llvm::function_ref<bool(const Node &)> Test) {
    llvm::SmallVector<NodeId, 32> Left;
    if (Defined.Body != NoId)
      Left.push_back(Defined.Body);
    while (!Left.empty()) {
      const Node &Step = Facts.Nodes[Left.pop_back_val()];
      if (Test(Step))
        return true;
      llvm::append_range(Left, Facts.operandsOf(Step));
    }
    return false;
  }

  void reach(const FileFacts &Facts, const Function &Defined) {
    if (Defined.Body != NoId && Reached.insert(&Defined).second)
      Open.emplace_back(&Facts, &Defined);
  }

  void follow(const FileFacts &Facts, const Function &Named) {
    reach(Facts, Named);
    if (!Named.Key)
      return;
    if (Named.Body == NoId || Named.has(IsWeak))
      follow(driver::symbolOf(Facts.Strings[Named.Key]), /*WantsAll=*/false);
    if (Named.has(IsVirtual))
      follow(driver::symbolOf(Facts.Strings[Named.Key], /*OfOverrides=*/true),
             /*WantsAll=*/true);
  }

  void follow(uint64_t Symbol, bool WantsAll) {
    if (!Asked.insert(Symbol).second)
      return;
    std::vector<const driver::IndexedUnit *> Rows = Kept.definersOf(Symbol);
    // Programs that each have a folder may each have a function of this name.
    const auto IsFar = [&](const driver::IndexedUnit *Row) {
      return llvm::sys::path::parent_path(Kept.absolute(Row->Path)) !=
             llvm::sys::path::parent_path(OpenFile);
    };
    if (!WantsAll && !llvm::all_of(Rows, IsFar))
      llvm::erase_if(Rows, IsFar);
    for (const driver::IndexedUnit *Row : Rows)
      if (const CachedUnit *Loaded = read(*Row)) {
        const FileFacts &Facts = Loaded->Parsed.Facts;
        for (const auto &[Key, Number] :
             llvm::make_range(Loaded->Defines.equal_range(Symbol)))
          reach(Facts, Facts.Functions[Number]);
      }
  }

  const CachedUnit *read(const driver::IndexedUnit &Row) {
    if (const auto Known = Found.find(&Row); Known != Found.end())
      return Known->second.get();
    const std::string Path = Kept.absolute(Row.Path);
    if (Path == OpenFile || Found.size() == MostUnits)
      return nullptr;
    Kept.want(Path);
    std::shared_ptr<const CachedUnit> Loaded = Kept.read(Row);
    if (Loaded && hasOtherText(Loaded->Parsed))
      Loaded = nullptr;
    return (Found[&Row] = Loaded).get();
  }

  /// Whether it includes the open file, as that was before unsaved edits.
  bool hasOtherText(const driver::Unit &Parsed) const {
    for (const auto [Path, Traits] :
         llvm::zip(Parsed.Facts.Paths, Parsed.Files))
      if (Path == OpenFile)
        return Traits.Hash != OpenText;
    return false;
  }

  ProjectCache &Kept;
  const std::string OpenFile;
  const uint64_t OpenText;
  std::deque<std::pair<const FileFacts *, const Function *>> Open;
  llvm::DenseSet<const Function *> Reached;
  std::set<uint64_t> Asked;
  /// In the order of the index. Null for an entry that cannot be used.
  std::map<const driver::IndexedUnit *, std::shared_ptr<const CachedUnit>>
      Found;
};

CachedUnits findOtherUnits(const FileFacts &Own, llvm::StringRef Text) {
  const std::string BuildFolder = findBuildFolder(Own.Paths.front());
  if (BuildFolder.empty() || commandPath().empty())
    return {};
  const std::string OpenFile = realPathOf(Own.Paths.front());
  const std::lock_guard Lock(openCaches().Guard);
  ProjectCache &Kept =
      openCaches().All.try_emplace(BuildFolder, BuildFolder).first->second;
  Kept.want(OpenFile);
  // A copy of a checkout may have brought along the index of the original.
  if (!Kept.reopen() || (!OpenFile.starts_with(Kept.root() + "/") &&
                         !OpenFile.starts_with(BuildFolder + "/")))
    return {};
  return UnitFinder(Kept, OpenFile, Text).find(Own);
}

/// Gives places in other files a location that clangd can show.
class Importer {
public:
  Importer(Extraction &Own, const CachedUnits &Others,
           clang::SourceManager &Sources, llvm::StringRef OpenFile)
      : Own(Own), Others(Others), Sources(Sources) {
    Files[OpenFile] = Sources.getMainFileID();
  }

  /// False if it is silenced, or a file has changed in the meantime.
  bool bringIn(Finding &Found) {
    if (isSilenced(Found.Where, *Found.From))
      return false;
    if (llvm::any_of(Found.Fix,
                     [](const Replacement &Part) { return Part.Begin.Unit; }))
      Found.Fix.clear();
    // clangd shows it at a note in the open file, and offers no way back.
    if (Found.Where.Unit != 0)
      Found.Notes.push_back({Found.Where, "it happens here"});
    return bringIn(Found.Where) && bringIn(Found.Cause) &&
           llvm::all_of(Found.Notes,
                        [&](Note &Step) { return bringIn(Step.Where); });
  }

private:
  bool isSilenced(Place Where, const Check &Which) const {
    return Where.Unit != 0 &&
           llvm::any_of(Others[Where.Unit - 1]->Parsed.Silences,
                        [&](const driver::Silence &Each) {
                          return Each.Where == Where.Id &&
                                 (Each.Checks >> (&Which - allChecks().data()) &
                                  1);
                        });
  }

  bool bringIn(Place &Where) {
    if (Where.Unit == 0 || !Where)
      return true;
    const driver::Unit &From = Others[Where.Unit - 1]->Parsed;
    const Location &At = From.Facts.Locations[Where.Id];
    const clang::FileID File = open(From.Facts.Paths[At.Path]);
    if (File.isInvalid() || llvm::xxh3_64bits(Sources.getBufferData(File)) !=
                                From.Files[At.Path].Hash)
      return false;
    const auto [Known, IsNew] =
        Numbers.try_emplace(Where.key(), Own.Locations.size());
    if (IsNew)
      Own.Locations.push_back(Sources.getComposedLoc(File, At.Offset));
    Where = {0, Known->second};
    return true;
  }

  clang::FileID open(llvm::StringRef Path) {
    const auto [Known, IsNew] = Files.try_emplace(Path);
    if (IsNew)
      if (const auto File = Sources.getFileManager().getOptionalFileRef(Path))
        Known->second = Sources.createFileID(*File, {}, clang::SrcMgr::C_User);
    return Known->second;
  }

  Extraction &Own;
  const CachedUnits &Others;
  clang::SourceManager &Sources;
  llvm::StringMap<clang::FileID> Files;
  llvm::DenseMap<uint64_t, LocationId> Numbers;
};

/// A shard is parsed and cached, but not checked.
void parseAgain(const std::string &Root, const std::string &BuildFolder,
                llvm::ArrayRef<std::string> Files) {
  std::vector<llvm::StringRef> Words = {"/bin/sh",
                                        "-c",
                                        R"(cd "$0" && exec "$@")",
                                        Root,
                                        commandPath(),
                                        "-j1",
                                        "-p",
                                        BuildFolder,
                                        "--shard=1/1",
                                        "--output=/dev/null"};
  llvm::append_range(Words, Files);
  const std::optional<llvm::StringRef> Nowhere = llvm::StringRef();
  llvm::sys::ExecuteAndWait(Words.front(), Words, std::nullopt,
                            {Nowhere, Nowhere, Nowhere});
}

void refreshWhileWanted() {
  OpenCaches &Caches = openCaches();
  std::unique_lock Lock(Caches.Guard);
  while (std::exchange(Caches.WantsRefresh, false))
    for (auto &[BuildFolder, Kept] : Caches.All)
      if (const auto Stale = Kept.staleFiles(); !Stale.empty()) {
        const std::string Root = Kept.root();
        Lock.unlock();
        parseAgain(Root, BuildFolder, Stale);
        Lock.lock();
      }
  Caches.IsRefreshing = false;
}

} // namespace

std::optional<Review> reviewWithOtherFiles(Extraction &Own,
                                           clang::SourceManager &Sources,
                                           const Settings &Values) {
  if (Own.Facts.Paths.empty())
    return std::nullopt;
  const CachedUnits Others =
      findOtherUnits(Own.Facts, Sources.getBufferData(Sources.getMainFileID()));
  if (Others.empty())
    return std::nullopt;
  // The cache names a file by where its links lead.
  for (std::string &Path : Own.Facts.Paths)
    Path = realPathOf(Path);
  std::vector<FileFacts> Units{Own.Facts};
  const Program Alone(Units);
  for (const auto &Other : Others)
    Units.push_back(Other->Parsed.Facts);
  const Program Linked(std::move(Units));
  const auto SettingsOf = [&](uint32_t) -> const Settings & { return Values; };
  ReviewOptions Options{SettingsOf};
  Options.Only = &Alone;
  Review Made = review(Linked, Options);
  Importer Places(Own, Others, Sources, Own.Facts.Paths.front());
  std::vector<Finding> Shown;
  for (Finding &Found : Made.Findings)
    if (Places.bringIn(Found))
      Shown.push_back(std::move(Found));
  Made.Findings = std::move(Shown);
  return Made;
}

void refreshStaleEntries() {
  OpenCaches &Caches = openCaches();
  const std::lock_guard Lock(Caches.Guard);
  Caches.WantsRefresh = true;
  if (!Caches.All.empty() && !std::exchange(Caches.IsRefreshing, true))
    std::thread(refreshWhileWanted).detach();
}

} // namespace forkjoin
