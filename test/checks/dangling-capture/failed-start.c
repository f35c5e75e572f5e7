// A thread that failed to start uses nothing.
// RUN: %check forkjoin-dangling-capture,forkjoin-shared-accumulator %s

#include <pthread.h>

int ready(void);
static void *raise_count(void *count) { return ++*(int *)count, count; }

int gives_up_if_it_fails(void) {
  int count = 0;
  pthread_t thread;
  if (pthread_create(&thread, 0, raise_count, &count) != 0)
    return count;
  pthread_join(thread, 0);
  return count;
}

void gives_up_if_it_starts(void) {
  int count = 0;
  pthread_t thread;
  if (pthread_create(&thread, 0, raise_count, &count) == 0)
    return;
  // CHECK: warning: {{.*}}'count'{{.*}}[forkjoin-dangling-capture]
}
