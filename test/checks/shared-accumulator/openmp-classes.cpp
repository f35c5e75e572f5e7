// OpenMP over containers, members, lambdas and templates.
// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access,forkjoin-dangling-capture,forkjoin-false-sharing %s

#include <omp.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <list>
#include <map>
#include <memory>
#include <queue>
#include <random>
#include <set>
#include <string>
#include <valarray>
#include <vector>

int work(int);
void use(int);

void vector_copied_for_each_thread(std::vector<int> scratch, int n) {
#pragma omp parallel for firstprivate(scratch)
  for (int i = 0; i < n; ++i) {
    scratch.clear();
    scratch.push_back(work(i));
  }
}

void reference_made_private(std::vector<int> &scratch, int n) {
#pragma omp parallel for private(scratch)
  for (int i = 0; i < n; ++i)
    scratch.push_back(work(i));
}

void lambda_keeps_the_original(int sum, int n) {
  auto add = [&](int x) { sum += x; };
  // CHECK: :[[@LINE-1]]:27: warning: 'sum' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < n; ++i)
    add(work(i));
}

void lambda_sees_the_copy(int sum, int n) {
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < n; ++i) {
    auto add = [&](int x) { sum += x; };
    add(work(i));
  }
}

#pragma omp declare reduction(append : std::vector<int> : omp_out.insert(      \
        omp_out.end(), omp_in.begin(), omp_in.end()))
void declared_reduction(std::vector<int> &found, int n) {
#pragma omp parallel for reduction(append : found)
  for (int i = 0; i < n; ++i)
    found.push_back(i);
}

struct Solver {
  double residual, scratch;
  std::vector<double> x;
  void sweep(int n) {
#pragma omp parallel for
    for (int i = 0; i < n; ++i)
      residual += x[i];
      // CHECK: :[[@LINE-1]]:7: warning: 'residual' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  }
  void sweep_reduced(int n) {
#pragma omp parallel for reduction(+ : residual) private(scratch)
    for (int i = 0; i < n; ++i) {
      scratch = x[i];
      residual += scratch;
    }
  }
};

void range_for(std::vector<int> &v, std::set<int> &seen) {
#pragma omp parallel for
  for (int &x : v) {
    x = work(x);
    seen.insert(x);
    // CHECK: :[[@LINE-1]]:5: warning: 'seen' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  }
}

void iterator_loop(std::vector<int> &v) {
  std::vector<int>::iterator it;
#pragma omp parallel for
  for (it = v.begin(); it < v.end(); ++it)
    *it += 1;
}

void iterator_neighbour(std::vector<int> &v) {
#pragma omp parallel for
  for (auto it = v.begin() + 1; it < v.end(); ++it)
    *it += *(it - 1);
    // CHECK: :[[@LINE-1]]:5: warning: one iteration writes {{.*}} of 'v' while another reads it{{.*}}[forkjoin-overlapping-access]
}

void single_nowait_for_each_element(std::list<int> &all) {
#pragma omp parallel
  for (int &x : all) {
#pragma omp single nowait
    x = work(x);
  }
}

void sized_in_single(std::vector<std::vector<int>> &parts,
                     std::vector<int> &all) {
#pragma omp parallel
  {
#pragma omp single
    parts.resize(omp_get_num_threads());
    parts[omp_get_thread_num()].push_back(work(0));
#pragma omp barrier
#pragma omp single
    for (const auto &part : parts)
      all.insert(all.end(), part.begin(), part.end());
  }
}

void sized_in_master(std::vector<int> &slots) {
#pragma omp parallel
  {
#pragma omp master
    slots.resize(omp_get_num_threads());
    // CHECK: :[[@LINE-1]]:5: warning: 'slots' is modified by one thread of this parallel region while it is written by another{{.*}}[forkjoin-shared-accumulator]
    slots[omp_get_thread_num()] = work(0);
  }
}

void prefix_of_counts(std::vector<int> &offset, std::vector<int> &all) {
#pragma omp parallel
  {
    const int me = omp_get_thread_num();
    std::vector<int> mine(work(me));
    offset[me + 1] = mine.size();
#pragma omp barrier
#pragma omp single
    for (int t = 1; t <= omp_get_num_threads(); ++t)
      offset[t] += offset[t - 1];
    std::copy(mine.begin(), mine.end(), all.begin() + offset[me]);
  }
}

void emptiness_tested_outside_critical(std::queue<int> &pending) {
#pragma omp parallel
  while (!pending.empty()) {
#pragma omp critical
    pending.pop();
    // CHECK: :[[@LINE-1]]:5: warning: 'pending' is modified by one thread of this parallel region while it is read by another{{.*}}[forkjoin-shared-accumulator]
  }
}

void pointer_taken_under_critical(std::vector<std::unique_ptr<int>> &owned,
                                  int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    int *mine;
#pragma omp critical
    {
      owned.push_back(std::make_unique<int>());
      mine = owned.back().get();
    }
    *mine = work(i);
  }
}

void buffer_taken_from_free_list(std::vector<int *> &spare, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    int *mine;
#pragma omp critical
    {
      mine = spare.back();
      spare.pop_back();
    }
    mine[0] = work(i);
#pragma omp critical
    spare.push_back(mine);
  }
}

