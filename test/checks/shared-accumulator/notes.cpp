// The advice, and the notes that lead from the fork to the write.
// RUN: %check forkjoin-shared-accumulator %s

#include <fj/annotations.h>

namespace own {
template <class Body> FJ_PARALLEL_FOR void each(int, Body) {}
template <class Body, class Combine>
FJ_PARALLEL_REDUCE int fold(int, Body, Combine);
struct Group {
  template <class Body> FJ_FORK void run(Body) {}
  FJ_JOIN void wait();
};
} // namespace own
int work(int);

static void add(int &target, int amount) { target += amount; }
// CHECK: :[[@LINE-1]]:44: warning: 'sum' is modified by every iteration of this parallel loop without synchronisation; {{.*}} with 'own::fold'

int through_helper(int n) {
  int sum = 0;
  own::each(n, [&](int i) { add(sum, work(i)); });
  // CHECK-NEXT: :[[@LINE-1]]:3: note: iterations run concurrently here
  // CHECK-NEXT: :[[@LINE-2]]:29: note: 'add' is called here
  // CHECK-NEXT: :[[@LINE-4]]:7: note: 'sum' is declared outside the parallel loop
  return sum;
}

int read_before_join() {
  int left = 0;
  own::Group group;
  group.run([&] { left = work(0); });
  // CHECK: :[[@LINE-1]]:19: warning: 'left' is modified by a task and read by its parent before the join; join first
  // CHECK-NEXT: :[[@LINE-2]]:{{[0-9]+}}: note: the task is started here
  const int both = work(1) + left;
  // CHECK-NEXT: :[[@LINE-1]]:30: note: 'left' is read here
  group.wait();
  return both;
}

void clauses(int *out, int sum, int value, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    sum += i;
    // CHECK: :[[@LINE-1]]:5: warning: 'sum' {{.*}}; use 'reduction(+:sum)'
    value = work(i);
    // CHECK: :[[@LINE-1]]:5: warning: 'value' {{.*}}; make it 'private(value)'
    out[i] = value;
  }
}

static int calls;
static void count_call() { ++calls; }
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'calls' is modified

void two_loops_draw_one_warning(int n) {
  own::each(n, [](int) { count_call(); });
  own::each(n, [](int) { count_call(); });
}
