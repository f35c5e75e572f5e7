// A recursion too heavy to follow is applied through its summary, and that ends.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %forkjoin-tidy --no-cache --checks=-*,forkjoin-shared-accumulator --require-coverage --fail-on=never %s -- -fopenmp | FileCheck %s

#define TEN(x) x x x x x x x x x x
int leaves;

void split(int *a, int n) {
  if (n < 99) {
    TEN(TEN(TEN(n += 1;)))
    ++leaves;
    // CHECK: :[[@LINE-1]]:7: error: 'leaves' is modified
    return;
  }
#pragma omp task
  split(a, n / 2);
#pragma omp task
  split(a + n / 2, n - n / 2);
#pragma omp taskwait
}

void both(int *a, int *b, int n) {
#pragma omp task
  split(a, n);
  split(b, n);
#pragma omp taskwait
}
// CHECK: 0 bodies unresolved.
