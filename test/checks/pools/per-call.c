// RUN: %check 'forkjoin-*,-forkjoin-missing-threshold,-forkjoin-false-sharing' %s
// RUN: %forkjoin-tidy --no-cache --list-tasks %s -- | FileCheck %s --check-prefix=LIST
// LIST: followed in part: threads take turns at this call
// Threads that last for one call: a parallel loop, and pipelines that are none.

#include <pthread.h>
#include <stdatomic.h>

struct plan {
  void (*body)(void *, long, int);
  void *data;
  long count;
  atomic_long next;
  int turn;
  pthread_mutex_t lock;
  pthread_cond_t passed;
};
struct seat {
  struct plan *plan;
  int id;
};

static void *sweep(void *given) {
  struct seat *seat = given;
  for (long i; (i = seat->plan->next++) < seat->plan->count;)
    seat->plan->body(seat->plan->data, i, seat->id);
  return NULL;
}

void spread(int threads, void (*body)(void *, long, int), void *data, long n) {
  struct plan plan = {body, data, n};
  struct seat seats[16];
  pthread_t ids[16];
  for (int i = 0; i < threads; ++i) {
    seats[i] = (struct seat){&plan, i};
    pthread_create(&ids[i], NULL, sweep, &seats[i]);
  }
  for (int i = 0; i < threads; ++i)
    pthread_join(ids[i], NULL);
}

struct relay {
  void (*leg)(void *, int);
  void *data;
  atomic_int joined;
  int turn;
  pthread_mutex_t lock;
  pthread_cond_t passed;
};

static void *carry(void *given) {
  struct relay *relay = given;
  const int own = relay->joined++;
  pthread_mutex_lock(&relay->lock);
  while (relay->turn != own)
    pthread_cond_wait(&relay->passed, &relay->lock);
  pthread_mutex_unlock(&relay->lock);
  relay->leg(relay->data, own);
  pthread_mutex_lock(&relay->lock);
  relay->turn++;
  pthread_cond_broadcast(&relay->passed);
  pthread_mutex_unlock(&relay->lock);
  return NULL;
}

void in_order(int legs, void (*leg)(void *, int), void *data) {
  struct relay relay = {leg, data};
  pthread_t ids[16];
  for (int i = 0; i < legs; ++i)
    pthread_create(&ids[i], NULL, carry, &relay);
  for (int i = 0; i < legs; ++i)
    pthread_join(ids[i], NULL);
}

struct line {
  void (*stage)(void *, int);
  void *data;
  int busy[2];
  pthread_mutex_t lock;
  pthread_cond_t freed;
};

static void *tend(void *given) {
  struct line *line = given;
  for (int step = 0;; step = !step) {
    pthread_mutex_lock(&line->lock);
    while (line->busy[step])
      pthread_cond_wait(&line->freed, &line->lock);
    line->busy[step] = 1;
    pthread_mutex_unlock(&line->lock);
    line->stage(line->data, step);
    pthread_mutex_lock(&line->lock);
    line->busy[step] = 0;
    pthread_cond_broadcast(&line->freed);
    pthread_mutex_unlock(&line->lock);
  }
}

void pipeline(void (*stage)(void *, int), void *data) {
  struct line line = {stage, data};
  pthread_t ids[2];
  for (int i = 0; i < 2; ++i)
    pthread_create(&ids[i], NULL, tend, &line);
  for (int i = 0; i < 2; ++i)
    pthread_join(ids[i], NULL);
}

struct sums {
  long total, *each, *per_thread;
};

static void racy(void *data, long i, int id) {
  ((struct sums *)data)->total += i;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}total'
}
static void apart(void *data, long i, int id) {
  struct sums *sums = data;
  sums->each[i] += i;
  sums->per_thread[id] += i;
}
static void alone(void *data, long i, int id) {
  ((struct sums *)data)->total += i;
}
static void leg(void *data, int i) { ((struct sums *)data)->total += i; }

static void stage(void *data, int step) {
  if (step == 0)
    ((struct sums *)data)->total += 1;
}

void run(struct sums *sums, long n) {
  spread(4, racy, sums, n);
  spread(4, apart, sums, n);
  spread(1, alone, sums, n);
  in_order(4, leg, sums);
  pipeline(stage, sums);
}
