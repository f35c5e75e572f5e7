// RUN: %check forkjoin-shared-accumulator %s

// State that only one task writes, and closures that are run from a list.

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>
#include <thread>
#include <tuple>
#include <vector>

double heavy(int);

struct CheckedTwice {
  const std::vector<double> &get() {
    if (!ready.load(std::memory_order_acquire)) {
      std::lock_guard guard(mutex);
      if (!ready.load()) {
        table.assign(10, 1.0);
        ready.store(true, std::memory_order_release);
      }
    }
    return table;
  }
  std::atomic<bool> ready;
  std::mutex mutex;
  std::vector<double> table;
};
void checks_twice(double *out, int n, CheckedTwice &lazy) {
  tbb::parallel_for(0, n, [&](int i) { out[i] = lazy.get()[3]; });
}

struct FilledUnderLock {
  const std::vector<double> &get() {
    std::lock_guard guard(mutex);
    if (table.empty())
      table.assign(10, 1.0);
    return table;
  }
  std::mutex mutex;
  std::vector<double> table;
};
void fills_once(double *out, int n, FilledUnderLock &lazy) {
  tbb::parallel_for(0, n, [&](int i) { out[i] = lazy.get()[3]; });
}

struct GrownUnderLock {
  const std::vector<double> &get(unsigned size) {
    std::lock_guard guard(mutex);
    if (table.size() < size)
      table.resize(size);
    return table;
  }
  std::mutex mutex;
  std::vector<double> table;
};
// CHECK: :[[@LINE-6]]:7: warning: 'lazy' is modified by one iteration of this parallel loop while it is read by another
void keeps_growing(double *out, int n, GrownUnderLock &lazy) {
  tbb::parallel_for(0, n, [&](int i) { out[i] = lazy.get(i + 1)[0]; });
}

int only_on_the_caller(int n) {
  int ticks = 0;
  const auto caller = std::this_thread::get_id();
  tbb::parallel_for(0, n, [&](int) {
    if (std::this_thread::get_id() == caller)
      ++ticks;
  });
  return ticks;
}

int on_all_but_the_caller(int n) {
  int ticks = 0;
  const auto caller = std::this_thread::get_id();
  tbb::parallel_for(0, n, [&](int) {
    if (std::this_thread::get_id() != caller)
      ++ticks;
  });
  return ticks;
}
// CHECK: :[[@LINE-4]]:9: warning: 'ticks' is modified by every iteration of this parallel loop without synchronisation

int first_to_cancel(int n) {
  int found = n;
  tbb::task_group_context context;
  tbb::parallel_for(
      0, n,
      [&](int i) {
        if (heavy(i) > 1 && context.cancel_group_execution())
          found = i;
      },
      context);
  return found;
}

std::pair<double, double> bounds(int);
void ties_shared_variables(double *out, int n) {
  double low, high;
  tbb::parallel_for(0, n, [&](int i) {
    std::tie(low, std::ignore) = bounds(i);
    out[i] = low;
  });
}
// CHECK: :[[@LINE-4]]:14: warning: 'low' is modified by every iteration of this parallel loop without synchronisation

void ties_its_own(double *out, int n) {
  tbb::parallel_for(0, n, [&](int i) {
    double low;
    std::tie(low, std::ignore) = bounds(i);
    out[i] = low;
  });
}

void jobs_that_append(int n) {
  std::vector<double> results;
  std::vector<std::function<void()>> jobs;
  for (int i = 0; i < n; ++i)
    jobs.push_back([&, i] { results.push_back(heavy(i)); });
  tbb::parallel_for_each(jobs, [](auto &job) { job(); });
}
// CHECK: :[[@LINE-3]]:29: warning: 'results' is modified by every iteration of this parallel loop without synchronisation

void jobs_with_a_slot_each(int n) {
  std::vector<double> results(n);
  std::vector<std::function<void()>> jobs;
  for (int i = 0; i < n; ++i)
    jobs.push_back([&, i] { results[i] = heavy(i); });
  tbb::parallel_for_each(jobs, [](auto &job) { job(); });
}

struct Stats {
  void add(double x) {
    sum += x;
    ++count;
  }
  double sum, count;
};
// CHECK: :[[@LINE-5]]:5: warning: 'stats' is modified by every iteration of this parallel loop without synchronisation
void one_call_is_one_finding(Stats &stats, int n) {
  tbb::parallel_for(0, n, [&](int i) { stats.add(heavy(i)); });
}

template <class Body> void maybe_in_parallel(bool parallel, int n, Body body) {
  const auto fork = [&] { tbb::parallel_for(0, n, body); };
  if (parallel)
    fork();
  else
    for (int i = 0; i < n; ++i)
      body(i);
}
template <class Sink> struct Forward {
  void operator()(int i) const { sink.hits += i; }
  Sink &sink;
};
struct Hits {
  int hits;
};
void never_in_parallel(Hits &all, int n) {
  maybe_in_parallel(false, n, Forward<Hits>{all});
}
