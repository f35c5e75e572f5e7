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
  for (const std::string &Macro : Seen.Macros)
    if (!is_contained(Files.Macros, Macro))
      Files.Macros.push_back(Macro);
  for (const SystemHeader &Header : Seen.Headers) {
    const auto [Known, IsNew] =
        Files.Numbers.try_emplace(Header.Identity, Files.Headers.size());
    const uint32_t Number = Known->second;
    if (IsNew)
      Files.Headers.push_back(Header);
    else if (!Header.Name.empty())
      Files.Headers[Number].Name = Header.Name;
    Added.Has.resize(Files.Headers.size());
    if (!Added.Has.test(Number))
      Added.Order.push_back(Number);
    Added.Has.set(Number);
  }
}

/// For each header: all that is common to those of \p Among that include it.
void PrefixPlanner::propose(const Group &Files, ArrayRef<size_t> Among,
                            Candidates &Known) {
  for (const auto [Number, Header] : enumerate(Files.Headers)) {
    if (Header.Name.empty())
      continue;
    Candidate Next;
    BitVector Common(Files.Headers.size(), true);
    for (const size_t File : Among) {
      const BitVector &Has = Files.Members.at(File).Has;
      if (Number < Has.size() && Has.test(Number)) {
        Next.Users.push_back(File);
        Common &= Has;
      }
    }
    if (Next.Users.size() < FewestSharers || Known.contains(Common))
      continue;
    for (const unsigned Shared : Common.set_bits())
      Next.Tokens += Files.Headers[Shared].Tokens;
    Known.try_emplace(std::move(Common), std::move(Next));
  }
}

// The candidate that saves most is taken, and the files that it serves propose
// larger ones, until none is worth its cost.
void PrefixPlanner::planGroup(uint64_t Dialect, const Group &Files,
                              std::vector<PlannedPrefix> &Plans) {
  Candidates Known;
  std::vector<size_t> Among;
  append_range(Among, make_first_range(Files.Members));
  DenseMap<size_t, double> Saved;
  for (size_t Count = 0; Count < MostPerDialect && Plans.size() < MostInAll;
       ++Count) {
    propose(Files, Among, Known);
    const Candidates::value_type *Best = nullptr;
    double BestGain = LeastGain;
    for (const auto &Next : Known) {
      double Gain = -BuildCost * Next.second.Tokens;
      for (const size_t File : Next.second.Users)
        Gain += std::max(0.0, Next.second.Tokens - Saved.lookup(File));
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
      Saved[File] = std::max(Saved[File], Taken.Tokens);
    PlannedPrefix Plan{"", Among.front(), Files.Macros, Dialect};
    for (const uint32_t Number : Files.Members.at(Plan.Builder).Order)
      if (Common.test(Number) && !Files.Headers[Number].Name.empty())
        Plan.Source += "#include <" + Files.Headers[Number].Name + ">\n";
    Plans.push_back(std::move(Plan));
  }
}

std::vector<PlannedPrefix> PrefixPlanner::plan() const {
  std::vector<PlannedPrefix> Plans;
  for (const auto &[Dialect, Files] : ByDialect)
    planGroup(Dialect, Files, Plans);
  return Plans;
}

std::vector<size_t> PrefixPlanner::usersOf(const PlannedPrefix &Plan,
                                           const Survey &Built) const {
  // A name may have led to one of the builder's own headers.
  if (Built.UserTokens != 0)
    return {};
  const Group &Files = ByDialect.at(Plan.Dialect);
  BitVector Needed(Files.Headers.size());
  for (const SystemHeader &Header : Built.Headers) {
    const auto Known = Files.Numbers.find(Header.Identity);
    if (Known == Files.Numbers.end())
      return {};
    Needed.set(Known->second);
  }
  std::vector<size_t> Users;
  for (const auto &[File, Includes] : Files.Members) {
    BitVector Missing = Needed;

    if (Missing.reset(Includes.Has).none())
      Users.push_back(File);
  }
  return Users;
}

} // namespace forkjoin::driver
