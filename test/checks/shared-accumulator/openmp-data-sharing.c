// OpenMP's explicit and implicit data-sharing rules.
// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access,forkjoin-dangling-capture,forkjoin-false-sharing %s

#include <omp.h>
#include <stdlib.h>
#include <string.h>
double work(int);
void use(double);

double sum_without_reduction(const double *a, int n) {
  double sum = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    sum += a[i];
    // CHECK: :[[@LINE-1]]:5: warning: 'sum' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  return sum;
}

double one_of_two_reduced(const double *a, int n) {
  double sum = 0, squares = 0;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < n; i++) {
    sum += a[i];
    squares += a[i] * a[i];
    // CHECK: :[[@LINE-1]]:5: warning: 'squares' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  }
  return sum + squares;
}

void inner_counter_shared(double a[][64], int n) {
  int i, j;
#pragma omp parallel for
  for (i = 0; i < n; i++)
    for (j = 0; j < 64; j++)
    // CHECK: :[[@LINE-1]]:10: warning: 'j' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
      a[i][j] = 0;
}

void inner_counter_collapsed(double a[][64], int n) {
  int i, j;
#pragma omp parallel for collapse(2)
  for (i = 0; i < n; i++)
    for (j = 0; j < 64; j++)
      a[i][j] = 0;
}

void third_counter_not_collapsed(double a[][8][8], int n) {
  int i, j, k;
#pragma omp parallel for collapse(2)
  for (i = 0; i < n; i++)
    for (j = 0; j < 8; j++)
      for (k = 0; k < 8; k++)
      // CHECK: :[[@LINE-1]]:12: warning: 'k' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
        a[i][j][k] = 0;
}

void temporary_shared(double *a, int n) {
  double t;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    t = work(i);
    // CHECK: :[[@LINE-1]]:5: warning: 't' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
    a[i] = t * t;
  }
}

void temporary_private(double *a, int n) {
  double t, row[4];
#pragma omp parallel for private(t, row)
  for (int i = 0; i < n; i++) {
    t = work(i);
    row[0] = t;
    a[i] = t * row[0];
  }
}

void pointer_copied_buffer_shared(double *a, double *scratch, int n) {
#pragma omp parallel for firstprivate(scratch)
  for (int i = 0; i < n; i++) {
    for (int k = 0; k < 8; k++)
      scratch[k] = work(i + k);
      // CHECK: :[[@LINE-1]]:7: warning: 'scratch' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
    a[i] = scratch[0] + scratch[7];
  }
}

void buffer_for_each_thread(double *a, int n) {
  double *scratch;
#pragma omp parallel private(scratch)
  {
    scratch = malloc(8 * sizeof *scratch);
#pragma omp for
    for (int i = 0; i < n; i++) {
      for (int k = 0; k < 8; k++)
        scratch[k] = work(i + k);
      a[i] = scratch[0] + scratch[7];
    }
    free(scratch);
  }
}

double last_value_shared(int n) {
  double last = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    last = work(i);
    // CHECK: :[[@LINE-1]]:5: warning: 'last' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  return last;
}

double last_value_lastprivate(int n) {
  double last = 0;
#pragma omp parallel for lastprivate(last)
  for (int i = 0; i < n; i++)
    last = work(i);
  return last;
}

double last_iteration_only(int n) {
  double last = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    if (i == n - 1)
      last = work(i);
  return last;
}

void cursor_shared(double *a, int n) {
  int j = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    a[j] = work(i);
    j += 2;
    // CHECK: :[[@LINE-1]]:5: warning: 'j' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  }
}

void cursor_linear(double *a, int n) {
  int j = 0;
#pragma omp parallel for linear(j : 2)
  for (int i = 0; i < n; i++) {
    a[j] = work(i);
    j += 2;
  }
}

static int calls;
static void count_call(void) { calls++; }
// CHECK: :[[@LINE-1]]:32: warning: 'calls' is modified by every thread of this parallel region{{.*}}[forkjoin-shared-accumulator]
void global_in_helper(void) {
#pragma omp parallel
  count_call();
}

static int own_calls;
static double own_row[8];
#pragma omp threadprivate(own_calls, own_row)
static void count_own_call(void) { own_row[0] = own_calls++; }
void threadprivate_in_helper(void) {
#pragma omp parallel copyin(own_calls)
  count_own_call();
}

void static_inside_region(void) {
#pragma omp parallel
  {
    static int seen;
    int mine = 0;
    mine++;
    seen += mine;
    // CHECK: :[[@LINE-1]]:5: warning: 'seen' is modified by every thread of this parallel region{{.*}}[forkjoin-shared-accumulator]
  }
}

void thread_number_shared(void) {
  int me;
#pragma omp parallel
  {
    me = omp_get_thread_num();
    // CHECK: :[[@LINE-1]]:5: warning: 'me' is modified by every thread of this parallel region{{.*}}[forkjoin-shared-accumulator]
    use(me);
  }
}

void default_firstprivate(double *a, int n) {
  double t = 0;
#pragma omp parallel for default(firstprivate)
  for (int i = 0; i < n; i++) {
    t = work(i);
    a[i] = t;
  }
}

void default_private(double *a, int n) {
  double t;
  int j;
#pragma omp parallel for default(private) shared(a, n)
  for (int i = 0; i < n; i++)
    for (j = 0; j < 3; j++) {
      t = work(j);
      a[i] += t;
    }
}

