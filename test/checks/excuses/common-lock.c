// RUN: %both-ways %s

long same, different;

void add(int *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
#pragma omp critical(first)
    {
      same += a[i];      // EXCUSED
      different += a[i]; // RACES
    }
#pragma omp critical(second)
    a[i] = different;
  }
}
