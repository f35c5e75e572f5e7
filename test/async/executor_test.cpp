#include "async_support.hpp"

#include "../../runtime/src/async/timer_wheel.hpp"

#include <deque>
#include <map>
#include <random>

namespace {

using namespace std::chrono_literals;
using namespace support;

fj::future<int> submit_number(fj::executor &io, int number) {
  return io.submit([number] { return number; });
}

/// An executor whose one thread is taken until `free` opens.
struct busy_executor {
  explicit busy_executor(fj::when_full policy, int capacity = 2)
      : io({.max_threads = 1, .queue_capacity = capacity, .on_full = policy}) {
    io.submit([this] { free.pass(); }).detach();
  }
  ~busy_executor() { free.open(); }

  gate free;
  fj::executor io;
};

TEST(Executor, GrowsBeforeItQueuesAndShrinksToItsCore) {
  fj::executor io({.core_threads = 1, .max_threads = 100, .keep_alive = 1ms});
  meeting all(6);
  gate leave;
  std::vector<fj::future<void>> tasks;
  for (int i = 0; i < 5; ++i)
    tasks.push_back(io.submit([&] {
      all.attend();
      leave.pass();
    }));
  all.attend();
  const fj::executor_metrics busy = io.metrics();
  EXPECT_EQ(std::tuple(busy.threads, busy.spares, busy.active, busy.queued),
            std::tuple(5U, 4U, 5U, 0U));
  leave.open();
  fj::all(std::move(tasks)).get();
  await([&] { return io.metrics().threads == 1; });
  std::this_thread::sleep_for(5ms);
  EXPECT_EQ(io.metrics().threads, 1U);
  EXPECT_EQ(io.metrics().computations, 5U);
}

TEST(Executor, PresetsReuseThreadsOrNot) {
  const auto runs_on_this_thread = [] {
    thread_local int runs = 0;
    return ++runs;
  };
  fj::executor cached(fj::cached_threads());
  fj::executor fresh(fj::thread_per_task(1));
  for (int run = 1; run <= 50; ++run) {
    EXPECT_EQ(cached.submit(runs_on_this_thread).get(), run);
    EXPECT_EQ(fresh.submit(runs_on_this_thread).get(), 1);
  }

  fj::executor single(fj::single_thread());
  std::vector<fj::future<int>> runs;
  for (int i = 0; i < 200; ++i)
    runs.push_back(single.submit(runs_on_this_thread));
  for (int i = 0; i < 200; ++i)
    EXPECT_EQ(runs[i].get(), i + 1);
}

TEST(Executor, RefusesImpossibleSizes) {
  const auto refused = [](const fj::executor_options &options) {
    EXPECT_THROW(fj::executor{options}, std::invalid_argument);
  };
  refused(fj::fixed_threads(0));
  refused(fj::fixed_threads(-1));
  refused(fj::cached_threads(4097));
  refused({.core_threads = 3, .max_threads = 2});
  refused({.keep_alive = -1ms});
  refused({.queue_capacity = -1});
  refused({.stack_size = -1});
  refused({.stack_size = 100});

  fj::executor no_threads({.stack_size = std::size_t{1} << 60});
  EXPECT_THROW(submit_number(no_threads, 1).detach(), std::system_error);
  EXPECT_THROW(no_threads.schedule(0s, [] {}).get(), std::system_error);
}

TEST(FullExecutor, RejectsUntilACancellationMakesRoom) {
  busy_executor full(fj::when_full::reject, 1);
  auto queued = submit_number(full.io, 1);
  EXPECT_THROW(submit_number(full.io, 2).detach(), fj::rejected);
  EXPECT_EQ(full.io.metrics().rejections, 1U);
  queued.cancel();
  EXPECT_THROW(queued.get(), fj::cancelled);
  queued = submit_number(full.io, 3);
  full.free.open();
  EXPECT_EQ(queued.get(), 3);
  EXPECT_EQ(full.io.metrics().cancellations, 1U);
}

TEST(FullExecutor, RunsInTheCaller) {
  busy_executor full(fj::when_full::run_in_caller, 0);
  EXPECT_EQ(submit_number(full.io, 1).get_for(0s), 1);
}

TEST(FullExecutor, DropsTheNewestOrTheOldest) {
  for (const auto &[policy, dropped] :
       {std::pair(fj::when_full::drop_newest, 2),
        {fj::when_full::drop_oldest, 0}}) {
    busy_executor full(policy);
    std::vector<fj::future<int>> tasks;
    for (int i = 0; i < 3; ++i)
      tasks.push_back(submit_number(full.io, i));
    EXPECT_THROW(tasks[dropped].get_for(0s), fj::rejected);
    full.free.open();
    EXPECT_EQ(tasks[1].get(), 1);
    EXPECT_EQ(tasks[2 - dropped].get(), 2 - dropped);

    busy_executor no_queue(policy, 0);
    EXPECT_THROW(submit_number(no_queue.io, 1).get_for(0s), fj::rejected);
  }
}

TEST(Shutdown, RunsWhatWasAcceptedAndRefusesTheRest) {
  fj::manual_clock clock;
  busy_executor full(fj::when_full::run_in_caller);
  auto queued = submit_number(full.io, 1);
  auto delayed = full.io.schedule(1h, [] { return 2; });
  auto periodic = full.io.schedule_at_fixed_rate(1s, 1s, [] { ADD_FAILURE(); });
  EXPECT_FALSE(full.io.await_termination(0s));
  full.io.shutdown();
  EXPECT_THROW(submit_number(full.io, 3).detach(), fj::rejected);
  EXPECT_THROW(full.io.schedule(1s, [] {}).detach(), fj::rejected);
  EXPECT_THROW(periodic.get_for(0s), fj::cancelled);
  full.free.open();
  EXPECT_EQ(queued.get(), 1);
  EXPECT_FALSE(full.io.await_termination(1ms));
  clock.advance(1h);
  EXPECT_TRUE(full.io.await_termination(1min));
  EXPECT_EQ(delayed.get_for(0s), 2);
}

TEST(Shutdown, NowStopsWhatRunsAndHandsBackTheRest) {
  fj::executor io(fj::single_thread());
  auto running = io.submit([](const std::stop_token &stop) {
    await([&] { return stop.stop_requested(); });
  });
  auto delayed = io.schedule(1h, [] { return 3; });
  auto first = submit_number(io, 1);
  auto second = submit_number(io, 2);
  std::vector<fj::unstarted_task> unstarted = io.shutdown_now();
  EXPECT_TRUE(io.await_termination(1min));
  EXPECT_NO_THROW(running.get_for(0s));
  ASSERT_EQ(unstarted.size(), 3U);
  unstarted[0]();
  EXPECT_THROW(unstarted[0](), std::logic_error);
  EXPECT_EQ(first.get_for(0s), 1);
  unstarted[2]();
  EXPECT_EQ(delayed.get_for(0s), 3);
  EXPECT_FALSE(second.ready());
  unstarted.clear();
  EXPECT_THROW(second.get_for(0s), fj::cancelled);
}

TEST(Shutdown, DestructorDrainsTheQueueButDoesNotWaitForTime) {
  fj::future<int> queued;
  fj::future<void> delayed;
  {
    busy_executor full(fj::when_full::reject);
    queued = submit_number(full.io, 1);
    delayed = full.io.schedule(std::chrono::years::max(), [] {});
  }
  EXPECT_EQ(queued.get_for(0s), 1);
  EXPECT_THROW(delayed.get_for(0s), fj::cancelled);
}

TEST(ShutdownDeathTest, DestructionByItsOwnTaskEndsTheProgram) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto destroy_itself = [] {
    auto *const io = new fj::executor;
    io->submit([io] { delete io; }).get();
  };
  EXPECT_DEATH(destroy_itself(), "cannot be destroyed by one of its own tasks");
}

