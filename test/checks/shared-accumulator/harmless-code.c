// Code that orders nothing hides no race after it.
// RUN: %check forkjoin-shared-accumulator %s

#include <pthread.h>
#include <semaphore.h>

static void descend(double *to, int depth) {
  if (depth > 0)
    descend(to, depth - 1);
  else
    *to += 1;
  // CHECK: :[[@LINE-1]]:5: warning: 'sum' is modified
}

void base_case_far_below(double sum, double *own, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    descend(&own[i], 50);
  }
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    descend(&sum, 50);
}

long calls, total, guarded;
void table_lock(void), table_unlock(void);
static void count_with_lock(void) {
#pragma omp critical
  ++calls;
}

void helpers_named_like_locks(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    table_lock();
    guarded += i;
    table_unlock();
    count_with_lock();
    total += i;
    // CHECK: :[[@LINE-1]]:5: warning: 'total' is modified
  }
}

struct crew {
  pthread_t hand;
  sem_t done;
  int order, result;
};
void show(int), dismiss(struct crew *);

static void *labour(void *given) {
  struct crew *own = given;
  own->result = own->order;
  // CHECK: :[[@LINE-1]]:3: warning: 'it.result' is modified by a thread and read by its parent
  sem_post(&own->done);
  return 0;
}

void wait_that_may_fail(struct crew *it, struct timespec *deadline) {
  pthread_create(&it->hand, 0, labour, it);
  if (sem_timedwait(&it->done, deadline) == 0)
    show(1);
  show(it->result);
}

void call_that_cannot_join(struct crew *it) {
  pthread_create(&it->hand, 0, labour, it);
  show(1);
  it->order = 1;
  // CHECK: :[[@LINE-1]]:3: warning: 'it.order' is modified before the join
  dismiss(it);
  it->order = 2;
}
