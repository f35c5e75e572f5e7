// RUN: %check-fix forkjoin-fork-fork-join %s

#include <tbb/task_group.h>

void left(), right();

void both_halves() {
  tbb::task_group group;
  group.run([] { left(); });
  group.run([] { right(); });
  group.wait();
}
// FIXED:      group.run([] { left(); });
// FIXED-NEXT: group.run_and_wait([] { right(); });
// FIXED-NEXT: }