/// Runs a task that takes 3 s of a 10 s period, and returns when each run
/// began.
template <class Schedule> ids starts_of_series(Schedule schedule) {
  fj::manual_clock clock;
  fj::executor io;
  std::atomic<long> now = 0;
  ids starts;
  auto series = schedule(io, [&] {
    starts.push_back(now);
    if (starts.size() == 3)
      throw fault{6};
    now += 3;
    clock.advance(3s);
  });
  while (!series.ready()) {
    ++now;
    clock.advance(1s);
    await([&] { return io.metrics().delayed == 1 || series.ready(); });
  }
  EXPECT_EQ(fault_in(std::move(series)), 6);
  EXPECT_EQ(clock.pending(), 0U) << "a series that threw goes on";
  return starts;
}

TEST(Schedule, FixedRateCountsFromStartsAndFixedDelayFromEnds) {
  EXPECT_EQ(starts_of_series([](fj::executor &io, std::function<void()> body) {
              return io.schedule_at_fixed_rate(5s, 10s, std::move(body));
            }),
            (ids{5, 15, 25}));
  EXPECT_EQ(starts_of_series([](fj::executor &io, std::function<void()> body) {
              return io.schedule_with_fixed_delay(5s, 10s, std::move(body));
            }),
            (ids{5, 18, 31}));
}

