// A wait orders what comes before the signal with what comes after the wait,
// and nothing else.
// RUN: %check forkjoin-shared-accumulator %s

#include <pthread.h>
#include <stdatomic.h>

int work(void);
void show(int);

static atomic_int flag, other_flag;
static int handed_over, read_early, written_late, behind_another;

static void *raise_flags(void *unused) {
  handed_over = work();
  read_early = work();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'read_early'
  atomic_store(&flag, 1);
  written_late = work();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'written_late'
  behind_another = work();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'behind_another'
  atomic_store(&other_flag, 1);
  return 0;
}

void spin_on_a_flag(void) {
  pthread_t thread;
  pthread_create(&thread, 0, raise_flags, 0);
  show(read_early);
  while (!atomic_load(&flag))
    ;
  show(handed_over + written_late + behind_another);
  pthread_join(thread, 0);
}

static pthread_mutex_t lock;
static pthread_cond_t opened;
static int is_open, setting, tally;

static void *await_the_gate(void *unused) {
  pthread_mutex_lock(&lock);
  while (!is_open)
    pthread_cond_wait(&opened, &lock);
  pthread_mutex_unlock(&lock);
  tally += setting;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'tally'
  return 0;
}

// The gate orders each worker with the parent, but not with the other workers.
void open_a_gate(pthread_t *threads, int n) {
  for (int i = 0; i < n; ++i)
    pthread_create(&threads[i], 0, await_the_gate, 0);
  setting = work();
  pthread_mutex_lock(&lock);
  is_open = 1;
  pthread_cond_broadcast(&opened);
  pthread_mutex_unlock(&lock);
  for (int i = 0; i < n; ++i)
    pthread_join(threads[i], 0);
}

static atomic_int first_leg, second_leg;
static int relayed, not_relayed;

static void *start_relay(void *unused) {
  relayed = work();
  atomic_store(&first_leg, 1);
  not_relayed = work();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'not_relayed'
  return 0;
}

static void *pass_on(void *unused) {
  while (!atomic_load(&first_leg))
    ;
  atomic_store(&second_leg, 1);
  return 0;
}

void hear_through_a_third(void) {
  pthread_t first, second;
  pthread_create(&first, 0, start_relay, 0);
  pthread_create(&second, 0, pass_on, 0);
  while (!atomic_load(&second_leg))
    ;
  show(relayed + not_relayed);
  pthread_join(first, 0);
  pthread_join(second, 0);
}
