// RUN: %both-ways %s

void publish(int *out, int n) {
  int early, late;
#pragma omp parallel
  {
#pragma omp master
    early = n; // EXCUSED
#pragma omp barrier
#pragma omp master
    late = n; // RACES
#pragma omp for
    for (int i = 0; i < n; ++i)
      out[i] = early + late;
  }
}
