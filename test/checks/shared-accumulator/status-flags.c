// RUN: %forkjoin-tidy --no-cache --checks=-*,forkjoin-* --fail-on=never %s -- -fopenmp | FileCheck %s

int row(int), once(void);

int rows(int n, int status, int done) {
#pragma omp parallel for
  for (int y = 0; y < n; ++y) {
    if (status == 0)
      continue;
    if (!row(y))
      status = 0;
    // CHECK: :[[@LINE-1]]:7: warning: 'status' is modified
    if (!done) {
      done = 1;
      // CHECK: :[[@LINE-1]]:7: error: 'done' is modified
      once();
    }
  }
  return status;
}
