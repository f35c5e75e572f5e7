#include "support.hpp"

#include "cpu_count.hpp"

#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <pthread.h>
#include <sched.h>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using namespace support;
using namespace std::chrono_literals;

std::string refusal_of(const std::function<void()> &attempt) {
  try {
    attempt();
  } catch (const std::invalid_argument &error) {
    return error.what();
  }
  return "accepted";
}

TEST(Pool, RefusesOptionsOutOfRange) {
  EXPECT_EQ(refusal_of([] { fj::pool pool({.parallelism = 0}); }),
            "fj: parallelism must be from 1 to 4096, not 0");
  EXPECT_EQ(refusal_of([] { fj::pool pool(-3); }),
            "fj: parallelism must be from 1 to 4096, not -3");
  EXPECT_EQ(refusal_of([] { fj::pool pool({.max_spares = 4097}); }),
            "fj: max_spares must be from 0 to 4096, not 4097");
  EXPECT_EQ(refusal_of([] { fj::pool pool({.spare_keep_alive = -1ms}); }),
            "fj: spare_keep_alive must not be negative");
  EXPECT_THROW(fj::pool pool({.stack_size = 1}), std::system_error);
}

TEST(Pool, RunsEveryTaskOnANamedThread) {
  const auto names_in = [](const std::string &name) {
    std::vector<std::string> names(3);
    meeting all(3);
    fj::pool({.parallelism = 3, .name = name}).invoke([&] {
      fj::parallel_for(
          0, 3,
          [&](int i) {
            std::array<char, 16> text{};
            pthread_getname_np(pthread_self(), text.data(), text.size());
            names[i] = text.data();
            all.attend();
          },
          1);
    });
    return std::set(names.begin(), names.end());
  };
  using names = std::set<std::string>;
  EXPECT_EQ(names_in("totals"), (names{"totals-0", "totals-1", "totals-2"}));
  EXPECT_TRUE(names_in("far-too-long-a-name").contains("far-too-long--2"));
}

TEST(Pool, GivesTasksTheStackSizeAskedFor) {
  constexpr std::size_t wanted = std::size_t{96} << 20;
  std::size_t size = 0;
  fj::pool({.parallelism = 1, .stack_size = wanted}).invoke([&] {
    pthread_attr_t attributes;
    pthread_getattr_np(pthread_self(), &attributes);
    pthread_attr_getstacksize(&attributes, &size);
    pthread_attr_destroy(&attributes);
  });
  EXPECT_GE(size, wanted);
}

TEST(Pool, InvokeReturnsThrowsAndNests) {
  for (const char *name : {"", "named"}) {
    fj::pool pool({.parallelism = 1, .name = name});
    EXPECT_EQ(*pool.invoke([] { return std::make_unique<int>(1); }), 1);
    EXPECT_EQ(fault_of([&] { pool.invoke([] { throw fault{2}; }); }), 2);
    EXPECT_EQ(pool.invoke([&] { return pool.invoke([] { return 3; }); }), 3);
  }
}

TEST(Pool, ManyCallersNeverExceedItsParallelism) {
  fj::pool pool(3);
  std::atomic<int> inside{0};
  std::atomic<int> finished{0};
  const auto leaf = [&](int) {
    EXPECT_LE(++inside, 3);
    std::this_thread::yield();
    --inside;
    ++finished;
  };
  {
    std::vector<std::jthread> callers;
    for (int i = 0; i < 8; ++i)
      callers.emplace_back([&] {
        for (int round = 0; round < 20; ++round)
          pool.invoke([&] { fj::parallel_for(0, 5, leaf); });
      });
  }
  EXPECT_EQ(finished, 8 * 20 * 5);
  EXPECT_EQ(pool.metrics().computations, 8U * 20);
}

TEST(Pool, DestructorFinishesForksThatOutliveTheirCaller) {
  for (const int workers : worker_counts) {
    std::atomic<int> finished{0};
    fj::task_group group;
    fj::pool(workers).invoke([&] {
      for (int i = 0; i < 200; ++i)
        group.run([&] {
          fj::managed_block([] { std::this_thread::yield(); });
          group.run([&] { ++finished; });
        });
    });
    EXPECT_EQ(finished, 200);
  }
}

TEST(Pool, DestructorWaitsForAnotherThreadsInvoke) {
  for (const char *name : {"", "named"}) {
    auto *const pool = new fj::pool({.parallelism = 2, .name = name});
    gate entered;
    std::atomic<long> result{0};
    const std::jthread caller([&] {
      pool->invoke([&] {
        entered.open();
        std::this_thread::sleep_for(5ms);
        result = fib(15);
      });
    });
    entered.pass();
    delete pool;
    EXPECT_EQ(result, 610);
  }
}

TEST(PoolDeathTest, CannotBeDestroyedByItsOwnTask) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_DEATH(
      {
        auto *const pool = new fj::pool(1);
        pool->invoke([&] { delete pool; });
      },
      "cannot be destroyed by one of its own tasks");
}

