// REQUIRES: taskflow
// RUN: %check forkjoin-shared-accumulator,forkjoin-dangling-capture %s -- %taskflow

#include <taskflow/algorithm/reduce.hpp>
#include <taskflow/taskflow.hpp>

int diamond(tf::Executor &executor) {
  int top = 0, sides = 0, left_only = 0;
  auto first = executor.silent_dependent_async([&] { ++top; });
  auto left = executor.silent_dependent_async([&] { left_only = top + ++sides; }, first);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'sides'
  auto right = executor.silent_dependent_async([&] { sides += top; }, first);
  auto [last, done] = executor.dependent_async([&] { top += left_only; }, left, right);
  done.get();
  return top + sides;
}

int chain(tf::Executor &executor, int n) {
  int steps = 0;
  auto last = executor.silent_dependent_async([&] { ++steps; });
  for (int i = 0; i < n; ++i)
    last = executor.silent_dependent_async([&] { ++steps; }, last);
  executor.wait_for_all();
  return steps;
}

int runtime_joins_at_its_end(tf::Executor &executor) {
  int late = 0, early = 0;
  tf::Taskflow flow;
  flow.emplace([&](tf::Runtime &runtime) {
    runtime.silent_async([&] { late = early = 1; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'early'
    ++early;
  });
  executor.run(flow).wait();
  return late;
}

long results(tf::Executor &executor, std::vector<long> &sizes) {
  long unordered = 0, ordered = 0, seen = 0;
  tf::Taskflow flow;
  flow.reduce(sizes.begin(), sizes.end(), unordered, std::plus<long>());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'unordered'
  tf::Task sum = flow.reduce(sizes.begin(), sizes.end(), ordered, std::plus<long>());
  flow.emplace([&] { seen = ordered + unordered; }).succeed(sum);
  executor.run(flow).wait();
  return seen + unordered;
}
