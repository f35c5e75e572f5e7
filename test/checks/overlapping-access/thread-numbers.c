// RUN: %check forkjoin-overlapping-access %s

#include <pthread.h>

struct config {
  int number, *keys;
};
long progress[8], counts[8];

static void *work(void *given) {
  struct config *own = given;
  for (int i = 0; i < 99; ++i) {
    ++progress[own->number];
    ++counts[own->keys[i]];
    // CHECK: :[[@LINE-1]]:7: warning: {{.*}}'counts'
  }
  return 0;
}

void run(pthread_t *threads, struct config **configs) {
  for (int i = 0; i < 8; ++i)
    pthread_create(&threads[i], 0, work, configs[i]);
  for (int i = 0; i < 8; ++i)
    pthread_join(threads[i], 0);
}
