#include "support.hpp"

#include <memory>
#include <string>
#include <tuple>
#include <vector>

namespace {

using namespace support;

TEST(InvokeAll, ReturnsTheResultsInOrder) {
  int target = 0;
  const auto [number, text, unique, reference] =
      fj::invoke_all([] { return 1; }, [] { return std::string("two"); },
                     [] { return std::make_unique<int>(3); },
                     [&]() -> int & { return target; });
  EXPECT_EQ(number, 1);
  EXPECT_EQ(text, "two");
  EXPECT_EQ(*unique, 3);
  EXPECT_EQ(&reference, &target);
  EXPECT_EQ(fj::invoke_all([] { return 5; }), std::tuple(5));
}

TEST(InvokeAll, RunsTheFirstInPlaceAndTheRestBesideIt) {
  fj::pool(3).invoke([] {
    meeting all(3);
    const auto attend = [&] {
      all.attend();
      return std::this_thread::get_id();
    };
    EXPECT_EQ(std::get<0>(fj::invoke_all(attend, attend, attend)),
              std::this_thread::get_id());
  });
}

TEST(InvokeAll, FailureSkipsPiecesThatHaveNotStarted) {
  fj::pool pool(1);
  const auto skipped = [] { ADD_FAILURE(); };
  EXPECT_EQ(fault_of([&] {
              pool.invoke([&] {
                fj::invoke_all([] { throw fault{3}; }, skipped, skipped);
              });
            }),
            3);
  EXPECT_EQ(pool.metrics().cancellations, 2U);
}

TEST(InvokeAll, FailureWaitsForPiecesThatHaveStarted) {
  fj::pool pool(2);
  pool.invoke([&] {
    gate started;
    bool finished = false;
    EXPECT_EQ(fault_of([&] {
                fj::invoke_all(
                    [&] {
                      started.pass();
                      throw fault{4};
                    },
                    [&] {
                      started.open();
                      await([&] { return pool.metrics().failures == 1; });
                      finished = true;
                    });
              }),
              4);
    EXPECT_TRUE(finished);
  });
}

TEST(TaskGroup, TasksAddToTheirOwnGroup) {
  for (const int workers : worker_counts) {
    std::vector<int> runs(1024);
    fj::pool(workers).invoke([&] {
      fj::task_group group;
      const std::function<void(std::size_t)> visit = [&](std::size_t node) {
        ++runs[node];
        for (const std::size_t child : {2 * node, 2 * node + 1})
          if (child != 0 && child < runs.size())
            group.run([&, child] { visit(child); });
      };
      group.run_and_wait([&] { visit(0); });
    });
    EXPECT_EQ(runs, std::vector<int>(1024, 1));
  }
}

TEST(TaskGroup, CapturesDieBeforeWaitReturns) {
  const auto token = std::make_shared<int>();
  fj::task_group group;
  for (int i = 0; i < 100; ++i)
    group.run([token, unique = std::make_unique<int>()] {});
  group.wait();
  EXPECT_EQ(token.use_count(), 1);
}

TEST(TaskGroup, FailureSkipsTheRestAndTheGroupRecovers) {
  fj::pool(1).invoke([] {
    fj::task_group group;
    group.run([] { ADD_FAILURE(); });
    group.run([] { throw fault{5}; });
    EXPECT_EQ(fault_of([&] { group.wait(); }), 5);
    EXPECT_FALSE(group.stop_requested());
    bool ran = false;
    group.run([&] { ran = true; });
    group.wait();
    EXPECT_TRUE(ran);
  });
}

TEST(TaskGroup, RunningTaskSeesASiblingFail) {
  fj::pool(2).invoke([] {
    fj::task_group group;
    gate started;
    group.run([&] {
      started.open();
      await([&] { return group.stop_requested(); });
      throw fj::cancelled();
    });
    started.pass();
    EXPECT_EQ(fault_of([&] { group.run_and_wait([] { throw fault{6}; }); }), 6);
  });
}

TEST(TaskGroup, ReportsCancellationOnlyIfATaskWasSkipped) {
  fj::pool(1).invoke([] {
    std::stop_source source;
    fj::task_group group(source.get_token());
    group.cancel();
    EXPECT_NO_THROW(group.wait());

    group.run([] { ADD_FAILURE(); });
    group.cancel();
    EXPECT_THROW(group.wait(), fj::cancelled);

    group.run([] { ADD_FAILURE(); });
    source.request_stop();
    EXPECT_THROW(group.wait(), fj::cancelled);
  });
}

TEST(TaskGroup, DestructorWaitsAndReportsAnUnseenException) {
  long unseen = 0;
  fj::pool pool({.parallelism = 2,
                 .on_unobserved_exception = [&](std::exception_ptr error) {
                   unseen = fault_of([&] { std::rethrow_exception(error); });
                 }});
  pool.invoke([] { fj::task_group().run([] { throw fault{8}; }); });
  EXPECT_EQ(unseen, 8);
}

TEST(TaskGroup, TakesTasksFromAnOutsideThreadIntoItsOwnPool) {
  fj::pool(1).invoke([] {
    fj::task_group group;
    std::thread::id runner;
    std::thread([&] {
      group.run([&] { runner = std::this_thread::get_id(); });
    }).join();
    group.wait();
    EXPECT_EQ(runner, std::this_thread::get_id());
  });
}

TEST(TaskGroup, TakesBodiesOfAnySizeAndAlignment) {
  struct alignas(128) wide {
    int value = 2;
  };
  std::atomic<int> total{0};
  fj::pool(2).invoke([&] {
    fj::task_group group;
    for (int i = 0; i < 3; ++i) {
      group.run([&] { total += 1; });
      group.run([&, own = wide()] {
        EXPECT_EQ(reinterpret_cast<std::uintptr_t>(&own) % alignof(wide), 0U);
        total += own.value;
      });
      group.run([&, large = std::array<int, 100>{4}] { total += large[0]; });
    }
  });
  EXPECT_EQ(total, 21);
}

TEST(TaskGroup, ABodyThatCannotBeCopiedAddsNoTask) {
  struct uncopyable {
    uncopyable() = default;
    uncopyable(const uncopyable &) { throw fault{9}; }
    void operator()() const { ADD_FAILURE(); }
  } const body;
  fj::pool(1).invoke([&] {
    int runs = 0;
    fj::task_group group;
    for (int i = 0; i < 6; ++i) {
      EXPECT_EQ(fault_of([&] { group.run(body); }), 9);
      group.run([&] { ++runs; });
    }
    group.wait();
    EXPECT_EQ(runs, 6);
  });
}

// Each task adds the next, so the group is never empty until the last has run.
TEST(TaskGroup, EveryWaiterOutlastsAChainOfTasks) {
  for (const int workers : {1, 2, 3}) {
    fj::pool pool(workers);
    for (int round = 0; round < 100; ++round)
      pool.invoke([&] {
        int links = 0;
        fj::task_group group;
        const std::function<void()> link = [&] {
          if (++links == 30)
            return;
          if (links % 7 == 0)
            group.run([&, too_large_for_a_slot = std::array<char, 64>()] {
              static_cast<void>(too_large_for_a_slot);
              link();
            });
          else
            group.run([&] { link(); });
        };
        group.run([&] { link(); });
        const auto wait = [&] {
          group.wait();
          EXPECT_EQ(links, 30);
        };
        const std::jthread outsider(wait);
        wait();
      });
  }
}

TEST(TaskGroup, AnOutsideWaiterWakesWhenTheMakerRunsTheTask) {
  fj::pool(1).invoke([] {
    for (int round = 0; round < 20; ++round) {
      fib(14); // Enough pops to bias the deque.
      gate waiting;
      bool finished = false;
      fj::task_group group;
      group.run([&] {
        waiting.pass();
        std::this_thread::sleep_for(std::chrono::microseconds(round * 20));
        finished = true;
      });
      const std::jthread outsider([&] {
        waiting.open();
        group.wait();
        EXPECT_TRUE(finished);
      });
      group.wait();
    }
  });
}

int nested_groups(int depth) {
  if (depth == 0)
    return fib(10) == 55 ? 0 : -1;
  int below = 0;
  fj::task_group group;
  group.run([&] { below = nested_groups(depth - 1); });
  group.wait();
  return below + 1;
}

TEST(TaskGroup, NestsDeeplyWithoutSpares) {
  for (const int workers : worker_counts) {
    fj::pool pool({.parallelism = workers, .max_spares = 0});
    EXPECT_EQ(pool.invoke([] { return nested_groups(500); }), 500);
  }
}

TEST(Accumulators, CountEveryAddition) {
  for (const int workers : worker_counts) {
    fj::per_worker<long> sums;
    fj::striped_counter balance;
    fj::pool(workers).invoke([&] {
      fj::parallel_for(0, 10'000, [&](int i) {
        sums.local() += i;
        balance.add(i % 2 == 0 ? 3 : -1);
      });
    });
    EXPECT_EQ(sums.combine(std::plus<>()), 49'995'000);
    EXPECT_EQ(balance.value(), 10'000);
  }
}

TEST(Accumulators, GiveEachWorkerACacheLine) {
  fj::per_worker<char> slots('x');
  EXPECT_EQ(slots.combine(std::plus<>()), 'x');
  meeting all(8);
  fj::pool(8).invoke([&] {
    fj::parallel_for(
        0, 8,
        [&](int) {
          EXPECT_EQ(slots.local()++, 'x');
          all.attend();
        },
        1);
  });
  int count = 0;
  slots.for_each([&](const char &slot) {
    ++count;
    EXPECT_EQ(slot, 'y');
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(&slot) % 64, 0U);
  });
  EXPECT_EQ(count, 8);
}

TEST(Accumulators, KeepTheValuesOfThreadsThatEnded) {
  fj::per_worker<int> counts;
  for (int i = 0; i < 50; ++i)
    std::thread([&] { ++counts.local(); }).join();
  int slots = 0;
  counts.for_each([&](int) { ++slots; });
  EXPECT_EQ(counts.combine(std::plus<>()), 50);
  EXPECT_LT(slots, 5); // A new thread takes over an old one's slot.
}

} // namespace
