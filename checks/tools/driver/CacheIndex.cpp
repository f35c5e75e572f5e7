#include "tools/driver/CacheIndex.h"
#include "facts/Serialize.h"
#include "model/ModelFile.h"
#include "tools/driver/Database.h"
#include "tools/driver/Gather.h"
#include "tools/resources/ResourceDir.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"
#include <set>

using namespace llvm;

namespace forkjoin::driver {

static uint64_t hashOfFile(StringRef Path) {
  const auto Buffer = MemoryBuffer::getFile(Path);
  return Buffer ? xxh3_64bits((*Buffer)->getBuffer()) : 0;
}

static std::set<std::string> modelFilesOf(ArrayRef<Command> Commands,
                                          const Workspace &Names) {
  std::set<std::string> Paths;
  DenseSet<const Configuration *> Seen;
  for (const Command &What : Commands)
    if (Seen.insert(What.Config).second)
      for (const std::string &Name : What.Config->Values.ModelFiles)
        if (const auto Path = expectedToOptional(
                findModelFile(Name, Names.absolute(What.Path))))
          Paths.insert(canonical(*Path));
  return Paths;
}

void updateIndex(Snapshot &Parsed, ArrayRef<Command> Commands,
                 ArrayRef<uint64_t> Keys, const Workspace &Names) {
  StringRef BuildDir = Parsed.Kept.folder();
  if (Parsed.Of != Revision::WorkTree || !BuildDir.consume_back(CacheFolder))
    return;
  CacheIndex Made{hashOfFile(executablePath()), Names.root(), {}, {}};
  std::set<std::string> Settings = modelFilesOf(Commands, Names);
  Settings.insert((BuildDir + "/" + DatabaseName).str());

  StringSet<> Listed;
  // One copy of a function in a header is enough.
  DenseSet<StringRef> Inline;
  for (const auto [Next, What, Key] : zip_equal(Parsed.Units, Commands, Keys)) {
    Listed.insert(Next.Path);
    IndexedUnit &Row = Made.Units.emplace_back(
        IndexedUnit{Next.Path, Cache::entryName(What, Parsed.Of), Key, {}});
    for (const Function &Each : Next.Facts.Functions)
      if (!Each.has(IsHeaderInline) ||
          (Each.has(IsVirtual) &&
           Inline.insert(Next.Facts.Strings[Each.Key]).second))
        forEachSymbol(Next.Facts, Each,
                      [&](uint64_t Symbol) { Row.Symbols.push_back(Symbol); });
  }

  const std::string Before = Parsed.Kept.findShared(IndexName).front();
  if (std::optional<CacheIndex> Old = load<CacheIndex>(Before);
      Old && Old->Program == Made.Program && Old->Root == Made.Root &&
      ObservationChecker(Parsed.Tree, Names).stillHold(Old->Settings)) {
    for (const Observation &Each : Old->Settings)
      Settings.insert(Each.Path);
    for (IndexedUnit &Row : Old->Units)
      if (!Listed.contains(Row.Path))
        Made.Units.push_back(std::move(Row));
  }
  sort(Made.Units, [](const IndexedUnit &A, const IndexedUnit &B) {
    return std::tie(A.Path, A.Entry) < std::tie(B.Path, B.Entry);
  });
  for (const std::string &Path : Settings)
    Made.Settings.push_back({Path, Observation::Contents, hashOfFile(Path)});
  // Without it, the editor only sees less.
  if (const std::string Now = save(Made); Now != Before)
    consumeError(Parsed.Kept.storeShared(IndexName, Parsed.Of, Now));
}

} // namespace forkjoin::driver
