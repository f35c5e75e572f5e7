// Function pointers and their 'void *', on an annotated pool and on threads.
// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access,forkjoin-dangling-capture,forkjoin-false-sharing %s

#include <fj/annotations.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

struct batch;
FJ_FORK void batch_add(struct batch *, void (*body)(void *), void *argument);
FJ_JOIN void batch_wait(struct batch *);
FJ_PARALLEL_FOR void for_each_index(int count, void (*body)(int, void *),
                                    void *argument);
struct latch;
FJ_LOCK void latch_take(struct latch *);
FJ_UNLOCK void latch_give(struct latch *);
int work(int);
void use(int);

struct context {
  long sum;
  int *out;
  struct latch *latch;
  pthread_mutex_t mutex;
  atomic_int count;
};

static void add_bare(int i, void *argument) {
  struct context *context = argument;
  context->sum += work(i);
  // CHECK: :[[@LINE-1]]:3: warning: 'context.sum' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}
void context_is_shared(struct context *context, int n) {
  for_each_index(n, add_bare, context);
}

static void add_guarded(int i, void *argument) {
  struct context *context = argument;
  context->out[i] = work(i);
  context->count++;
  atomic_fetch_add(&context->count, 1);
  latch_take(context->latch);
  context->sum += i;
  latch_give(context->latch);
}
void context_is_guarded(struct context *context, int n) {
  for_each_index(n, add_guarded, context);
}

static void shift(int i, void *argument) {
  int *a = argument;
  a[i] = a[i + 1];
  // CHECK: :[[@LINE-1]]:3: warning: one iteration writes {{.*}} of 'a' while another reads it{{.*}}[forkjoin-overlapping-access]
}
void array_as_context(int *a, int n) { for_each_index(n, shift, a); }

struct piece {
  int begin, end;
  long sum;
  long *total;
};
static void sum_piece(void *argument) {
  struct piece *piece = argument;
  long sum = 0;
  for (int i = piece->begin; i < piece->end; i++)
    sum += work(i);
  piece->sum = sum;
}
void piece_for_each_task(struct batch *batch, struct piece *pieces, int n) {
  for (int i = 0; i < n; i++) {
    pieces[i].begin = i * 1000;
    pieces[i].end = pieces[i].begin + 1000;
    batch_add(batch, sum_piece, &pieces[i]);
  }
  batch_wait(batch);
}

static void read_piece(void *argument) {
  use(((struct piece *)argument)->begin);
}
void piece_dies_with_the_iteration(struct batch *batch, int n) {
  for (int i = 0; i < n; i++) {
    struct piece piece = {i, i + 1};
    batch_add(batch, read_piece, &piece);
    // CHECK: :[[@LINE-1]]:5: warning: this task refers to 'piece', whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
  }
  batch_wait(batch);
}

void one_piece_is_reused(struct batch *batch, int n) {
  struct piece piece;
  for (int i = 0; i < n; i++) {
    piece.begin = i;
    batch_add(batch, read_piece, &piece);
    // CHECK: :[[@LINE-1]]:5: warning: this task refers to 'piece.begin', which the loop changes before it is joined{{.*}}[forkjoin-dangling-capture]
  }
  batch_wait(batch);
}

void compound_literal_dies(struct batch *batch, int n) {
  for (int i = 0; i < n; i++) {
    batch_add(batch, read_piece, &(struct piece){i, i + 1});
    // CHECK: :[[@LINE-1]]:5: warning: this task refers to a temporary, whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
  }
  batch_wait(batch);
}

static void consume_piece(void *argument) {
  struct piece *piece = argument;
  use(piece->begin++);
  free(piece);
}
void piece_on_the_heap(struct batch *batch, int n) {
  for (int i = 0; i < n; i++) {
    struct piece *piece = malloc(sizeof *piece);
    piece->begin = i;
    batch_add(batch, consume_piece, piece);
  }
  batch_wait(batch);
}

static void add_to_total(void *argument) {
  struct piece *piece = argument;
  *piece->total += work(piece->begin);
  // CHECK: :[[@LINE-1]]:3: warning: 'total' is modified by every run of this task{{.*}}[forkjoin-shared-accumulator]
}
void pieces_point_at_one_total(struct batch *batch, long total, int n) {
  for (int i = 0; i < n; i++) {
    struct piece *piece = malloc(sizeof *piece);
    piece->begin = i;
    piece->total = &total;
    batch_add(batch, add_to_total, piece);
  }
  batch_wait(batch);
}

static int results[64];
static void store_result(void *argument) {
  results[(intptr_t)argument] = work(0);
}
void index_in_the_pointer(struct batch *batch) {
  for (intptr_t i = 0; i < 64; i++)
    batch_add(batch, store_result, (void *)i);
  batch_wait(batch);
}

static long hits[8];
static void *count_hits(void *argument) {
  const long me = (long)argument;
  for (int i = 0; i < 1000000; i++)
    hits[me] += work(i);
    // CHECK: :[[@LINE-1]]:5: warning: workers write slots of 'hits' that are 8 bytes apart{{.*}}[forkjoin-false-sharing]
  return NULL;
}
void numbered_threads(void) {
  pthread_t threads[8];
  for (long t = 0; t < 8; t++)
    pthread_create(&threads[t], NULL, count_hits, (void *)t);
  for (int t = 0; t < 8; t++)
    pthread_join(threads[t], NULL);
}

static long counter;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static int table[4];
static void fill_table(void) { table[0] = work(0); }
static void *bump(void *unused) {
  pthread_once(&once, fill_table);
  counter += table[0];
  // CHECK: :[[@LINE-1]]:3: warning: 'counter' is modified by one thread and written by another that may run at the same time{{.*}}[forkjoin-shared-accumulator]
  return unused;
}
void two_threads_one_counter(void) {
  pthread_t first, second;
  pthread_create(&first, NULL, bump, NULL);
  pthread_create(&second, NULL, bump, NULL);
  use(0);
  pthread_join(first, NULL);
  pthread_join(second, NULL);
}
