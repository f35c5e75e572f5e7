// Dependences between iterations, given the step, the bounds and each dimension.
// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access,forkjoin-dangling-capture,forkjoin-false-sharing %s

#include <omp.h>
#include <string.h>
#define N 100
double work(int);
void use(double);

void reads_next(double *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n - 1; i++)
    a[i] = a[i + 1];
    // CHECK: :[[@LINE-1]]:5: warning: one iteration writes {{.*}} of 'a' while another reads it{{.*}}[forkjoin-overlapping-access]
}

void reads_next_of_other_array(double *a, const double *b, int n) {
#pragma omp parallel for
  for (int i = 1; i < n - 1; i++)
    a[i] = a[i] + b[i - 1] + b[i + 1];
}

void counts_down(double *a, int n) {
#pragma omp parallel for
  for (int i = n - 1; i > 0; i--)
    a[i] = a[i - 1];
    // CHECK: :[[@LINE-1]]:5: warning: one iteration writes {{.*}} of 'a' while another reads it{{.*}}[forkjoin-overlapping-access]
}

void step_skips_neighbour(double *a, int n) {
#pragma omp parallel for
  for (int i = 1; i < n - 1; i += 2)
    a[i] = a[i - 1] + a[i + 1];
}

void step_meets_neighbour(double *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n - 4; i += 2)
    a[i] = a[i + 4];
    // CHECK: :[[@LINE-1]]:5: warning: one iteration writes {{.*}} of 'a' while another reads it{{.*}}[forkjoin-overlapping-access]
}

void even_from_odd(double *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    a[2 * i] = a[2 * i + 1];
}

void different_strides_meet(double *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    a[2 * i + 1] = a[i];
    // CHECK: :[[@LINE-1]]:5: warning: one iteration writes {{.*}} of 'a' while another reads it{{.*}}[forkjoin-overlapping-access]
}

void offset_past_bounds(double *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    a[i] = a[i + N];
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    a[i] = a[i + n];
}

void offset_just_inside_bounds(double *a) {
#pragma omp parallel for
  for (int i = 0; i <= N; i++)
    a[i] = a[i + N];
    // CHECK: :[[@LINE-1]]:5: warning: one iteration writes {{.*}} of 'a' while another reads it{{.*}}[forkjoin-overlapping-access]
}

void halved_index(double *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    a[i / 2] = work(i);
    // CHECK: :[[@LINE-1]]:5: warning: one iteration writes {{.*}} of 'a' while another writes it{{.*}}[forkjoin-overlapping-access]
}

void halved_index_even_steps(double *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i += 2)
    a[i / 2] = work(i);
}

void halved_index_when_even(double *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    if (i % 2 == 0)
      a[i / 2] = work(i);
}

void wrapped_index(double *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    a[i % 8] += work(i);
    // CHECK: :[[@LINE-1]]:5: warning: one iteration writes {{.*}} of 'a' while another writes it{{.*}}[forkjoin-overlapping-access]
}

void quotient_and_remainder(double a[][8], int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    a[i / 8][i % 8] = work(i);
}

void bitmap(unsigned char *bits, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    bits[i >> 3] |= 1 << (i & 7);
    // CHECK: :[[@LINE-1]]:5: warning: one iteration writes {{.*}} of 'bits' while another writes it{{.*}}[forkjoin-overlapping-access]
}

void histogram(int *hist, const int *key, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    hist[key[i]]++;
    // CHECK: :[[@LINE-1]]:5: warning: iterations with equal keys update the same element of 'hist'{{.*}}[forkjoin-overlapping-access]
}

void histogram_of_computed_bin(int *hist, const double *x, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    int bin = (int)(x[i] * 10);
    hist[bin] = hist[bin] + 1;
    // CHECK: :[[@LINE-1]]:5: warning: iterations with equal keys update the same element of 'hist'{{.*}}[forkjoin-overlapping-access]
  }
}

void histogram_atomic(int *hist, const int *key, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
#pragma omp atomic
    hist[key[i]]++;
  }
}

void scatter(int *out, const int *perm, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    out[perm[i]] = i;
}

void reverse_half(double *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n / 2; i++) {
    double t = a[i];
    a[i] = a[n - 1 - i];
    a[n - 1 - i] = t;
  }
}

