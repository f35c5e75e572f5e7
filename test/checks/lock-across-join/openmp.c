// RUN: %check forkjoin-lock-across-join %s

#include <omp.h>
#include <pthread.h>

int count;

static void bump(void) {
#pragma omp critical(tally)
  ++count;
}

void same_critical_section(int n) {
#pragma omp critical(tally)
  {
#pragma omp parallel for
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} is held while waiting for a parallel {{loop|region}} that locks it too
    for (int i = 0; i < n; ++i)
      bump();
  }
}

void another_critical_section(int n) {
#pragma omp critical(setup)
  {
#pragma omp parallel for
    for (int i = 0; i < n; ++i)
      bump();
  }
}

omp_lock_t lock;

static void start_bumps(int n) {
  for (int i = 0; i < n; ++i) {
#pragma omp task
    {
      omp_set_lock(&lock);
      ++count;
      omp_unset_lock(&lock);
    }
  }
}

void held_over_taskwait(int n) {
  omp_set_lock(&lock);
  start_bumps(n);
#pragma omp taskwait
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'lock' is held while waiting for a task
  omp_unset_lock(&lock);
}

void released_before_taskwait(int n) {
  omp_set_lock(&lock);
  start_bumps(n);
  omp_unset_lock(&lock);
#pragma omp taskwait
}

static void *take(void *mutex) {
  pthread_mutex_lock(mutex);
  pthread_mutex_unlock(mutex);
  return NULL;
}

void held_over_a_thread(pthread_mutex_t *mutex) {
  pthread_t thread;
  pthread_create(&thread, NULL, take, mutex);
  pthread_mutex_lock(mutex);
  pthread_join(thread, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}mutex{{.*}} is held
  pthread_mutex_unlock(mutex);
}
