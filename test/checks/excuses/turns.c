// A loop that waits until it may break out is a wait.
// RUN: %check forkjoin-shared-accumulator %s

#include <pthread.h>

static pthread_mutex_t lock;
static pthread_cond_t moved;
static int step[8], in_turn, out_of_turn;

static void *stage(void *own) {
  int *mine = own;
  ++out_of_turn;
  // CHECK: :[[@LINE-1]]:5: warning: 'out_of_turn' is modified
  pthread_mutex_lock(&lock);
  for (;;) {
    int other = 0;
    while (other < 8 && step[other] >= *mine)
      ++other;
    if (other == 8)
      break;
    pthread_cond_wait(&moved, &lock);
  }
  pthread_mutex_unlock(&lock);
  ++in_turn;
  pthread_mutex_lock(&lock);
  *mine += 8;
  pthread_cond_broadcast(&moved);
  pthread_mutex_unlock(&lock);
  return 0;
}

void run(pthread_t *threads) {
  for (int i = 0; i < 8; ++i)
    pthread_create(&threads[i], 0, stage, &step[i]);
  for (int i = 0; i < 8; ++i)
    pthread_join(threads[i], 0);
}