void reverse_whole(double *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    a[i] = a[n - 1 - i];
    // CHECK: :[[@LINE-1]]:5: warning: one iteration writes {{.*}} of 'a' while another reads it{{.*}}[forkjoin-overlapping-access]
}

void reads_first_element(double *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    a[i] = a[i] / a[0];
    // CHECK: :[[@LINE-1]]:5: warning: one iteration writes {{.*}} of 'a' while another reads it{{.*}}[forkjoin-overlapping-access]
}

void reads_first_element_outside_range(double *a, int n) {
#pragma omp parallel for
  for (int i = 1; i < n; i++)
    a[i] = a[i] / a[0];
}

void carried_by_inner_loop(double a[N][N]) {
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    for (int j = 1; j < N; j++)
      a[i][j] += a[i][j - 1];
}

void carried_by_parallel_loop(double a[N][N]) {
#pragma omp parallel for
  for (int i = 1; i < N; i++)
    for (int j = 1; j < N; j++)
      a[i][j] += a[i - 1][j - 1];
      // CHECK: :[[@LINE-1]]:7: warning: one iteration writes {{.*}} of 'a' while another reads it{{.*}}[forkjoin-overlapping-access]
}

void carried_by_serial_outer_loop(double a[N][N]) {
  for (int i = 1; i < N; i++)
#pragma omp parallel for
    for (int j = 1; j < N; j++)
      a[i][j] += a[i - 1][j - 1];
}

void carried_by_collapsed_loop(double a[N][N]) {
#pragma omp parallel for collapse(2)
  for (int i = 0; i < N; i++)
    for (int j = 1; j < N; j++)
      a[i][j] += a[i][j - 1];
      // CHECK: :[[@LINE-1]]:7: warning: one iteration writes {{.*}} of 'a' while another reads it{{.*}}[forkjoin-overlapping-access]
}

void collapsed_dimension_unused(double *y, double a[N][N]) {
#pragma omp parallel for collapse(2)
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      y[i] += a[i][j];
      // CHECK: :[[@LINE-1]]:7: warning: one iteration writes {{.*}} of 'y' while another writes it{{.*}}[forkjoin-overlapping-access]
}

void flattened_previous_row(double *a, int rows, int width) {
#pragma omp parallel for
  for (int i = 1; i < rows; i++)
    for (int j = 0; j < width; j++)
      a[i * width + j] += a[(i - 1) * width + j];
      // CHECK: :[[@LINE-1]]:7: warning: one iteration writes {{.*}} of 'a' while another reads it{{.*}}[forkjoin-overlapping-access]
}

void flattened_same_row(double *a, int rows, int width) {
#pragma omp parallel for
  for (int i = 0; i < rows; i++)
    for (int j = 1; j < width; j++)
      a[i * width + j] += a[i * width + j - 1];
}

void transpose_whole(double a[N][N]) {
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      a[i][j] = a[j][i];
      // CHECK: :[[@LINE-1]]:7: warning: one iteration writes {{.*}} of 'a' while another reads it{{.*}}[forkjoin-overlapping-access]
}

void transpose_triangle(double a[N][N]) {
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    for (int j = 0; j < i; j++) {
      double t = a[i][j];
      a[i][j] = a[j][i];
      a[j][i] = t;
    }
}

void pairwise_forces(double *force, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    for (int j = i + 1; j < n; j++) {
      double f = work(i + j);
      force[i] += f;
      force[j] -= f;
      // CHECK: :[[@LINE-1]]:7: warning: one iteration writes {{.*}} of 'force' while another writes it{{.*}}[forkjoin-overlapping-access]
    }
}

void elimination(double a[N][N]) {
  for (int k = 0; k < N; k++)
#pragma omp parallel for
    for (int i = k + 1; i < N; i++)
      for (int j = k + 1; j < N; j++)
        a[i][j] -= a[i][k] * a[k][j];
}

void elimination_skips_pivot(double a[N][N], int k) {
#pragma omp parallel for
  for (int i = 0; i < N; i++) {
    if (i == k)
      continue;
    for (int j = 0; j < N; j++)
      a[i][j] -= a[k][j];
  }
}

