// RUN: %check forkjoin-nested-parallelism,forkjoin-blocking-call %s

#include <omp.h>
#include <pthread.h>

double work(int);

void direct(int n, double **a) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
#pragma omp parallel for
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: a parallel region inside another either runs on one thread or multiplies the threads; use one region, with 'collapse' or tasks
    for (int j = 0; j < n; ++j)
      a[i][j] = 0;
  }
}

void collapsed(int n, double **a) {
#pragma omp parallel for collapse(2)
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < n; ++j)
      a[i][j] = 0;
}

static void clear(int n, double *row) {
#pragma omp parallel for
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: a parallel region inside another
  for (int j = 0; j < n; ++j)
    row[j] = 0;
}

void hidden(int n, double **a) {
#pragma omp parallel for
  // CHECK: :[[@LINE-1]]:1: note: iterations run concurrently here
  for (int i = 0; i < n; ++i)
    clear(n, a[i]);
    // CHECK: :[[@LINE-1]]:5: note: 'clear' is called here
}

static void clear_if(int n, double *row, int in_parallel) {
#pragma omp parallel for if (in_parallel)
  for (int j = 0; j < n; ++j)
    row[j] = 0;
}

static void clear_if_long(int n, double *row) {
#pragma omp parallel for if (n > 1000)
  for (int j = 0; j < n; ++j)
    row[j] = 0;
}

static void clear_if_outermost(int n, double *row) {
  const int spreads = n > 1000 && !omp_in_parallel();
#pragma omp parallel for if (spreads)
  for (int j = 0; j < n; ++j)
    row[j] = 0;
}

static void clear_at_top_level(int n, double *row) {
  if (omp_get_level() > 0)
    return;
#pragma omp parallel for
  for (int j = 0; j < n; ++j)
    row[j] = 0;
}

void turned_off(int n, double **a) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    clear_if(n, a[i], 0);
    clear_if_long(3, a[i]);
    clear_if_outermost(n, a[i]);
    clear_at_top_level(n, a[i]);
  }
}

static void share_out(int n, double *row) {
#pragma omp for
  for (int j = 0; j < n; ++j)
    row[j] = 0;
}

void inside_their_own_region(int n, double *row) {
#pragma omp parallel
  {
    share_out(n, row);
#pragma omp single
    for (int i = 0; i < n; ++i) {
#pragma omp task
      work(i);
    }
  }
}

void device_teams(int n, double *a) {
#pragma omp target teams distribute
  for (int i = 0; i < n; ++i) {
#pragma omp parallel for
    for (int j = 0; j < n; ++j)
      a[i * n + j] = 0;
  }
}

void *assist(void *);

// The join is part of the same mistake, so it is no blocking call.
void thread_per_iteration(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    pthread_t helper;
    pthread_create(&helper, NULL, assist, NULL);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'pthread_create' starts a thread inside a parallel loop, so nothing limits the number of threads
    work(i);
    pthread_join(helper, NULL);
  }
}

static void clear_with(int n, double *row, int threads) {
#pragma omp parallel for num_threads(threads)
  for (int j = 0; j < n; ++j)
    row[j] = 0;
}

void one_thread_inside(int n, double **a) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    clear_with(n, a[i], 1);
}

static void fill_if(int n, double *row, int in_parallel) {
#pragma omp parallel for if (in_parallel)
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: a parallel region inside another
  for (int j = 0; j < n; ++j)
    row[j] = 1;
}

void turned_on(int n, double **a) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    fill_if(n, a[i], 1);
}
