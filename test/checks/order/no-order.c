// Counters, tickets, retries and timed waits order nothing, unless the task
// goes on only because of the value that it saw.
// RUN: %check forkjoin-shared-accumulator %s

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

atomic_int counter;
long sum;
int step(int);
void show(long);

void after_a_progress_counter(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    while (step(i))
      atomic_fetch_add(&counter, 1);
    sum += i;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'sum'
  }
}

void behind_a_progress_meter(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    if (atomic_fetch_add(&counter, 1) % 100 == 0)
      sum += i;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'sum'
}

void in_and_after_a_ticket_loop(int *out, int n) {
  long inside = 0;
#pragma omp parallel
  {
    int ticket;
    while ((ticket = atomic_fetch_add(&counter, 1)) < n) {
      out[ticket] = step(ticket);
      inside += ticket;
      // CHECK: :[[@LINE-1]]:{{.*}} warning: 'inside'
    }
    sum += ticket;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'sum'
  }
}

void after_a_retry(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    int seen = atomic_load(&counter);
    while (!atomic_compare_exchange_weak(&counter, &seen, seen + i))
      ;
    sum += i;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'sum'
  }
}

void by_the_winner_of_an_exchange(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    int vacant = 0;
    if (atomic_compare_exchange_strong(&counter, &vacant, 1))
      sum += i;
  }
}

void by_the_last_to_count_down(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    if (atomic_fetch_sub(&counter, 1) == 1)
      sum += i;
}

static sem_t done;
static long unchecked, checked, timed_out;

static void *produce(void *unused) {
  unchecked = step(0);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'unchecked'
  checked = step(1);
  timed_out = step(2);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'timed_out'
  sem_post(&done);
  return 0;
}

void after_a_timed_wait(const struct timespec *deadline) {
  pthread_t thread;
  pthread_create(&thread, 0, produce, 0);
  const int has_failed = sem_timedwait(&done, deadline);
  show(unchecked);
  if (!has_failed)
    show(checked);
  else
    show(timed_out);
  pthread_join(thread, 0);
}
