// Measures one workload on one runtime. The script "run" compares them.
#include "measure.hpp"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <map>
#include <stdexcept>
#include <string>
#include <thread>
#include <unistd.h>
#include <vector>

namespace bench {
namespace {

using clock = std::chrono::steady_clock;
using seconds = std::chrono::duration<double>;

// Long enough for the workers of fj, oneTBB and Taskflow to fall asleep.
constexpr std::chrono::milliseconds pause{5};

double time_of(const std::function<void()> &run) {
  const auto start = clock::now();
  run();
  return seconds(clock::now() - start).count();
}

seconds cpu_time_of_other_threads() {
  std::chrono::nanoseconds total{};
  for (const auto &thread :
       std::filesystem::directory_iterator("/proc/self/task")) {
    if (thread.path().filename() == std::to_string(gettid()))
      continue;
    std::chrono::nanoseconds::rep on_cpu = 0;
    if (!(std::ifstream(thread.path() / "schedstat") >> on_cpu))
      throw std::runtime_error("cannot read a thread's schedstat");
    total += std::chrono::nanoseconds(on_cpu);
  }
  return total;
}

} // namespace

measurement best_time(const request &asked, const std::function<void()> &run,
                      const std::function<std::uint64_t()> &result,
                      const std::function<void()> &reset) {
  const auto end = clock::now() + asked.budget;
  reset();
  measurement best{time_of(run), result()};
  do {
    reset();
    best.seconds = std::min(best.seconds, time_of(run));
    if (result() != best.result)
      throw std::runtime_error("the result changed between two runs");
  } while (clock::now() < end);
  return best;
}

measurement median_time_after_pause(const request &asked,
                                    const std::function<void()> &run) {
  std::vector<double> times;
  const auto end = clock::now() + asked.budget;
  do {
    std::this_thread::sleep_for(pause);
    times.push_back(time_of(run));
  } while (clock::now() < end);
  std::ranges::sort(times);
  return {times[times.size() / 2]};
}

measurement idle_cpu_time(const request &asked) {
  std::this_thread::sleep_for(pause);
  const seconds start = cpu_time_of_other_threads();
  std::this_thread::sleep_for(asked.budget);
  return {(cpu_time_of_other_threads() - start) / asked.budget};
}

} // namespace bench

int main(int argc, char **argv) try {
  const std::map<std::string_view,
                 bench::measurement (*)(const bench::request &)>
      runtimes{{"serial", bench::measure_serial},
               {"fj", bench::measure_fj},
               {"fj::invoke_all", bench::measure_fj_invoke_all},
               {"fj::task_group", bench::measure_fj_task_group},
               {"oneTBB", bench::measure_onetbb},
               {"OpenMP", bench::measure_openmp},
               {"Taskflow", bench::measure_taskflow}};
  if (argc != 5 || !runtimes.contains(argv[1]))
    throw std::invalid_argument(
        "usage: fj-bench serial|fj|oneTBB|OpenMP|Taskflow WORKLOAD WORKERS "
        "MILLISECONDS");
  const bench::measurement measured =
      runtimes.at(argv[1])({argv[2], std::stoi(argv[3]),
                            std::chrono::milliseconds(std::stoi(argv[4]))});
  std::printf("%.9f %" PRIu64 "\n", measured.seconds, measured.result);
} catch (const std::exception &error) {
  std::fprintf(stderr, "fj-bench: %s\n", error.what());
  return 2;
}
