// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access %s

void dependences(float *back, float *forward, float *far, float *near, int n) {
#pragma omp simd
  for (int i = 0; i < n; ++i) {
    back[i + 1] = back[i];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'back'
    forward[i] = forward[i + 1];
  }
#pragma omp simd safelen(8)
  for (int i = 8; i < n; ++i) {
    far[i] = far[i - 8];
    near[i] = near[i - 7];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'near'
  }
}

float scalars(float *a, float *b, int n) {
  float reduced = 0, forgotten = 0, temporary, bins[2] = {0};
  int j = 0, k;
#pragma omp simd reduction(+ : reduced, bins) linear(j)
  for (int i = 0; i < n; ++i) {
    temporary = a[i];
    for (k = 0; k < 3; ++k)
      temporary *= 2;
    b[j++] = temporary;
    reduced += temporary;
    bins[i % 2] += temporary;
    forgotten += temporary;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'forgotten'
  }
  return reduced + forgotten + bins[0];
}
