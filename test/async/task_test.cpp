#include "async_support.hpp"

#include <memory>

namespace {

using namespace std::chrono_literals;
using namespace support;

fj::task<int> after_sleep(std::chrono::seconds time, int value) {
  co_await fj::sleep_for(time);
  co_return value;
}

fj::task<> fail_after(std::chrono::seconds time, long id) {
  co_await fj::sleep_for(time);
  throw fault{id};
}

fj::task<> count_when_woken(std::chrono::seconds time, std::atomic<int> &woken,
                            std::atomic<int> &cancelled) {
  try {
    co_await fj::sleep_for(time);
    ++woken;
  } catch (const fj::cancelled &) {
    ++cancelled;
    throw;
  }
}

void await_sleepers(const fj::manual_clock &clock, std::size_t count) {
  await([&] { return clock.pending() == count; });
}

TEST(Task, AwaitsHoldNoWorker) {
  fj::manual_clock clock;
  fj::pool pool({.parallelism = 1, .max_spares = 0});
  fj::promise<std::unique_ptr<int>> promise;
  auto sum = fj::spawn(pool, [&]() -> fj::task<int> {
    const int slept = co_await after_sleep(1s, 1);
    const int spawned = co_await fj::spawn(after_sleep(0s, 10));
    co_return slept + spawned + *co_await promise.get_future();
  });
  await_sleepers(clock, 1);
  EXPECT_EQ(fj::submit(pool, [] { return fib(10); }).get(), 55);
  clock.advance(1s);
  EXPECT_EQ(fj::submit(pool, [] { return fib(10); }).get(), 55);
  EXPECT_FALSE(sum.ready());
  promise.set_value(std::make_unique<int>(100));
  EXPECT_EQ(sum.get(), 111);
}

TEST(Task, ResumesOnItsOwnPool) {
  fj::pool pool(1);
  fj::executor io;
  auto stayed = fj::spawn(pool, [&]() -> fj::task<bool> {
    co_await io.submit([] { std::this_thread::sleep_for(1ms); });
    co_return fj::detail::current_scheduler() ==
        &fj::detail::scheduler_of(pool);
  });
  EXPECT_TRUE(stayed.get());
}

TEST(Task, YieldLetsOthersRun) {
  fj::pool pool({.parallelism = 1, .max_spares = 0});
  bool other_ran = false;
  auto spinner = fj::spawn(pool, [&]() -> fj::task<> {
    while (!other_ran)
      co_await fj::yield();
  });
  fj::submit(pool, [&] { other_ran = true; }).get();
  EXPECT_NO_THROW(spinner.get());
}

TEST(Task, ExceptionReachesTheAwaiterOrTheHandler) {
  unobserved_log log;
  {
    fj::pool pool({.parallelism = 2, .on_unobserved_exception = log.handler()});
    EXPECT_EQ(fault_in(fj::spawn(
                  pool, []() -> fj::task<> { co_await fail_after(0s, 1); })),
              1);
    EXPECT_THROW(fj::spawn(pool, fj::task<>()).detach(), std::logic_error);
    fj::spawn(pool, fail_after(0s, 2)).detach();
  }
  EXPECT_EQ(log.seen(), ids{2}) << "the pool did not wait for its task";
}

fj::task<int> depth_of(int levels) {
  if (levels == 0)
    co_return 0;
  co_return 1 + co_await depth_of(levels - 1);
}

TEST(Task, DeepAwaitsKeepTheStackFlat) {
  EXPECT_EQ(fj::spawn(depth_of(long_chain)).get(), long_chain);
}

TEST(Task, CancelWakesASleeperAndSkipsOneNotStarted) {
  fj::manual_clock clock;
  fj::pool pool(1);
  std::atomic<int> woken = 0, cancelled = 0;
  auto sleeper = fj::spawn(pool, count_when_woken(1h, woken, cancelled));
  await_sleepers(clock, 1);
  gate busy;
  fj::submit(pool, [&] { busy.pass(); }).detach();
  auto unstarted = fj::spawn(pool, count_when_woken(0s, woken, cancelled));
  sleeper.cancel();
  unstarted.cancel();
  busy.open();
  EXPECT_THROW(sleeper.get(), fj::cancelled);
  EXPECT_THROW(unstarted.get(), fj::cancelled);
  EXPECT_EQ(woken, 0);
  EXPECT_EQ(cancelled, 1);
  EXPECT_EQ(pool.metrics().cancellations, 2U);
}

TEST(Task, CancelledTaskWaitsForTheWorkThatItAwaits) {
  fj::executor io;
  meeting started(2);
  auto task = fj::spawn([&]() -> fj::task<> {
    int local = 0; // AddressSanitizer sees it if the task ends too soon.
    co_await io.submit([&](const std::stop_token &stop) {
      started.attend();
      await([&] { return stop.stop_requested(); });
      std::this_thread::sleep_for(2ms);
      ++local;
    });
    ADD_FAILURE();
  });
  started.attend();
  task.cancel();
  EXPECT_THROW(task.get(), fj::cancelled);
}

class Scope : public testing::Test {
protected:
  /// Starts a scope with ten sleeping children, and then runs `rest` in it.
  fj::future<int> start(std::function<fj::task<int>(fj::scope &)> rest) {
    return fj::spawn(pool, fj::with_scope([this, rest = std::move(rest)](
                                              fj::scope &children) {
                       for (int i = 0; i < 10; ++i)
                         children.spawn(count_when_woken(1h, woken, cancelled));
                       return rest(children);
                     }));
  }

