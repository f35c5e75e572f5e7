#pragma once

void count(int item), tally(int item), record(int item);
void fetch(int item), retry(int item), back_off(int item);
void paint(int *row), shade(int *row), fill(int *row);

inline long sum(const int *values, int size) {
  long total = 0;
#pragma omp parallel for
  for (int i = 0; i < size; ++i)
    total += values[i];
  return total;
}
