#ifndef FJ_BENCH_MEASURE_HPP
#define FJ_BENCH_MEASURE_HPP

#include <chrono>
#include <cstdint>
#include <functional>
#include <string_view>

namespace bench {

struct request {
  std::string_view workload;
  int workers = 1;
  std::chrono::milliseconds budget{};
};

struct measurement {
  double seconds = 0;
  std::uint64_t result = 0; ///< The same for every correct runtime.
};

/// The best time of `run` within the budget. `reset` comes before each run and
/// `result` after it, untimed. Throws if the result ever changes.
measurement best_time(
    const request &asked, const std::function<void()> &run,
    const std::function<std::uint64_t()> &result,
    const std::function<void()> &reset = [] {});

/// The median time of `run`, with a pause before each in which workers sleep.
measurement median_time_after_pause(const request &asked,
                                    const std::function<void()> &run);

/// The CPU time that the workers use in each second of doing nothing.
measurement idle_cpu_time(const request &asked);

measurement measure_serial(const request &asked);
measurement measure_fj(const request &asked);
measurement measure_fj_invoke_all(const request &asked);
measurement measure_fj_task_group(const request &asked);
measurement measure_onetbb(const request &asked);
measurement measure_openmp(const request &asked);
measurement measure_taskflow(const request &asked);

} // namespace bench

#endif // FJ_BENCH_MEASURE_HPP
