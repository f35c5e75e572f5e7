// One function starts a thread, and another joins it.
// RUN: %check forkjoin-lock-across-join %s

#include <pthread.h>

struct service { pthread_mutex_t mutex; pthread_t thread; };
struct timer { pthread_mutex_t mutex; pthread_t thread; };

static void *serve(void *given) {
  struct service *own = given;
  pthread_mutex_lock(&own->mutex);
  pthread_mutex_unlock(&own->mutex);
  return 0;
}
static void *tick(void *given) { return given; }

void start_service(struct service *s) { pthread_create(&s->thread, 0, serve, s); }
void start_timer(struct timer *t) { pthread_create(&t->thread, 0, tick, t); }

void stop_service(struct service *s) {
  pthread_mutex_lock(&s->mutex);
  pthread_join(s->thread, 0);
  // CHECK: :[[@LINE-1]]:3: warning: 's.mutex' is held while waiting
  pthread_mutex_unlock(&s->mutex);
}

void stop_timer(struct timer *t) {
  pthread_mutex_lock(&t->mutex);
  pthread_join(t->thread, 0);
  pthread_mutex_unlock(&t->mutex);
}

static struct service only;
void start_only(void) { pthread_create(&only.thread, 0, serve, &only); }
void stop_only(void) {
  pthread_mutex_lock(&only.mutex);
  pthread_join(only.thread, 0);
  // CHECK: :[[@LINE-1]]:3: warning: 'only.mutex' is held while waiting
  pthread_mutex_unlock(&only.mutex);
}