TEST(Metrics, ShowWhatWorkersAreDoing) {
  fj::pool pool({.parallelism = 2, .max_spares = 0});
  pool.invoke([&] {
    gate blocked;
    gate released;
    fj::task_group group;
    group.run([&] {
      fj::managed_block([&] {
        blocked.open();
        released.pass();
      });
    });
    blocked.pass();
    for (int i = 0; i < 3; ++i)
      group.run([] {});
    const fj::pool_metrics now = pool.metrics();
    EXPECT_EQ(now.parallelism, 2U);
    EXPECT_EQ(now.active, 2U);
    EXPECT_EQ(now.running, 1U);
    EXPECT_EQ(now.queued, 3U);
    EXPECT_EQ(now.steals, 1U);
    released.open();
  });
  await([&] { return pool.metrics().active == 0; });
  EXPECT_EQ(pool.metrics().queued, 0U);
}

TEST(Metrics, CountOutcomesAndTimeComputations) {
  fj::pool pool(1);
  pool.invoke([] { std::this_thread::sleep_for(3ms); });
  pool.invoke([] {
    std::this_thread::sleep_for(1ms);
    fj::task_group group;
    group.run([] {});
    group.run([] {});
    group.run([] { throw fault{}; });
    EXPECT_THROW(group.wait(), fault);
  });
  const fj::pool_metrics total = pool.metrics();
  EXPECT_EQ(total.failures, 1U);
  EXPECT_EQ(total.cancellations, 2U);
  EXPECT_EQ(total.computations, 2U);
  EXPECT_GE(total.longest_computation, 3ms);
  EXPECT_GE(total.computation_time, total.longest_computation + 1ms);
}

/// Prints what the common pool of a new process makes of FJ_PARALLELISM.
[[noreturn]] void describe_common_pool(const char *variable) {
  cpu_set_t one_cpu{};
  CPU_SET(sched_getcpu(), &one_cpu);
  sched_setaffinity(0, sizeof one_cpu, &one_cpu);
  setenv("FJ_PARALLELISM", variable, 1);
  const std::string refusal = refusal_of([] {
    fib(3);
    std::fprintf(stderr, "%zu workers, ", fj::common_pool().parallelism());
  });
  std::fputs(refusal.c_str(), stderr);
  std::_Exit(0);
}

TEST(CommonPoolDeathTest, FollowsTheVariableOrElseTheAffinityMask) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const std::map<std::string, std::string> outcomes{
      {"", "^1 workers, accepted"},
      {"5", "^5 workers, accepted"},
      {"0", "FJ_PARALLELISM must be from 1 to 4096, not 0"},
      {"5000", "FJ_PARALLELISM must be from 1 to 4096, not 5000"},
      {"-2", "FJ_PARALLELISM must be a number of workers, not '-2'"},
      {"4x", "not '4x'"},
      {"99999999999999999999", "not '99999999999999999999'"}};
  for (const auto &[variable, outcome] : outcomes)
    EXPECT_EXIT(describe_common_pool(variable.c_str()),
                testing::ExitedWithCode(0), outcome);
}

std::optional<std::size_t>
quota_given(const std::string &memberships,
            const std::map<std::string, std::string> &cgroup_files) {
  std::string root = testing::TempDir() + "fj-cgroup-XXXXXX";
  EXPECT_NE(mkdtemp(root.data()), nullptr);
  const auto write = [](const std::filesystem::path &path,
                        const std::string &text) {
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path) << text;
  };
  write(root + "/proc/self/cgroup", memberships);
  for (const auto &[path, text] : cgroup_files)
    write(root + "/sys/fs/cgroup/" + path, text);
  const auto quota = fj::detail::cgroup_cpu_quota(root);
  std::filesystem::remove_all(root);
  return quota;
}

TEST(CgroupQuota, IsTheTightestOneRoundedUp) {
  EXPECT_EQ(quota_given("0::/\n", {{"cpu.max", "150000 100000\n"}}), 2U);
  EXPECT_EQ(quota_given("0::/\n", {{"cpu.max", "1000 100000\n"}}), 1U);
  EXPECT_EQ(quota_given("0::/a b/c\n", {{"cpu.max", "800000 100000\n"},
                                        {"a b/cpu.max", "300000 100000\n"},
                                        {"a b/c/cpu.max", "max 100000\n"}}),
            3U);
  EXPECT_EQ(quota_given("5:cpuset:/x\n4:cpu,cpuacct:/docker/1\n",
                        {{"cpu/cpu.cfs_quota_us", "400000\n"},
                         {"cpu/cpu.cfs_period_us", "100000\n"},
                         {"cpu/x/cpu.max", "1 1\n"}}),
            4U);
}

TEST(CgroupQuota, IsAbsentIfUnlimitedOrUnreadable) {
  EXPECT_FALSE(quota_given("", {}));
  EXPECT_FALSE(quota_given("0::/\n", {{"cpu.max", "max 100000\n"}}));
  EXPECT_FALSE(quota_given("0::/\n", {{"cpu.max", "5 0\n"}}));
  EXPECT_FALSE(
      quota_given("4:cpu:/\n", {{"cpu/cpu.cfs_quota_us", "-1\n"},
                                {"cpu/cpu.cfs_period_us", "100000\n"}}));
}

} // namespace
