// What the service and its naive twin have in common.
#ifndef FJ_EXAMPLE_PRICING_HPP
#define FJ_EXAMPLE_PRICING_HPP

#include <fj/fj.hpp>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace example {

inline constexpr int requests = 16;
inline constexpr int suppliers = 8;

/// Empty if the supplier did not answer; the list price then stands in.
using price = std::optional<std::uint64_t>;
inline constexpr std::uint64_t list_price = 1200;

struct quote {
  std::uint64_t value = 0;
  long fallbacks = 0;
};

/// The cost in one random scenario, where each supplier adds a surcharge.
inline std::uint64_t cheapest(const std::vector<price> &prices,
                              std::uint64_t scenario) {
  std::uint64_t best = UINT64_MAX;
  for (const price &each : prices) {
    scenario = scenario * 6364136223846793005U + 1;
    best = std::min(best, each.value_or(list_price) + (scenario >> 56));
  }
  return best;
}

/// The CPU-bound part: the mean cost over many scenarios.
inline quote evaluate(const std::vector<price> &prices) {
  constexpr int scenarios = 200'000;
  const std::uint64_t total = fj::parallel_reduce(
      0, scenarios, std::uint64_t{0},
      [&](int scenario) { return cheapest(prices, scenario); }, std::plus<>());
  return {total / scenarios, std::ranges::count(prices, price())};
}

inline std::chrono::milliseconds timeout_argument(int argc, char **argv) {
  const std::string_view text = argc > 1 ? argv[1] : "100";
  int count = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), count);
  if (argc > 2 || error != std::errc() || end != text.end() || count < 1) {
    std::fprintf(stderr, "usage: %s [TIMEOUT_IN_MS]\n", argv[0]);
    std::exit(2);
  }
  return std::chrono::milliseconds(count);
}

inline void print_summary(const std::vector<quote> &quotes) {
  quote total;
  for (const quote &each : quotes) {
    total.value += each.value;
    total.fallbacks += each.fallbacks;
  }
  std::printf("%zu quotes worth %ju, with %ld fallbacks\n", quotes.size(),
              std::uintmax_t{total.value}, total.fallbacks);
}

} // namespace example

#endif // FJ_EXAMPLE_PRICING_HPP