void red_black(double a[N][N], int colour) {
#pragma omp parallel for
  for (int i = 1; i < N - 1; i++)
    for (int j = 1 + (i + colour) % 2; j < N - 1; j += 2)
      a[i][j] = a[i - 1][j] + a[i + 1][j] + a[i][j - 1] + a[i][j + 1];
}

void red_black_by_test(double a[N][N], int colour) {
#pragma omp parallel for
  for (int i = 1; i < N - 1; i++)
    for (int j = 1; j < N - 1; j++)
      if ((i + j) % 2 == colour)
        a[i][j] = a[i - 1][j] + a[i + 1][j];
}

void wavefront(double a[N][N], int d) {
#pragma omp parallel for
  for (int i = 1; i < d; i++)
    a[i][d - i] = a[i - 1][d - i] + a[i][d - i - 1] + a[i - 1][d - i - 1];
}

void tree_reduction(double *a, int n) {
  for (int stride = 1; stride < n; stride *= 2)
#pragma omp parallel for
    for (int i = 0; i < n - stride; i += 2 * stride)
      a[i] += a[i + stride];
}

void convolution_scatter(double *out, const double *x, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    for (int k = 0; k < 5; k++)
      out[i + k] += x[i];
      // CHECK: :[[@LINE-1]]:7: warning: one iteration writes {{.*}} of 'out' while another writes it{{.*}}[forkjoin-overlapping-access]
}

void blocks_fit(double *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i += 4)
    for (int k = 0; k < 4; k++)
      a[i + k] += 1;
}

void blocks_one_too_long(double *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    for (int k = 0; k <= 4; k++)
      a[4 * i + k] += 1;
      // CHECK: :[[@LINE-1]]:7: warning: one iteration writes {{.*}} of 'a' while another writes it{{.*}}[forkjoin-overlapping-access]
}

void through_alias(double *a, int n) {
  double *next = a + 1;
#pragma omp parallel for
  for (int i = 0; i < n - 1; i++)
    a[i] = next[i];
    // CHECK: :[[@LINE-1]]:5: warning: one iteration writes {{.*}} of 'a' while another reads it{{.*}}[forkjoin-overlapping-access]
}

static void smooth(double *out, const double *in, int n) {
#pragma omp parallel for
  for (int i = 1; i < n - 1; i++)
    out[i] = in[i - 1] + in[i + 1];
    // CHECK: :[[@LINE-1]]:5: warning: one iteration writes {{.*}} of 'a' while another reads it{{.*}}[forkjoin-overlapping-access]
}
void smooth_in_place(double *a, int n) { smooth(a, a, n); }

void swapped_buffers(double *a, double *b, int n) {
  for (int t = 0; t < 10; t++) {
#pragma omp parallel for
    for (int i = 1; i < n - 1; i++)
      b[i] = a[i - 1] + a[i + 1];
    double *old = a;
    a = b;
    b = old;
  }
}

void alternating_planes(double a[2][N], int t) {
#pragma omp parallel for
  for (int i = 1; i < N - 1; i++)
    a[(t + 1) % 2][i] = a[t % 2][i - 1] + a[t % 2][i + 1];
}

struct cell {
  double old, next;
};
void different_fields(struct cell *c, int n) {
#pragma omp parallel for
  for (int i = 1; i < n; i++)
    c[i].next = c[i - 1].old;
}

static void relax(struct cell *c) { c->old = (c - 1)->old; }
// CHECK: :[[@LINE-1]]:37: warning: one iteration writes {{.*}} of 'c' while another reads it{{.*}}[forkjoin-overlapping-access]
void neighbour_in_helper(struct cell *c, int n) {
#pragma omp parallel for
  for (int i = 1; i < n; i++)
    relax(&c[i]);
}

void pointer_loop(double *a, int n) {
#pragma omp parallel for
  for (double *p = a; p < a + n - 1; p++)
    *p = p[1];
    // CHECK: :[[@LINE-1]]:5: warning: one iteration writes {{.*}} of 'a' while another reads it{{.*}}[forkjoin-overlapping-access]
}

void doacross(double a[N][N]) {
#pragma omp parallel for ordered(2)
  for (int i = 1; i < N; i++)
    for (int j = 1; j < N; j++) {
#pragma omp ordered depend(sink : i - 1, j) depend(sink : i, j - 1)
      a[i][j] = a[i - 1][j] + a[i][j - 1];
#pragma omp ordered depend(source)
    }
}

