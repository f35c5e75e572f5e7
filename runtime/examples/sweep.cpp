// Times one computation at many thresholds and worker counts, against its
// serial version. Put your own work in leaf() to pick its threshold.
//
// usage: fj-sweep [ELEMENTS]
#include <fj/fj.hpp>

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
  return std::chrono::duration<double, std::milli>(best).count();
}

/// Amdahl's law, speed-up = 1 / (s + (1 - s) / workers), solved for s.
double serial_fraction(double speed_up, double workers) {
  return (1 / speed_up - 1 / workers) / (1 - 1 / workers);
}

void sweep(elements values, fj::pool &pool, std::uint64_t expected,
           double serial_time) {
  const std::size_t workers = pool.parallelism();
  for (std::size_t threshold = 1;; threshold *= 8) {
    const double time = best_time(expected, [&] {
      return pool.invoke([&] { return split(values, threshold); });
    });
    const double speed_up = serial_time / time;
    std::printf("%7zu %10zu %9.3f %9.2f", workers, threshold, time, speed_up);
    if (workers > 1)
      std::printf(" %15.0f%%",
                  100 * serial_fraction(speed_up, double(workers)));
    std::printf("\n");
    if (threshold >= values.size())
      return;
  }
}

std::size_t parse_size(std::string_view text) {
  std::size_t size = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), size);
  if (error != std::errc() || end != text.end() || size == 0)
    throw std::invalid_argument("ELEMENTS must be a positive number");
  return size;
}

} // namespace

int main(int argc, char **argv) try {
  std::vector<std::uint64_t> values(argc > 1 ? parse_size(argv[1]) : 2'000'000);
  std::iota(values.begin(), values.end(), 0);

  const std::uint64_t expected = leaf(values);
  const double serial_time = best_time(expected, [&] {
    asm volatile(""
                 :
                 : "r"(values.data())
                 : "memory"); // Or it reuses a result.
    return leaf(values);
  });
  std::printf("serial: %.3f ms\n\n", serial_time);
  std::printf("workers  threshold        ms  speed-up  serial fraction\n");

  const std::size_t cpus = fj::pool_options().parallelism;
  for (std::size_t workers = 1;; workers = std::min(2 * workers, cpus)) {
    fj::pool pool(workers);
    sweep(values, pool, expected, serial_time);
    if (workers == cpus)
      return EXIT_SUCCESS;
  }
} catch (const std::exception &error) {
  std::fprintf(stderr, "fj-sweep: %s\n", error.what());
  return EXIT_FAILURE;
}
