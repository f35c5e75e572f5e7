// RUN: %both-ways %s

long sum, peeked;

void add(int *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
#pragma omp atomic
    sum += a[i]; // EXCUSED
#pragma omp atomic
    peeked += a[i]; // RACES
    a[i] = peeked;
  }
}
