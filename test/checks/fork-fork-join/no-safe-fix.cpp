// RUN: %check forkjoin-fork-fork-join %s --export-fixes=%t.yaml
// RUN: FileCheck %s --check-prefix=EDITS --implicit-check-not=ReplacementText < %t.yaml
// EDITS-COUNT-4: DiagnosticName: forkjoin-fork-fork-join

#include <fj/annotations.h>

struct Group {
  template <class F> FJ_FORK void run(F) {}
  template <class F> FJ_RUN_AND_JOIN void run_and_wait(F) {}
  FJ_JOIN void wait();
};
struct PlainGroup {
  template <class F> FJ_FORK void run(F) {}
  FJ_JOIN void wait();
};
void left(), right();

void a_throw_would_skip_the_join() {
  PlainGroup group;
  group.run([] { left(); });
  group.run([] { right(); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the parent forks every piece
  group.wait();
}

void other_builds_fork_more() {
  Group group;
  group.run(left);
  group.run(right);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the parent forks every piece
#ifdef THIRD_PIECE
  group.run(third);
#endif
  group.wait();
}

#define SPAWN(body) group.run(body)

void in_a_macro() {
  Group group;
  SPAWN(left);
  SPAWN(right);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the parent forks every piece
  group.wait();
}

void has_an_if_clause(int size) {
#pragma omp task if (size > 1000)
  left();
#pragma omp task if (size > 1000)
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the parent forks every piece
  right();
#pragma omp taskwait
}
