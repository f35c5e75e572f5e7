#include "stages.h"

void count_all(int size) {
#pragma omp parallel for
  for (int i = 0; i < size; ++i)
    count(i);
}

void fetch_all(int size) {
#pragma omp parallel for
  for (int i = 0; i < size; ++i)
    fetch(i);
}

void paint_all(int **rows, int size) {
#pragma omp parallel for
  for (int i = 0; i < size; ++i)
    paint(rows[i]);
}
