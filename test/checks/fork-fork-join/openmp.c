// RUN: %check forkjoin-fork-fork-join %s

long solve(int);
void left(double *), right(double *);

long both_halves(int n) {
  long x, y;
#pragma omp task shared(x)
  x = solve(n - 1);
#pragma omp task shared(y)
  y = solve(n - 2);
#pragma omp taskwait
  return x + y;
}
// CHECK: :[[@LINE-5]]:1: warning: the parent forks every piece and then only waits, which wastes a fork and its own thread; run this last piece in place with 'if(0)'
// CHECK: :[[@LINE-8]]:1: note: another piece is forked here
// CHECK: :[[@LINE-5]]:1: note: the parent waits here

long last_undeferred(int n) {
  long x, y;
#pragma omp task shared(x)
  x = solve(n - 1);
#pragma omp task shared(y) if (0)
  y = solve(n - 2);
#pragma omp taskwait
  return x + y;
}

long joined_before_the_local_half(int n) {
  long x;
#pragma omp task shared(x)
  x = solve(n - 1);
#pragma omp taskwait
  return x + solve(n - 2);
}
// CHECK: :[[@LINE-5]]:1: warning: this task is joined before the parent does anything else

long joined_after_the_local_half(int n) {
  long x;
#pragma omp task shared(x)
  x = solve(n - 1);
  long y = solve(n - 2);
#pragma omp taskwait
  return x + y;
}

void task_group(double *a, double *b) {
#pragma omp taskgroup
  {
#pragma omp task
    left(a);
#pragma omp task
    right(b);
  }
}
// CHECK: :[[@LINE-4]]:1: warning: the parent forks every piece and then only waits

void ordered_by_dependences(double *a) {
#pragma omp task depend(out : a[0])
  left(a);
#pragma omp task depend(in : a[0])
  right(a);
#pragma omp taskwait
}

void sections(double *a, double *b) {
#pragma omp parallel sections
  {
#pragma omp section
    left(a);
#pragma omp section
    right(b);
  }
}

void forks_in_a_loop(int n) {
  for (int i = 0; i < n; ++i) {
#pragma omp task
    solve(i);
  }
#pragma omp taskwait
}
