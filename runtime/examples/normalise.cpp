// Scales samples to [0, 1] in place. A reduction finds the extremes; then each
// iteration of a loop writes its own element and no other.
#include <fj/fj.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <random>
#include <span>
#include <vector>

namespace {

struct extremes {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  [[nodiscard]] double scale(double sample) const {
    return high > low ? (sample - low) / (high - low) : 0;
  }
};

extremes extremes_of(std::span<const double> samples) {
  const auto [low, high] = std::ranges::minmax(samples);
  return {low, high};
}

void normalise(std::span<double> samples) {
  const extremes range = fj::parallel_reduce(
      0, samples.size(), extremes(),
      [=](std::size_t begin, std::size_t end) {
        return extremes_of(samples.subspan(begin, end - begin));
      },
      [](extremes left, extremes right) {
        return extremes{std::min(left.low, right.low),
                        std::max(left.high, right.high)};
      });
  fj::parallel_for(0, samples.size(), [=](std::size_t i) {
    samples[i] = range.scale(samples[i]);
  });
}

} // namespace

int main() {
  std::minstd_rand random;
  std::uniform_real_distribution<double> celsius(-40, 55);
  std::vector<double> samples(2'000'000);
  std::ranges::generate(samples, [&] { return celsius(random); });

  std::vector<double> serial = samples;
  const extremes before = extremes_of(serial);
  for (double &sample : serial)
    sample = before.scale(sample);

  fj::pool pool;
  pool.invoke([&] { normalise(samples); });

  const extremes after = extremes_of(samples);
  std::printf("[%.2f, %.2f] became [%.2f, %.2f]\n", before.low, before.high,
              after.low, after.high);
  return samples == serial ? EXIT_SUCCESS : EXIT_FAILURE;
}
