// A team agrees on every test that leads to a worksharing construct.
// RUN: %check forkjoin-overlapping-access,forkjoin-shared-accumulator %s

double radius(void);

static void narrow(float *a, int n) {
#pragma omp for nowait
  for (int i = 0; i < n; ++i)
    a[i] = 0;
}

static void wide(float *a, int n) {
#pragma omp single nowait
  a[1] = 1;
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}'both'
#pragma omp for
  for (int i = 2; i < n; ++i)
    a[i] = 2;
}

void blur(float *either, float *both, int n) {
#pragma omp parallel
  {
    if (radius() < 0.5)
      narrow(either, n);
    else
      wide(either, n);
#pragma omp barrier
    if (radius() < 0.5) {
#pragma omp single nowait
      both[n] = both[1];
    }
    wide(both, 0);
  }
}
