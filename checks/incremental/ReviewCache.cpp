#include "incremental/ReviewCache.h"
#include "incremental/Dependencies.h"
#include "incremental/Packing.h"

namespace forkjoin {
namespace {

constexpr llvm::StringLiteral WholeName = "review", PartsName = "roots";

struct KeptPart {
  uint64_t Key = 0;
  std::string Packed;
};

struct KeptReview {
  uint64_t Key = 0, Roots = 0;
  std::string Packed;
};

/// Each includes the build, and so does every key that is made from them.
std::vector<uint64_t> digestsOfUnits(const Program &Linked,
                                     const ReviewOptions &Options,
                                     uint64_t Build) {
  std::vector<uint64_t> Sums(Linked.units().size());
  inParallel(Sums.size(), Options.Threads, [&](size_t Unit) {
    Sums[Unit] =
        digestOf(Build, Linked.units()[Unit], Options.SettingsOf(Unit));
  });
  // Several commands may give one file the same facts, in an order that counts.
  llvm::StringMap<unsigned> Copies;
  for (auto [Sum, Facts] : llvm::zip(Sums, Linked.units()))
    Sum = digestOf(Sum, Copies[Facts.Paths.front()]++);
  return Sums;
}

class PartCache : public ReviewMemory {
public:
  PartCache(llvm::ArrayRef<uint64_t> Units, const Packing &Coder,
            const ReviewStore &Store, ReviewCounts &Counts)
      : Units(Units), Coder(Coder), Counts(Counts) {
    for (const std::string &Saved : Store.Read(PartsName))
      if (auto Parts = load<std::vector<KeptPart>>(Saved))
        for (KeptPart &Each : *Parts)
          Old.try_emplace(Each.Key, std::move(Each.Packed));
  }

  void open(const CallGraph &Graph, const Discipline &Known) override {
    Needs.emplace(Graph, Units);
    Locks = &Known;
    Guards = sumOf(Known.guardedArrays());
  }

  std::optional<RootReview> recall(FunctionId Root) override {
    auto Found = Old.find(keyOf(Root, /*AsksOfGuards=*/false));
    if (Found == Old.end())
      Found = Old.find(keyOf(Root, /*AsksOfGuards=*/true));
    if (Found == Old.end())
      return std::nullopt;
    std::optional<RootReview> Known = Coder.unpack<RootReview>(Found->second);
    if (Known) {
      New.push_back({Found->first, std::move(Found->second)});
      ++Counts.RootsReused;
    }
    return Known;
  }

  void keep(const RootReview &Made) override {
    New.push_back({keyOf(Made.Root, Made.AsksOfGuards), Coder.pack(Made)});
    ++Counts.RootsTraced;
  }

  /// Only what this review has used, so the cache does not grow with time.
  std::string saved() const { return save(New); }

private:
  uint64_t sumOf(llvm::ArrayRef<const Datum *> Data) const {
    uint64_t Sum = 0;
    for (const Datum *Each : Data) {
      // The number of a global begins with that of a unit.
      uint64_t Number = 0;
      const bool IsNumbered =
          Each->IsGlobal &&
          !llvm::StringRef(Each->Class).getAsInteger(10, Number) &&
          Number >> 32 < Units.size();
      Sum += IsNumbered ? digestOf(Units[Number >> 32],
                                   static_cast<uint32_t>(Number), Each->Path)
                        : digestOf(*Each);
    }
    return Sum;
  }

  uint64_t keyOf(FunctionId Root, bool AsksOfGuards) {
    return digestOf(Needs->below(Root), sumOf(Locks->heldByCallers(Root)),
                    AsksOfGuards, AsksOfGuards ? Guards : 0);
  }

  const Discipline *Locks = nullptr;
  uint64_t Guards = 0;
  llvm::ArrayRef<uint64_t> Units;
  const Packing &Coder;
  ReviewCounts &Counts;
  std::optional<Dependencies> Needs;
  std::unordered_map<uint64_t, std::string> Old;
  std::vector<KeptPart> New;
};

} // namespace

Review reviewIncrementally(const Program &Linked, ReviewOptions Options,
                           const ReviewStore &Store, ReviewCounts &Counts) {
  // This fails to compile for a new option, which the keys may have to cover.
  auto &[SettingsOf, Threads, IsAsked, GuardedBefore, Memory, Only] = Options;
  if (IsAsked || Only)
    return review(Linked, Options);
  const std::vector<uint64_t> Units =
      digestsOfUnits(Linked, Options, Store.Build);
  const uint64_t Key = digestOf(Store.Build, Units, GuardedBefore);
  const Packing Coder(Units);
  for (const std::string &Saved : Store.Read(WholeName))
    if (const auto Kept = load<KeptReview>(Saved); Kept && Kept->Key == Key)
      if (std::optional<Review> Known = Coder.unpack<Review>(Kept->Packed)) {
        Counts.RootsReused = Kept->Roots;
        return std::move(*Known);
      }

  PartCache Parts(Units, Coder, Store, Counts);
  Memory = &Parts;
  Review Made = review(Linked, Options);
  Store.Write(PartsName, Parts.saved());
  Store.Write(WholeName,
              save(KeptReview{Key, Counts.RootsReused + Counts.RootsTraced,
                              Coder.pack(Made)}));
  return Made;
}

} // namespace forkjoin
