// RUN: %both-ways %s

static int is_ready, scale, latest;
int measure(void);

void apply(int *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
#pragma omp critical
    {
      if (!is_ready) {
        scale = measure(); // EXCUSED
        is_ready = 1;
      }
      latest = measure(); // RACES
    }
    a[i] *= scale + latest;
  }
}
