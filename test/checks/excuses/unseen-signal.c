// RUN: %both-ways %s

#include <pthread.h>
#include <semaphore.h>

extern sem_t told;
static int early, late;
void tell_later(void);

static void *obey(void *unused) {
  ++early; // RACES
  sem_wait(&told);
  ++late; // EXCUSED
  return 0;
}

int command(void) {
  pthread_t thread;
  pthread_create(&thread, 0, obey, 0);
  int sum = early + late;
  tell_later();
  pthread_join(thread, 0);
  return sum;
}
