// What the runtime takes from the system, and what it does when refused. This
// file replaces operator new and wraps pthread_create.
#include "support.hpp"

#include <cerrno>
#include <climits>
#include <deque>
#include <filesystem>
#include <fstream>
#include <new>
#include <pthread.h>
#include <system_error>
#include <vector>

namespace {

std::atomic<long> allocations{0};
std::atomic<std::size_t> largest_allowed{SIZE_MAX};
std::atomic<int> threads_allowed{INT_MAX};

} // namespace

void *operator new(std::size_t size) {
  ++allocations;
  if (void *memory = size <= largest_allowed ? std::malloc(size) : nullptr)
    return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void *memory) noexcept {
  std::free(memory);
}
void operator delete(void *memory, std::size_t) noexcept {
  operator delete(memory);
}

extern "C" decltype(pthread_create) __real_pthread_create;
extern "C" int __wrap_pthread_create(pthread_t *thread,
                                     const pthread_attr_t *attributes,
                                     void *(*entry)(void *), void *argument) {
  return threads_allowed-- > 0
             ? __real_pthread_create(thread, attributes, entry, argument)
             : EAGAIN;
}

namespace {

using namespace support;

struct Resources : testing::Test {
  ~Resources() override {
    largest_allowed = SIZE_MAX;
    threads_allowed = INT_MAX;
  }
};

/// The state and the context switches of each thread called NAME-N.
std::vector<std::string> activity_of(const std::string &name) {
  std::vector<std::string> threads;
  for (const auto &task :
       std::filesystem::directory_iterator("/proc/self/task")) {
    std::ifstream status(task.path() / "status");
    std::string line;
    if (!std::getline(status, line) ||
        !line.starts_with("Name:\t" + name + "-"))
      continue;
    threads.emplace_back();
    while (std::getline(status, line))
      if (line.starts_with("State:") || line.find("ctxt") != std::string::npos)
        threads.back() += line;
  }
  return threads;
}

TEST_F(Resources, ForksAndLoopsAllocateNothing) {
  for (const int workers : worker_counts) {
    fj::pool pool(workers);
    const long before = allocations;
    const long total = pool.invoke([] {
      fj::parallel_for(0, 1000, [](int) { fib(5); });
      const auto [left, right] =
          fj::invoke_all([] { return fib(22); }, [] { return fib(21); });
      return left + right + fj::parallel_reduce(0, 20, 0L, fib, std::plus<>());
    });
    EXPECT_EQ(allocations, before);
    EXPECT_EQ(total, 28657 + 10945);
  }
}

TEST_F(Resources, AGroupOfFourSmallTasksAllocatesNothing) {
  for (const int workers : worker_counts) {
    fj::pool pool(workers);
    std::array<long, 4> totals{};
    const long before = allocations;
    pool.invoke([&] {
      fj::task_group group;
      for (int round = 0; round < 100; ++round) {
        for (long &total : totals)
          group.run(
              [&total, fill = std::array<long, 5>{1}] { total += fill[0]; });
        group.wait();
      }
    });
    EXPECT_EQ(allocations, before);
    EXPECT_EQ(totals, (std::array<long, 4>{100, 100, 100, 100}));
  }
}

TEST_F(Resources, IdleWorkersAreNeverScheduled) {
  fj::pool pool({.parallelism = 4, .name = "idle"});
  pool.invoke([] { return fib(20); });
  await([] {
    const auto before = activity_of("idle");
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    for (const std::string &thread : before)
      if (!thread.starts_with("State:\tS"))
        return false;
    return before.size() == 4 && activity_of("idle") == before;
  });
}

TEST_F(Resources, AMillionPendingForksAllRun) {
  for (const int workers : {1, 4}) {
    fj::pool pool(workers);
    std::vector<char> runs(1'000'000);
    pool.invoke([&] {
      gate all_forked;
      fj::task_group group;
      for (char &count : runs)
        group.run([&] {
          all_forked.pass();
          ++count;
        });
      EXPECT_GT(pool.metrics().queued, runs.size() - workers);
      all_forked.open();
      group.wait();
    });
    EXPECT_TRUE(runs == std::vector<char>(runs.size(), 1));
  }
}

TEST_F(Resources, AMillionPendingHandlesJoinOldestFirst) {
  const auto task_for = [](long id) { return [id] { return id; }; };
  for (const int workers : {1, 4}) {
    fj::pool(workers).invoke([&] {
      std::deque<fj::forked<decltype(task_for(0))>> tasks;
      for (long id = 0; id < 1'000'000; ++id)
        tasks.emplace_back(std::in_place, task_for(id));
      long right = 0;
      for (long id = 0; auto &task : tasks)
        right += task.join() == id++;
      EXPECT_EQ(right, 1'000'000);
    });
  }
}

TEST_F(Resources, ForksRunAtOnceIfTheDequeCannotGrow) {
  fj::pool pool(1);
  int runs = 0;
  largest_allowed = 1024;
  pool.invoke([&] {
    fj::task_group group;
    for (int i = 0; i < 5000; ++i)
      group.run([&] { ++runs; });
    EXPECT_GT(runs, 0);
    group.wait();
  });
  EXPECT_EQ(runs, 5000);
}

TEST_F(Resources, PoolThatCannotStartAThreadEndsTheOthers) {
  threads_allowed = 2;
  try {
    const fj::pool pool({.parallelism = 4, .name = "short"});
    ADD_FAILURE();
  } catch (const std::system_error &error) {
    EXPECT_EQ(error.code(), std::errc::resource_unavailable_try_again);
    EXPECT_TRUE(std::string(error.what())
                    .starts_with("fj: cannot create thread short-2"));
  }
  await([] { return activity_of("short").empty(); });
}

TEST_F(Resources, SpareThatCannotStartCountsAsTheCap) {
  fj::pool pool(1);
  threads_allowed = 0;
  EXPECT_EQ(pool.invoke([] { return fj::managed_block([] { return 1; }); }), 1);
  EXPECT_EQ(pool.metrics().blocks_at_cap, 1U);
  EXPECT_EQ(pool.metrics().spares, 0U);

  threads_allowed = 1;
  pool.invoke([] {
    gate helped;
    auto task = fj::fork([&] { helped.open(); });
    fj::managed_block([&] { helped.pass(); });
  });
  EXPECT_EQ(pool.metrics().blocks_at_cap, 1U);
}

} // namespace
