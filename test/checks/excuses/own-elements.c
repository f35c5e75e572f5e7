// RUN: %both-ways %s

void shift(double *a, double *b, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    a[2 * i] = a[2 * i + 1]; // EXCUSED
    b[2 * i] = b[2 * i + 2]; // RACES
  }
}
