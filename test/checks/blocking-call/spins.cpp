// RUN: %check forkjoin-blocking-call %s --check-prefix=DEFAULT
// RUN: %check forkjoin-blocking-call %s \
// RUN:   --config='{CheckOptions: {forkjoin.StrictMode: true}}'
// DEFAULT-NOT: note:

#include <atomic>

void work(int);

void spins(int n, std::atomic<bool> &go) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    while (!go.load()) {
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: a loop spins on a pool worker
    }
    work(i);
  }
}

void looks_once(int n, std::atomic<bool> &cancelled) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    if (!cancelled.load())
      work(i);
}