TEST(Schedule, LateRunsCatchUpUntilCancelled) {
  fj::manual_clock clock;
  fj::executor io;
  int runs = 0;
  EXPECT_THROW(io.schedule_at_fixed_rate(1s, 0s, [] {}).detach(),
               std::invalid_argument);
  auto series = io.schedule_at_fixed_rate(1s, 1s, [&] { ++runs; });
  clock.advance(5s);
  await([&] { return io.metrics().computations == 5; });
  series.cancel();
  EXPECT_THROW(series.get_for(0s), fj::cancelled);
  EXPECT_EQ(runs, 5);
  EXPECT_EQ(clock.pending(), 0U);
}

TEST(Timer, ManualClockRefusesMisuseAndRealTimeResumes) {
  fj::executor io;
  fj::future<void> delayed;
  {
    const fj::manual_clock clock;
    EXPECT_THROW(fj::manual_clock(), std::logic_error);
    delayed = io.schedule(1ms, [] {});
    EXPECT_FALSE(delayed.wait_for(5ms));
  }
  EXPECT_TRUE(delayed.wait_for(1min));
}

TEST(Timer, WheelAgreesWithASortedMap) {
  using fj::detail::alarm;
  std::mt19937_64 random(seed());
  const auto span = [&] { return random() >> (12 + random() % 52); };
  const auto wheel = std::make_unique<fj::detail::timer_wheel>();
  std::deque<alarm> alarms;
  std::multimap<fj::detail::instant, alarm *> expected;
  fj::detail::instant now = 0;
  for (int round = 0; round < 3000; ++round) {
    for (int i = 0; i < 4; ++i) {
      alarm &added = alarms.emplace_back(nullptr);
      added.deadline = now + span();
      wheel->insert(added);
      expected.emplace(added.deadline, &added);
    }
    if (const auto any = expected.lower_bound(now + span());
        any != expected.end()) {
      any->second->unlink();
      expected.erase(any);
    }
    ASSERT_LE(wheel->next_deadline(), expected.begin()->first);
    now += span() >> 8;
    for (; !expected.empty() && expected.begin()->first <= now;
         expected.erase(expected.begin()))
      ASSERT_EQ(wheel->pop_due(now), expected.begin()->second);
    ASSERT_EQ(wheel->pop_due(now), nullptr);
    ASSERT_GT(wheel->next_deadline(), now);
  }
}

} // namespace
