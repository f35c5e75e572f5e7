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
    if (is_spare(*each) && each->duty.load() != worker_duty::vacant)
      ++now.spares;
    if (each->active.load()) {
      ++now.active;
      if (!each->blocked.load() && !joining_.contains(each->index) &&
          !calling_.contains(each->index))
        ++now.running;
    }
    now.queued += each->size() + each->backlog.size();
    now.steals += each->steals.load();
  }
  return now;
}

} // namespace fj::detail
