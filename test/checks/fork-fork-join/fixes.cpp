// RUN: %check-fix forkjoin-fork-fork-join %s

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
void left(), right(), quiet() noexcept;

// FIXED-LABEL: void merged_with_the_join()
void merged_with_the_join() {
  Group group;
  group.run([] { left(); });
  group.run([] { right(); });
  group.wait();
}
// FIXED:      group.run([] { left(); });
// FIXED-NEXT: group.run_and_wait([] { right(); });
// FIXED-NEXT: }

// FIXED-LABEL: void keeps_a_comment(
void keeps_a_comment(Group *group) {
  group->run(left);
  group->run(right); // the larger half
  group->wait(); quiet();
}
// FIXED:      group->run_and_wait(right); // the larger half
// FIXED-NEXT: {{^ *}}quiet();

// FIXED-LABEL: void called_directly()
void called_directly() {
  PlainGroup group;
  group.run([] { left(); });
  group.run([] { quiet(); });
  group.wait();
}
// FIXED:      group.run([] { left(); });
// FIXED-NEXT: {{^ *}}[] { quiet(); }();
// FIXED-NEXT: group.wait();

// FIXED-LABEL: void undeferred()
void undeferred() {
#pragma omp task
  left();
#pragma omp task untied // the larger half
  right();
#pragma omp taskwait
}
// FIXED: #pragma omp task{{$}}
// FIXED: #pragma omp task untied if(0) // the larger half
