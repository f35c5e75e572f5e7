#include "async_support.hpp"

#include <memory>
#include <string>

namespace {

using namespace std::chrono_literals;
using namespace support;

int plus_one(int value) { return value + 1; }
int error_id(const std::exception_ptr &error) { return int(id_of(error)); }

TEST(Future, GivesItsResultOnce) {
  fj::promise<std::unique_ptr<int>> promise;
  auto future = promise.get_future();
  EXPECT_THROW(promise.get_future().detach(), std::logic_error);
  EXPECT_FALSE(future.wait_for(-1s));
  EXPECT_THROW(future.get_for(1ms), fj::timed_out);
  EXPECT_THROW(promise.set_exception(nullptr), std::logic_error);
  EXPECT_TRUE(promise.set_value(std::make_unique<int>(7)));
  EXPECT_FALSE(promise.set_value(nullptr));
  EXPECT_FALSE(promise.set_exception(make_fault(1)));
  EXPECT_EQ(*future.get_for(std::chrono::hours::max()), 7);
  EXPECT_FALSE(future.valid());
  EXPECT_THROW(future.get(), std::logic_error);
  EXPECT_THROW(fj::future<int>().wait(), std::logic_error);
}

TEST(Future, DroppedPromiseFailsIt) {
  auto future = fj::promise<int>().get_future();
  EXPECT_THROW(future.get(), fj::broken_promise);

  fj::promise<int> replaced;
  future = replaced.get_future();
  replaced = fj::promise<int>();
  EXPECT_THROW(future.get(), fj::broken_promise);
}

TEST(Future, EachContinuationSeesOnlyItsOutcome) {
  const auto good = [] { return fj::make_ready_future(1); };
  const auto bad = [&] {
    return good().map([](int) -> int { throw fault{9}; });
  };
  const auto again = [](int value) { return fj::make_ready_future(value * 5); };
  EXPECT_EQ(good().map(plus_one).get(), 2);
  EXPECT_EQ(fault_in(bad().map(plus_one)), 9);
  EXPECT_EQ(good().chain(again).get(), 5);
  EXPECT_EQ(fault_in(bad().chain(again)), 9);
  EXPECT_EQ(fault_in(good().chain([&](int) { return bad(); })), 9);
  EXPECT_THROW(good().chain([](int) { return fj::future<int>(); }).get(),
               std::logic_error);
  EXPECT_EQ(good().recover(error_id).get(), 1);
  EXPECT_EQ(bad().recover(error_id).get(), 9);
  EXPECT_EQ(good().handle(plus_one, error_id).get(), 2);
  EXPECT_EQ(bad().handle(plus_one, error_id).get(), 9);
  EXPECT_EQ(good().combine(again(2), std::minus<>()).get(), -9);
  EXPECT_EQ(fault_in(good().combine(bad(), std::minus<>())), 9);
}

TEST(Future, ContinuationRunsWhereItIsTold) {
  fj::pool pool(1);
  fj::executor io(fj::single_thread());
  const auto here = [] { return std::this_thread::get_id(); };
  const auto worker = fj::submit(pool, here).get();
  const auto io_thread = io.submit(here).get();
  EXPECT_NE(worker, here());
  EXPECT_EQ(fj::make_ready_future().map(here).get(), here());
  EXPECT_EQ(fj::make_ready_future().map(pool, here).get(), worker);
  EXPECT_EQ(fj::make_ready_future().map(io, here).get(), io_thread);
  EXPECT_EQ(
      fj::make_ready_future().combine(io, fj::make_ready_future(), here).get(),
      io_thread);

  fj::promise<void> start;
  auto late = start.get_future().map(io, here);
  io.shutdown();
  start.set_value();
  EXPECT_THROW(late.get(), fj::rejected);
}

TEST(Future, WorkerThatWaitsIsStoodInFor) {
  fj::pool pool(1);
  auto outer = fj::submit(
      pool, [&] { return fj::submit(pool, [] { return 3; }).get(); });
  EXPECT_EQ(outer.get(), 3);
}

TEST(Future, AllKeepsTheOrder) {
  std::vector<fj::promise<int>> promises(3);
  std::vector<fj::future<int>> futures;
  for (auto &each : promises)
    futures.push_back(each.get_future());
  auto values = fj::all(std::move(futures));
  for (const int index : {2, 0, 1}) {
    EXPECT_FALSE(values.ready());
    promises[index].set_value(index);
  }
  EXPECT_EQ(values.get(), (std::vector{0, 1, 2}));
  EXPECT_TRUE(fj::all(std::vector<fj::future<int>>()).get().empty());
  EXPECT_EQ(fj::all(fj::make_ready_future(1), fj::make_ready_future(),
                    fj::make_ready_future('a'))
                .get(),
            std::tuple(1, 'a'));
}

TEST(Future, FailureInAllCancelsTheRestAndWaitsForThem) {
  fj::executor io(fj::single_thread());
  meeting started(2);
  gate finish;
  fj::promise<int> failing;
  auto running = io.submit([&](const std::stop_token &stop) {
    started.attend();
    await([&] { return stop.stop_requested(); });
    finish.pass();
  });
  auto result = fj::all(std::move(running), io.submit([] { ADD_FAILURE(); }),
                        failing.get_future());
  started.attend();
  failing.set_exception(make_fault(4));
  EXPECT_FALSE(result.ready());
  finish.open();
  EXPECT_EQ(fault_in(std::move(result)), 4);
}

TEST(Future, AnyTakesTheFirstValue) {
  unobserved_log log;
  fj::executor home({.on_unobserved_exception = log.handler()});
  fj::promise<int> a(home), b(home), c(home);
  auto first = fj::any(a.get_future(), b.get_future(), c.get_future());
  a.set_exception(make_fault(1));
  EXPECT_FALSE(first.ready());
  c.set_value(3);
  EXPECT_EQ(first.get(), 3);
  EXPECT_FALSE(b.set_value(2)) << "the loser was not cancelled";
  EXPECT_EQ(log.seen(), ids{1});

  fj::promise<int> d(home), e(home);
  auto none = fj::any(d.get_future(), e.get_future());
  e.set_exception(make_fault(5));
  d.set_exception(make_fault(4));
  EXPECT_EQ(fault_in(std::move(none)), 5);
  EXPECT_EQ(log.seen(), (ids{1, 4}));
  EXPECT_THROW(fj::any(std::vector<fj::future<int>>()).detach(),
               std::invalid_argument);
}

TEST(Future, OnlyAnUnseenExceptionReachesTheHandler) {
  unobserved_log log;
  fj::future<int> outlives_pool;
  {
    fj::pool pool({.parallelism = 1, .on_unobserved_exception = log.handler()});
    const auto failing = [&](long id) {
      return fj::submit(pool, [id]() -> int { throw fault{id}; });
    };
    EXPECT_EQ(fault_in(failing(1)), 1);
    EXPECT_EQ(failing(2).recover(error_id).get(), 2);
    failing(3).wait();
    EXPECT_EQ(log.seen(), ids{3});
    failing(4).map(plus_one).detach();
    outlives_pool = failing(5);
    outlives_pool.wait();
    EXPECT_EQ(pool.metrics().failures, 5U);
  }
  EXPECT_EQ(log.seen(), (ids{3, 4}));
  outlives_pool.detach();
  EXPECT_EQ(log.seen(), (ids{3, 4, 5}));
}

TEST(Future, CancelSkipsWhatHasNotStarted) {
  fj::pool pool(1);
  gate busy;
  auto blocker = fj::submit(pool, [&] { busy.pass(); });
  auto capture = std::make_shared<int>();
  auto skipped = fj::submit(pool, [capture] {
                   return 1;
                 }).recover([](const std::exception_ptr &) { return 2; });
  skipped.cancel();
  EXPECT_TRUE(skipped.ready());
  EXPECT_EQ(capture.use_count(), 1);
  EXPECT_THROW(skipped.get(), fj::cancelled);
  busy.open();
  blocker.wait();
  blocker.cancel();
  EXPECT_NO_THROW(blocker.get());
}

TEST(Future, CancelReachesTheInnerFutureOfAChain) {
  fj::promise<int> inner;
  auto result =
      fj::make_ready_future().chain([&] { return inner.get_future(); });
  result.cancel();
  EXPECT_THROW(result.get(), fj::cancelled);
  EXPECT_FALSE(inner.set_value(1));
}

TEST(Timeout, FiresAtItsDeadlineAndCancelsTheWork) {
  fj::manual_clock clock;
  fj::promise<int> slow, slower, quick;
  auto failing = slow.get_future().with_timeout(10s);
  auto defaulted = slower.get_future().with_timeout(10s, 42);
  auto in_time = quick.get_future().with_timeout(10s, 42);
  clock.advance(10s - 1ns);
  EXPECT_FALSE(failing.ready() || defaulted.ready());
  quick.set_value(1);
  EXPECT_EQ(clock.pending(), 2U);
  clock.advance(1ns);
  EXPECT_THROW(failing.get_for(0s), fj::timed_out);
  EXPECT_FALSE(failing.valid());
  EXPECT_EQ(defaulted.get_for(0s), 42);
  EXPECT_EQ(in_time.get(), 1);
  EXPECT_FALSE(slow.set_value(1));
}

TEST(Timeout, BlockedContinuationDoesNotHoldUpTheTimer) {
  fj::promise<int> first, second;
  gate stuck;
  auto blocked = first.get_future().with_timeout(1ms, 0).map(
      [&, caller = std::this_thread::get_id()](int) {
        if (std::this_thread::get_id() != caller)
          stuck.pass();
      });
  EXPECT_EQ(second.get_future().with_timeout(5ms, 2).get(), 2);
  stuck.open();
  blocked.get();
}

fj::future<int> add_links(fj::future<int> end) {
  for (int link = 0; link < long_chain; ++link)
    end = std::move(end).map(plus_one);
  return end;
}

TEST(LongChain, CompletesCancelsAndBreaks) {
  fj::promise<int> completed, cancelled;
  auto end = add_links(completed.get_future());
  completed.set_value(0);
  EXPECT_EQ(end.get_for(0s), long_chain);

  end = add_links(cancelled.get_future());
  end.cancel();
  EXPECT_THROW(end.get_for(0s), fj::cancelled);

  end = add_links(fj::promise<int>().get_future());
  EXPECT_THROW(end.get_for(0s), fj::broken_promise);
}

fj::future<int> count_down_from(int left) {
  if (left == 0)
    return fj::make_ready_future(7);
  return fj::make_ready_future(left - 1).chain(count_down_from);
}

TEST(LongChain, MayBeRecursive) {
  EXPECT_EQ(count_down_from(long_chain).get_for(0s), 7);
}

TEST(LongChain, MayBeAFoldOfCombinations) {
  fj::promise<int> start;
  auto sum = start.get_future();
  for (int link = 0; link < long_chain / 4; ++link)
    sum = std::move(sum).combine(fj::make_ready_future(1), std::minus<>());
  sum.cancel();
  EXPECT_THROW(sum.get_for(0s), fj::cancelled);
}

int nested_get(int depth) {
  if (depth == 0)
    return 0;
  return fj::make_ready_future(depth - 1).map(nested_get).get() + 1;
}

TEST(LongChain, GetRunsTheContinuationsThatWerePutOff) {
  EXPECT_EQ(nested_get(100), 100);
}

} // namespace
