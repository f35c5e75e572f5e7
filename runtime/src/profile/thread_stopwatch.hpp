#ifndef FJ_SRC_PROFILE_THREAD_STOPWATCH_HPP
#define FJ_SRC_PROFILE_THREAD_STOPWATCH_HPP

#include <fj/detail/stopwatch.hpp>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <sys/resource.h>

namespace fj::detail {

/// Wall time, less that for which the thread was preempted: a span is a
/// maximum, so it would collect every such gap. Time that the thread chose to
/// wait counts.
///
/// The thread's CPU time takes a system call to read, so it is sampled only as
/// often as a gap could have passed.
class thread_stopwatch final : public stopwatch {
public:
  void start() noexcept override { started_ = clock::now(); }

  std::chrono::nanoseconds stop() noexcept override {
    const clock::time_point now = clock::now();
    const std::chrono::nanoseconds elapsed = now - started_;
    if (now - last_.wall < shortest_gap)
      return elapsed;
    const sample before = last_;
    last_ = take_sample();
    if (last_.waits != before.waits)
      return elapsed;
    const auto gap = (last_.wall - before.wall) - (last_.cpu - before.cpu);
    return gap < shortest_gap / 4 ? elapsed : elapsed - std::min(gap, elapsed);
  }

private:
  using clock = std::chrono::steady_clock;

  static constexpr std::chrono::microseconds shortest_gap{20};

  struct sample {
    clock::time_point wall;
    std::chrono::nanoseconds cpu;
    long waits;
  };

  static sample take_sample() noexcept {
    rusage usage{};
    getrusage(RUSAGE_THREAD, &usage);
    timespec cpu{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &cpu);
    return {clock::now(),
            std::chrono::seconds(cpu.tv_sec) +
                std::chrono::nanoseconds(cpu.tv_nsec),
            usage.ru_nvcsw};
  }

  sample last_ = take_sample();
  clock::time_point started_;
};

} // namespace fj::detail

#endif // FJ_SRC_PROFILE_THREAD_STOPWATCH_HPP
