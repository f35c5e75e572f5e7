// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access,forkjoin-dangling-capture %s -- -D_GNU_SOURCE

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <threads.h>
#include <time.h>
#include <unistd.h>

void outputs(char **rows, double *out, int fd, int n) {
  int id, weight;
  char *rest, block[64];
#pragma omp parallel for private(id)
  for (int i = 0; i < n; ++i)
    sscanf(rows[i], "%d %d", &id, &weight);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'weight'
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    out[i] = strtod(rows[i], &rest);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'rest'
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    pread64(fd, block, 64, 64 * i);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'block'
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    out[2 * i] = strtod(rows[i], NULL) + time(NULL);
    sincos(i, &out[2 * i], &out[2 * i + 1]);
    pread(fd, rows[i], 64, 64 * i);
  }
}

void hidden_state(const time_t *stamps, int *days, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    days[i] = lrand48();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}static state of drand48
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    struct tm *parts;
#pragma omp critical
    parts = gmtime(&stamps[i]);
    // CHECK: warning: {{.*}}static state of localtime
    days[i] = parts->tm_yday;
  }
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
#pragma omp critical
    days[i] = gmtime(&stamps[i])->tm_yday + rand();
  }
}

union Word {
  int whole;
  float real;
};
struct Tagged {
  union {
    int count;
    float share;
  };
  union {
    int first, second;
  };
};

void unions(union Word *word, struct Tagged *tagged) {
#pragma omp parallel sections
  {
    word->whole = 1;
#pragma omp section
    word->real = 2;
    // CHECK: warning: {{.*}}'word.
  }
#pragma omp parallel sections
  {
    tagged->count = 1;
#pragma omp section
    tagged->first = 2;
  }
}

static mtx_t gate;
static int visits;
static void leave(mtx_t **held) { mtx_unlock(*held); }

void cleanup_attribute(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    mtx_t *held __attribute__((cleanup(leave))) = &gate;
    mtx_lock(held);
    ++visits;
  }
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    {
      mtx_t *held __attribute__((cleanup(leave))) = &gate;
      mtx_lock(held);
    }
    ++visits;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'visits'
  }
}
