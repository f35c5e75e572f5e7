// RUN: %both-ways %s

#include <pthread.h>

struct crew {
  pthread_mutex_t gate;
  pthread_t hands[2];
  int always, sometimes;
};
void show(int);

static void *labour(void *given) {
  struct crew *crew = given;
  pthread_mutex_lock(&crew->gate);
  show(crew->always + crew->sometimes);
  pthread_mutex_unlock(&crew->gate);
  return 0;
}

static void hire(struct crew *crew) {
  pthread_create(&crew->hands[0], 0, labour, crew);
  crew->always = 1; // EXCUSED
}

static void borrow(struct crew *crew) {
  pthread_create(&crew->hands[1], 0, labour, crew);
  crew->sometimes = 1; // RACES
}

void grow(struct crew *crew, int is_for_good) {
  pthread_mutex_lock(&crew->gate);
  if (is_for_good)
    hire(crew);
  else
    borrow(crew);
  pthread_mutex_unlock(&crew->gate);
}

void grow_without_lock(struct crew *crew) { borrow(crew); }
