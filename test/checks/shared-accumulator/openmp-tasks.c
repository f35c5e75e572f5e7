// OpenMP tasks: dependences, groups, waits and the variables they share.
// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access,forkjoin-dangling-capture,forkjoin-false-sharing %s

#include <omp.h>
int work(int);
void use(int);
struct node {
  struct node *next;
  int value;
};

void siblings_write(int x) {
#pragma omp parallel
#pragma omp single
  {
#pragma omp task
    x += work(1);
    // CHECK: :[[@LINE-1]]:5: warning: 'x' is modified by one task and written by another that may run at the same time{{.*}}[forkjoin-shared-accumulator]
#pragma omp task
    x += work(2);
    use(0);
  }
}

void siblings_write_own_copies(int x) {
#pragma omp task
  x += work(1);
#pragma omp task
  x += work(2);
  use(x);
#pragma omp taskwait
}

void ordered_by_depend(int x, int y) {
#pragma omp parallel
#pragma omp single
  {
#pragma omp task depend(out : x)
    x = work(1);
#pragma omp task depend(in : x) depend(out : y)
    y = work(x);
#pragma omp task depend(inout : y)
    y += x;
    use(0);
  }
}

void both_only_read_dependence(int x) {
#pragma omp parallel
#pragma omp single
  {
#pragma omp task depend(in : x)
    x = work(1);
    // CHECK: :[[@LINE-1]]:5: warning: 'x' is modified by one task and read by another that may run at the same time{{.*}}[forkjoin-shared-accumulator]
#pragma omp task depend(in : x)
    use(x);
    use(0);
  }
}

void reader_has_no_depend(int x) {
#pragma omp parallel
#pragma omp single
  {
#pragma omp task depend(out : x)
    x = work(1);
    // CHECK: :[[@LINE-1]]:5: warning: 'x' is modified by one task and read by another that may run at the same time{{.*}}[forkjoin-shared-accumulator]
#pragma omp task
    use(x);
    use(0);
  }
}

void depend_on_unrelated_variables(int x, int a, int b) {
#pragma omp parallel
#pragma omp single
  {
#pragma omp task depend(out : a)
    x += work(1);
    // CHECK: :[[@LINE-1]]:5: warning: 'x' is modified by one task and written by another that may run at the same time{{.*}}[forkjoin-shared-accumulator]
#pragma omp task depend(out : b)
    x += work(2);
    use(0);
  }
}

void depend_on_token(int x, int token, int n) {
#pragma omp parallel
#pragma omp single
  for (int i = 0; i < n; i++) {
#pragma omp task depend(mutexinoutset : token)
    x += work(i);
  }
}

void tasks_in_loop_accumulate(int sum, int n) {
#pragma omp parallel
#pragma omp single
  for (int i = 0; i < n; i++) {
#pragma omp task
    sum += work(i);
    // CHECK: :[[@LINE-1]]:5: warning: 'sum' is modified by every run of this task{{.*}}[forkjoin-shared-accumulator]
  }
}

void task_reduction(int sum, int n) {
#pragma omp parallel
#pragma omp single
#pragma omp taskgroup task_reduction(+ : sum)
  for (int i = 0; i < n; i++) {
#pragma omp task in_reduction(+ : sum)
    sum += work(i);
  }
}

int read_before_taskwait(void) {
  int x = 0;
#pragma omp task shared(x)
  x = work(1);
  // CHECK: :[[@LINE-1]]:3: warning: 'x' is modified by a task and read by its parent before the join{{.*}}[forkjoin-shared-accumulator]
  int y = work(2) + x;
#pragma omp taskwait
  return y;
}

int read_after_taskwait(void) {
  int x = 0;
#pragma omp task shared(x)
  x = work(1);
  int y = work(2);
#pragma omp taskwait
  return x + y;
}

void taskwait_misses_grandchild(int x) {
#pragma omp parallel
#pragma omp single
  {
#pragma omp task
    {
#pragma omp task
      x = work(1);
      // CHECK: :[[@LINE-1]]:7: warning: 'x' is modified by one task and read by another that may run at the same time{{.*}}[forkjoin-shared-accumulator]
      use(1);
    }
    use(0);
#pragma omp taskwait
    use(x);
  }
}

void taskgroup_covers_grandchild(int x) {
#pragma omp parallel
#pragma omp single
  {
#pragma omp taskgroup
    {
#pragma omp task
      {
#pragma omp task
        x = work(1);
        use(1);
      }
      use(0);
    }
    use(x);
  }
}

void taskwait_depend(int x, int y) {
#pragma omp parallel
#pragma omp single
  {
#pragma omp task depend(out : x)
    x = work(1);
#pragma omp task depend(out : y)
    y = work(2);
    // CHECK: :[[@LINE-1]]:5: warning: 'y' is modified by a task and read by its parent before the join{{.*}}[forkjoin-shared-accumulator]
    use(0);
#pragma omp taskwait depend(in : x)
    use(x);
    use(y);
  }
}

void undeferred_tasks(int x, int n) {
#pragma omp parallel
#pragma omp single
  for (int i = 0; i < n; i++) {
#pragma omp task if (0)
    x += work(i);
  }
}

