// RUN: %both-ways %s

void fold(double *a, double *b) {
#pragma omp parallel for
  for (int i = 0; i < 100; ++i) {
    a[i] += a[i + 100]; // EXCUSED
    b[i] += b[i + 99];  // RACES
  }
}
