// RUN: %check 'forkjoin-*' %s

// Idioms of mature code, each beside the mistake that it resembles.

#include <cstdio>
#include <fj/fj.hpp>
#include <functional>
#include <map>
#include <new>
#include <omp.h>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

double heavy(long);

void same_amount_for_a_list(double *score, const int *listed, double bonus,
                            int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    score[listed[i]] += bonus;
}

void an_amount_for_each_key(double *total, const int *key, const double *amount,
                            int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    total[key[i]] += amount[i];
}
// CHECK: :[[@LINE-2]]:5: warning: iterations with equal keys update the same element of 'total' without synchronisation

void histogram_for_each_group(long *bins, const int *start, int **keys,
                              int groups, int n) {
#pragma omp parallel for
  for (int group = 0; group < groups; ++group)
    for (int i = 0; i < n; ++i)
      ++bins[start[group] + keys[group][i]];
}

void running_maximum(double *highest, const double *v, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    if (v[i] > highest[omp_get_thread_num()])
      highest[omp_get_thread_num()] = v[i];
}

void running_sum(double *sums, const double *v, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    sums[omp_get_thread_num()] += v[i];
}
// CHECK: :[[@LINE-2]]:5: warning: workers write slots of 'sums' that are 8 bytes apart, so they fight over one cache line

void slots_of_a_map(std::map<int, double> &sums, const double *v, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    double *mine;
#pragma omp critical
    mine = &sums[omp_get_thread_num()];
    *mine += v[i];
  }
}

void shares_out_its_threads(double **rows, int teams, int threads, int n) {
#pragma omp parallel for num_threads(teams)
  for (int team = 0; team < teams; ++team) {
#pragma omp parallel for num_threads(threads / teams)
    for (int i = 0; i < n; ++i)
      rows[team][i] = heavy(i);
  }
}

void multiplies_its_threads(double **rows, int teams, int threads, int n) {
#pragma omp parallel for num_threads(teams)
  for (int team = 0; team < teams; ++team) {
#pragma omp parallel for num_threads(threads)
    for (int i = 0; i < n; ++i)
      rows[team][i] = heavy(i);
  }
}
// CHECK: :[[@LINE-5]]:1: warning: a parallel region inside another either runs on one thread or multiplies the threads

struct Index {
  virtual double at(int) const { throw std::logic_error("not implemented"); }
};
struct Flat : Index {
  double at(int i) const override { return heavy(i); }
};
void *allocate(long size) {
  if (heavy(size) < 0)
    throw std::bad_alloc();
  return nullptr;
}
void calls_past_a_stub(const Index &index, double *out, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    allocate(i);
    out[i] = index.at(i);
  }
}

void throws_twice(const double *v, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    if (v[i] < 0)
      throw std::domain_error("low");
    if (v[i] > 1)
      throw std::domain_error("high");
  }
}
// CHECK: :[[@LINE-5]]:7: warning: an exception can leave the body of 'omp parallel for', which ends the program

int width_of(int kind, int size) {
  if (kind == 0)
    if (size == 0)
      return 4;
  std::fputs("unknown kind", stderr);
  throw std::invalid_argument("kind");
}
void logs_before_a_throw(int *out, int kind, int size, int n) {
  fj::parallel_for(0, n, [=](int i) { out[i] = width_of(kind, size); });
}

double parent_builds_a_set(const std::vector<double> &v) {
  auto other = fj::fork([] { return heavy(1); });
  std::set<double> distinct(v.begin(), v.end());
  return other.join() + distinct.size();
}

long leaf_is_a_block(const long *v, long lo, long hi) {
  if (hi - lo == 1) {
    long sum = 0;
    for (long i = lo * 65536; i < hi * 65536; ++i)
      sum += v[i];
    return sum;
  }
  long mid = (lo + hi) / 2;
  auto upper = fj::fork([=] { return leaf_is_a_block(v, mid, hi); });
  long lower = leaf_is_a_block(v, lo, mid);
  return lower + upper.join();
}

void view_of_a_local(int n) {
  fj::task_group group;
  for (int i = 0; i < n; ++i) {
    std::string name = std::to_string(i);
    std::string_view view = name;
    group.run([view] { heavy(view[0]); });
  }
  group.wait();
}
// CHECK: :[[@LINE-4]]:5: warning: this task refers to 'name', whose life may end before it is joined

void copy_of_a_local(int n) {
  fj::task_group group;
  for (int i = 0; i < n; ++i) {
    std::string name = std::to_string(i);
    group.run([name] { heavy(name[0]); });
  }
  group.wait();
}

template <bool HasIds> std::size_t id_of(const int *ids, int i) {
  return HasIds ? ids[i] : std::string::npos;
}
void index_is_a_sentinel(std::vector<double> &score, const int *ids, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    score[id_of<false>(ids, i)] = heavy(i);
}

void one_write_for_each_long_row(double *sums, double **rows, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    double sum = 0;
    for (int j = 0; j < n; ++j)
      sum += rows[i][j];
    sums[omp_get_thread_num()] += sum;
  }
}

void two_passes(double *v, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    v[i] = heavy(i);
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    v[i] *= 2;
}
// CHECK: :[[@LINE-7]]:1: warning: a parallel region inside another either runs on one thread or multiplies the threads
void one_call_with_two_regions(double **rows, int n) {
#pragma omp parallel for
  for (int row = 0; row < n; ++row)
    two_passes(rows[row], n);
}

// Overrides may lie in other files, whatever the base class's methods do.
struct Objective {
  virtual bool renews() const { return false; }
  virtual double renew(int) const { throw std::logic_error("not implemented"); }
};
double past_base_methods(const Objective &objective, int n) {
  double total = 0;
  if (objective.renews()) {
#pragma omp parallel for
    for (int i = 0; i < n; ++i)
      total += objective.renew(i);
  }
  return total;
}
// CHECK: :[[@LINE-4]]:7: warning: 'total' is modified by every iteration of this parallel loop without synchronisation

struct Leaves {
  void clear(int i) { sizes[i] = 0; }
  int *sizes;
};
void bound_with_placeholders(Leaves &leaves, int n) {
  using namespace std::placeholders;
  std::function<void(Leaves *, int)> task = std::bind(&Leaves::clear, _1, _2);
  fj::parallel_for(0, n, [&](int i) { task(&leaves, i); });
}
