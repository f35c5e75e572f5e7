// RUN: %check 'forkjoin-*,-forkjoin-missing-threshold,-forkjoin-false-sharing' %s
// The caller's own structs in a global list, with threads made on demand.

#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>

struct job {
  struct job *next;
  void (*work)(struct job *);
  long *out;
  sem_t done;
};

static struct job *oldest, *newest;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static sem_t waiting;
static int threads, most = 8;

static void *labour(void *unused) {
  while (sem_wait(&waiting) == 0) {
    pthread_mutex_lock(&lock);
    struct job *job = oldest;
    oldest = job->next;
    pthread_mutex_unlock(&lock);
    job->work(job);
    sem_post(&job->done);
  }
  return unused;
}

void job_start(struct job *job) {
  pthread_mutex_lock(&lock);
  if (oldest)
    newest->next = job;
  else
    oldest = job;
  newest = job;
  if (threads < most) {
    pthread_t id;
    pthread_create(&id, NULL, labour, NULL);
    pthread_detach(id);
    ++threads;
  }
  pthread_mutex_unlock(&lock);
  sem_post(&waiting);
}

void job_await(struct job *job) { sem_wait(&job->done); }

static void count(struct job *job) { *job->out += 1; }
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'total'
static void bump(struct job *job) { *job->out += 1; }

long racy(void) {
  long total = 0;
  struct job a = {.work = count, .out = &total}, b = a;
  job_start(&a);
  job_start(&b);
  job_await(&a);
  job_await(&b);
  return total;
}

long in_turn(void) {
  long total = 0;
  struct job a = {.work = bump, .out = &total}, b = a;
  job_start(&a);
  job_await(&a);
  job_start(&b);
  job_await(&b);
  return total;
}
