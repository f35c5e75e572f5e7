#include <fj/fj.hpp>

#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <stdexcept>
#include <vector>

namespace {

long fib(int n) {
  if (n < 2)
    return n;
  auto left = fj::fork([=] { return fib(n - 1); });
  const long right = fib(n - 2);
  return left.join() + right;
}

TEST(Fork, Recurses) {
  for (const int workers : {1, 2, 8, 64}) {
    fj::pool pool({.parallelism = workers});
    for (int round = 0; round < 50; ++round)
      EXPECT_EQ(pool.invoke([] { return fib(22); }), 17711);
  }
  EXPECT_EQ(fib(22), 17711);
}

TEST(Fork, EveryFormRuns) {
  fj::pool pool({.parallelism = 4, .name = "totals"});
  std::vector<int> values(1000);
  pool.invoke([&] {
    fj::parallel_for(0, values.size(), [&](std::size_t i) { values[i] = 1; });
    fj::parallel_for_2d(0, 10, 0, 100, [&](int row, int column) {
      ++values[row * 100 + column];
    });
    EXPECT_EQ(fj::parallel_reduce(
                  0, values.size(), 0, [&](std::size_t i) { return values[i]; },
                  std::plus<>(), 10),
              2000);
    EXPECT_EQ(fj::invoke_all([] { return 1; }, [] { return 2; }),
              std::tuple(1, 2));
    std::latch all(20);
    fj::per_worker<int> counts;
    fj::task_group group;
    for (int i = 0; i < 20; ++i)
      group.run([&] {
        ++counts.local();
        fj::managed_block([&] { all.arrive_and_wait(); });
      });
    group.wait();
    EXPECT_EQ(counts.combine(std::plus<>()), 20);
    EXPECT_THROW(group.run_and_wait([] { throw std::range_error("x"); }),
                 std::range_error);
  });
}

} // namespace
