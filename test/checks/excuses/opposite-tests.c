// RUN: %both-ways %s

int by_mode, by_index;

void either(int *a, int n, int mode) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    if (mode) {
#pragma omp atomic
      ++by_mode; // EXCUSED
    } else {
      a[i] = by_mode;
    }
    if (i % 2) {
#pragma omp atomic
      ++by_index; // RACES
    } else {
      a[i] = by_index;
    }
  }
}

int by_both, by_either;

void compound(int *a, int n, int mode, int level) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    if (mode && level > 2) {
#pragma omp atomic
      ++by_both; // EXCUSED
    } else {
      a[i] = by_both;
    }
    if (mode || level > 2) {
#pragma omp atomic
      ++by_either; // RACES
    }
    if (!mode)
      a[i] = by_either;
  }
}
