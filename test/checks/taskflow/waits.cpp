// REQUIRES: taskflow
// RUN: %check forkjoin-blocking-call,forkjoin-nested-parallelism,forkjoin-lock-across-join,forkjoin-logging-in-task,forkjoin-pool-in-hot-path %s -- %taskflow

#include <taskflow/taskflow.hpp>

#include <taskflow/algorithm/for_each.hpp>
#include <unistd.h>

int work(int);

void waits_on_a_worker(tf::Executor &executor) {
  executor.silent_async([&] {
    tf::Taskflow inner;
    inner.emplace([] { work(0); });
    executor.run(inner).wait();
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: '{{.*}}wait' waits for a future on a pool worker
  });
  executor.silent_async([&] {
    tf::Taskflow inner;
    inner.emplace([] { work(0); });
    executor.corun(inner);
  });
  executor.wait_for_all();
}

void subflows(tf::Executor &executor) {
  tf::Taskflow flow;
  flow.emplace([](tf::Subflow &subflow) {
    subflow.emplace([] { work(0); });
    subflow.emplace([] { sleep(1); });
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'sleep' sleeps on a pool worker
    subflow.join();
  });
  executor.run(flow).wait();
}

void helps_until_ready(tf::Executor &executor, std::future<int> &reply) {
  executor.silent_async([&] {
    executor.corun_until([&] {
      return reply.wait_for(std::chrono::seconds(0)) ==
             std::future_status::ready;
    });
    reply.get();
  });
  executor.wait_for_all();
}

void two_executors(tf::Executor &outer, tf::Executor &other, int n) {
  tf::Taskflow flow;
  flow.for_each_index(0, n, 1, [&](int i) {
    tf::Taskflow inner;
    inner.emplace([i] { work(i); });
    other.run(inner).wait();
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: a task on 'outer' waits for work on 'other'
  });
  outer.run(flow).wait();
}

void held_while_running(tf::Executor &executor, std::mutex &mutex) {
  tf::Taskflow flow;
  flow.emplace([&] { std::lock_guard hold(mutex); });
  std::lock_guard hold(mutex);
  executor.run(flow).wait();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'mutex' is held while waiting for a task
}

void held_while_building(tf::Executor &executor, std::mutex &mutex) {
  tf::Taskflow flow;
  {
    std::lock_guard hold(mutex);
    flow.emplace([&] { std::lock_guard hold(mutex); });
  }
  executor.run(flow).wait();
}

void logging(tf::Executor &executor, int n) {
  tf::Taskflow flow;
  flow.emplace([] { std::cout << "started\n"; });
  flow.for_each_index(0, n, 1, [](int i) { std::cout << i; });
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: output is written for every element
  executor.run(flow).wait();
}

void made_in_a_loop(int n) {
  for (int i = 0; i < n; ++i) {
    tf::Executor executor;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: a 'tf::Executor' is made in every iteration
    tf::Taskflow flow;
    flow.emplace([i] { work(i); });
    executor.run(flow).wait();
  }
}

void waits_only_off_the_pool(tf::Executor &executor) {
  executor.silent_async([&] {
    tf::Taskflow inner;
    inner.emplace([] { work(0); });
    if (executor.this_worker_id() >= 0)
      executor.corun(inner);
    else
      executor.run(inner).wait();
  });
  executor.wait_for_all();
}
