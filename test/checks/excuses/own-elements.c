// RUN: %both-ways %s

void shift(double *a, double *b, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    a[2 * i] = a[2 * i + 1]; // EXCUSED
    b[2 * i] = b[2 * i + 2]; // RACES
  }
}

int omp_get_thread_num(void);

void slots(int *a, int *b) {
#pragma omp parallel
  {
    const int me = omp_get_thread_num();
    a[me] += 1;     // EXCUSED
    b[me / 2] += 1; // RACES
  }
}
