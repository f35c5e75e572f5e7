// RUN: %check forkjoin-unjoined-task,forkjoin-escaping-exception %s

#include <utility>

#include <boost/asio/packaged_task.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <future>
#include <latch>

using boost::asio::post;
using boost::asio::thread_pool;
void work();

void dropped() {
  thread_pool pool;
  post(pool, [] { work(); });
  // CHECK: :[[@LINE-1]]:3: warning: this task may never run, because 'pool' drops its queue
}

void joined_stopped_or_awaited() {
  thread_pool joined, stopped, awaited;
  post(joined, [] { work(); });
  joined.join();
  post(stopped, [] { work(); });
  stopped.stop();
  std::latch done(1);
  post(awaited, [&] { done.count_down(); });
  done.wait();
}

void exceptions(thread_pool &pool) {
  post(pool, std::packaged_task<void()>([] { throw 1; })).wait();
  post(pool, [] {
    std::packaged_task<void()> inner([] { throw 2; });
    inner();
  });
  post(pool, [] { throw 3; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: an exception can leave
}
