#include "tools/driver/PrefixPlan.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace forkjoin::driver {

/// The cost of precompiling, in parses of the same headers.
constexpr double BuildCost = 1.2;
/// The tokens that a prefix must save from being parsed.
constexpr double LeastGain = 50000;
/// Each takes tens of megabytes, and a file descriptor.
constexpr size_t MostPerDialect = 16, MostInAll = 128;

void PrefixPlanner::add(size_t File, const Survey &Seen) {
  Group &Files = ByDialect[Seen.Dialect];
  Member &Added = Files.Members[File];
  Added.OtherMacros = Seen.OtherMacros;
  for (const std::string &Macro : Seen.Macros)
    if (!is_contained(Files.Macros, Macro))
      Files.Macros.push_back(Macro);
  for (const SurveyedHeader &Header : Seen.Headers) {
    const auto [Known, IsNew] =
        Files.Numbers.try_emplace(Header.Identity, Files.Headers.size());
    const uint32_t Number = Known->second;
    if (IsNew)
      Files.Headers.push_back(Header);
    else if (!Header.Name.empty())
      Files.Headers[Number].Name = Header.Name;
    Added.Has.resize(Files.Headers.size());
    Added.Free.resize(Files.Headers.size());
    if (!Added.Has.test(Number))
      Added.Order.push_back(Number);
    Added.Has.set(Number);
    if (Header.IsFree)
      Added.Free.set(Number);
  }
}

/// For each header: all that is common to those of \p Among that include it.
void PrefixPlanner::propose(const Group &Files, ArrayRef<size_t> Among,
                            bool WithOwnHeaders, Candidates &Known) {
  for (const auto [Number, Header] : enumerate(Files.Headers)) {
    if (Header.Name.empty())
      continue;
    Candidate Next;
    BitVector Common(Files.Headers.size(), true);
    for (const size_t File : Among) {
      const Member &One = Files.Members.at(File);
      const BitVector &Has = WithOwnHeaders ? One.Has : One.Free;
      if (Number < Has.size() && Has.test(Number)) {
        Next.Users.push_back(File);
        Common &= Has;
      }
    }
    if (Next.Users.size() < FewestSharers || Known.contains(Common))
      continue;
    for (const unsigned Shared : Common.set_bits())
      Next.Cost += Files.Headers[Shared].Cost;
    Known.try_emplace(std::move(Common), std::move(Next));
  }
}

PlannedPrefix PrefixPlanner::describe(const Group &Files,
                                      const BitVector &Common,
                                      ArrayRef<size_t> Users) {
  BitVector Free = Common;
  for (const size_t File : Users)
    Free &= Files.Members.at(File).Free;
  PlannedPrefix Plan{"", Users.front(), Files.Macros};
  const Member &Builder = Files.Members.at(Plan.Builder);
  std::string Own;
  for (const uint32_t Number : Builder.Order) {
    const SurveyedHeader &Header = Files.Headers[Number];
    if (!Header.Name.empty() && (Header.IsOwn ? Common : Free).test(Number))
      (Header.IsOwn ? Own : Plan.Source) += "#include " + Header.Name + "\n";
  }
  Plan.HasOwnHeaders = !Own.empty();
  if (Plan.HasOwnHeaders) {
    Plan.Source += Own + "#define " + PrefixMacro.str() + "\n";
    append_range(Plan.Macros, Builder.OtherMacros);
  }
  return Plan;
}

// The candidate that saves most is taken, and the files that it serves propose
// larger ones, until none is worth its cost.
void PrefixPlanner::planGroup(uint64_t Dialect, const Group &Files,
                              std::vector<size_t> Among, bool WithOwnHeaders,
                              std::vector<PlannedPrefix> &Plans) {
  Candidates Known;
  DenseMap<size_t, double> Saved;
  for (size_t Count = 0; Count < MostPerDialect && Plans.size() < MostInAll;
       ++Count) {
    propose(Files, Among, WithOwnHeaders, Known);
    const Candidates::value_type *Best = nullptr;
    double BestGain = LeastGain;
    for (const auto &Next : Known) {
      double Gain = -BuildCost * Next.second.Cost;
      for (const size_t File : Next.second.Users)
        Gain += std::max(0.0, Next.second.Cost - Saved.lookup(File));
      if (Gain > BestGain) {
        Best = &Next;
        BestGain = Gain;
      }
    }
    if (!Best)
      return;
    const auto &[Common, Taken] = *Best;
    Among = Taken.Users;
    for (const size_t File : Among)
      Saved[File] = std::max(Saved[File], Taken.Cost);
    PlannedPrefix Plan = describe(Files, Common, Among);
    Plan.Dialect = Dialect;
    if (!Plan.Source.empty())
      Plans.push_back(std::move(Plan));
  }
}

std::vector<PlannedPrefix> PrefixPlanner::plan(ArrayRef<size_t> Among,
                                               bool WithOwnHeaders) const {
  std::vector<PlannedPrefix> Plans;
  for (const auto &[Dialect, Files] : ByDialect) {
    std::vector<size_t> Members;
    for (const size_t File : Among)
      if (Files.Members.contains(File))
        Members.push_back(File);
    planGroup(Dialect, Files, std::move(Members), WithOwnHeaders, Plans);
  }
  return Plans;
}

std::vector<size_t> PrefixPlanner::usersOf(const PlannedPrefix &Plan,
                                           const Survey &Built) const {
  // A name may have led to one of the builder's own headers.
  if (!Plan.HasOwnHeaders && Built.UserTokens != 0)
    return {};
  const Group &Files = ByDialect.at(Plan.Dialect);
  BitVector Needed(Files.Headers.size()), NeededFree = Needed;
  for (const SurveyedHeader &Header : Built.Headers) {
    const auto Known = Files.Numbers.find(Header.Identity);
    if (Known == Files.Numbers.end())
      return {};
    (Header.IsOwn || Header.IsNested ? Needed : NeededFree).set(Known->second);
  }
  std::vector<size_t> Users;
  for (const auto &[File, Includes] : Files.Members)
    if (BitVector(Needed).reset(Includes.Has).none() &&
        BitVector(NeededFree).reset(Includes.Free).none())
      Users.push_back(File);
  return Users;
}

} // namespace forkjoin::driver
