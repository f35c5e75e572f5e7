// Profiles computations whose work and span are known, on the real clock.
#include <fj/fj.hpp>
#include <fj/profile.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <functional>
#include <vector>

namespace {

using clock_type = std::chrono::steady_clock;

// A chain of dependent steps, so that its time is in proportion to their
// number.
[[gnu::noinline]] void spin(long steps) {
  for (unsigned long state = 1; steps != 0; --steps) {
    state *= 0x9E3779B97F4A7C15;
    asm volatile("" : "+r"(state));
  }
}

void tree(long leaves, long steps) {
  if (leaves == 1)
    return spin(steps);
  auto upper = fj::fork([=] { tree(leaves / 2, steps); });
  tree(leaves / 2, steps);
  upper.join();
}

struct computation {
  const char *name;
  long work; // In steps.
  long span;
  std::function<void()> run;
};

double nanoseconds_of(long steps) {
  const auto start = clock_type::now();
  spin(steps);
  return double((clock_type::now() - start).count());
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// The time of a step, under the same rule as the profile's pieces.
double step_time(int runs) {
  constexpr long steps = 100'000;
  std::vector<double> samples(15, HUGE_VAL);
  for (int run = 0; run < runs; ++run)
    for (double &best : samples)
      best = std::min(best, nanoseconds_of(steps));
  return median(samples) / steps;
}

void print_row(const computation &known) {
  const double step = step_time(5);
  std::printf("| %s | %.0f | %.0f |", known.name,
              step * double(known.work) / 1e3, step * double(known.span) / 1e3);
  for (const int runs : {1, 5}) {
    std::vector<double> works;
    std::vector<double> spans;
    for (int round = 0; round < 9; ++round) {
      const double now = step_time(runs);
      const fj::profile_report report = fj::profile(known.run, {.runs = runs});
      works.push_back(double(report.work.count()) / (now * double(known.work)));
      spans.push_back(double(report.span.count()) / (now * double(known.span)));
    }
    std::printf(" %.2f | %.2f |", median(works), median(spans));
  }
  std::puts("");
}

} // namespace

int main() {
  constexpr long million = 1'000'000;
  const std::vector<computation> computations{
      {"A tree of 32 leaves", 32 * million, million, [] { tree(32, million); }},
      {"A serial part, then a tree", 20 * million, 4 * million + million / 4,
       [] {
         spin(4 * million);
         tree(64, million / 4);
       }},
      {"A loop of growing iterations", 5050 * 5000, 100 * 5000,
       [] { fj::parallel_for(1, 101, [](long i) { spin(i * 5000); }, 1); }},
      {"Ten groups of eight in a row", 80 * million / 4, 10 * million / 4,
       [] {
         for (int phase = 0; phase < 10; ++phase) {
           fj::task_group group;
           for (int task = 0; task < 8; ++task)
             group.run([] { spin(million / 4); });
         }
       }},
      {"A tree of 1024 short leaves", 1024 * 20'000, 20'000,
       [] { tree(1024, 20'000); }},
      {"A tree of 16,384 tiny leaves", 16'384 * 1000, 1000,
       [] { tree(16'384, 1000); }}};
  std::puts("| Computation | Work, µs | Span, µs | Work, 1 run | Span, 1 run | "
            "Work, 5 runs | Span, 5 runs |\n"
            "| --- | --- | --- | --- | --- | --- | --- |");
  for (const computation &each : computations)
    print_row(each);
}
