#include "support.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using namespace support;

static_assert(!std::is_move_constructible_v<fj::forked<int (*)()>>);

/// Runs `check(hand_over)` on every path that a fork can take. The check forks
/// a task that opens a gate, and passes that gate to hand_over.
template <class Check> void on_every_path(Check check) {
  fj::pool one(1);
  one.invoke([&] { check([](gate &) {}); });
  fj::pool two(2);
  two.invoke([&] { check([](gate &started) { started.pass(); }); });
  check([](gate &) {}); // Outside a pool.
}

TEST(Fork, RecursesOnAnyNumberOfWorkers) {
  for (const int workers : worker_counts) {
    fj::pool pool(workers);
    for (int round = 0; round < 5; ++round)
      EXPECT_EQ(pool.invoke([] { return fib(20); }), 6765);
  }
  EXPECT_EQ(fib(20), 6765);
}

TEST(Fork, ReturnsAnyKindOfResult) {
  on_every_path([](auto hand_over) {
    struct alignas(128) wide {
      explicit wide(int from) : value(from) {}
      int value;
    };
    int target = 0;
    gate started;
    auto nothing = fj::fork([&] { target = 1; });
    auto reference = fj::fork([&]() -> int & { return target; });
    auto aligned = fj::fork([] { return wide(3); });
    auto unique = fj::fork([&, held = std::make_unique<int>(4)]() mutable {
      started.open();
      return std::move(held);
    });
    hand_over(started);
    EXPECT_EQ(*unique.join(), 4);
    EXPECT_EQ(aligned.join().value, 3);
    EXPECT_EQ(&reference.join(), &target);
    nothing.join();
    EXPECT_EQ(target, 1);
  });
}

TEST(Fork, KeepsTheTypeOfAnException) {
  on_every_path([](auto hand_over) {
    gate started;
    auto task = fj::fork([&] {
      started.open();
      throw fault{7};
    });
    hand_over(started);
    EXPECT_EQ(fault_of([&] { task.join(); }), 7);
    EXPECT_THROW(task.join(), std::logic_error);
  });
}

TEST(Fork, RefusesASecondJoin) {
  on_every_path([](auto hand_over) {
    gate started;
    int runs = 0;
    auto task = fj::fork([&] {
      started.open();
      return ++runs;
    });
    hand_over(started);
    EXPECT_EQ(task.join(), 1);
    auto later = fj::fork([] { return 2; });
    EXPECT_THROW(task.join(), std::logic_error);
    EXPECT_EQ(later.join(), 2);
    EXPECT_THROW(task.join(), std::logic_error);
    EXPECT_EQ(runs, 1);
  });
}

TEST(Fork, DestructorJoinsAndFreesTheResult) {
  on_every_path([](auto hand_over) {
    const auto token = std::make_shared<int>(0);
    gate started;
    {
      auto task = fj::fork([&started, token] {
        started.open();
        ++*token;
        return token;
      });
      hand_over(started);
    }
    EXPECT_EQ(*token, 1);
    EXPECT_EQ(token.use_count(), 1);
  });
}

TEST(Fork, IsJoinedWhenItsParentThrows) {
  fj::pool pool(1);
  bool ran = false;
  EXPECT_EQ(fault_of([&] {
              pool.invoke([&] {
                auto task = fj::fork([&] { ran = true; });
                throw fault{1};
              });
            }),
            1);
  EXPECT_TRUE(ran);
}

TEST(Fork, PassesOnlyUnseenExceptionsToTheHandler) {
  std::vector<long> unseen;
  fj::pool pool({.parallelism = 2,
                 .on_unobserved_exception = [&](std::exception_ptr error) {
                   unseen.push_back(
                       fault_of([&] { std::rethrow_exception(error); }));
                 }});
  pool.invoke([] {
    auto dropped = fj::fork([] { throw fault{1}; });
    auto stopped = fj::fork([] { throw fj::cancelled(); });
    auto joined = fj::fork([] { throw fault{2}; });
    EXPECT_EQ(fault_of([&] { joined.join(); }), 2);
  });
  EXPECT_EQ(unseen, std::vector<long>{1});
}

TEST(Fork, PrintsWhatNoHandlerTakes) {
  const auto drop = [] {
    auto task = fj::fork([] { throw std::runtime_error("lost"); });
  };
  testing::internal::CaptureStderr();
  drop();
  fj::pool({.parallelism = 1,
            .on_unobserved_exception = [](auto) { throw fault{}; }})
      .invoke(drop);
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            "fj: unobserved exception: lost\n"
            "fj: exception from the handler: not a std::exception\n");
}

