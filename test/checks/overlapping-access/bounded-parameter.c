// A collision must also happen for the largest value that the tests allow.
// RUN: %check forkjoin-overlapping-access %s

void squares(float *scratch, int side, int n) {
  if (side <= 4) {
#pragma omp parallel for
    for (int i = 0; i < n; ++i)
      for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
          scratch[16 * i + y * side + x] = x;
  }
}

void squares_too_large(float *scratch, int side, int n) {
  if (side <= 5) {
#pragma omp parallel for
    for (int i = 0; i < n; ++i)
      for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
          scratch[16 * i + y * side + x] = x;
    // CHECK: :[[@LINE-1]]:11: warning: one iteration writes
  }
}
