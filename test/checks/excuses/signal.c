// RUN: %both-ways %s

#include <pthread.h>
#include <semaphore.h>

static sem_t ready;
static int before, after;

static void *produce(void *unused) {
  before = 1; // EXCUSED
  sem_post(&ready);
  after = 1; // RACES
  return 0;
}

int consume(void) {
  pthread_t thread;
  pthread_create(&thread, 0, produce, 0);
  sem_wait(&ready);
  int sum = before + after;
  pthread_join(thread, 0);
  return sum;
}
