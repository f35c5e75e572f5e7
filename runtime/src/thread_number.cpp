#include <fj/accumulators.hpp>

#include <algorithm>
#include <mutex>
#include <vector>

namespace fj::detail {
namespace {

struct number_registry {
  std::mutex mutex;
  std::vector<bool> taken{true}; // 0 means that a thread has no number.
};

number_registry &registry() {
  // Never destroyed: threads may end after the static destructors have run.
  static number_registry &shared = *new number_registry;
  return shared;
}

struct number_lease {
  ~number_lease() {
    const std::scoped_lock lock(registry().mutex);
    registry().taken[std::exchange(own_thread_number, 0)] = false;
  }
};

} // namespace

std::uint32_t claim_thread_number() {
  const std::scoped_lock lock(registry().mutex);
  std::vector<bool> &taken = registry().taken;
  const auto number = static_cast<std::uint32_t>(
      std::find(taken.begin(), taken.end(), false) - taken.begin());
  if (number == taken.size())
    taken.push_back(true);
  taken[number] = true;
  own_thread_number = number;
  thread_local const number_lease lease;
  return number;
}

} // namespace fj::detail
