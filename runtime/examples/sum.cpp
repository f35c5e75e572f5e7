// The basic shape: below a threshold, compute. Above it, fork one half, compute
// the other, then join.
#include <fj/fj.hpp>

#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <span>
#include <vector>

namespace {

constexpr std::size_t threshold = 10'000;

long sum(std::span<const long> values) {
  if (values.size() <= threshold)
    return std::reduce(values.begin(), values.end());
  const std::size_t half = values.size() / 2;
  // Forking the upper half keeps each worker moving forwards through memory.
  auto upper = fj::fork([=] { return sum(values.subspan(half)); });
  const long lower = sum(values.first(half));
  return lower + upper.join();
}

} // namespace

int main() {
  std::vector<long> values(5'000'001);
  std::iota(values.begin(), values.end(), 1L);

  fj::pool pool;
  const long total = pool.invoke([&] { return sum(values); });

  std::printf("1 + 2 + ... + %ld = %ld\n", values.back(), total);
  const long serial = std::accumulate(values.begin(), values.end(), 0L);
  return total == serial ? EXIT_SUCCESS : EXIT_FAILURE;
}
