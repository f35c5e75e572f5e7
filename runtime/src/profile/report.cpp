// What follows from a profile's measurements, and how they are shown.
#include <fj/profile.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <stdexcept>

namespace fj {
namespace {

// Round figures, in nanoseconds, from docs/fj-performance.md.
constexpr double fork_cost = 10;
constexpr double wake_up_cost = 50'000;

template <class... Values>
std::string format(const char *pattern, Values... values) {
  std::array<char, 128> text{};
  std::snprintf(text.data(), text.size(), pattern, values...);
  return text.data();
}

/// To three digits, or to the nanosecond.
std::string show(std::chrono::nanoseconds time) {
  constexpr std::array units{"ns", "us", "ms", "s"};
  double value = double(time.count());
  std::size_t unit = 0;
  for (; value >= 999.5 && unit + 1 < units.size(); ++unit)
    value /= 1000;
  const int decimals = unit == 0 || value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2;
  return format("%.*f %s", decimals, value, units[unit]);
}

} // namespace

double profile_report::parallelism() const noexcept {
  return span.count() > 0 ? double(work.count()) / double(span.count()) : 1;
}

profile_report::speed_up_range
profile_report::speed_up(detail::any_size on_workers) const {
  if (static_cast<std::ptrdiff_t>(on_workers) < 1)
    throw std::invalid_argument("fj: a speed-up needs at least one worker");
  if (work.count() <= 0)
    return {};
  // A greedy schedule takes at most span + (work - span) / workers. Workers
  // wake one after another, so a short computation ends before the last have
  // come.
  const double most = double(on_workers);
  const double shared =
      double((work - span).count()) + double(forks) * fork_cost;
  const double used =
      std::clamp(std::sqrt(2 * shared / wake_up_cost), 1.0, most);
  const double time =
      double(span.count()) + shared / used + wake_up_cost * (used - 1) / 2;
  return {double(work.count()) / time, std::min(most, parallelism())};
}

std::string profile_report::table() const {
  std::string counts = "workers       ";
  std::string lows = "speed-up, low ";
  std::string highs = "speed-up, high";
  for (std::size_t count = 1;; count = std::min(2 * count, workers)) {
    const speed_up_range range = speed_up(count);
    counts += format(" %6zu", count);
    lows += format(" %6.1f", range.low);
    highs += format(" %6.1f", range.high);
    if (count >= workers)
      break;
  }
  return "work            " + show(work) + "\n" + "span            " +
         show(span) + "\n" + "parallelism     " +
         format("%.1f", parallelism()) + "\n" + "forks           " +
         std::to_string(forks) + "\n" + "leaves          " +
         std::to_string(leaves.count) + ": shortest " + show(leaves.shortest) +
         ", median " + show(leaves.median) + ", 90% within " +
         show(leaves.percentile_90) + ", longest " + show(leaves.longest) +
         "\n" + counts + "\n" + lows + "\n" + highs + "\n";
}

} // namespace fj
