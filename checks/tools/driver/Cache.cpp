#include "tools/driver/Cache.h"
#include "facts/Serialize.h"
#include "tools/driver/Installation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace forkjoin::driver {

uint64_t keyOf(const Command &What, const Workspace &Names,
               StringRef ResourceDir) {
  std::vector<std::string> Parts = {
      utostr(buildIdentity()), ResourceDir.str(), utostr(What.ModelHash),
      Names.portable(What.Directory), Names.portable(What.File)};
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
  return xxh3_64bits(join(Parts, StringRef("\0", 1)));
}

Cache Cache::inMemory() {
  Cache Made;
  Made.Memory = std::make_shared<StringMap<std::string>>();
  return Made;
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

std::string Cache::entryName(const Command &What, Revision Of) {
  return utohexstr(xxh3_64bits(What.Path), true, 16) + "-" +
         utostr(What.Variant) + (Of == Revision::Base ? ".base" : ".facts");
}

static std::string sharedName(StringRef Name, Revision Of) {
  return (Name + (Of == Revision::Base ? ".base" : "")).str();
}

std::string Cache::read(StringRef Name) const {
  if (Memory)
    return Memory->lookup(Name);
  if (Folder.empty())
    return "";
  return expectedToOptional(readFile(Folder + "/" + Name.str())).value_or("");
}

Error Cache::write(StringRef Name, StringRef Bytes) {
  if (Memory)
    (*Memory)[Name] = Bytes;
  if (Folder.empty())
    return Error::success();
  return replaceFile(Folder + "/" + Name.str(), Bytes);
}

std::optional<std::string> Cache::find(const Command &What, uint64_t Key,
                                       ObservationChecker &Now) const {
  for (const Revision Of : {Revision::WorkTree, Revision::Base}) {
    auto Entry = load<CacheEntry>(read(entryName(What, Of)));
    if (!Entry || Entry->Key != Key)
      continue;
    const auto Inputs = load<std::vector<Observation>>(Entry->Inputs);
    if (Inputs && Now.stillHold(*Inputs))
      return std::move(Entry->Unit);
  }
  return std::nullopt;
}

Error Cache::store(const Command &What, Revision Of, const CacheEntry &Entry) {
  return keepsAnything() ? write(entryName(What, Of), save(Entry))
                         : Error::success();
}

std::vector<std::string> Cache::findShared(StringRef Name) const {
  return {read(sharedName(Name, Revision::WorkTree)),
          read(sharedName(Name, Revision::Base))};
}

Error Cache::storeShared(StringRef Name, Revision Of, StringRef Bytes) {
  return write(sharedName(Name, Of), Bytes);
}

} // namespace forkjoin::driver
