// What orders the threads of an OpenMP team, and what only seems to.
// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access,forkjoin-dangling-capture,forkjoin-false-sharing %s

#include <omp.h>
int work(int);
void use(int);

int sections_same_variable(void) {
  int x = 0;
#pragma omp parallel sections
  {
#pragma omp section
    x += work(1);
    // CHECK: :[[@LINE-1]]:5: warning: 'x' is modified by one thread of this parallel region while it is written by another{{.*}}[forkjoin-shared-accumulator]
#pragma omp section
    x += work(2);
  }
  return x;
}

int sections_own_variables(void) {
  int x = 0, y = 0, pair[2];
#pragma omp parallel sections
  {
    pair[0] = x = work(1);
#pragma omp section
    pair[1] = y = work(2);
  }
  return x + y + pair[0];
}

void section_reads_other(void) {
  int x = 0;
#pragma omp parallel sections
  {
#pragma omp section
    x = work(1);
    // CHECK: :[[@LINE-1]]:5: warning: 'x' is modified by one thread of this parallel region while it is read by another{{.*}}[forkjoin-shared-accumulator]
#pragma omp section
    use(x);
  }
}

void sections_share_counter(int *a, int *b, int n) {
  int i;
#pragma omp parallel sections
  {
#pragma omp section
    for (i = 0; i < n; i++)
    // CHECK: :[[@LINE-1]]:10: warning: 'i' is modified by one thread of this parallel region while it is read by another{{.*}}[forkjoin-shared-accumulator]
      a[i] = 0;
#pragma omp section
    for (i = 0; i < n; i++)
      b[i] = 0;
  }
}

void sections_take_halves(int *a, int n) {
#pragma omp parallel sections
  {
#pragma omp section
    for (int i = 0; i < n / 2; i++)
      a[i] = 0;
#pragma omp section
    for (int i = n / 2; i < n; i++)
      a[i] = 1;
  }
}

void single_then_read(void) {
  int x;
#pragma omp parallel
  {
#pragma omp single
    x = work(0);
    use(x);
  }
}

void single_nowait_then_read(void) {
  int x;
#pragma omp parallel
  {
#pragma omp single nowait
    x = work(0);
    // CHECK: :[[@LINE-1]]:5: warning: 'x' is modified by one thread of this parallel region while it is read by another{{.*}}[forkjoin-shared-accumulator]
    use(x);
  }
}

void read_then_single(int x) {
#pragma omp parallel
  {
    use(x);
#pragma omp single
    x = work(0);
    // CHECK: :[[@LINE-1]]:5: warning: 'x' is modified by one thread of this parallel region while it is read by another{{.*}}[forkjoin-shared-accumulator]
  }
}

void master_then_read(void) {
  int x;
#pragma omp parallel
  {
#pragma omp master
    x = work(0);
    // CHECK: :[[@LINE-1]]:5: warning: 'x' is modified by one thread of this parallel region while it is read by another{{.*}}[forkjoin-shared-accumulator]
    use(x);
  }
}

void master_barrier_read(void) {
  int x;
#pragma omp parallel
  {
#pragma omp masked
    x = work(0);
#pragma omp barrier
    use(x);
  }
}

void master_twice(int x) {
#pragma omp parallel
  {
#pragma omp master
    x = work(0);
    use(0);
#pragma omp master
    x++;
    if (omp_get_thread_num() == 0)
      use(x);
  }
}

void two_singles_nowait(int x) {
#pragma omp parallel
  {
#pragma omp single nowait
    x++;
    // CHECK: :[[@LINE-1]]:5: warning: 'x' is modified by one thread of this parallel region while it is written by another{{.*}}[forkjoin-shared-accumulator]
#pragma omp single
    x++;
  }
}

void master_and_single(int x) {
#pragma omp parallel
  {
#pragma omp master
    x++;
    // CHECK: :[[@LINE-1]]:5: warning: 'x' is modified by one thread of this parallel region while it is written by another{{.*}}[forkjoin-shared-accumulator]
#pragma omp single
    x++;
  }
}

void thread_zero_writes(int team) {
#pragma omp parallel
  {
    int me = omp_get_thread_num();
    if (!me)
      team = omp_get_num_threads();
  }
  use(team);
}

void thread_zero_writes_others_read(int team) {
#pragma omp parallel
  {
    if (omp_get_thread_num() == 0)
      team = omp_get_num_threads();
      // CHECK: :[[@LINE-1]]:7: warning: 'team' is modified by one thread of this parallel region while it is read by another{{.*}}[forkjoin-shared-accumulator]
    else
      use(team);
  }
}

void two_threads_write(int x) {
#pragma omp parallel
  {
    int me = omp_get_thread_num();
    if (me == 0)
      x++;
      // CHECK: :[[@LINE-1]]:7: warning: 'x' is modified by one thread of this parallel region while it is written by another{{.*}}[forkjoin-shared-accumulator]
    if (me == 1)
      x--;
  }
}

void switch_on_thread(int x, int y) {
#pragma omp parallel
  switch (omp_get_thread_num()) {
  case 0:
    x++;
    break;
  case 1:
    y++;
    break;
  }
}

static int progress;
static void report(int me) {
  if (me != 0)
    return;
  progress++;
}
void early_return_for_others(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    report(omp_get_thread_num());
}

void critical_and_atomic(int x, int y, int n, int *out) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    int slot;
#pragma omp critical
    x += work(i);
#pragma omp atomic capture
    slot = y++;
    out[slot] = i;
  }
}

void differently_named_criticals(int x, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
#pragma omp critical(up)
    x += work(i);
    // CHECK: :[[@LINE-1]]:5: warning: 'x' is modified by one iteration of this parallel loop while it is written by another{{.*}}[forkjoin-shared-accumulator]
#pragma omp critical(down)
    x -= work(i);
  }
}