class OmpGuard {
public:
  explicit OmpGuard(omp_lock_t &lock) : lock_(&lock) { omp_set_lock(lock_); }
  ~OmpGuard() { omp_unset_lock(lock_); }

private:
  omp_lock_t *lock_;
};
void own_guard_class(omp_lock_t &lock, int inside, int outside, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    {
      const OmpGuard guard(lock);
      inside += work(i);
    }
    outside += work(i);
    // CHECK: :[[@LINE-1]]:5: warning: 'outside' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  }
}

void engine_for_each_thread(std::vector<std::mt19937> &engines, int *out,
                            int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    out[i] = engines[omp_get_thread_num()]();
}

void thread_number_taken_outside(std::vector<std::mt19937> &engines, int *out,
                                 int n) {
  const int me = omp_get_thread_num();
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    out[i] = engines[me]();
    // CHECK: :[[@LINE-1]]:14: warning: 'engines' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}

void complex_sum(const std::complex<double> *a, std::complex<double> sum,
                 int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    sum += a[i];
    // CHECK: :[[@LINE-1]]:5: warning: 'sum' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}

void characters_of_string(std::string &text, std::valarray<int> &values,
                          std::array<int, 64> &fixed) {
#pragma omp parallel for
  for (int i = 0; i < 64; ++i)
    text[i] = values[i] = fixed[i] = work(i);
}

void name_formatted_in_shared_buffer(int n) {
  char name[32];
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    std::snprintf(name, sizeof name, "%d", i);
    // CHECK: :[[@LINE-1]]:5: warning: 'name' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
    use(name[0]);
  }
}

void rows_copied(double *to, const double *from, int width, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    std::memcpy(to + i * width, from + i * width, width * sizeof(double));
}

template <class T> T generic_sum(const std::vector<T> &v) {
  T sum{};
#pragma omp parallel for
  for (std::size_t i = 0; i < v.size(); ++i)
    sum += v[i];
    // CHECK: :[[@LINE-1]]:5: warning: 'sum' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  return sum;
}
double two_instantiations(const std::vector<int> &a,
                          const std::vector<double> &b) {
  return generic_sum(a) + generic_sum(b);
}

template <class Body> void each(int n, Body body) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    body(i);
}
void through_wrapper(std::vector<int> &v, int sum, int n) {
  each(n, [&](int i) { v[i] += 1; });
  each(n, [&](int i) { sum += v[i]; });
  // CHECK: :[[@LINE-1]]:24: warning: 'sum' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  each(n, [&](int i) { v[i] = v[i + 1]; });
  // CHECK: :[[@LINE-1]]:24: warning: one iteration writes {{.*}} of 'v' while another reads it{{.*}}[forkjoin-overlapping-access]
  each(n, [sum](int i) mutable { sum += i; });
  // CHECK: :[[@LINE-1]]:34: warning: 'body.sum' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}

#define PARALLEL_FOR _Pragma("omp parallel for")
void directive_from_macro(int sum, int n) {
  PARALLEL_FOR
  for (int i = 0; i < n; ++i)
    sum += work(i);
    // CHECK: :[[@LINE-1]]:5: warning: 'sum' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}

struct Shape {
  virtual void grow() { ++size; }
  int size;
};
void each_element_updates_itself(std::vector<std::unique_ptr<Shape>> &shapes,
                                 int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    shapes[i]->grow();
}

struct Vertex {
  int owner, degree;
};
void ownership_test(std::vector<Vertex> &vertices, const int *key, int *hist,
                    int n) {
#pragma omp parallel
  {
    const int me = omp_get_thread_num(), team = omp_get_num_threads();
    for (Vertex &vertex : vertices)
      if (vertex.owner == me)
        vertex.degree++;
    for (int i = 0; i < n; ++i)
      if (key[i] % team == me)
        hist[key[i]]++;
  }
}

void owned_key_range(const int *key, int *hist, int n) {
#pragma omp parallel
  {
    const int low = omp_get_thread_num() * 64, high = low + 64;
    for (int i = 0; i < n; ++i)
      if (key[i] >= low && key[i] < high)
        hist[key[i]]++;
  }
}

void cursor_for_each_row(int *next, int *out, const int *degree, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    for (int k = 0; k < degree[i]; ++k)
      out[next[i]++] = k;
}

void private_histogram_merged(const int *key, int *hist, int n) {
#pragma omp parallel
  {
    std::vector<int> mine(256);
#pragma omp for nowait
    for (int i = 0; i < n; ++i)
      mine[key[i]]++;
    for (int bin = 0; bin < 256; ++bin)
      hist[bin] += mine[bin];
      // CHECK: :[[@LINE-1]]:7: warning: 'hist' is modified by every thread of this parallel region{{.*}}[forkjoin-shared-accumulator]
  }
}

void transposed_product(const int *start, const int *column, const double *x,
                        double *y, int n) {
#pragma omp parallel for
  for (int row = 0; row < n; ++row)
    for (int k = start[row]; k < start[row + 1]; ++k)
      y[column[k]] += x[row];
      // CHECK: :[[@LINE-1]]:7: warning: iterations with equal keys update the same element of 'y'{{.*}}[forkjoin-overlapping-access]
}

void counts_of_nested_map(std::vector<std::map<int, int>> &counts,
                          const int *key, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    counts[i][key[i]]++;
}

void buffers_swapped_by_everyone(std::vector<int> &now, std::vector<int> &next,
                                 int n) {
#pragma omp parallel
  for (int step = 0; step < 10; ++step) {
#pragma omp for
    for (int i = 1; i < n; ++i)
      next[i] = now[i - 1];
    // CHECK: :[[@LINE-1]]:7: warning: 'next' is modified by one iteration
    now.swap(next);
    // CHECK: :[[@LINE-1]]:5: warning: 'now' is modified by every thread of this parallel region{{.*}}[forkjoin-shared-accumulator]
    // CHECK: :[[@LINE-2]]:14: warning: 'next' is modified by every thread
  }
}

void buffers_swapped_in_single(std::vector<int> &now, std::vector<int> &next,
                               int n) {
#pragma omp parallel
  for (int step = 0; step < 10; ++step) {
#pragma omp for
    for (int i = 1; i < n; ++i)
      next[i] = now[i - 1];
#pragma omp single
    now.swap(next);
  }
}

void private_pointers_swapped(int *now, int *next, int n) {
#pragma omp parallel firstprivate(now, next)
  for (int step = 0; step < 10; ++step) {
#pragma omp for
    for (int i = 1; i < n; ++i)
      next[i] = now[i - 1];
    std::swap(now, next);
  }
}

void symmetric_fill(std::vector<std::vector<int>> &d, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    for (int j = i; j < n; ++j)
      d[i][j] = d[j][i] = work(i + j);
}

void bitonic_step(int *a, int bit, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    const int partner = i ^ bit;
    if (partner > i && a[i] > a[partner])
      std::swap(a[i], a[partner]);
  }
}

void tiles(int (*a)[512], int n) {
#pragma omp parallel for collapse(2)
  for (int top = 0; top < n; top += 32)
    for (int left = 0; left < n; left += 32)
      for (int i = top; i < std::min(top + 32, n); ++i)
        for (int j = left; j < std::min(left + 32, n); ++j)
          a[i][j] += 1;
}

void product_over_inner_dimension(double **c, double **a, double **b, int n) {
#pragma omp parallel for
  for (int k = 0; k < n; ++k)
    for (int i = 0; i < n; ++i)
      for (int j = 0; j < n; ++j)
        c[i][j] += a[i][k] * b[k][j];
        // CHECK: :[[@LINE-1]]:9: warning: 'c' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}

void cholesky_column(double **l, int j, int n) {
#pragma omp parallel for
  for (int i = j + 1; i < n; ++i) {
    for (int k = 0; k < j; ++k)
      l[i][j] -= l[i][k] * l[j][k];
    l[i][j] /= l[j][j];
  }
}

void periodic_neighbour(int *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    a[i] = a[(i + 1) % n];
    // CHECK: :[[@LINE-1]]:5: warning: one iteration writes {{.*}} of 'a' while another reads it{{.*}}[forkjoin-overlapping-access]
}

void ghost_cells(int (*a)[66], int n) {
#pragma omp parallel for
  for (int i = 1; i <= 64; ++i) {
    a[i][0] = a[i][64];
    a[i][65] = a[i][1];
    a[0][i] = a[64][i];
    a[65][i] = a[1][i];
  }
}

void heap_level(int *tree, int width) {
#pragma omp parallel for
  for (int i = width; i < 2 * width; ++i)
    tree[i] = tree[2 * i] + tree[2 * i + 1];
}
