// Totals payments by customer. Each worker fills a map of its own, the maps are
// merged after the join, and the pool's metrics show what happened.
#include <fj/fj.hpp>

#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <span>
#include <unordered_map>
#include <vector>

namespace {

struct payment {
  int customer;
  long cents;
};
using totals = std::unordered_map<int, long>;

void add_to(totals &sums, std::span<const payment> payments) {
  for (const payment &each : payments)
    sums[each.customer] += each.cents;
}

totals total_by_customer(std::span<const payment> payments) {
  fj::per_worker<totals> partial;
  fj::parallel_for(0, payments.size(), [&](std::size_t begin, std::size_t end) {
    add_to(partial.local(), payments.subspan(begin, end - begin));
  });
  totals merged;
  partial.for_each([&](const totals &sums) {
    for (const auto &[customer, cents] : sums)
      merged[customer] += cents;
  });
  return merged;
}

void print(const fj::pool_metrics &now) {
  const std::chrono::duration<double, std::milli> time = now.computation_time;
  std::printf("workers %zu, active %zu, queued %zu, steals %" PRIu64
              ", failures %" PRIu64 ", computations %" PRIu64 " in %.1f ms\n",
              now.parallelism, now.active, now.queued, now.steals, now.failures,
              now.computations, time.count());
}

} // namespace

int main() {
  std::minstd_rand random;
  std::vector<payment> payments(2'000'000);
  for (payment &each : payments)
    each = {int(random() % 1000), long(random() % 50'000)};

  fj::pool pool({.parallelism = 4, .name = "totals"});
  const totals sums = pool.invoke([&] { return total_by_customer(payments); });

  std::printf("%zu customers; customer 7 paid %ld cents\n", sums.size(),
              sums.at(7));
  print(pool.metrics());

  totals serial;
  add_to(serial, payments);
  return sums == serial ? EXIT_SUCCESS : EXIT_FAILURE;
}