void atomic_mixed_with_critical(int x, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
#pragma omp atomic
    x += work(i);
    // CHECK: :[[@LINE-1]]:5: warning: 'x' is modified by one iteration of this parallel loop while it is written by another{{.*}}[forkjoin-shared-accumulator]
#pragma omp critical
    x -= work(i);
  }
}

void atomic_write_plain_read(int x, int n, int *out) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
#pragma omp atomic
    x++;
    // CHECK: :[[@LINE-1]]:5: warning: 'x' is modified by one iteration of this parallel loop while it is read by another{{.*}}[forkjoin-shared-accumulator]
    out[x] = i;
  }
}

void capture_into_shared(int x, int slot, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
#pragma omp atomic capture
    slot = x++;
    // CHECK: :[[@LINE-1]]:5: warning: 'slot' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  }
}

void one_lock(int x, int n) {
  omp_lock_t lock;
  omp_init_lock(&lock);
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    omp_set_lock(&lock);
    x++;
    omp_unset_lock(&lock);
    while (!omp_test_lock(&lock))
      use(i);
    x++;
    omp_unset_lock(&lock);
    if (omp_test_lock(&lock)) {
      x++;
      omp_unset_lock(&lock);
    }
  }
}

void write_after_unlock(omp_nest_lock_t *lock, int x, int y) {
#pragma omp parallel
  {
    omp_set_nest_lock(lock);
    omp_set_nest_lock(lock);
    omp_unset_nest_lock(lock);
    x++;
    omp_unset_nest_lock(lock);
    y++;
    // CHECK: :[[@LINE-1]]:5: warning: 'y' is modified by every thread of this parallel region{{.*}}[forkjoin-shared-accumulator]
  }
}

void private_lock(int x) {
#pragma omp parallel
  {
    omp_lock_t lock;
    omp_init_lock(&lock);
    omp_set_lock(&lock);
    x++;
    // CHECK: :[[@LINE-1]]:5: warning: 'x' is modified by every thread of this parallel region{{.*}}[forkjoin-shared-accumulator]
    omp_unset_lock(&lock);
  }
}

void lock_for_each_bin(omp_lock_t *locks, int *hist, const int *key, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    omp_set_lock(&locks[key[i]]);
    hist[key[i]]++;
    omp_unset_lock(&locks[key[i]]);
  }
}

void ordered_block(int x, int n) {
#pragma omp parallel for ordered
  for (int i = 0; i < n; i++) {
#pragma omp ordered
    x = x * 31 + work(i);
  }
}

void ordered_clause_alone(int x, int n) {
#pragma omp parallel for ordered
  for (int i = 0; i < n; i++)
    x = x * 31 + work(i);
    // CHECK: :[[@LINE-1]]:5: warning: 'x' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}

void copyprivate_broadcast(void) {
  int x;
#pragma omp parallel private(x)
  {
#pragma omp single copyprivate(x)
    x = work(0);
    use(x);
  }
}

void reduction_read_too_early(int sum, int n) {
#pragma omp parallel
  {
#pragma omp for reduction(+ : sum) nowait
    // CHECK: :[[@LINE-1]]:31: warning: 'sum' is modified by one iteration of this parallel loop while it is read by another{{.*}}[forkjoin-shared-accumulator]
    for (int i = 0; i < n; i++)
      sum += work(i);
    use(sum);
  }
}

void convergence_reset_races_with_test(int error, int n) {
#pragma omp parallel
  do {
#pragma omp single
    error = 0;
    // CHECK: :[[@LINE-1]]:5: warning: 'error' is modified by one thread of this parallel region while it is read by another{{.*}}[forkjoin-shared-accumulator]
#pragma omp for reduction(+ : error)
    for (int i = 0; i < n; i++)
      error += work(i);
  } while (error > 1);
}

void convergence_with_barrier(int error, int n) {
#pragma omp parallel
  do {
#pragma omp barrier
#pragma omp single
    error = 0;
#pragma omp for reduction(+ : error)
    for (int i = 0; i < n; i++)
      error += work(i);
  } while (error > 1);
}

static void meet(void) {
#pragma omp barrier
}
void barrier_in_helper(int x) {
#pragma omp parallel
  {
#pragma omp master
    x = work(0);
    meet();
    use(x);
  }
}

void turns_by_barrier(int x) {
#pragma omp parallel
  for (int turn = 0; turn < omp_get_num_threads(); turn++) {
    if (turn == omp_get_thread_num())
      x += work(turn);
#pragma omp barrier
  }
}

void handoff_by_atomic_flag(int data) {
  int ready = 0;
#pragma omp parallel sections
  {
#pragma omp section
    {
      data = work(0);
#pragma omp atomic write seq_cst
      ready = 1;
    }
#pragma omp section
    {
      int seen = 0;
      while (!seen) {
#pragma omp atomic read seq_cst
        seen = ready;
      }
      use(data);
    }
  }
}

void single_in_nested_region(int x) {
#pragma omp parallel
  {
#pragma omp parallel
#pragma omp single
    x++;
    // CHECK: :[[@LINE-1]]:5: warning: 'x' is modified by every thread of this parallel region{{.*}}[forkjoin-shared-accumulator]
  }
}

void builtin_atomics(int x, int y, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    __sync_fetch_and_add(&x, 1);
    __atomic_fetch_add(&y, 1, __ATOMIC_RELAXED);
  }
}

void winner_writes(int claimed, int winner, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    if (__sync_bool_compare_and_swap(&claimed, 0, 1))
      winner = i;
}
