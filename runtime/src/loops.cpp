#include <fj/loops.hpp>

#include "process.hpp"
#include "profile/profiler.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace fj::detail {
namespace {

std::uint64_t grain_for(std::uint64_t size, std::uint64_t tasks) noexcept {
  return (size - 1) / tasks + 1;
}

std::size_t workers_at_hand() {
  if (const scheduler *const current = current_scheduler())
    return parallelism_of(*current);
  if (const profiler *const profile = this_thread().profile)
    return profile->workers();
  return common_pool().parallelism();
}

} // namespace

void throw_bad_loop(const char *problem) {
  throw std::invalid_argument(std::string("fj: bad loop: ") + problem);
}

grain_size loop_grain(std::uint64_t size) {
  constexpr std::uint64_t tasks_per_worker = 8;
  return {grain_for(size, tasks_per_worker * workers_at_hand()), true};
}

grain_size reduce_grain(std::uint64_t size) noexcept {
  // Enough tasks for a large machine, once each has enough to repay a combine.
  constexpr std::uint64_t fewest_tasks = 64;
  constexpr std::uint64_t most_tasks = 1024;
  constexpr std::uint64_t ample_grain = 4096;
  return {
      grain_for(size, std::clamp(size / ample_grain, fewest_tasks, most_tasks)),
      false};
}

} // namespace fj::detail
