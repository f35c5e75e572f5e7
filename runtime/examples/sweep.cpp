// Picks a threshold for one computation. A profile of each threshold predicts
// the speed-up on a large machine, and a timed run shows that on this one. Put
// your own work in leaf().
//
// usage: fj-sweep [ELEMENTS [WORKERS]]
#include <fj/fj.hpp>
#include <fj/profile.hpp>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace {

using elements = std::span<const std::uint64_t>;
using milliseconds = std::chrono::duration<double, std::milli>;

// Not inlined, so that the serial version runs the same machine code.
[[gnu::noinline]] std::uint64_t leaf(elements values) {
  std::uint64_t total = 0;
  for (const std::uint64_t value : values)
    total += (value * value + 1) % (value | 1);
  return total;
}

std::uint64_t split(elements values, std::size_t threshold) {
  if (values.size() <= threshold)
    return leaf(values);
  const std::size_t half = values.size() / 2;
  auto upper = fj::fork([=] { return split(values.subspan(half), threshold); });
  const std::uint64_t lower = split(values.first(half), threshold);
  return lower + upper.join();
}

/// The best of several runs, in milliseconds. Each must give `expected`.
template <class Run> double best_time(std::uint64_t expected, Run run) {
  using clock = std::chrono::steady_clock;
  auto best = clock::duration::max();
  for (int attempt = 0; attempt < 7; ++attempt) {
    const auto start = clock::now();
    if (run() != expected)
      throw std::runtime_error("the result differs from the serial one");
    best = std::min(best, clock::now() - start);
  }
  return milliseconds(best).count();
}

/// Prints a row for each threshold, and returns the one that promises most.
std::size_t sweep(elements values, std::size_t workers) {
  const std::uint64_t expected = leaf(values);
  const double serial_time = best_time(expected, [&] {
    asm volatile(""
                 :
                 : "r"(values.data())
                 : "memory"); // Or it reuses a result.
    return leaf(values);
  });
  fj::pool pool;
  std::printf("serial: %.3f ms\n\n", serial_time);
  std::printf("threshold  median leaf, us  parallelism  expected on %-4zu  "
              "measured on %zu\n",
              workers, pool.parallelism());

  std::size_t best_threshold = 0;
  double best_speed_up = 0;
  for (std::size_t threshold = 1;; threshold *= 8) {
    const auto compute = [&] {
      return pool.invoke([&] { return split(values, threshold); });
    };
    const fj::profile_report profile =
        fj::profile(compute, {.workers = workers, .runs = 3});
    // Splitting adds work, which the serial version does not do.
    const double useful =
        std::min(1.0, serial_time / milliseconds(profile.work).count());
    const auto [low, high] = profile.speed_up(workers);
    std::printf("%9zu %16.3f %12.1f %8.1f to %-6.1f %13.2f\n", threshold,
                milliseconds(profile.leaves.median).count() * 1000,
                profile.parallelism(), useful * low, useful * high,
                serial_time / best_time(expected, compute));
    if (useful * low > best_speed_up) {
      best_speed_up = useful * low;
      best_threshold = threshold;
    }
    if (threshold >= values.size())
      return best_threshold;
  }
}

std::size_t parse_size(std::string_view text) {
  std::size_t size = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), size);
  if (error != std::errc() || end != text.end() || size == 0)
    throw std::invalid_argument(
        "ELEMENTS and WORKERS must be positive numbers");
  return size;
}

} // namespace

int main(int argc, char **argv) try {
  std::vector<std::uint64_t> values(argc > 1 ? parse_size(argv[1]) : 2'000'000);
  std::iota(values.begin(), values.end(), 0);

  const std::size_t workers = argc > 2 ? parse_size(argv[2]) : 16;

  const std::size_t threshold = sweep(values, workers);
  const fj::profile_report profile =
      fj::profile([&] { return split(values, threshold); },
                  {.workers = workers, .runs = 3});
  std::printf("\nWith a threshold of %zu:\n%s", threshold,
              profile.table().c_str());
} catch (const std::exception &error) {
  std::fprintf(stderr, "fj-sweep: %s\n", error.what());
  return EXIT_FAILURE;
}
