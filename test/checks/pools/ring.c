// RUN: %check 'forkjoin-*,-forkjoin-missing-threshold,-forkjoin-false-sharing' %s
// Function pointers and their contexts in a ring.

#include <pthread.h>
#include <stdlib.h>

struct slot {
  void (*call)(void *);
  void *context;
};

struct ring {
  struct slot *slots;
  unsigned head, tail, size, running;
  pthread_mutex_t lock;
  pthread_cond_t changed;
  pthread_t threads[16];
  void (*on_idle)(void *);
  void *idle_context;
};

static void *consume(void *given) {
  struct ring *ring = given;
  for (;;) {
    pthread_mutex_lock(&ring->lock);
    while (ring->head == ring->tail)
      pthread_cond_wait(&ring->changed, &ring->lock);
    struct slot next = ring->slots[ring->head % ring->size];
    ring->head++;
    ring->running++;
    pthread_mutex_unlock(&ring->lock);
    next.call(next.context);
    ring->on_idle(ring->idle_context);
    pthread_mutex_lock(&ring->lock);
    ring->running--;
    pthread_cond_broadcast(&ring->changed);
    pthread_mutex_unlock(&ring->lock);
  }
}

struct ring *ring_open(int threads) {
  struct ring *ring = calloc(1, sizeof *ring);
  ring->slots = calloc(ring->size = 64, sizeof *ring->slots);
  for (int i = 0; i < threads; ++i)
    pthread_create(&ring->threads[i], NULL, consume, ring);
  return ring;
}

void ring_add(struct ring *ring, void *context, void (*call)(void *)) {
  pthread_mutex_lock(&ring->lock);
  while (ring->tail - ring->head == ring->size)
    pthread_cond_wait(&ring->changed, &ring->lock);
  struct slot *slot = &ring->slots[ring->tail++ % ring->size];
  slot->call = call;
  slot->context = context;
  pthread_cond_broadcast(&ring->changed);
  pthread_mutex_unlock(&ring->lock);
}

void ring_on_idle(struct ring *ring, void (*call)(void *), void *context) {
  pthread_mutex_lock(&ring->lock);
  ring->on_idle = call;
  ring->idle_context = context;
  pthread_mutex_unlock(&ring->lock);
}

void ring_drain(struct ring *ring) {
  pthread_mutex_lock(&ring->lock);
  while (ring->running || ring->head != ring->tail)
    pthread_cond_wait(&ring->changed, &ring->lock);
  pthread_mutex_unlock(&ring->lock);
}

static void count(void *total) { *(long *)total += 1; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'total'
static void bump(void *own) { *(long *)own += 1; }

long racy(struct ring *ring, int n) {
  long total = 0;
  for (int i = 0; i < n; ++i)
    ring_add(ring, &total, count);
  ring_drain(ring);
  return total;
}

long apart(struct ring *ring, long *out, int n) {
  for (int i = 0; i < n; ++i)
    ring_add(ring, &out[i], bump);
  ring_drain(ring);
  return out[0];
}

long alone(int n) {
  long total = 0;
  struct ring *ring = ring_open(1);
  for (int i = 0; i < n; ++i)
    ring_add(ring, &total, bump);
  ring_drain(ring);
  return total;
}

// Setting a hook starts nothing.
void hook(struct ring *ring, long *idle) {
  ring_on_idle(ring, bump, idle);
  *idle = 0;
}
