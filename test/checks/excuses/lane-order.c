// RUN: %both-ways %s

void square(int rows, int n, double a[rows][n], double b[rows][n]) {
#pragma omp parallel for
  for (int row = 0; row < rows; ++row) {
    double scratch;
#pragma omp simd
    for (int i = 1; i < n; ++i) {
      scratch = a[row][i]; // EXCUSED
      a[row][i] = scratch * scratch;
      b[row][i] = b[row][i - 1] + scratch; // RACES
    }
  }
}
