// RUN: %check forkjoin-missing-threshold %s

long solve(long);
long partition(int *a, long lo, long hi);

long fibonacci(int n) {
  if (n < 2)
    return n;
  long x;
#pragma omp task shared(x)
  x = fibonacci(n - 1);
  long y = fibonacci(n - 2);
#pragma omp taskwait
  return x + y;
}
// CHECK: :[[@LINE-6]]:1: warning: 'fibonacci' keeps forking down to a size of 2

long with_final(int n) {
  if (n < 2)
    return n;
  long x;
#pragma omp task shared(x) final(n < 20)
  x = with_final(n - 1);
  long y = with_final(n - 2);
#pragma omp taskwait
  return x + y;
}

void quicksort(int *a, long lo, long hi) {
  if (lo < hi) {
    long pivot = partition(a, lo, hi);
#pragma omp task
    quicksort(a, lo, pivot - 1);
    quicksort(a, pivot + 1, hi);
  }
}
// CHECK: :[[@LINE-5]]:1: warning: 'quicksort' keeps forking down to a size of 1

void with_if(int *a, long lo, long hi) {
  if (lo < hi) {
    long pivot = partition(a, lo, hi);
#pragma omp task if (hi - lo > 1000)
    with_if(a, lo, pivot - 1);
    with_if(a, pivot + 1, hi);
  }
}

void task_per_element(double *a, long n) {
  for (long i = 0; i < n; ++i) {
#pragma omp task
    a[i] *= 2;
  }
}
// CHECK: :[[@LINE-4]]:1: warning: a task is made for each element, and costs more than the work that it does; give each a chunk of elements, as with '#pragma omp parallel for'
// CHECK: :[[@LINE-6]]:3: note: this loop forks in every iteration

void task_per_row(double **a, long n) {
  for (long i = 0; i < n; ++i) {
#pragma omp task
    for (long j = 0; j < n; ++j)
      a[i][j] *= 2;
  }
}

void task_per_problem(long *a, long n) {
  for (long i = 0; i < n; ++i) {
#pragma omp task
    a[i] = solve(i);
  }
}

void a_few_tasks(double *a) {
  for (long i = 0; i < 4; ++i) {
#pragma omp task
    a[i] *= 2;
  }
}

void grain_of_one(double *a, long n) {
#pragma omp taskloop grainsize(1)
  for (long i = 0; i < n; ++i)
    a[i] += 1;
}
// CHECK: :[[@LINE-4]]:1: warning: 'omp taskloop' splits down to a grain of 1

void automatic_grain(double *a, long n) {
#pragma omp taskloop
  for (long i = 0; i < n; ++i)
    a[i] += 1;
}
