// RUN: %check forkjoin-fork-fork-join,forkjoin-missing-threshold,forkjoin-range-split,forkjoin-unjoined-task,forkjoin-non-associative-combine,forkjoin-escaping-exception %s

#include <algorithm>
#include <span>
#include <string>
#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>
#include <tbb/parallel_invoke.h>
#include <tbb/parallel_reduce.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>
#include <vector>

using Range = tbb::blocked_range<std::size_t>;
using Numbers = std::vector<double>;
void left(), right();
bool failed();

void both_halves() {
  tbb::task_group group;
  group.run(left);
  group.run(right);
  group.wait();
}
// CHECK: :[[@LINE-3]]:3: warning: the parent forks every piece and then only waits, which wastes a fork and its own thread; run this last piece in place with 'run_and_wait'{{.*}} [forkjoin-fork-fork-join]
// CHECK: :[[@LINE-5]]:3: note: another piece is forked here
// CHECK: :[[@LINE-4]]:3: note: the parent waits here

void different_arenas(tbb::task_arena &a, tbb::task_arena &b) {
  tbb::task_group first, second;
  a.execute([&] { first.run(left); });
  b.execute([&] { second.run(right); });
  a.execute([&] { first.wait(); });
  b.execute([&] { second.wait(); });
}

void cancelling_is_no_join() {
  tbb::task_group group;
  group.run(left);
  if (failed()) {
    group.cancel();
    return;
  }
  group.wait();
}
// CHECK: :[[@LINE-4]]:5: warning: 'group' is destroyed here while its task may still be running{{.*}} [forkjoin-unjoined-task]

void cancelled_and_joined() {
  tbb::task_group group;
  group.run(left);
  if (failed())
    group.cancel();
  group.wait();
}

template <class It> void merge_sort(It first, It last) {
  if (std::distance(first, last) <= 1)
    return;
  It mid = first + (last - first) / 2;
  tbb::parallel_invoke([=] { merge_sort(first, mid); },
                       [=] { merge_sort(mid, last); });
  std::inplace_merge(first, mid, last);
}
template void merge_sort(Numbers::iterator, Numbers::iterator);
template void merge_sort(int *, int *);
// CHECK: :[[@LINE-6]]:3: warning: 'merge_sort' keeps forking down to a size of 2{{.*}} [forkjoin-missing-threshold]

void median_in_place(int *first, int *last) {
  if (last - first <= 5000)
    return std::sort(first, last);
  int *mid = first + (last - first) / 2;
  std::nth_element(first, mid, last);
  tbb::parallel_invoke([=] { median_in_place(first, mid); },
                       [=] { median_in_place(mid + 1, last); });
}

void span_with_a_gap(std::span<int> all) {
  if (all.size() < 4096) {
    for (int &x : all)
      ++x;
    return;
  }
  std::size_t half = all.size() / 2;
  tbb::parallel_invoke([=] { span_with_a_gap(all.first(half)); },
                       [=] { span_with_a_gap(all.subspan(half + 1)); });
}
// CHECK: :[[@LINE-2]]:30: warning: for 4096 elements, index 2048 is in no piece{{.*}} [forkjoin-range-split]

void span_in_halves(std::span<int> all) {
  if (all.size() < 4096) {
    for (int &x : all)
      ++x;
    return;
  }
  std::size_t half = all.size() / 2;
  tbb::parallel_invoke([=] { span_in_halves(all.first(half)); },
                       [=] { span_in_halves(all.subspan(half)); });
}

void past_the_end(Numbers &v) {
  tbb::parallel_for(Range(0, v.size()), [&](Range r) {
    for (auto i = r.begin(); i <= r.end(); ++i)
      v[i] *= 2;
  });
}
// CHECK: :[[@LINE-4]]:5: warning: this loop runs past the end of its subrange{{.*}} [forkjoin-range-split]

struct Doubler {
  Numbers &v;
  void operator()(Range r) const {
    for (auto i = r.begin(); i != r.end(); ++i)
      v[i] *= 2;
  }
};

void grain_of_one(Numbers &v) {
  tbb::parallel_for(Range(0, v.size()), Doubler{v}, tbb::simple_partitioner());
}
// CHECK: :[[@LINE-2]]:3: warning: 'tbb::parallel_for' splits down to a grain of 1{{.*}} [forkjoin-missing-threshold]

void large_grain(Numbers &v) {
  tbb::parallel_for(Range(0, v.size(), 4096), Doubler{v},
                    tbb::simple_partitioner());
}

void automatic_partitioner(Numbers &v) {
  tbb::parallel_for(Range(0, v.size(), 1), Doubler{v});
  tbb::parallel_for_each(v, [](double &x) { x *= 2; });
}

void task_per_element(Numbers &v) {
  tbb::task_group group;
  for (double &x : v)
    group.run([&x] { x *= 2; });
  group.wait();
}
// CHECK: :[[@LINE-3]]:5: warning: a task is made for each element{{.*}} [forkjoin-missing-threshold]

template <class T> auto adder(std::vector<T> &v) {
  return [&v](Range r, T sum) {
    for (auto i = r.begin(); i != r.end(); ++i)
      sum += v[i];
    return sum;
  };
}

double subtracts(Numbers &v) {
  return tbb::parallel_reduce(Range(0, v.size()), 0.0, adder(v),
                              std::minus<>());
}
// CHECK: :[[@LINE-3]]:10: warning: this combiner is not associative{{.*}} [forkjoin-non-associative-combine]

double int_for_doubles(Numbers &v) {
  return tbb::parallel_reduce(Range(0, v.size()), 0, adder(v),
                              std::plus<double>());
}
// CHECK: :[[@LINE-3]]:10: warning: this initial value's type is narrower than the values that are combined{{.*}} [forkjoin-non-associative-combine]

long sum_from_ten(std::vector<long> &v) {
  return tbb::parallel_reduce(Range(0, v.size()), 10L, adder(v), std::plus<>());
}
// CHECK: :[[@LINE-2]]:10: warning: this value is no identity of the combiner{{.*}} [forkjoin-non-associative-combine]

std::string concatenates(std::vector<std::string> &v) {
  return tbb::parallel_reduce(Range(0, v.size()), std::string(), adder(v),
                              std::plus<>());
}

int counts_doubles(Numbers &v) {
  return tbb::parallel_reduce(
      Range(0, v.size()), 0,
      [&](Range r, int count) {
        for (auto i = r.begin(); i != r.end(); ++i)
          count += v[i] > 0;
        return count;
      },
      std::plus<>());
}

struct Debt {
  Numbers &v;
  double total = 0;
  explicit Debt(Numbers &v) : v(v) {}
  Debt(Debt &other, tbb::split) : v(other.v) {}
  void operator()(Range r) {
    for (auto i = r.begin(); i != r.end(); ++i)
      total -= v[i];
  }
  void join(Debt &other) { total -= other.total; }
};
double join_subtracts(Numbers &v) {
  Debt debt(v);
  tbb::parallel_reduce(Range(0, v.size()), debt);
  return debt.total;
}
// CHECK: :[[@LINE-7]]:28: warning: this combiner is not associative{{.*}} [forkjoin-non-associative-combine]

void exception_carried_to_the_join(int n) {
  tbb::parallel_for(0, n, [](int) {
    if (failed())
      throw 1;
  });
}
