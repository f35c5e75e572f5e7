// RUN: %check forkjoin-unbounded-wait %s --config='{CheckOptions: {StrictMode: true}}'

#include <fj/async.hpp>

using namespace std::chrono_literals;

int fetch();

int get_bad(fj::executor &io) {
  return io.submit(fetch).get();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[forkjoin-unbounded-wait]
}

void wait_bad(const fj::future<int> &reply) {
  reply.wait();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}[forkjoin-unbounded-wait]
}

int get_for_ok(fj::executor &io) { return io.submit(fetch).get_for(1s); }

bool wait_for_ok(const fj::future<int> &reply) { return reply.wait_for(1s); }

int with_timeout_ok(fj::executor &io) {
  return io.submit(fetch).with_timeout(1s, 0).get();
}

bool shutdown_ok() {
  fj::executor io;
  io.shutdown();
  return io.await_termination(1s);
}
