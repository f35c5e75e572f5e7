// Managed blocks, spares, and waits on other pools.
#include "support.hpp"

#include <algorithm>
#include <filesystem>
#include <functional>

namespace {

using namespace support;

void run_tasks(fj::pool &pool, int count, const std::function<void()> &task) {
  pool.invoke([&] {
    fj::task_group group;
    for (int i = 0; i < count; ++i)
      group.run(task);
    group.wait();
  });
}

long threads_in_process() {
  const std::filesystem::directory_iterator threads("/proc/self/task");
  return std::distance(begin(threads), end(threads));
}

TEST(ManagedBlock, PassesResultsAndExceptionsThrough) {
  const auto check = [] {
    int target = 0;
    EXPECT_EQ(&fj::managed_block([&]() -> int & { return target; }), &target);
    EXPECT_EQ(fault_of([] { fj::managed_block([] { throw fault{1}; }); }), 1);
    EXPECT_EQ(fj::managed_block([] { return fib(12); }), 144);
  };
  check();
  fj::pool pool(1);
  pool.invoke([&] {
    check();
    EXPECT_GE(pool.metrics().running, 1U);
  });
}

TEST(ManagedBlock, LendsSparesThatRetireAndComeBack) {
  fj::pool pool(
      {.parallelism = 1, .spare_keep_alive = std::chrono::milliseconds(1)});
  const long threads_at_rest = threads_in_process();
  for (int round = 0; round < 3; ++round) {
    meeting all(12);
    run_tasks(pool, 12, [&] { fj::managed_block([&] { all.attend(); }); });
    await([&] { return pool.metrics().spares == 0; });
    await([&] { return threads_in_process() <= threads_at_rest; });
  }
  EXPECT_EQ(pool.metrics().blocks_at_cap, 0U);
}

TEST(ManagedBlock, ReusesOneSpareForNestedAndRepeatedBlocks) {
  fj::pool pool({.parallelism = 1, .spare_keep_alive = std::chrono::hours(1)});
  pool.invoke([] {
    for (int i = 0; i < 200; ++i)
      fj::managed_block([] { fj::managed_block([] {}); });
  });
  EXPECT_EQ(pool.metrics().spares, 1U);
}

TEST(ManagedBlock, SimplyBlocksAtTheCap) {
  fj::pool pool({.parallelism = 2, .max_spares = 3});
  std::atomic<int> blocked{0};
  gate released;
  const std::jthread caller([&] {
    run_tasks(pool, 9, [&] {
      fj::managed_block([&] {
        ++blocked;
        released.pass();
      });
    });
  });
  await([&] { return blocked == 5; });
  const fj::pool_metrics now = pool.metrics();
  EXPECT_EQ(now.spares, 3U);
  EXPECT_EQ(now.blocks_at_cap, 2U);
  EXPECT_EQ(now.queued, 4U);
  EXPECT_EQ(now.running, 0U);
  released.open();
}

// In a pool that compensates without a cap, this starts a thread for each task.
TEST(TwoPools, SixHundredWaitsStayWithinTheCap) {
  for (const bool managed : {false, true}) {
    std::thread([] {}).join(); // A sanitizer starts its own thread now.
    const long threads_before = threads_in_process();
    fj::pool outer(10);
    fj::pool inner(20);
    std::atomic<int> finished{0};
    const auto call_inner = [&] {
      inner.invoke([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
        ++finished;
      });
    };
    const std::jthread caller([&] {
      run_tasks(outer, 600, [&] {
        managed ? fj::managed_block(call_inner) : call_inner();
      });
    });
    long peak = 0;
    await([&] {
      peak = std::max(peak, threads_in_process() - threads_before);
      return finished == 600;
    });
    const long spares = static_cast<long>(fj::pool_options().max_spares);
    EXPECT_GE(peak, 10 + 20);
    EXPECT_LE(peak, 1 + 10 + 20 + spares);
  }
}

TEST(TwoPools, CallEachOtherWithoutSpares) {
  std::array pools{fj::pool({.parallelism = 1, .max_spares = 0}),
                   fj::pool({.parallelism = 1, .max_spares = 0})};
  const std::function<int(int)> bounce = [&](int depth) {
    return depth == 0
               ? 0
               : 1 + pools[depth % 2].invoke([&] { return bounce(depth - 1); });
  };
  const std::jthread other([&] { EXPECT_EQ(bounce(151), 151); });
  EXPECT_EQ(bounce(150), 150);
}

TEST(TwoPools, OneLivesAndDiesInATaskOfTheOther) {
  fj::pool outer({.parallelism = 1, .max_spares = 0});
  outer.invoke([&] {
    long result = 0;
    fj::task_group group;
    fj::pool(2).invoke([&] {
      group.run([&] { result = outer.invoke([] { return fib(10); }); });
    });
    EXPECT_EQ(result, 55);
  });
}

} // namespace
