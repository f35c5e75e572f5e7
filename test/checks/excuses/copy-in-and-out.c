// RUN: %both-ways %s

int carried, beside;

void scan(int *a, int n) {
#pragma omp parallel
#pragma omp for firstprivate(carried) lastprivate(carried) // EXCUSED
  for (int i = 0; i < n; ++i) {
    carried = a[i];
    beside = a[i]; // RACES
  }
}