TEST(Fork, JoinsInAnyOrder) {
  for (const int workers : worker_counts) {
    fj::pool pool(workers);
    std::array order{0, 1, 2, 3};
    do {
      pool.invoke([&] {
        const auto make = [](int id) { return [id] { return fib(8) + id; }; };
        fj::forked<decltype(make(0))> tasks[] = {
            fj::fork(make(0)), fj::fork(make(1)), fj::fork(make(2)),
            fj::fork(make(3))};
        for (const int id : order)
          EXPECT_EQ(tasks[id].join(), 21 + id);
      });
    } while (std::next_permutation(order.begin(), order.end()));
  }
}

TEST(Fork, IsNotMistakenForALaterTaskInItsPlace) {
  fj::pool(1).invoke([] {
    int runs = 0;
    auto oldest = fj::fork([] {}); // A deque that empties reuses no place.
    auto first = fj::fork([] { return 1; });
    auto second = fj::fork([&] { return ++runs + 1; });
    EXPECT_EQ(first.join(), 1); // Runs the second too.
    auto third = fj::fork([] { return 3; });
    auto fourth = fj::fork([] { return 4; });
    EXPECT_EQ(second.join(), 2);
    EXPECT_EQ(fourth.join(), 4);
    EXPECT_EQ(third.join(), 3);
    EXPECT_EQ(runs, 1);
  });
}

TEST(Fork, CanBeJoinedByAnotherThread) {
  fj::pool(1).invoke([] {
    auto task = fj::fork([] { return 1; });
    // The new pool's deque holds another task in the same place.
    fj::pool(1).invoke([&] {
      auto decoy = fj::fork([] { return 2; });
      EXPECT_EQ(task.join(), 1);
      EXPECT_EQ(decoy.join(), 2);
    });
    auto second = fj::fork([] { return 3; });
    std::thread outside([&] { EXPECT_EQ(second.join(), 3); });
    fj::managed_block([&] { outside.join(); });
  });
}

TEST(Fork, IsSkippedAfterAStopRequest) {
  fj::pool pool(1);
  pool.invoke([] {
    std::stop_source source;
    EXPECT_EQ(fj::fork([] { return 1; }, source.get_token()).join(), 1);
    auto late = fj::fork([] { ADD_FAILURE(); }, source.get_token());
    source.request_stop();
    EXPECT_THROW(late.join(), fj::cancelled);
  });
  EXPECT_EQ(pool.metrics().cancellations, 1U);
  EXPECT_EQ(pool.metrics().failures, 0U);
}

TEST(Fork, OutsideAPoolUsesTheCommonOne) {
  auto task = fj::fork([] { return fj::common_pool().metrics().active; });
  EXPECT_GE(task.join(), 1U);
}

TEST(Scheduling, OwnerTakesTheNewestTask) {
  std::string order;
  fj::pool(1).invoke([&] {
    fj::task_group group;
    for (const char name : {'a', 'b', 'c'})
      group.run([&, name] { order += name; });
    group.wait();
  });
  EXPECT_EQ(order, "cba");
}

TEST(Scheduling, ThiefTakesTheOldestTask) {
  std::string order;
  fj::pool(2).invoke([&] {
    std::atomic<int> finished{0};
    gate all_forked;
    fj::task_group group;
    for (const char name : {'a', 'b', 'c'})
      group.run([&, name] {
        all_forked.pass();
        order += name;
        ++finished;
      });
    all_forked.open();
    await([&] { return finished == 3; });
    group.wait();
  });
  EXPECT_EQ(order, "abc");
}

TEST(Scheduling, TaskIsStolenDuringALongLeaf) {
  fj::pool pool(2);
  pool.invoke([&] {
    // With the thief held up, the owner's deque becomes biased.
    gate held;
    gate released;
    auto holder = fj::fork([&] {
      held.open();
      released.pass();
    });
    held.pass();
    EXPECT_EQ(fib(18), 2584);
    gate stolen;
    auto task = fj::fork([&] { stolen.open(); });
    released.open();
    stolen.pass();
  });
  EXPECT_EQ(pool.metrics().steals, 2U);
}

TEST(Scheduling, JoiningWorkerHelps) {
  fj::pool(2).invoke([] {
    gate stolen;
    std::thread::id helper;
    auto child = fj::fork([&] {
      stolen.open();
      gate helped;
      auto grandchild = fj::fork([&] {
        helper = std::this_thread::get_id();
        helped.open();
      });
      helped.pass();
    });
    stolen.pass();
    child.join();
    EXPECT_EQ(helper, std::this_thread::get_id());
  });
}

TEST(Scheduling, EverySleeperWakesForABurstOfForks) {
  for (const int workers : worker_counts) {
    fj::pool pool(workers);
    for (int round = 0; round < 10; ++round) {
      // The pauses catch workers spinning, falling asleep and asleep.
      std::this_thread::sleep_for(std::chrono::microseconds(40 * round));
      meeting everyone(workers);
      pool.invoke([&] {
        fj::parallel_for(0, workers, [&](int) { everyone.attend(); }, 1);
      });
    }
    EXPECT_EQ(pool.metrics().steals, 10U * (workers - 1U));
  }
}

} // namespace
