#include "tools/clangd/ProjectCache.h"
#include "facts/Serialize.h"
#include "tools/driver/Cache.h"
#include "tools/resources/ResourceDir.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace forkjoin {

using driver::Observation;

static std::string contentsOf(const llvm::Twine &Path) {
  const auto Buffer =
      llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                  /*RequiresNullTerminator=*/false,
                                  /*IsVolatile=*/true);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

const std::string &commandPath() {
  static const std::string Path = [] {
    const std::string Beside =
        llvm::sys::path::parent_path(executablePath()).str() + "/forkjoin-tidy";
    return llvm::sys::fs::can_execute(Beside) ? Beside : "";
  }();
  return Path;
}

/// Nothing if it has no database, and empty if that has no cache.
static std::optional<std::string> buildFolderAt(const llvm::Twine &Folder) {
  llvm::SmallString<256> Database;
  if (llvm::sys::fs::real_path(Folder + "/compile_commands.json", Database))
    return std::nullopt;
  const std::string Real = llvm::sys::path::parent_path(Database).str();
  return llvm::sys::fs::exists(Real + driver::CacheFolder) ? Real : "";
}

std::string findBuildFolder(llvm::StringRef File) {
  const auto *Given = static_cast<llvm::cl::opt<std::string> *>(
      llvm::cl::getRegisteredOptions().lookup("compile-commands-dir"));
  if (Given && !Given->getValue().empty())
    return buildFolderAt(Given->getValue()).value_or("");
  // Where clangd looks.
  for (llvm::StringRef Folder = llvm::sys::path::parent_path(File);
       !Folder.empty(); Folder = llvm::sys::path::parent_path(Folder))
    for (const char *Below : {"", "/build"})
      if (const auto Found = buildFolderAt(Folder + Below))
        return *Found;
  return "";
}

std::string ProjectCache::absolute(llvm::StringRef Path) const {
  llvm::SmallString<256> Full(llvm::sys::path::is_absolute(Path) ? ""
                                                                 : Index.Root);
  llvm::sys::path::append(Full, Path);
  return std::string(Full);
}

const ProjectCache::KnownFile &ProjectCache::lookAt(const std::string &Path) {
  KnownFile &Known = Files[Path];
  if (Known.Round == Round)
    return Known;
  llvm::sys::fs::file_status Status;
  if (llvm::sys::fs::status(Path, Status))
    return Known = {{}, 0, 0, Round};
  const auto Stamp = std::tuple(Status.getUniqueID(), Status.getSize(),
                                Status.getLastModificationTime());
  // A file's date may not have moved on since it was last written.
  const bool IsRecent = std::chrono::abs(std::chrono::system_clock::now() -
                                         Status.getLastModificationTime()) <
                        std::chrono::seconds(2);
  if (llvm::sys::fs::is_directory(Status))
    Known = {{}, 2, 0};
  else if (Known.Stamp != Stamp)
    Known = {IsRecent ? decltype(Stamp)() : Stamp, 1,
             llvm::xxh3_64bits(contentsOf(Path))};
  Known.Round = Round;
  return Known;
}

bool ProjectCache::stillHolds(const Observation &Then) {
  const bool IsContents = Then.Asked == Observation::Contents;
  // Outside the project, only what was read is worth a look at each edit.
  const bool IsOutside = llvm::sys::path::is_absolute(Then.Path);
  if (IsOutside ? !IsContents || Then.Answer == 0
                : !IsContents && Then.Asked != Observation::Kind)
    return true;
  const KnownFile &Now = lookAt(absolute(Then.Path));
  // The command may have made up an omp.h.
  return Then.Answer == (IsContents ? Now.Contents : Now.Kind) ||
         (IsOutside && Now.Kind == 0 &&
          llvm::sys::path::filename(Then.Path) == "omp.h");
}

bool ProjectCache::reopen() {
  ++Round;
  const std::string Path =
      BuildFolder + driver::CacheFolder + "/" + driver::IndexName;
  if (const uint64_t Now = lookAt(Path).Contents; Now != IndexContents) {
    IndexContents = Now;
    Index = load<driver::CacheIndex>(contentsOf(Path))
                .value_or(driver::CacheIndex());
    Definers.clear();
    for (const driver::IndexedUnit &Row : Index.Units)
      for (const uint64_t Symbol : Row.Symbols)
        Definers.emplace(Symbol, &Row);
  }
  // Bounds the memory of a long session.
  constexpr size_t ManyEntries = 256;
  if (Entries.size() > ManyEntries)
    Entries.clear();
  // Only the build that wrote the facts is sure to agree with this one on them.
  static const uint64_t Command = llvm::xxh3_64bits(contentsOf(commandPath()));
  return Index.Program == Command &&
         llvm::all_of(Index.Settings, [&](const Observation &Then) {
           return stillHolds(Then);
         });
}

std::vector<const driver::IndexedUnit *>
ProjectCache::definersOf(uint64_t Symbol) const {
  std::vector<const driver::IndexedUnit *> Rows;
  llvm::append_range(Rows, llvm::make_second_range(
                               llvm::make_range(Definers.equal_range(Symbol))));
  llvm::sort(Rows);
  return Rows;
}

ProjectCache::KnownEntry
ProjectCache::loadEntry(const std::string &Path) const {
  const std::string Saved = contentsOf(Path);
  KnownEntry Made{llvm::xxh3_64bits(Saved), 0, nullptr};
  const auto Entry = load<driver::CacheEntry>(Saved);
  if (!Entry)
    return Made;
  auto Inputs = load<std::vector<Observation>>(Entry->Inputs);
  auto Parsed = load<driver::Unit>(Entry->Unit);
  if (!Inputs || !Parsed)
    return Made;
  CachedUnit Loaded{std::move(*Parsed), std::move(*Inputs), {}};
  FileFacts &Facts = Loaded.Parsed.Facts;
  for (std::string &Name : Facts.Paths) {
    llvm::SmallString<256> Full(absolute(Name));
    llvm::sys::path::remove_dots(Full, /*remove_dot_dot=*/true);
    Name = Full.str();
  }
  for (uint32_t Number = 0; Number < Facts.Functions.size(); ++Number)
    driver::forEachSymbol(Facts, Facts.Functions[Number], [&](uint64_t Symbol) {
      Loaded.Defines.emplace(Symbol, Number);
    });
  Made.Key = Entry->Key;
  Made.Loaded = std::make_shared<const CachedUnit>(std::move(Loaded));
  return Made;
}

std::shared_ptr<const CachedUnit>
ProjectCache::read(const driver::IndexedUnit &Row) {
  const std::string Path = BuildFolder + driver::CacheFolder + "/" + Row.Entry;
  KnownEntry &Known = Entries[Index.Root + Path];
  if (Known.Contents != lookAt(Path).Contents)
    Known = loadEntry(Path);
  if (Known.Loaded && Known.Key == Row.Key &&
      llvm::all_of(Known.Loaded->Inputs,
                   [&](const Observation &Then) { return stillHolds(Then); }))
    return Known.Loaded;
  return nullptr;
}

std::vector<std::string> ProjectCache::staleFiles() {
  std::set<std::string> Stale;
  if (reopen())
    for (const driver::IndexedUnit &Row : Index.Units)
      if (const std::string Path = absolute(Row.Path);
          Wanted.contains(Path) && lookAt(Path).Kind != 0 && !read(Row))
        Stale.insert(Path);
  return {Stale.begin(), Stale.end()};
}

} // namespace forkjoin
