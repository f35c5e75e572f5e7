// RUN: %check forkjoin-shared-accumulator,forkjoin-dangling-capture %s

// The advice fits the mistake.

#include <stdlib.h>

void heap_scratch(double *out, int n) {
  double *scratch = malloc(sizeof *scratch);
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    *scratch = i;
    out[i] = *scratch;
  }
  free(scratch);
}
// CHECK: :[[@LINE-5]]:5: warning: 'scratch' is modified by every iteration of this parallel loop without synchronisation; give each task a variable of its own

double read_after_the_loop(const double *v, int n) {
  double last = 0;
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    last = v[i];
  return last;
}
// CHECK: :[[@LINE-3]]:5: warning: 'last' is modified by every iteration of this parallel loop without synchronisation; make it 'lastprivate(last)'

int found_somewhere(const double *v, int n) {
  int where = -1;
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    if (v[i] < 0)
      where = i;
  return where;
}
// CHECK: :[[@LINE-3]]:7: warning: 'where' is modified by every iteration of this parallel loop without synchronisation; use a 'reduction' clause, or a critical section

void temporary(double *v, int n) {
  double square;
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    square = v[i] * v[i];
    v[i] = square + 1;
  }
}
// CHECK: :[[@LINE-4]]:5: warning: 'square' is modified by every iteration of this parallel loop without synchronisation; make it 'private(square)'

long summed_by_tasks(const long *v, int n) {
  long total = 0;
#pragma omp parallel
#pragma omp single
  for (int i = 0; i < n; ++i) {
#pragma omp task shared(total)
    total += v[i];
  }
  return total;
}
// CHECK: :[[@LINE-4]]:5: warning: 'total' is modified by every run of this task without synchronisation; use 'task_reduction' with 'in_reduction', or an atomic update

void reads_the_total_early(double *v, int n) {
  double total = 0;
#pragma omp parallel
  {
#pragma omp critical
    total += v[0];
#pragma omp for
    for (int i = 1; i < n; ++i)
      v[i] /= total;
  }
}
// CHECK: :[[@LINE-6]]:5: warning: 'total' is modified by one thread of this parallel region while it is read by another; put a barrier between the two, or take 'omp critical' for every access

long slow(int);
long result_dies_first(int n) {
  long result;
#pragma omp task shared(result)
  result = slow(n);
  return slow(n - 1);
}
// CHECK: :[[@LINE-4]]:1: warning: this task refers to 'result', whose life may end before it is joined; join it first

#include <stdlib.h>

void seed_keeps_its_value(int *out, unsigned seed, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    out[i] = rand_r(&seed);
  // CHECK: :[[@LINE-1]]:14: warning: 'seed' is modified {{.*}}; give each thread one of its own, with its own starting value
}
