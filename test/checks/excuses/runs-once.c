// RUN: %both-ways %s

#include <pthread.h>

static pthread_once_t once = PTHREAD_ONCE_INIT;
static int scale, uses;

static void set_up(void) {
  scale = 3; // EXCUSED
}

void apply(int *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    pthread_once(&once, set_up);
    a[i] *= scale;
    ++uses; // RACES
  }
}
