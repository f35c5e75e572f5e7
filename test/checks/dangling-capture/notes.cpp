// With shared-accumulator on too, each mistake still draws one warning.
// RUN: %check forkjoin-dangling-capture,forkjoin-shared-accumulator %s

#include <fj/annotations.h>

struct Group {
  template <class Body> FJ_FORK void run(Body) {}
  FJ_JOIN void wait();
};
int work(int);

void changes(int n) {
  Group group;
  for (int i = 0; i < n; ++i)
    group.run([&] { work(i); });
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this task refers to 'i', {{.*}}; give the task its own copy
  // CHECK-NEXT: :[[@LINE-2]]:26: note: {{.*}} here
  group.wait();
}

void dies(int n) {
  Group group;
  for (int i = 0; i < n; ++i) {
    const int item = work(i);
    group.run([&] { work(item); });
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this task refers to 'item', whose life may end before it is joined
    // CHECK-NEXT: :[[@LINE-2]]:26: note: it is used here
    // CHECK-NEXT: :[[@LINE-4]]:15: note: 'item' lives only until the end of this scope
  }
  group.wait();
}

void shared_with_directive(int n) {
  int i;
#pragma omp parallel
#pragma omp single
  for (i = 0; i < n; ++i) {
#pragma omp task
    // CHECK: :[[@LINE-1]]:1: warning: this task refers to 'i', which the loop changes before it is joined; make it 'firstprivate(i)'
    work(i);
    // CHECK-NEXT: :[[@LINE-1]]:10: note: 'i' is read here
    // CHECK-NEXT: :[[@LINE-5]]:{{[0-9]+}}: note: 'i' is changed here
  }
}
