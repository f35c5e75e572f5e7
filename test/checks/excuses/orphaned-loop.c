// RUN: %both-ways %s

long everyones;

long share_of(const int *a, int n) {
  long mine = 0;
#pragma omp for
  for (int i = 0; i < n; ++i) {
    mine += a[i];      // EXCUSED
    everyones += a[i]; // RACES
  }
  return mine;
}
