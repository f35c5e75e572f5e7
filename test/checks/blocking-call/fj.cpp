// RUN: %check forkjoin-blocking-call %s

#include <fj/async.hpp>
#include <fj/fj.hpp>
#include <unistd.h>

using namespace std::chrono_literals;

int work(int);

void pools(fj::pool &pool) {
  pool.invoke([] { sleep(1); });
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'sleep' sleeps {{.*}}, or wrap it in 'fj::managed_block'
  pool.invoke([] { fj::managed_block([] { sleep(1); }); });
}

void own_joins(int n, int *out) {
  fj::parallel_for(0, n, [&](int i) {
    auto left = fj::fork([i] { return work(i); });
    const int right = work(-i);
    out[i] = left.join() + right;
  });
}

void futures(fj::pool &pool, fj::future<int> &price) {
  pool.invoke([&] { return price.get(); });
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'fj::future::get' waits for a future
}

void continuations(fj::executor &io, fj::pool &pool) {
  io.submit([] { return sleep(1); })
      .map(io, [](unsigned left) { return sleep(left); })
      .map(pool, [](unsigned left) { return sleep(left); })
      // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'sleep' sleeps
      .get();
}

fj::task<> holds_its_worker() {
  sleep(1);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'sleep' sleeps
  co_return;
}

fj::task<> suspends(fj::executor &io) {
  co_await fj::sleep_for(1s);
  co_await io.submit([] { sleep(1); });
}
