// RUN: %check forkjoin-blocking-call,forkjoin-nested-parallelism,forkjoin-logging-in-task %s

#include <algorithm>
#include <cstdio>
#include <execution>
#include <unistd.h>

void policies(int *first, int *last) {
  std::for_each(std::execution::par, first, last, [](int i) { usleep(i); });
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'usleep' sleeps on a pool worker
  std::for_each(std::execution::seq, first, last, [](int i) { usleep(i); });
  std::for_each(std::execution::unseq, first, last, [](int i) { usleep(i); });
}

void logging(int *first, int *last) {
  const auto show = [](int i) { std::printf("%d\n", i); };
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: output is written for every element
  std::for_each(std::execution::par, first, last, show);
  std::for_each(std::execution::seq, first, last,
                [](int i) { std::printf("%d\n", i); });
}

void nesting(int n, int **rows) {
  std::for_each(std::execution::par, rows, rows + n,
                [n](int *row) { std::sort(std::execution::par, row, row + n); });
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    std::sort(std::execution::par, rows[i], rows[i] + n);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'std::sort' runs {{.*}} workers inside a parallel loop of OpenMP
}
