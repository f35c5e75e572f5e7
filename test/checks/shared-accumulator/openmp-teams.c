// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access,forkjoin-false-sharing %s

// Teams that share out their work by hand, and the rarer clauses.

#include <omp.h>

void size_from_first_thread(double *a, int n) {
  int threads;
#pragma omp parallel
  {
    int me = omp_get_thread_num();
    if (me == 0)
      threads = omp_get_num_threads();
#pragma omp barrier
    int begin = me * (n / threads);
    int end = me == threads - 1 ? n : begin + n / threads;
    for (int i = begin; i < end; ++i)
      a[i] *= 2;
  }
}

void tree_sum(double *part) {
#pragma omp parallel
  {
    int me = omp_get_thread_num(), threads = omp_get_num_threads();
    for (int gap = 1; gap < threads; gap *= 2) {
#pragma omp barrier
      if (me % (2 * gap) == 0 && me + gap < threads)
        part[me] += part[me + gap];
    }
  }
}

int after_all_memory(void) {
  int x = 0, y = 0;
#pragma omp parallel
#pragma omp single
  {
#pragma omp task depend(out : x) shared(x)
    x = 1;
#pragma omp task depend(inout : omp_all_memory) shared(x, y)
    y = x;
  }
  return y;
}

int through_depend_object(void) {
  int x = 0, y = 0;
  omp_depend_t writes;
#pragma omp depobj(writes) depend(out : x)
#pragma omp parallel
#pragma omp single
  {
#pragma omp task depend(depobj : writes) shared(x)
    x = 1;
#pragma omp task depend(in : x) shared(x, y)
    y = x;
  }
  return y;
}

int same_thread_twice(void) {
  int x = 0;
#pragma omp parallel
  {
#pragma omp masked filter(1)
    x = 1;
    if (omp_get_thread_num() == 1)
      x += 2;
  }
  return x;
}

int two_masked_threads(void) {
  int x = 0;
#pragma omp parallel
  {
#pragma omp masked filter(1)
    x = 1;
#pragma omp masked
    x += 2;
  }
  return x;
}
// CHECK: :[[@LINE-6]]:5: warning: 'x' is modified by one thread of this parallel region while it is written by another

void same_count_other_bounds(double *a, double *b, int n) {
#pragma omp parallel
  {
#pragma omp for schedule(static) nowait
    for (int i = 0; i < n; ++i)
      a[i] = i;
#pragma omp for schedule(static) nowait
    for (int i = 1; i <= n; ++i)
      b[i] = a[i - 1];
  }
}

int wins_under_lock(const int *hit, int n) {
  int claimed = 0, winner = -1;
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    int mine = 0;
    if (hit[i]) {
#pragma omp critical
      if (!claimed) {
        claimed = 1;
        mine = 1;
      }
    }
    if (mine)
      winner = i;
  }
  return winner;
}

int last_one_out(int threads) {
  int left = threads, closed = 0;
#pragma omp parallel num_threads(threads)
  {
    int last;
#pragma omp critical
    last = --left == 0;
    if (last)
      ++closed;
  }
  return closed;
}

int only_looks_under_lock(const int *open, int n) {
  int count = 0;
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    int wanted;
#pragma omp critical
    wanted = *open;
    if (wanted)
      ++count;
  }
  return count;
}
// CHECK: :[[@LINE-4]]:9: warning: 'count' is modified by every iteration of this parallel loop without synchronisation

long lock_for_each_thread(omp_lock_t *locks, int n) {
  long total = 0;
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    omp_lock_t *mine = &locks[omp_get_thread_num()];
    omp_set_lock(mine);
    total += i;
    omp_unset_lock(mine);
  }
  return total;
}
// CHECK: :[[@LINE-5]]:5: warning: 'total' is modified by every iteration of this parallel loop without synchronisation

void chunk_includes_its_end(double *a, int n) {
#pragma omp parallel
  {
    int threads = omp_get_num_threads();
    int chunk = (n + threads - 1) / threads;
    int begin = omp_get_thread_num() * chunk;
    for (int i = begin; i <= begin + chunk && i < n; ++i)
      a[i] += 1;
  }
}
// CHECK: :[[@LINE-3]]:7: warning: one thread writes an element of 'a' while another writes it

void chunk_clamped_too_late(double *a, int n) {
#pragma omp parallel
  {
    int threads = omp_get_num_threads();
    int chunk = (n + threads - 1) / threads;
    int begin = omp_get_thread_num() * chunk;
    int end = begin + chunk < n ? begin + chunk : n - 1;
    for (int i = begin; i <= end; ++i)
      a[i] += 1;
  }
}
// CHECK: :[[@LINE-3]]:7: warning: one thread writes an element of 'a' while another writes it

void chunk_stops_before_its_end(double *a, int n) {
#pragma omp parallel
  {
    int threads = omp_get_num_threads();
    int chunk = (n + threads - 1) / threads;
    int begin = omp_get_thread_num() * chunk;
    for (int i = begin; i < begin + chunk && i < n; ++i)
      a[i] += 1;
  }
}

long task_outside_its_reduction(const long *v, int n) {
  long total = 0;
#pragma omp parallel
#pragma omp single
#pragma omp taskgroup task_reduction(+ : total)
  for (int i = 0; i < n; ++i) {
#pragma omp task shared(total)
    total += v[i];
  }
  return total;
}
// CHECK: :[[@LINE-4]]:5: warning: 'total' is modified by every run of this task without synchronisation; use 'task_reduction' with 'in_reduction', or an atomic update

void work(int);
long depends_on_something_else(long *a, int n) {
  long total = 0;
#pragma omp parallel
#pragma omp single
  for (int i = 0; i < n; ++i) {
#pragma omp task depend(inout : a[i]) shared(total)
    total += a[i];
  }
  return total;
}
// CHECK: :[[@LINE-4]]:5: warning: 'total' is modified by every run of this task without synchronisation

long only_reads_its_dependence(long *a, int n) {
  long total = 0;
#pragma omp parallel
#pragma omp single
  for (int i = 0; i < n; ++i) {
#pragma omp task depend(in : total) shared(total)
    total += a[i];
  }
  return total;
}
// CHECK: :[[@LINE-4]]:5: warning: 'total' is modified by every run of this task without synchronisation

long depends_on_the_total(long *a, int n) {
  long total = 0;
#pragma omp parallel
#pragma omp single
  for (int i = 0; i < n; ++i) {
#pragma omp task depend(inout : total) depend(in : a[i]) shared(total)
    total += a[i];
  }
  return total;
}

void chain_of_dependences(long *a, int n) {
#pragma omp parallel
#pragma omp single
  for (int i = 1; i < n; ++i) {
#pragma omp task depend(out : a[i]) depend(in : a[i - 1])
    a[i] += a[i - 1];
  }
}

long only_on_large_machines(int n) {
  long total = 0;
  if (omp_get_max_threads() >= 8) {
#pragma omp parallel for
    for (int i = 0; i < n; ++i)
      total += i;
  }
  return total;
}
// CHECK: :[[@LINE-4]]:7: warning: 'total' is modified by every iteration of this parallel loop without synchronisation

long only_with_one_thread(int n) {
  long total = 0;
  if (omp_get_max_threads() < 2) {
#pragma omp parallel for
    for (int i = 0; i < n; ++i)
      total += i;
  }
  return total;
}
