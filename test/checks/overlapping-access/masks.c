// A test at each element may keep the writers from the elements that are read.
// RUN: %check forkjoin-overlapping-access %s

void holes(float *a, float *b, const char *hole, int n) {
#pragma omp parallel for
  for (int i = 1; i < n; ++i) {
    if (hole[i] && !hole[i - 1])
      a[i] = a[i - 1];
    if (hole[i])
      b[i] = b[i - 1];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'b'
  }
}

void fields(float *a, float *b, int n, int field) {
#pragma omp parallel for
  for (int y = 2; y < n; ++y) {
    if ((y & 1) == field)
      continue;
    a[y] = a[y - 1];
    b[y] = b[y - 2];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'b'
  }
}