double reduction_on_inner_loop(int n) {
  double sum = 0;
#pragma omp parallel
  {
#pragma omp for reduction(+ : sum)
    for (int i = 0; i < n; i++)
      sum += work(i);
    use(sum);
  }
  return sum;
}

double reset_by_everyone(int n) {
  double sum;
#pragma omp parallel
  {
    sum = 0;
    // CHECK: :[[@LINE-1]]:5: warning: 'sum' is modified by every thread of this parallel region{{.*}}[forkjoin-shared-accumulator]
#pragma omp for reduction(+ : sum)
    for (int i = 0; i < n; i++)
      sum += work(i);
  }
  return sum;
}

double partial_sums_merged_bare(int n) {
  double sum = 0;
#pragma omp parallel
  {
    double part = 0;
#pragma omp for nowait
    for (int i = 0; i < n; i++)
      part += work(i);
    sum += part;
    // CHECK: :[[@LINE-1]]:5: warning: 'sum' is modified by every thread of this parallel region{{.*}}[forkjoin-shared-accumulator]
  }
  return sum;
}

void array_section_reduced(const int *key, int *hist, int n) {
#pragma omp parallel for reduction(+ : hist[ : 16])
  for (int i = 0; i < n; i++)
    hist[key[i]]++;
}

static double total;
static void orphaned_sum(int n) {
#pragma omp for
  for (int i = 0; i < n; i++)
    total += work(i);
    // CHECK: :[[@LINE-1]]:5: warning: 'total' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}
void calls_orphaned_sum(int n) {
#pragma omp parallel
  orphaned_sum(n);
}

static double reduced;
static void orphaned_reduction(double *a, int n) {
  int j;
  double t;
#pragma omp for reduction(+ : reduced)
  for (int i = 0; i < n; i++) {
    for (j = 0; j < 4; j++)
      t = work(j);
    a[i] = t;
    reduced += t;
  }
#pragma omp single
  a[0] = reduced;
}
void calls_orphaned_reduction(double *a, int n) {
#pragma omp parallel
  orphaned_reduction(a, n);
}

static void fill(double *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] += work(i);
    // CHECK: :[[@LINE-1]]:5: warning: 'a' is modified by every thread of this parallel region{{.*}}[forkjoin-shared-accumulator]
}
void everyone_runs_whole_loop(double *a, int n) {
#pragma omp parallel
  fill(a, n);
}

static void add_to(double *target, double x) { *target += x; }
// CHECK: :[[@LINE-1]]:48: warning: 'sum' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
double through_pointer(int n) {
  double sum = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    add_to(&sum, work(i));
  return sum;
}

static void add_to_own(double *target, double x) { *target += x; }
double through_pointer_to_reduced(int n) {
  double sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < n; i++)
    add_to_own(&sum, work(i));
  return sum;
}

void scratch_cleared_by_memset(double *a, int n) {
  double row[16];
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    memset(row, 0, sizeof row);
    // CHECK: :[[@LINE-1]]:5: warning: 'row' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
    a[i] = row[i % 16];
  }
}

void seed_shared(int *a, int n) {
  unsigned seed = 1;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    a[i] = rand_r(&seed);
    // CHECK: :[[@LINE-1]]:12: warning: 'seed' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}

double serial_region(int n) {
  double sum = 0;
#pragma omp parallel for if (0)
  for (int i = 0; i < n; i++)
    sum += work(i);
#pragma omp parallel for num_threads(1)
  for (int i = 0; i < n; i++)
    sum += work(i);
  return sum;
}

void outer_counter_shared(double *a, int n) {
  int step;
#pragma omp parallel
  for (step = 0; step < 10; step++) {
  // CHECK: :[[@LINE-1]]:8: warning: 'step' is modified by every thread of this parallel region{{.*}}[forkjoin-shared-accumulator]
#pragma omp for
    for (int i = 0; i < n; i++)
      a[i] += work(i);
  }
}

void simd_counter_is_private(double a[][64], int n) {
  int i, j;
#pragma omp parallel for
  for (i = 0; i < n; i++) {
#pragma omp simd
    for (j = 0; j < 64; j++)
      a[i][j] = 0;
  }
}

double loop_construct_sum(const double *a, int n) {
  double sum = 0;
#pragma omp parallel loop
  for (int i = 0; i < n; i++)
    sum += a[i];
    // CHECK: :[[@LINE-1]]:5: warning: 'sum' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  return sum;
}

void prefix_scan(const int *a, int *b, int n) {
  int run = 0;
#pragma omp parallel for reduction(inscan, + : run)
  for (int i = 0; i < n; i++) {
    run += a[i];
#pragma omp scan inclusive(run)
    b[i] = run;
  }
}

double maximum_unguarded(const double *a, int n) {
  double best = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    if (a[i] > best)
      best = a[i];
      // CHECK: :[[@LINE-1]]:7: warning: 'best' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  return best;
}

double reduced_inside_but_shared_outside(double a[][64], int n) {
  double sum = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
#pragma omp simd reduction(+ : sum)
    for (int j = 0; j < 64; j++)
      sum += a[i][j];
      // CHECK: :[[@LINE-1]]:7: warning: 'sum' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  }
  return sum;
}
