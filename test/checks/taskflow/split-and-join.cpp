// REQUIRES: taskflow
// RUN: %check forkjoin-fork-fork-join,forkjoin-missing-threshold,forkjoin-range-split,forkjoin-unjoined-task,forkjoin-non-associative-combine,forkjoin-escaping-exception %s -- %taskflow

#include <taskflow/taskflow.hpp>

#include <taskflow/algorithm/for_each.hpp>
#include <taskflow/algorithm/reduce.hpp>

using Numbers = std::vector<double>;
void left(), right();
bool failed();

void graph_dies_running(tf::Executor &executor) {
  tf::Taskflow flow;
  flow.emplace(left, right);
  executor.run(flow);
}
// CHECK: :[[@LINE-2]]:3: warning: 'flow' is destroyed while the graph may still be running; call 'wait' on every path{{.*}} [forkjoin-unjoined-task]
// CHECK: :[[@LINE-5]]:16: note: 'flow' is declared here

void waited_for(tf::Executor &executor) {
  tf::Taskflow flow;
  flow.emplace(left, right);
  executor.run(flow).wait();
}

void executor_waited_for(tf::Executor &executor) {
  tf::Taskflow flow;
  flow.emplace(left, right);
  executor.run(flow);
  executor.wait_for_all();
}

void moved_to_the_executor(tf::Executor &executor) {
  tf::Taskflow flow;
  flow.emplace(left, right);
  executor.run(std::move(flow));
}

tf::Future<void> future_outlives_the_graph(tf::Executor &executor) {
  tf::Taskflow flow;
  flow.emplace(left, right);
  return executor.run(flow);
}
// CHECK: :[[@LINE-2]]:3: warning: 'flow' is destroyed here while the graph may still be running{{.*}} [forkjoin-unjoined-task]

void graph_dies_first() {
  tf::Executor executor;
  tf::Taskflow flow;
  flow.emplace(left, right);
  executor.run(flow);
}
// CHECK: :[[@LINE-2]]:3: warning: 'flow' is destroyed while the graph may still be running{{.*}} [forkjoin-unjoined-task]

void executor_dies_first() {
  tf::Taskflow flow;
  tf::Executor executor;
  flow.emplace(left, right);
  executor.run(flow);
}

void exception_unseen(tf::Executor &executor) {
  executor.async([] {
    if (failed())
      throw 1;
  });
}
// CHECK: :[[@LINE-5]]:3: warning: the result of 'tf::Executor::async' is never asked for{{.*}} [forkjoin-unjoined-task]

void hand_over(tf::Executor &executor) { executor.async(left).get(); }

void both_halves(tf::Runtime &runtime) {
  runtime.silent_async(left);
  runtime.silent_async(right);
  runtime.corun();
}
// CHECK: :[[@LINE-3]]:3: warning: the parent forks every piece and then only waits{{.*}} [forkjoin-fork-fork-join]

int fibonacci(int n, tf::Runtime &runtime) {
  if (n < 2)
    return n;
  int x;
  runtime.silent_async(
      [&x, n](tf::Runtime &child) { x = fibonacci(n - 1, child); });
  int y = fibonacci(n - 2, runtime);
  runtime.corun();
  return x + y;
}
// CHECK: :[[@LINE-6]]:3: warning: 'fibonacci' keeps forking down to a size of 2{{.*}} [forkjoin-missing-threshold]

void node_per_element(tf::Executor &executor, Numbers &v) {
  tf::Taskflow flow;
  for (std::size_t i = 0; i < v.size(); ++i)
    flow.emplace([&v, i] { v[i] *= 2; });
  executor.run(flow).wait();
}
// CHECK: :[[@LINE-3]]:5: warning: a task is made for each element{{.*}} [forkjoin-missing-threshold]

void partitioned(tf::Executor &executor, Numbers &v) {
  tf::Taskflow flow;
  flow.for_each(v.begin(), v.end(), [](double &x) { x *= 2; });
  executor.run(flow).wait();
}

void subtracts(tf::Executor &executor, Numbers &v, double &total) {
  tf::Taskflow flow;
  flow.reduce(v.begin(), v.end(), total, std::minus<>());
  executor.run(flow).wait();
}
// CHECK: :[[@LINE-3]]:3: warning: this combiner is not associative{{.*}} [forkjoin-non-associative-combine]

double initial_value_used_once(tf::Executor &executor, Numbers &v) {
  double total = 10;
  tf::Taskflow flow;
  flow.reduce(v.begin(), v.end(), total, std::plus<>());
  executor.run(flow).wait();
  return total;
}
