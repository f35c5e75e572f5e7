// Races between the tasks of a Taskflow graph.
// REQUIRES: taskflow
// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access,forkjoin-dangling-capture,forkjoin-false-sharing %s -- %taskflow

#include <taskflow/taskflow.hpp>

#include <taskflow/algorithm/for_each.hpp>
#include <taskflow/algorithm/pipeline.hpp>

int work(int);
void use(int);

void diamond(tf::Executor &executor) {
  int a = 0, b = 0, c = 0;
  tf::Taskflow flow;
  auto [first, left, right, last] =
      flow.emplace([&] { a = work(0); }, [&] { b = work(a); },
                   [&] { c = work(a); }, [&] { a = b + c; });
  first.precede(left, right);
  last.succeed(left, right);
  executor.run(flow).wait();
  use(a);
}

void diamond_sides_collide(tf::Executor &executor, int sum) {
  tf::Taskflow flow;
  tf::Task first = flow.emplace([&] { sum = 0; });
  tf::Task left = flow.emplace([&] { sum += work(1); }).name("left");
  // CHECK: :[[@LINE-1]]:38: warning: 'sum' is modified by one task and written by another that may run at the same time{{.*}}[forkjoin-shared-accumulator]
  tf::Task right = flow.emplace([&] { sum += work(2); });
  first.precede(left, right);
  executor.run(flow).wait();
}

void chain_built_in_loop(tf::Executor &executor, int sum, int n) {
  tf::Taskflow flow;
  tf::Task previous = flow.emplace([] {});
  for (int i = 0; i < n; ++i) {
    tf::Task task = flow.emplace([&sum, i] { sum += work(i); });
    previous.precede(task);
    previous = task;
  }
  executor.run(flow).wait();
}

void fan_built_in_loop(tf::Executor &executor, int sum, int n) {
  tf::Taskflow flow;
  tf::Task first = flow.emplace([] {});
  for (int i = 0; i < n; ++i)
    first.precede(flow.emplace([&sum, i] { sum += work(i); }));
    // CHECK: :[[@LINE-1]]:44: warning: 'sum' is modified by every run of this task{{.*}}[forkjoin-shared-accumulator]
  executor.run(flow).wait();
}

void linearized(tf::Executor &executor, int sum, int n) {
  tf::Taskflow flow;
  std::vector<tf::Task> tasks;
  for (int i = 0; i < n; ++i)
    tasks.push_back(flow.emplace([&sum, i] { sum += work(i); }));
  flow.linearize(tasks);
  executor.run(flow).wait();
}

void written_before_graph_runs(tf::Executor &executor, int x) {
  tf::Taskflow flow;
  flow.emplace([&] { use(x); });
  for (x = 0; x < 3; ++x)
    executor.run(flow).wait();
}

void read_while_graph_runs(tf::Executor &executor, int x) {
  tf::Taskflow flow;
  flow.emplace([&] { x = work(0); });
  // CHECK: :[[@LINE-1]]:22: warning: 'x' is modified by a task and read by its parent before the join{{.*}}[forkjoin-shared-accumulator]
  auto done = executor.run(flow);
  use(x);
  done.wait();
}

void condition_picks_one(tf::Executor &executor, int x) {
  tf::Taskflow flow;
  tf::Task pick = flow.emplace([] { return work(0); });
  tf::Task yes = flow.emplace([&] { x = 1; });
  tf::Task no = flow.emplace([&] { x = 2; });
  pick.precede(yes, no);
  executor.run(flow).wait();
}

void semaphore_of_one(tf::Executor &executor, int sum, int n) {
  tf::Semaphore turn(1);
  tf::Taskflow flow;
  for (int i = 0; i < n; ++i)
    flow.emplace([&sum, i] { sum += work(i); }).acquire(turn).release(turn);
  executor.run(flow).wait();
}

void loop_task(tf::Executor &executor, std::vector<int> &v, int sum, int n) {
  tf::Taskflow flow;
  flow.for_each_index(1, n, 1, [&](int i) {
    sum += i;
    // CHECK: :[[@LINE-1]]:5: warning: 'sum' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
    v[i] = v[i - 1];
    // CHECK: :[[@LINE-1]]:5: warning: one iteration writes {{.*}} of 'v' while another reads it{{.*}}[forkjoin-overlapping-access]
  });
  executor.run(flow).wait();
}