void every_thread_makes_the_task(int x) {
#pragma omp parallel
  {
#pragma omp task
    x += work(1);
    // CHECK: :[[@LINE-1]]:5: warning: 'x' is modified by every thread of this parallel region{{.*}}[forkjoin-shared-accumulator]
    use(0);
  }
}

void barrier_completes_tasks(int x) {
#pragma omp parallel
  {
#pragma omp single
    {
#pragma omp task
      x = work(1);
      use(0);
    }
    use(x);
  }
}

void critical_around_creation(int x) {
#pragma omp parallel
  {
#pragma omp critical
    {
#pragma omp task
      x += work(1);
      // CHECK: :[[@LINE-1]]:7: warning: 'x' is modified by every thread of this parallel region{{.*}}[forkjoin-shared-accumulator]
    }
    use(0);
  }
}

void taskloop_sum(int sum, int n) {
#pragma omp parallel
#pragma omp single
#pragma omp taskloop
  for (int i = 0; i < n; i++)
    sum += work(i);
    // CHECK: :[[@LINE-1]]:5: warning: 'sum' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}

void taskloop_reduction(int sum, int n) {
#pragma omp parallel
#pragma omp single
  {
#pragma omp taskloop reduction(+ : sum)
    for (int i = 0; i < n; i++)
      sum += work(i);
    use(sum);
  }
}

void orphaned_taskloop_copies_locals(int *a, int n) {
  int t;
#pragma omp taskloop
  for (int i = 0; i < n; i++) {
    t = work(i);
    a[i] = t;
  }
}

void taskloop_nogroup(int *a) {
#pragma omp parallel
#pragma omp single
  {
#pragma omp taskloop nogroup
    for (int i = 0; i < 100; i++)
      a[i] = work(i);
      // CHECK: :[[@LINE-1]]:7: warning: 'a' is modified by a parallel loop and read by its parent before the join{{.*}}[forkjoin-shared-accumulator]
    use(a[5]);
  }
}

void chain_without_depend(int *a, int n) {
#pragma omp parallel
#pragma omp single
  for (int i = 1; i < n; i++) {
#pragma omp task
    a[i] = work(a[i - 1]);
    // CHECK: :[[@LINE-1]]:5: warning: one iteration writes {{.*}} of 'a' while another reads it{{.*}}[forkjoin-overlapping-access]
  }
}

void chain_with_depend(int *a, int n) {
#pragma omp parallel
#pragma omp single
  for (int i = 1; i < n; i++) {
#pragma omp task depend(in : a[i - 1]) depend(out : a[i])
    a[i] = work(a[i - 1]);
  }
}

void counter_shared_with_tasks(int n) {
  int i;
#pragma omp parallel
#pragma omp single
  for (i = 0; i < n; i++) {
#pragma omp task
    // CHECK: :[[@LINE-1]]:1: warning: this task refers to 'i', which the loop changes before it is joined{{.*}}[forkjoin-dangling-capture]
    use(i);
  }
}

void list_cursor_shared(struct node *p) {
#pragma omp parallel
#pragma omp single
  while (p) {
#pragma omp task
    // CHECK: :[[@LINE-1]]:1: warning: this task refers to 'p', which the loop changes before it is joined{{.*}}[forkjoin-dangling-capture]
    use(p->value);
    p = p->next;
  }
}

void list_cursor_copied(struct node *p) {
#pragma omp parallel
#pragma omp single
  while (p) {
#pragma omp task firstprivate(p)
    p->value = work(p->value);
    p = p->next;
  }
}

void block_local_shared(int n) {
  for (int i = 0; i < n; i++) {
    int item = work(i);
#pragma omp task shared(item)
    // CHECK: :[[@LINE-1]]:1: warning: this task refers to 'item', whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
    use(item);
  }
#pragma omp taskwait
}

void pointer_to_block_local(int n) {
  for (int i = 0; i < n; i++) {
    int item = work(i);
    int *p = &item;
#pragma omp task
    // CHECK: :[[@LINE-1]]:1: warning: this task refers to 'item', whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
    use(*p);
  }
#pragma omp taskwait
}

static int visited;
void recursive_count(struct node *p, int depth) {
  visited++;
  // CHECK: :[[@LINE-1]]:3: warning: 'visited' is modified by a task and written by its parent before the join{{.*}}[forkjoin-shared-accumulator]
  if (depth > 10)
    return;
#pragma omp task
  recursive_count(p, depth + 1);
  recursive_count(p, depth + 1);
#pragma omp taskwait
}

void recursive_halves(int *a, int n) {
  if (n < 4096) {
    for (int i = 0; i < n; i++)
      a[i] = work(i);
    return;
  }
#pragma omp task
  recursive_halves(a, n / 2);
  recursive_halves(a + n / 2, n - n / 2);
#pragma omp taskwait
  a[0] += a[n / 2];
}

void double_buffer(int a[2][64], int n) {
  for (int t = 0; t < n; t++) {
#pragma omp task
    a[t % 2][0] = work(t);
    use(a[(t + 1) % 2][0]);
#pragma omp taskwait
  }
}

void exclusive_branches(int x, int fast) {
#pragma omp parallel
#pragma omp single
  {
    if (fast) {
#pragma omp task
      x = work(1);
    } else {
#pragma omp task
      x = work(2);
    }
    use(0);
  }
}
