// Seeded races between submit, cancel, timeout and shutdown.
#include "async_support.hpp"

#include <deque>
#include <map>
#include <random>

namespace {

using namespace std::chrono_literals;
using namespace support;

/// The counts are plain, so ThreadSanitizer also checks that they are ordered.
struct ticket {
  int runs = 0;
  bool may_be_skipped = false;
  fj::future<void> result;
};

/// What the racing clients of one round share.
struct arena {
  explicit arena(std::mt19937 &random)
      : pool({.parallelism = 1 + random() % 3,
              .on_unobserved_exception = log.handler()}),
        io({.core_threads = random() % 2,
            .max_threads = 1 + random() % 4,
            .keep_alive = std::chrono::milliseconds(random() % 2),
            .queue_capacity = random() % 8,
            .on_full = static_cast<fj::when_full>(random() % 4),
            .on_unobserved_exception = log.handler()}) {}

  unobserved_log log;
  std::atomic<int> steps{0};
  fj::pool pool;
  fj::executor io;
};

fj::task<> nap_then(fj::executor &io, std::function<void()> body) {
  co_await fj::sleep_for(10us);
  fj::future<void> submitted = io.submit(body);
  co_await submitted;
}

fj::future<void> start_somehow(arena &shared, std::mt19937 &random,
                               const std::function<void()> &body) {
  switch (random() % 6) {
  case 0:
    return shared.io.schedule(std::chrono::microseconds(random() % 50), body);
  case 1:
    return fj::submit(shared.pool, body);
  case 2:
    return fj::submit(shared.pool, [] {}).map(shared.io, body);
  case 3:
    return fj::spawn(shared.pool, nap_then(shared.io, body));
  case 4:
    return fj::submit(shared.pool, [] {}).chain([&shared, body] {
      return shared.io.submit(body);
    });
  default:
    return shared.io.submit(body);
  }
}

constexpr int tickets_per_client = 40;

void act_as_client(arena &shared, unsigned client_seed,
                   std::deque<ticket> &tickets) {
  std::mt19937 random(client_seed);
  for (int i = 0; i < tickets_per_client; ++i, ++shared.steps) {
    ticket &own = tickets.emplace_back();
    try {
      own.result = start_somehow(shared, random, [&own] { ++own.runs; });
    } catch (const fj::rejected &) {
      continue;
    }
    if (random() % 4 == 0) {
      own.may_be_skipped = true;
      own.result = std::move(own.result)
                       .with_timeout(std::chrono::microseconds(random() % 80));
    }
    if (random() % 4 == 0) {
      ticket &victim = tickets[i - random() % std::min(i + 1, 3)];
      victim.may_be_skipped = true;
      victim.result.cancel();
    }
    if (random() % 4 == 0)
      std::this_thread::yield();
  }
}

void expect_consistent(ticket &each, std::map<std::string, int> &outcomes) {
  ASSERT_LE(each.runs, 1);
  if (!each.result.valid()) {
    EXPECT_EQ(each.runs, 0) << "a task that was refused has run";
    return;
  }
  ASSERT_TRUE(each.result.wait_for(1min));
  try {
    each.result.get();
    EXPECT_EQ(each.runs, 1);
    ++outcomes["ran"];
  } catch (const fj::rejected &) {
    EXPECT_EQ(each.runs, 0);
    ++outcomes["rejected"];
  } catch (const fj::cancelled &) {
    EXPECT_TRUE(each.may_be_skipped);
    ++outcomes["cancelled"];
  } catch (const fj::timed_out &) {
    EXPECT_TRUE(each.may_be_skipped);
  }
}

TEST(Race, EveryAcceptedTaskRunsOnceOrIsHandedBack) {
  std::mt19937 random(seed());
  std::map<std::string, int> outcomes;
  for (int round = 0; round < 120; ++round) {
    std::array<std::deque<ticket>, 3> tickets;
    {
      arena shared(random);
      std::vector<std::jthread> clients;
      for (auto &own : tickets)
        clients.emplace_back(act_as_client, std::ref(shared), random(),
                             std::ref(own));
      const int moment = int(random() % (tickets.size() * tickets_per_client));
      while (shared.steps < moment)
        std::this_thread::yield();
      if (random() % 2 == 0)
        shared.io.shutdown();
      else
        for (fj::unstarted_task &handed_back : shared.io.shutdown_now())
          handed_back();
      clients.clear();
      ASSERT_TRUE(shared.io.await_termination(1min));
      const fj::executor_metrics last = shared.io.metrics();
      EXPECT_EQ(last.threads + last.active + last.queued + last.delayed, 0U);
    }
    for (auto &own : tickets)
      for (ticket &each : own)
        expect_consistent(each, outcomes);
  }
  EXPECT_EQ(outcomes.size(), 3U) << "some outcome never came up";
}

TEST(Race, EveryFutureCompletesExactlyOnce) {
  constexpr int count = 1500;
  std::mt19937 random(seed());
  std::vector<fj::promise<int>> promises(count);
  std::vector<fj::future<int>> futures;
  std::vector<int> completions(count), winners(count, -1);
  for (int i = 0; i < count; ++i) {
    fj::future<int> future = promises[i].get_future();
    if (random() % 2 == 0)
      future = std::move(future).with_timeout(
          std::chrono::microseconds(random() % 20'000), -1);
    futures.push_back(std::move(future).map([&completions, i](int value) {
      ++completions[i];
      return value;
    }));
  }
  {
    std::vector<std::jthread> racers;
    for (int racer = 0; racer < 2; ++racer)
      racers.emplace_back([&, racer] {
        for (int i = 0; i < count; ++i)
          if (promises[i].set_value(racer))
            winners[i] = racer;
      });
    for (int i = 0; i < count; i += 3)
      futures[i].cancel();
  }
  for (int i = 0; i < count; ++i) {
    try {
      const int value = futures[i].get_for(1min);
      EXPECT_TRUE(value == winners[i] || value == -1);
      EXPECT_EQ(completions[i], 1);
    } catch (const fj::cancelled &) {
      EXPECT_EQ(i % 3, 0);
      EXPECT_EQ(completions[i], 0);
    }
  }
}

TEST(Race, PeriodicTaskNeverRunsAfterItsFutureIsReady) {
  std::mt19937 random(seed());
  for (int round = 0; round < 100; ++round) {
    int runs = 0;
    int runs_at_end = 0;
    {
      fj::executor io(fj::fixed_threads(2));
      auto series = io.schedule_at_fixed_rate(0s, 5us, [&] { ++runs; });
      const std::jthread other([&, how = random() % 3] {
        if (how == 0)
          io.shutdown();
        else if (how == 1)
          io.shutdown_now();
      });
      std::this_thread::sleep_for(std::chrono::microseconds(random() % 100));
      series.cancel();
      EXPECT_THROW(series.get_for(1min), fj::cancelled);
      runs_at_end = runs;
    }
    EXPECT_EQ(runs, runs_at_end);
  }
}

fj::task<> grow_tree(int depth, unsigned own_seed, std::atomic<int> &alive) {
  ++alive;
  const std::unique_ptr<std::atomic<int>, void (*)(std::atomic<int> *)> leave(
      &alive, [](std::atomic<int> *count) { --*count; });
  std::minstd_rand random(own_seed);
  co_await fj::sleep_for(std::chrono::microseconds(random() % 40));
  if (random() % 32 == 0)
    throw fault{1};
  if (depth > 0)
    co_await fj::with_scope([&](fj::scope &children) -> fj::task<> {
      for (int i = 0; i < 3; ++i)
        children.spawn(grow_tree(depth - 1, random() + i, alive));
      co_await fj::yield();
      if (random() % 8 == 0)
        children.cancel();
    });
}

TEST(Race, NoChildOutlivesItsScope) {
  std::mt19937 random(seed());
  unobserved_log log;
  fj::pool pool({.parallelism = 3, .on_unobserved_exception = log.handler()});
  for (int round = 0; round < 100; ++round) {
    std::atomic<int> alive = 0;
    auto root = fj::spawn(pool, grow_tree(3, random(), alive))
                    .recover([](const std::exception_ptr &) {});
    if (!root.wait_for(std::chrono::microseconds(random() % 3000)))
      root.cancel();
    ASSERT_TRUE(root.wait_for(1min));
    EXPECT_EQ(alive, 0);
  }
}

} // namespace