void slots_by_worker(tf::Executor &executor, std::vector<long> &sums, int n) {
  tf::Taskflow flow;
  flow.for_each_index(0, n, 1,
                      [&](int i) { sums[executor.this_worker_id()] += i; });
                      // CHECK: :[[@LINE-1]]:36: warning: workers write slots of 'sums' that are 8 bytes apart{{.*}}[forkjoin-false-sharing]
  executor.run(flow).wait();
}

void subflow_outlives_local(tf::Executor &executor) {
  tf::Taskflow flow;
  flow.emplace([](tf::Subflow &sub) {
    int x = work(0);
    sub.emplace([&] { use(x); });
    // CHECK: :[[@LINE-1]]:5: warning: this task refers to 'x', whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
  });
  executor.run(flow).wait();
}

void subflow_joined(tf::Executor &executor) {
  tf::Taskflow flow;
  flow.emplace([](tf::Subflow &sub) {
    int x = 0;
    sub.emplace([&] { x = work(0); });
    sub.join();
    use(x);
  });
  executor.run(flow).wait();
}

static void build(tf::Taskflow &flow, int id) {
  flow.emplace([&] { use(id); });
  // CHECK: :[[@LINE-1]]:3: warning: this task refers to 'id', whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
}
void built_by_helper(tf::Executor &executor) {
  tf::Taskflow flow;
  build(flow, 1);
  executor.run(flow).wait();
}

void dependent_tasks(tf::Executor &executor, int x) {
  tf::AsyncTask first = executor.silent_dependent_async([&] { x = work(0); });
  executor.silent_dependent_async([&] { x += work(1); }, first);
  use(0);
  executor.wait_for_all();
}

void independent_tasks(tf::Executor &executor, int sum, int n) {
  for (int i = 0; i < n; ++i)
    executor.silent_async([&sum, i] { sum += work(i); });
    // CHECK: :[[@LINE-1]]:39: warning: 'sum' is modified by every run of this task{{.*}}[forkjoin-shared-accumulator]
  executor.wait_for_all();
}

void composed_in_order(tf::Executor &executor, int x) {
  tf::Taskflow load, store, both;
  load.emplace([&] { x = work(0); });
  store.emplace([&] { use(x); });
  both.composed_of(load).precede(both.composed_of(store));
  executor.run(both).wait();
}

void pipeline_lines(tf::Executor &executor, int sum) {
  int buffer[4];
  tf::Pipeline line(
      4,
      tf::Pipe{tf::PipeType::SERIAL,
               [&](tf::Pipeflow &at) { buffer[at.line()] = work(0); }},
      tf::Pipe{tf::PipeType::PARALLEL,
               [&](tf::Pipeflow &at) { buffer[at.line()] += 1; }},
      tf::Pipe{tf::PipeType::SERIAL,
               [&](tf::Pipeflow &at) { sum += buffer[at.line()]; }});
  tf::Taskflow flow;
  flow.composed_of(line);
  executor.run(flow).wait();
}

void subranges_by_index(tf::Executor &executor, int *out, int sum, int n) {
  tf::Taskflow flow;
  flow.for_each_by_index(tf::IndexRange<int>(0, n, 1), [&](tf::IndexRange<int> part) {
    for (int i = part.begin(); i < part.end(); i += part.step_size()) {
      out[i] = work(i);
      sum += work(i);
      // CHECK: :[[@LINE-1]]:7: warning: 'sum' is modified{{.*}}[forkjoin-shared-accumulator]
    }
  });
  executor.run(flow).wait();
}

void chained_by_a_visitor(tf::Executor &executor, int chained, int loose) {
  tf::Taskflow flow, other;
  tf::Task last = flow.emplace([&] { chained += work(0); });
  flow.emplace([&] { chained += work(1); });
  flow.for_each_task([&](tf::Task task) {
    if (task != last)
      task.precede(last);
  });
  executor.run(flow).wait();
  other.emplace([&] { loose += work(0); });
  // CHECK: :[[@LINE-1]]:23: warning: 'loose' is modified{{.*}}[forkjoin-shared-accumulator]
  other.emplace([&] { loose += work(1); });
  executor.run(other).wait();
}
