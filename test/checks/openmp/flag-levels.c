// A racy flag is only a warning, unless a thread waits for it.
// RUN: %forkjoin-tidy --checks=-*,forkjoin-shared-accumulator --no-cache --fail-on=never %s -- -fopenmp \
// RUN:   | FileCheck %s

int raised(const int *sizes, int n) {
  int failed = 0;
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    if (sizes[i] < 0)
      failed = 1;
  // CHECK: :[[@LINE-1]]:7: warning: 'failed'
  return failed;
}

void awaited(int *data) {
  int ready = 0;
#pragma omp parallel sections
  {
    {
      *data = 1;
      ready = 1;
      // CHECK: :[[@LINE-1]]:7: error: 'ready'
    }
#pragma omp section
    {
      for (int seen = 0; !seen;) {
#pragma omp atomic read
        seen = ready;
      }
      *data = 2;
    }
  }
}

void show(long);

void progress(long *slots, int n) {
  long shown = 0, ticket = 0, last = 0;
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
#pragma omp atomic
    ++shown;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'shown' {{.*}} 'omp atomic capture'
    show(shown);
#pragma omp atomic
    ++ticket;
    // CHECK: :[[@LINE-1]]:{{.*}} error: 'ticket'
    show(slots[ticket]);
#pragma omp atomic
    ++last;
    // CHECK: :[[@LINE-1]]:{{.*}} error: 'last'
    if (last == n)
      show(last);
  }
}
