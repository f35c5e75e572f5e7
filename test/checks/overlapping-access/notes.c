// RUN: %check forkjoin-overlapping-access %s

void neighbour(int *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    a[i] = a[i + 1];
  // CHECK: :[[@LINE-1]]:5: warning: one iteration writes {{.*}} of 'a' while another reads it; write the results to a second array
  // CHECK-NEXT: :[[@LINE-2]]:12: note: the other reads it here
  // CHECK-NEXT: :[[@LINE-5]]:1: note: iterations run concurrently here
}

void many_to_one(int *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    a[i / 2] = i;
  // CHECK: :[[@LINE-1]]:5: warning: {{.*}} while another writes it; split the loop by the elements that are written
}

void histogram(int *hist, const int *key, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    hist[key[i]]++;
  // CHECK: :[[@LINE-1]]:5: warning: iterations with equal keys update the same element of 'hist' {{.*}}; count into a copy for each worker
}

void no_barrier(int *a, int *b, int n) {
#pragma omp parallel
  {
#pragma omp for nowait
    for (int i = 0; i < n; i++)
      a[i] = i;
    // CHECK: :[[@LINE-1]]:7: warning: {{.*}}; add a barrier, or remove 'nowait'
#pragma omp for
    for (int i = 1; i < n; i++)
      b[i] = a[i - 1];
    // CHECK-NEXT: :[[@LINE-1]]:14: note: the other reads it here
  }
}

void *calloc(unsigned long, unsigned long);

int *on_the_heap(const int *key, int n) {
  int *counts = calloc(256, sizeof(int));
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    counts[key[i]]++;
  // CHECK: :[[@LINE-1]]:5: warning: iterations with equal keys update the same element of 'counts'
  return counts;
}
