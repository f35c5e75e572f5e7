#include "tools/driver/PrefixPlan.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace forkjoin::driver {

/// The cost of precompiling, in parses of the same headers.
constexpr double BuildCost = 1.6;
/// Bytes of headers that a prefix must save from being parsed.
constexpr double LeastGain = 1 << 20;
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

// Each candidate is all that the files which include one header have in common.
// The one that saves most is taken, until none is worth its cost.
void PrefixPlanner::planGroup(uint64_t Dialect, const Group &Files,
                              std::vector<PlannedPrefix> &Plans) {
  struct Candidate {
    std::vector<size_t> Users;
    BitVector Common;
    double Bytes = 0;
  };
  std::vector<Candidate> Candidates;
  for (const auto [Number, Header] : enumerate(Files.Headers)) {
    if (Header.Name.empty())
      continue;
    Candidate Next{{}, BitVector(Files.Headers.size(), true)};
    for (const auto &[File, Includes] : Files.Members)
      if (Number < Includes.Has.size() && Includes.Has.test(Number)) {
        Next.Users.push_back(File);
        Next.Common &= Includes.Has;
      }
    for (const unsigned Shared : Next.Common.set_bits())
      Next.Bytes += Files.Headers[Shared].Size;
    if (Next.Users.size() >= FewestSharers)
      Candidates.push_back(std::move(Next));
  }

  DenseMap<size_t, double> Saved;
  for (size_t Count = 0; Count < MostPerDialect; ++Count) {
    const Candidate *Best = nullptr;
    double BestGain = LeastGain;
    for (const Candidate &Next : Candidates) {
      double Gain = -BuildCost * Next.Bytes;
      for (const size_t File : Next.Users)
        Gain += std::max(0.0, Next.Bytes - Saved.lookup(File));
      if (Gain > BestGain) {
        Best = &Next;
        BestGain = Gain;
      }
    }
    if (!Best || Plans.size() == MostInAll)
      return;
    for (const size_t File : Best->Users)
      Saved[File] = std::max(Saved[File], Best->Bytes);
    PlannedPrefix Plan{"", Best->Users.front(), Files.Macros, Dialect};
    for (const uint32_t Number : Files.Members.at(Plan.Builder).Order)
      if (Best->Common.test(Number) && !Files.Headers[Number].Name.empty())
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
