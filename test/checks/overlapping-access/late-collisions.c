// Two subscripts may first meet far from either end of the loop.
// RUN: %check forkjoin-overlapping-access %s

void unequal_strides(double *a, double *b) {
#pragma omp parallel for
  for (int i = 0; i < 100; ++i) {
    a[2 * i + 1] = a[5 * i + 2];
    // CHECK: :[[@LINE-1]]:5: warning: one iteration writes {{.*}} of 'a' while another reads it
    b[2 * i + 1] = b[6 * i + 2];
  }
}

void one_iteration_reads(double *a, double *b, double *out) {
#pragma omp parallel for
  for (int i = 0; i < 100; ++i) {
    a[i] = i;
    // CHECK: :[[@LINE-1]]:5: warning: one iteration writes element 41 of 'a' while another reads it
    b[i] = i;
    if (i == 40)
      *out = a[i + 1] + b[i + 60];
  }
}
