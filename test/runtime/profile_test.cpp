// Time passes only in spend(), so every answer is known exactly.
#include "support.hpp"

#include <fj/profile.hpp>

#include <algorithm>
#include <functional>
#include <random>
#include <stdexcept>
#include <vector>

namespace {

using namespace support;
using namespace std::chrono_literals;
using std::chrono::microseconds;
using std::chrono::nanoseconds;

struct Profile : testing::Test, fj::detail::stopwatch {
  void start() noexcept override { spent = {}; }
  nanoseconds stop() noexcept override { return spent + cost_of_reading; }

  void spend(nanoseconds time) { spent += time; }
  auto task(nanoseconds time) {
    return [this, time] { spend(time); };
  }

  fj::profile_report measure(const std::function<void()> &body,
                             const fj::profile_options &options = {}) {
    fj::detail::profiling_scope scope(options, this);
    do
      body();
    while (scope.next_run());
    return scope.report();
  }

  void halve(int leaves, nanoseconds each) {
    if (leaves == 1)
      return spend(each);
    auto upper = fj::fork([=, this] { halve(leaves / 2, each); });
    halve(leaves / 2, each);
    upper.join();
  }

  struct known {
    nanoseconds work;
    nanoseconds span;
  };

  /// Runs a random series-parallel program, and works out its answer.
  known run_random(unsigned seed, int depth) {
    std::mt19937 random(seed);
    const nanoseconds own(random() % 10'000);
    spend(own);
    if (depth == 0)
      return {own, own};
    std::vector<known> parts(2 + random() % 5);
    const auto part = [&, first = random()](std::size_t i) {
      parts[i] = run_random(first + i, depth - 1);
    };
    const auto construct = random() % 5;
    if (construct == 0) {
      for (std::size_t i = 0; i < parts.size(); ++i)
        part(i);
    } else if (construct == 1) {
      fj::parallel_for(0, parts.size(), part, 1);
    } else if (construct == 2) {
      fj::task_group group;
      for (std::size_t i = 0; i < parts.size(); ++i)
        group.run([&, i] { part(i); });
    } else if (parts.resize(2); construct == 3) {
      fj::invoke_all([&] { part(0); }, [&] { part(1); });
    } else {
      auto older = fj::fork([&] { part(0); });
      auto newer = fj::fork([&] { part(1); });
      older.join();
    }
    known all{};
    for (const known &each : parts)
      all = {all.work + each.work, construct == 0
                                       ? all.span + each.span
                                       : std::max(all.span, each.span)};
    return {own + all.work, own + all.span};
  }

  nanoseconds spent{};
  nanoseconds cost_of_reading = 30ns; // Which the profiler must take off.
};

TEST_F(Profile, SerialCodeIsOneLeaf) {
  const auto report = measure(task(5ms));
  EXPECT_EQ(report.work, 5ms);
  EXPECT_EQ(report.span, 5ms);
  EXPECT_EQ(report.forks, 0U);
  EXPECT_EQ(report.leaves.count, 1U);
  EXPECT_EQ(report.speed_up(8).low, 1);
  EXPECT_EQ(report.speed_up(8).high, 1);
}

TEST_F(Profile, NothingHasAParallelismOfOne) {
  const auto report = measure([] {});
  EXPECT_EQ(report.work, 0ns);
  EXPECT_EQ(report.parallelism(), 1);
  EXPECT_EQ(report.speed_up(4).low, 1);
}

TEST_F(Profile, ShowsABalancedTreeAfterASerialPart) {
  const auto report = measure(
      [&] {
        spend(7ms);
        halve(128, 1ms);
      },
      {.workers = 24});
  EXPECT_EQ(report.table(),
            "work            135 ms\n"
            "span            8.00 ms\n"
            "parallelism     16.9\n"
            "forks           127\n"
            "leaves          128: shortest 1.00 ms, median 1.00 ms, 90% within "
            "1.00 ms, longest 1.00 ms\n"
            "workers             1      2      4      8     16     24\n"
            "speed-up, low     1.0    1.9    3.4    5.6    8.3    9.7\n"
            "speed-up, high    1.0    2.0    4.0    8.0   16.0   16.9\n");
}

TEST_F(Profile, AgreesWithRandomPrograms) {
  for (unsigned program = 0; program < 30; ++program) {
    known expected{};
    const auto report =
        measure([&] { expected = run_random(seed() * 100 + program, 4); });
    EXPECT_EQ(report.work, expected.work);
    EXPECT_EQ(report.span, expected.span);
  }
}

TEST_F(Profile, AJoinWaitsOnlyForItsOwnTask) {
  const auto report = measure([&] {
    auto first = fj::fork(task(1ms));
    auto second = fj::fork(task(10ms));
    first.join();
    spend(4ms);
    second.join();
    spend(2ms);
  });
  EXPECT_EQ(report.work, 17ms);
  EXPECT_EQ(report.span, 12ms);
}

TEST_F(Profile, FollowsTasksThatAddToTheirGroup) {
  const auto report = measure([&] {
    fj::task_group group;
    const std::function<void(int)> link = [&](int left) {
      spend(1ms);
      if (left != 0)
        group.run([&, left] { link(left - 1); });
      spend(2ms);
    };
    group.run([&] { link(9); });
    group.wait();
    spend(5ms);
  });
  EXPECT_EQ(report.work, 35ms);
  EXPECT_EQ(report.span, 17ms);
}

TEST_F(Profile, ShowsTheSpreadOfUnevenLeaves) {
  const auto leaves = measure([&] {
                        fj::task_group group;
                        for (int i = 1; i <= 1000; ++i)
                          group.run(task(microseconds(i)));
                      }).leaves;
  EXPECT_EQ(leaves.count, 1000U);
  EXPECT_EQ(leaves.shortest, 1us);
  EXPECT_NEAR(leaves.median.count(), 500'000, 10'000);
  EXPECT_NEAR(leaves.percentile_90.count(), 900'000, 18'000);
  EXPECT_EQ(leaves.longest, 1ms);
}

TEST_F(Profile, TellsAJobThatIsTooSmallAndLeavesThatAreTooSmall) {
  const auto low = [&](int leaves, nanoseconds each) {
    return measure([&] { halve(leaves, each); }).speed_up(8).low;
  };
  EXPECT_GT(low(1024, 100us), 7.5);
  EXPECT_LT(low(16, 1us), 1);
  EXPECT_LT(measure([&] { halve(1024, 5ns); }).speed_up(1).low, 0.5);
}

TEST_F(Profile, CutsLoopsForTheWorkersAskedForInAnyPool) {
  fj::pool pool(2);
  const auto loop = [&] {
    pool.invoke([&] { fj::parallel_for(0, 4096, [&](int) { spend(1us); }); });
  };
  EXPECT_EQ(measure(loop, {.workers = 4}).parallelism(), 32);
  EXPECT_EQ(measure(loop).parallelism(), 512);
  EXPECT_EQ(pool.metrics().computations, 0U);
}

TEST_F(Profile, SeveralRunsLeaveOutWhatDisturbsAnyOne) {
  int run = 0;
  const auto disturbed = [&] {
    fj::parallel_for(0, 8, [&](int i) { spend(i == run ? 50us : 1us); }, 1);
    ++run;
  };
  const auto report = measure(disturbed, {.runs = 3});
  EXPECT_EQ(run, 3);
  EXPECT_EQ(report.work, 8us);
  EXPECT_EQ(report.span, 1us);
  EXPECT_EQ(report.leaves.count, 8U);
  EXPECT_THROW(measure([&] { halve(1 << ++run, 1us); }, {.runs = 2}),
               std::logic_error);
}

TEST_F(Profile, RunsInATaskAndGivesItsWorkerBack) {
  fj::pool pool(1);
  pool.invoke([&] {
    auto outer = fj::fork([] { return 3; });
    EXPECT_EQ(measure([&] {
                EXPECT_EQ(outer.join(), 3);
                halve(4, 1ms);
              }).span,
              1ms);
    EXPECT_EQ(fj::detail::current_scheduler(), &fj::detail::scheduler_of(pool));
  });
}

TEST_F(Profile, LosesNoTaskThatOutlivesTheBody) {
  fj::task_group outer;
  EXPECT_EQ(measure([&] { outer.run(task(3ms)); }).span, 3ms);
  bool ran = false;
  EXPECT_EQ(fault_of([&] {
              measure([&] {
                outer.run([&] { ran = true; });
                fj::fork([] { throw fault{4}; }).join();
              });
            }),
            4);
  EXPECT_TRUE(ran);
  EXPECT_FALSE(fj::detail::is_profiled());
}

TEST_F(Profile, RefusesNestingAndImpossibleCounts) {
  const auto nothing = [] {};
  const auto report = measure([&] {
    EXPECT_THROW(measure(nothing), std::logic_error);
    halve(2, 1ms);
  });
  EXPECT_EQ(report.work, 2ms);
  for (const int count : {0, -1}) {
    EXPECT_THROW(measure(nothing, {.runs = count}), std::invalid_argument);
    EXPECT_THROW(static_cast<void>(fj::profile(nothing, {.workers = count})),
                 std::invalid_argument);
    EXPECT_THROW(static_cast<void>(report.speed_up(count)),
                 std::invalid_argument);
  }
}

// Lower bounds only, which no load on the machine can break.
TEST(ProfileOnTheRealClock, CountsTheTimeThatTasksWait) {
  const auto report = fj::profile([] {
    fj::parallel_for(0, 4, [](int) { std::this_thread::sleep_for(2ms); }, 1);
  });
  EXPECT_EQ(report.leaves.count, 4U);
  EXPECT_GE(report.leaves.longest, 1ms);
  EXPECT_GT(report.work, report.span);
}

} // namespace
