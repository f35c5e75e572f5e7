#include "scheduler.hpp"

namespace fj::detail {

pool_metrics scheduler::metrics() const noexcept {
  pool_metrics now{
      .parallelism = options.parallelism,
      .queued = callbacks_.size() + outside_forks_.size() + submissions_.size(),
      .failures = events.failures.load(),
      .cancellations = events.cancellations.load(),
      .blocks_at_cap = events.blocks_at_cap.load(),
      .computations = events.computations.load(),
      .computation_time =
          std::chrono::nanoseconds(events.computation_time.load()),
      .longest_computation =
          std::chrono::nanoseconds(events.longest_computation.load())};
  for (const auto &each : workers()) {
    const worker_state state = each->state.load();
    if (is_spare(*each) && state != worker_state::vacant)
      ++now.spares;
    if (state == worker_state::running || state == worker_state::joining ||
        state == worker_state::calling)
      ++now.active;
    if (state == worker_state::running && !each->blocked.load())
      ++now.running;
    now.queued += each->size() + each->backlog.size();
    now.steals += each->steals.load();
  }
  return now;
}

} // namespace fj::detail