void nowait_then_neighbour(double *a, double *b, int n) {
#pragma omp parallel
  {
#pragma omp for nowait
    for (int i = 0; i < n; i++)
      a[i] = work(i);
      // CHECK: :[[@LINE-1]]:7: warning: one thread writes {{.*}} of 'a' while another reads it, with no barrier between them{{.*}}[forkjoin-overlapping-access]
#pragma omp for
    for (int i = 1; i < n; i++)
      b[i] = a[i - 1];
  }
}

void nowait_same_static_schedule(double *a, double *b, int n) {
#pragma omp parallel
  {
#pragma omp for schedule(static) nowait
    for (int i = 0; i < n; i++)
      a[i] = work(i);
#pragma omp for schedule(static)
    for (int i = 0; i < n; i++)
      b[i] = a[i];
  }
}

void nowait_dynamic_schedule(double *a, double *b, int n) {
#pragma omp parallel
  {
#pragma omp for schedule(dynamic) nowait
    for (int i = 0; i < n; i++)
      a[i] = work(i);
      // CHECK: :[[@LINE-1]]:7: warning: one thread writes {{.*}} of 'a' while another reads it, with no barrier between them{{.*}}[forkjoin-overlapping-access]
#pragma omp for schedule(dynamic)
    for (int i = 0; i < n; i++)
      b[i] = a[i];
  }
}

void nowait_then_single(double *a) {
#pragma omp parallel
  {
#pragma omp for nowait
    for (int i = 0; i < N; i++)
      a[i] = work(i);
      // CHECK: :[[@LINE-1]]:7: warning: one thread writes {{.*}} of 'a' while another reads it, with no barrier between them{{.*}}[forkjoin-overlapping-access]
#pragma omp single
    use(a[9]);
  }
}

void nowait_then_barrier(double *a) {
#pragma omp parallel
  {
#pragma omp for nowait
    for (int i = 0; i < N; i++)
      a[i] = work(i);
#pragma omp barrier
    use(a[9]);
  }
}

void nowait_disjoint_ranges(double *a, int m, int n) {
#pragma omp parallel
  {
#pragma omp for nowait
    for (int i = 0; i < m; i++)
      a[i] = 0;
#pragma omp for nowait
    for (int i = m; i < n; i++)
      a[i] = 1;
  }
}

void neighbour_thread_slot(double *slot) {
#pragma omp parallel
  {
    int me = omp_get_thread_num();
    slot[me] = work(me);
    // CHECK: :[[@LINE-1]]:5: warning: one thread writes {{.*}} of 'slot' while another reads it{{.*}}[forkjoin-overlapping-access]
    use(slot[me + 1]);
  }
}

void cyclic_by_hand(double *a, int n) {
#pragma omp parallel
  for (int i = omp_get_thread_num(); i < n; i += omp_get_num_threads())
    a[i] = work(i);
}

void sparse_rows(double *value, const int *start, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    for (int k = start[i] + 1; k < start[i + 1]; k++)
      value[k] += value[k - 1];
}

void row_pointers(double **a, int n) {
#pragma omp parallel for
  for (int i = 1; i < n; i++)
    for (int j = 0; j < n; j++)
      a[i][j] = a[i - 1][j];
      // CHECK: :[[@LINE-1]]:7: warning: one iteration writes {{.*}} of 'a' while another reads it{{.*}}[forkjoin-overlapping-access]
}

void simd_dependence(double *a, int n) {
#pragma omp parallel for simd
  for (int i = 0; i < n - 1; i++)
    a[i + 1] = a[i];
    // CHECK: :[[@LINE-1]]:5: warning: one iteration writes {{.*}} of 'a' while another reads it{{.*}}[forkjoin-overlapping-access]
}

void output_dependence(double *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n - 1; i++) {
    a[i] = work(i);
    // CHECK: :[[@LINE-1]]:5: warning: one iteration writes {{.*}} of 'a' while another writes it{{.*}}[forkjoin-overlapping-access]
    a[i + 1] = 0;
  }
}

void last_writes_sentinel(double *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    a[i] = work(i);
    if (i == n - 1)
      a[i + 1] = 0;
  }
}
