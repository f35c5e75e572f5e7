// Past the limit on pairs, the task counts as followed in part, and a plain race is still found.
// RUN: %forkjoin-tidy --no-cache --checks=-*,forkjoin-* --fail-on=never --list-tasks %s -- -fopenmp | FileCheck %s --check-prefix=GAP
// RUN: %check forkjoin-shared-accumulator %s

#define TEN(x) x x x x x x x x x x

void fill(int last, int total) {
#pragma omp parallel
  {
#pragma omp single
    { TEN(TEN(TEN(last = 1;))) }
    // GAP: the task has too many accesses to compare them all
    ++total;
    // CHECK: :[[@LINE-1]]:7: warning: 'total' is modified
  }
}
