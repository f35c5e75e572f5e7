// RUN: %check forkjoin-inconsistent-lock %s

#include <pthread.h>
#include <stdlib.h>

struct queue {
  pthread_mutex_t lock;
  int length, capacity;
};

struct queue *queue_new(int capacity) {
  struct queue *made = malloc(sizeof *made);
  pthread_mutex_init(&made->lock, NULL);
  made->length = 0;
  made->capacity = capacity;
  return made;
}

void queue_push(struct queue *to) {
  pthread_mutex_lock(&to->lock);
  if (to->length < to->capacity)
    ++to->length;
  pthread_mutex_unlock(&to->lock);
}

void queue_pop(struct queue *from) {
  pthread_mutex_lock(&from->lock);
  pthread_mutex_unlock(&from->lock);
  --from->length;
  // CHECK: :[[@LINE-1]]:5: warning: 'length' is written without 'lock'
}

int queue_capacity(struct queue *of) { return of->capacity; }

void queue_free(struct queue *old) {
  old->length = 0;
  pthread_mutex_destroy(&old->lock);
  free(old);
}

struct bucket {
  pthread_mutex_t lock;
  int size;
};

void insert(struct bucket *table, int key) {
  pthread_mutex_lock(&table[key % 8].lock);
  ++table[key % 8].size;
  pthread_mutex_unlock(&table[key % 8].lock);
}

void evict(struct bucket *table, int key) {
  --table[key % 8].size;
  // CHECK: :[[@LINE-1]]:5: warning: 'size' is written without 'lock'
}

static pthread_mutex_t stats_lock = PTHREAD_MUTEX_INITIALIZER;
static long requests;

void count_request(void) {
  pthread_mutex_lock(&stats_lock);
  ++requests;
  pthread_mutex_unlock(&stats_lock);
}

void count_if_free(void) {
  if (pthread_mutex_trylock(&stats_lock) == 0) {
    ++requests;
    pthread_mutex_unlock(&stats_lock);
  } else {
    requests += 2;
    // CHECK: :[[@LINE-1]]:5: warning: 'requests' is written without 'stats_lock'
  }
}

void stats_init(void) { requests = 0; }

// A job is in the care of the queue's lock, and then of its owner's.
struct job {
  pthread_mutex_t owner;
  int stage, cost;
};

void job_post(struct job *it) {
  pthread_mutex_lock(&stats_lock);
  it->stage = 1;
  it->cost = 1;
  // CHECK: :[[@LINE-1]]:3: warning: 'cost' is written without 'owner'
  pthread_mutex_unlock(&stats_lock);
}

void job_finish(struct job *it) {
  pthread_mutex_lock(&it->owner);
  it->stage = 2;
  it->cost += 2;
  pthread_mutex_unlock(&it->owner);
}

void job_cancel(struct job *it) {
  pthread_mutex_lock(&stats_lock);
  pthread_mutex_lock(&it->owner);
  it->stage = 0;
  pthread_mutex_unlock(&it->owner);
  pthread_mutex_unlock(&stats_lock);
}

// A flag that one caller wins is no lock.
static _Atomic int has_stopped;
static int workers;

void stop(void) {
  if (__c11_atomic_exchange(&has_stopped, 1, 5))
    return;
  workers = 0;
}

int half_of_workers(void) { return workers / 2; }

// The keeper holds its lock all the time that it is awake.
static pthread_mutex_t keeper_lock;
static pthread_cond_t keeper_wake;
static int table_size, rounds;

void keep(void) {
  pthread_mutex_lock(&keeper_lock);
  for (;;) {
    pthread_cond_wait(&keeper_wake, &keeper_lock);
    table_size *= 2;
    ++rounds;
  }
}

int size_now(void) { return table_size; }
void skip_round(void) { ++rounds; }
// CHECK: :[[@LINE-1]]:27: warning: 'rounds' is written without 'keeper_lock'

// Filling in a new object says nothing of the lock that is held meanwhile.
struct recipe { pthread_mutex_t mutex; int steps, uses; };
struct recipe *allocate_recipe(void), *find_recipe(void);

static void load_recipe(int steps) {
  struct recipe *made = allocate_recipe();
  made->steps = steps;
  ++find_recipe()->uses;
}
void extend(struct recipe *parent, int steps) {
  pthread_mutex_lock(&parent->mutex);
  load_recipe(steps);
  pthread_mutex_unlock(&parent->mutex);
}
int steps_of(struct recipe *recipe) { return recipe->steps; }
int uses_of(struct recipe *recipe) { return recipe->uses; }
// CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: 'uses' is read without

// A number that picks a lock is no lock.
struct item { unsigned hash; int count; };
void bucket_lock(unsigned hash), bucket_unlock(unsigned hash);

void hold_item(struct item *item) {
  bucket_lock(item->hash);
  ++item->count;
  bucket_unlock(item->hash);
}
void drop_item(struct item *item, int is_locked_by_caller) { item->count -= is_locked_by_caller; }
