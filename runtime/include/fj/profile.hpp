// Measures how parallel a computation is, on any machine.
#ifndef FJ_PROFILE_HPP
#define FJ_PROFILE_HPP

#include <fj/annotations.h>
#include <fj/detail/stopwatch.hpp>
#include <fj/managed_block.hpp>
#include <fj/pool.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

namespace fj {

struct profile_options {
  /// Loops with an automatic grain are cut as for this many: 1 to 4096.
  detail::any_size workers = 64;
  /// Each piece counts with its best time in this many runs, which takes the
  /// machine's noise out of the span. Every run must fork alike.
  detail::any_size runs = 1;
};

struct profile_report {
  /// A leaf is a task that forks nothing, or what a task does between a fork
  /// and the next join. The two percentiles are within 2%.
  struct leaf_times {
    std::uint64_t count = 0;
    std::chrono::nanoseconds shortest{};
    std::chrono::nanoseconds median{};
    std::chrono::nanoseconds percentile_90{};
    std::chrono::nanoseconds longest{};
  };

  struct speed_up_range {
    double low = 1;  ///< With an unlucky schedule, and the runtime's own costs.
    double high = 1; ///< No scheduler can do better.
  };

  /// The most workers that the computation can keep busy: work / span.
  [[nodiscard]] FJ_NONBLOCKING double parallelism() const noexcept;

  /// Over the serial version. Throws std::invalid_argument for no workers.
  [[nodiscard]] FJ_NONBLOCKING speed_up_range
  speed_up(detail::any_size on_workers) const;

  /// All of the report, in a few lines.
  [[nodiscard]] FJ_NONBLOCKING std::string table() const;

  std::chrono::nanoseconds work{}; ///< The time of all tasks together.
  std::chrono::nanoseconds span{}; ///< That of the longest chain of them.
  std::uint64_t forks = 0;
  leaf_times leaves;
  std::size_t workers = 1; ///< From the options.
};

namespace detail {

class profiler;

/// While it lives, this thread is in no pool, and its forks go to a profiler.
class profiling_scope {
public:
  /// Without a stopwatch it uses the thread's own time.
  FJ_NONBLOCKING explicit profiling_scope(const profile_options &options,
                                          stopwatch *watch = nullptr);
  profiling_scope(const profiling_scope &) = delete;
  profiling_scope &operator=(const profiling_scope &) = delete;
  FJ_NONBLOCKING ~profiling_scope();

  /// Ends a run. True if the body must run again.
  [[nodiscard]] FJ_NONBLOCKING bool next_run();
  [[nodiscard]] FJ_NONBLOCKING profile_report report() const noexcept;

private:
  void leave() noexcept;

  blocking_scope stand_in_;
  deque *const outer_ = current_deque();
  const std::uint32_t epoch_ = process_epoch();
  std::unique_ptr<profiler> profiler_;
};

} // namespace detail

/// Runs `body` and all that it forks in this thread, as one worker would, and
/// times each piece. Throws std::invalid_argument for an option out of range,
/// and std::logic_error inside another profile or if two runs fork differently.
template <class Body>
[[nodiscard]] profile_report profile(Body &&body,
                                     const profile_options &options = {}) {
  detail::profiling_scope scope(options);
  do
    static_cast<void>(body());
  while (scope.next_run());
  return scope.report();
}

} // namespace fj

#endif // FJ_PROFILE_HPP
