#include "stages.h"
#include <unistd.h>

long records;

void record(int item) { records += item; }
void back_off(int item) { sleep(item + 1); }
void fill(int *row) {
#pragma omp parallel for
  for (int i = 0; i < 4096; ++i)
    row[i] = i;
}
