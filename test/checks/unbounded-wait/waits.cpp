// RUN: %check forkjoin-unbounded-wait %s --check-prefix=DEFAULT
// RUN: %check forkjoin-unbounded-wait %s \
// RUN:   --config='{CheckOptions: {forkjoin-unbounded-wait.StrictMode: true}}'
// DEFAULT-NOT: note:

#include <condition_variable>
#include <fj/async.hpp>
#include <fj/fj.hpp>
#include <future>
#include <poll.h>
#include <semaphore>
#include <sys/wait.h>
#include <thread>

using namespace std::chrono_literals;

int work(int);

int outside_future(std::future<int> &reply) {
  return reply.get();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'std::future::get' waits with no timeout, so it hangs if the other side never answers; use a form that takes one
}

int outside_future_with_a_limit(std::future<int> &reply) {
  if (reply.wait_for(1s) != std::future_status::ready)
    return -1;
  return reply.get();
}

void conditions(std::condition_variable &changed,
                std::unique_lock<std::mutex> &hold) {
  changed.wait(hold);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'std::condition_variable::wait' waits with no timeout
  changed.wait_for(hold, 1s);
  changed.wait_until(hold, std::chrono::steady_clock::now() + 1s);
}

void semaphores(std::binary_semaphore &turn) {
  turn.acquire();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'std::counting_semaphore::acquire' waits with no timeout
  (void)turn.try_acquire_for(1s);
}

void offloaded(fj::executor &io) {
  io.submit([] { return work(0); }).get();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'fj::future::get' waits with no timeout
  io.submit([] { return work(0); }).get_for(1s);
}

int structured_joins() {
  auto forked = fj::fork([] { return work(0); });
  auto own = std::async(std::launch::async, work, 1);
  std::thread thread(work, 2);
  thread.join();
  return forked.join() + own.get();
}

void waits_that_end_by_themselves(pollfd *sockets) {
  std::this_thread::sleep_for(1s);
  poll(sockets, 1, 100);
}

void sockets_and_processes(pollfd *sockets, int child) {
  poll(sockets, 1, -1);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'poll' waits with no timeout
  waitpid(child, nullptr, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'waitpid' waits with no timeout
  waitpid(child, nullptr, WNOHANG);
}
