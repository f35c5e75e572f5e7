// The rows of "The classic mistakes" in docs/fj-async.md that a check reports.
// RUN: %check 'forkjoin-*' %s

#include <fj/async.hpp>
#include <fj/fj.hpp>

#include <stdexcept>
#include <unistd.h>

using namespace std::chrono_literals;

int crunch(int input);

int fetch(int socket) {
  int reply = 0;
  read(socket, &reply, sizeof reply);
  return reply;
}

// A pool made for each request.

int serve_bad(int socket) {
  fj::executor io(fj::fixed_threads(4));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[forkjoin-pool-in-hot-path]
  return io.submit([socket] { return fetch(socket); }).get_for(1s);
}

int serve_ok(fj::executor &io, int socket) {
  return io.submit([socket] { return fetch(socket); }).get_for(1s);
}

int serve_all(int sockets) {
  fj::executor io(fj::fixed_threads(4));
  int total = 0;
  for (int socket = 0; socket < sockets; ++socket)
    total += serve_bad(socket) + serve_ok(io, socket);
  return total;
}

// I/O on the common pool.

fj::future<int> common_pool_bad(int socket) {
  return fj::submit(fj::common_pool(), [socket] { return fetch(socket); });
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[forkjoin-blocking-call]
}

fj::future<int> common_pool_ok(int input) {
  return fj::submit(fj::common_pool(), [input] { return crunch(input); });
}

fj::future<void> executor_ok(fj::executor &io, int socket) {
  io.schedule(1s, [socket] { fetch(socket); }).detach();
  io.schedule_with_fixed_delay(1s, 1s, [socket] { fetch(socket); }).detach();
  return io.schedule_at_fixed_rate(1s, 1s, [socket] { fetch(socket); });
}

// Blocking in a continuation.

fj::future<int> continuation_bad(fj::future<int> socket) {
  return std::move(socket).map([](int open) { return fetch(open); });
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[forkjoin-blocking-call]
}

fj::future<int> continuation_on_pool_bad(fj::pool &cpu, fj::future<int> reply) {
  return std::move(reply).recover(cpu, [](auto) { return fetch(0); });
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[forkjoin-blocking-call]
}

fj::future<int> either_handler_bad(fj::future<int> socket) {
  return std::move(socket).handle(
      [](int open) { return fetch(open); },
      // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[forkjoin-blocking-call]
      [](const std::exception_ptr &) { return fetch(0); });
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[forkjoin-blocking-call]
}

fj::future<int> continuation_ok(fj::executor &io, fj::future<int> socket) {
  return std::move(socket)
      .map(io, [](int open) { return fetch(open); })
      .chain([&io](int next) {
        return io.submit([next] { return fetch(next); });
      })
      .map(crunch)
      .with_timeout(1s, 0);
}

// Blocking in a coroutine.

fj::task<int> coroutine_bad(int socket) {
  co_return fetch(socket);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[forkjoin-blocking-call]
}

fj::task<int> get_in_coroutine_bad(fj::future<int> reply) {
  co_return reply.get();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[forkjoin-blocking-call]
}

fj::future<int> coroutine_lambda_bad(int socket) {
  return fj::spawn([socket]() -> fj::task<int> { co_return fetch(socket); });
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[forkjoin-blocking-call]
}

fj::task<> child_bad(int socket) {
  co_await fj::with_scope([&](fj::scope &children) -> fj::task<> {
    children.spawn([&]() -> fj::task<> {
      fetch(socket);
      // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[forkjoin-blocking-call]
      co_return;
    });
    co_return;
  });
}

fj::task<int> coroutine_ok(fj::executor &io, int socket) {
  co_await fj::sleep_for(1s);
  int reply = 0;
  co_await io.submit([&] { reply = fetch(socket); });
  fj::future<int> next = io.submit([&] { return fetch(reply); });
  co_return co_await next;
}

fj::task<int> scope_ok(fj::executor &io, int sockets) {
  std::vector<int> replies(sockets);
  co_await fj::with_scope([&](fj::scope &children) -> fj::task<> {
    for (int socket = 0; socket < sockets; ++socket)
      children.spawn([&, socket]() -> fj::task<> {
        replies[socket] = co_await coroutine_ok(io, socket);
      });
    co_return;
  });
  co_return replies[0];
}

// An exception that nobody sees.

int fetch_or_throw(int socket) {
  if (socket < 0)
    throw std::invalid_argument("the socket is closed");
  return fetch(socket);
}

void dropped_bad(fj::executor &io, int socket) {
  auto reply = io.submit([socket] { return fetch_or_throw(socket); });
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[forkjoin-unjoined-task]
}

void detached_ok(fj::executor &io, int socket) {
  auto reply = io.submit([socket] { return fetch_or_throw(socket); });
  reply.detach();
}

int passed_on_ok(fj::executor &io, int socket) {
  return io.submit([socket] { return fetch_or_throw(socket); })
      .with_timeout(1s, 0)
      .get();
}

int gathered_ok(fj::executor &io, int socket) {
  auto first = io.submit([socket] { return fetch_or_throw(socket); });
  auto second = io.submit([socket] { return fetch_or_throw(socket + 1); });
  return fj::any(std::move(first), std::move(second)).get_for(1s);
}

int both_awaited_ok(fj::executor &io, int socket) {
  auto first = io.submit([socket] { return fetch_or_throw(socket); });
  auto second = io.submit([socket] { return fetch_or_throw(socket + 1); });
  return first.get() + second.get();
}

// A task that waits on another pool.

fj::future<int> other_pool_bad(fj::pool &outer, fj::pool &inner) {
  return fj::submit(outer, [&inner] {
    return fj::submit(inner, [] { return crunch(1); }).get();
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[forkjoin-nested-parallelism]
  });
}

fj::future<int> waits_for_executor_bad(fj::pool &cpu, fj::executor &io) {
  return fj::submit(cpu, [&io] {
    return io.submit([] { return fetch(0); }).get();
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[forkjoin-blocking-call]
  });
}

fj::future<int> other_pool_ok(fj::pool &outer, fj::pool &inner) {
  return fj::submit(outer, [] { return crunch(1); }).map(inner, crunch);
}

fj::future<int> executor_waits_for_pool_ok(fj::executor &io, fj::pool &cpu) {
  return io.submit([&cpu] {
    const int reply = fetch(0);
    return cpu.invoke([reply] { return crunch(reply); });
  });
}
