#include "tools/driver/Cache.h"
#include "facts/Serialize.h"
#include "model/ModelFile.h"
#include "tools/driver/Installation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace forkjoin::driver {

namespace {

/// The other two are saved again inside, to be read only if the key matches.
struct CacheEntry {
  uint64_t Key = 0;
  std::string Inputs, Unit;
};

} // namespace

Expected<uint64_t> keyOf(const Command &What, const Workspace &Names,
                         StringRef ResourceDir) {
  std::vector<std::string> Parts = {utostr(buildIdentity()), ResourceDir.str(),
                                    Names.portable(What.Directory),
                                    Names.portable(What.File)};
  for (const StringRef Argument : What.Arguments) {
    Parts.push_back(Names.portable(Argument));
    if (Argument.ends_with("=native"))
      Parts.push_back(sys::getHostCPUName().str());
  }
  for (const StringRef Variable :
       {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "OBJC_INCLUDE_PATH",
        "OBJCPLUS_INCLUDE_PATH", "INCLUDE", "SDKROOT"})
    Parts.push_back(
        Names.portable(sys::Process::GetEnv(Variable).value_or("")));
  for (const std::string &Name : What.Config->Values.ModelFiles) {
    Expected<std::string> Path = findModelFile(Name, Names.absolute(What.Path));
    if (!Path)
      return Path.takeError();
    if (Error Failure = readFile(*Path).moveInto(Parts.emplace_back()))
      return Failure;
  }
  return xxh3_64bits(join(Parts, StringRef("\0", 1)));
}

Expected<Cache> Cache::open(StringRef Folder) {
  Cache Opened;
  Opened.Folder = canonical(Folder);
  const bool IsNew = !sys::fs::exists(Opened.Folder);
  std::error_code Failure = sys::fs::create_directories(Opened.Folder);
  if (!Failure)
    Failure = sys::fs::access(Opened.Folder + "/.", sys::fs::AccessMode::Write);
  if (Failure)
    return createStringError("cannot keep a cache in '" + Folder +
                             "': " + Failure.message());
  if (IsNew)
    if (Error Unwritten = replaceFile(Opened.Folder + "/.gitignore", "*\n"))
      return Unwritten;
  return Opened;
}

std::string Cache::pathOf(const Command &What, Revision Of) const {
  return Folder + "/" + utohexstr(xxh3_64bits(What.Path), true, 16) + "-" +
         utostr(What.Variant) + (Of == Revision::Base ? ".base" : ".facts");
}

std::optional<std::string> Cache::find(const Command &What, uint64_t Key,
                                       ObservationChecker &Now) const {
  if (Folder.empty())
    return std::nullopt;
  for (const Revision Of : {Revision::WorkTree, Revision::Base}) {
    const auto Saved = expectedToOptional(readFile(pathOf(What, Of)));
    auto Entry = load<CacheEntry>(Saved.value_or(""));
    if (!Entry || Entry->Key != Key)
      continue;
    const auto Inputs = load<std::vector<Observation>>(Entry->Inputs);
    if (Inputs && Now.stillHold(*Inputs))
      return std::move(Entry->Unit);
  }
  return std::nullopt;
}

Error Cache::store(const Command &What, Revision Of, uint64_t Key,
                   std::vector<Observation> Inputs,
                   std::string SavedUnit) const {
  if (Folder.empty())
    return Error::success();
  return replaceFile(pathOf(What, Of),
                     save(CacheEntry{Key, save(Inputs), std::move(SavedUnit)}));
}

} // namespace forkjoin::driver