  fj::manual_clock clock;
  std::atomic<int> woken = 0, cancelled = 0;
  unobserved_log log;
  fj::pool pool{{.parallelism = 2, .on_unobserved_exception = log.handler()}};
};

TEST_F(Scope, JoinsItsChildrenAndTheirs) {
  auto result = start([&](fj::scope &children) -> fj::task<int> {
    children.spawn([&]() -> fj::task<> {
      co_await fj::sleep_for(1h);
      children.spawn(count_when_woken(1h, woken, cancelled));
    });
    co_return 5;
  });
  await_sleepers(clock, 11);
  clock.advance(1h);
  await_sleepers(clock, 1);
  EXPECT_FALSE(result.ready());
  clock.advance(1h);
  EXPECT_EQ(result.get(), 5);
  EXPECT_EQ(woken, 11);
}

TEST_F(Scope, FailedChildCancelsTheBodyAndItsSiblings) {
  auto result = start([](fj::scope &children) {
    children.spawn(fail_after(1s, 3));
    return after_sleep(1h, 0);
  });
  await_sleepers(clock, 12);
  clock.advance(1s);
  EXPECT_EQ(fault_in(std::move(result)), 3);
  EXPECT_EQ(cancelled, 10);
  EXPECT_EQ(log.seen(), ids{});
}

TEST_F(Scope, FailedBodyCancelsTheChildrenAndALaterFailureIsReported) {
  auto result = start([](fj::scope &children) -> fj::task<int> {
    children.spawn([]() -> fj::task<> {
      try {
        co_await fj::sleep_for(1h);
      } catch (const fj::cancelled &) {
        throw fault{8};
      }
    });
    co_await fail_after(1s, 7);
    co_return 0;
  });
  await_sleepers(clock, 12);
  clock.advance(1s);
  EXPECT_EQ(fault_in(std::move(result)), 7);
  EXPECT_EQ(cancelled, 10);
  EXPECT_EQ(log.seen(), ids{8});
}

TEST_F(Scope, CancelSparesTheBody) {
  auto result = start([&](fj::scope &children) -> fj::task<int> {
    co_await fj::sleep_for(1s);
    children.cancel();
    children.spawn(count_when_woken(0s, woken, cancelled));
    co_return co_await after_sleep(0s, 5);
  });
  await_sleepers(clock, 11);
  clock.advance(1s);
  EXPECT_EQ(result.get(), 5);
  EXPECT_EQ(woken, 0);
  EXPECT_EQ(cancelled, 10);
}

TEST_F(Scope, IsCancelledWithItsTask) {
  auto result = start([](fj::scope &) { return after_sleep(1h, 0); });
  await_sleepers(clock, 11);
  result.cancel();
  EXPECT_THROW(result.get(), fj::cancelled);
  EXPECT_EQ(cancelled, 10);
}

} // namespace
