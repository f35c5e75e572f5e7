// RUN: %check forkjoin-unjoined-task %s

#include <fj/annotations.h>

struct Group {
  template <class F> FJ_FORK void run(F) {}
  template <class F> FJ_RUN_AND_JOIN void run_and_wait(F) {}
  FJ_JOIN void wait();
};
struct JoiningGroup {
  template <class F> FJ_FORK void run(F) {}
  FJ_JOIN ~JoiningGroup();
};
void left(), right(), give_away(Group &);
[[noreturn]] void die();
bool failed();

void never_joined() {
  Group group;
  group.run(left);
  right();
}
// CHECK: :[[@LINE-3]]:3: warning: 'group' is destroyed while its task may still be running; call 'wait' on every path
// CHECK: :[[@LINE-5]]:9: note: 'group' is declared here

void joined() {
  Group group;
  group.run(left);
  right();
  group.wait();
}

void early_return() {
  Group group;
  group.run(left);
  if (failed())
    return;
  right();
  group.wait();
}
// CHECK: :[[@LINE-4]]:5: warning: 'group' is destroyed here while its task may still be running; call 'wait' on every path
// CHECK: :[[@LINE-7]]:3: note: it is started here
// CHECK: :[[@LINE-9]]:9: note: 'group' is declared here

void return_before_the_fork() {
  Group group;
  if (failed())
    return;
  group.run(left);
  right();
  group.wait();
}

void return_in_a_later_iteration(int n) {
  Group group;
  for (int i = 0; i < n; ++i) {
    if (failed())
      return;
    group.run(left);
  }
  group.wait();
}
// CHECK: :[[@LINE-5]]:7: warning: 'group' is destroyed here while tasks of earlier iterations may still be running

void next_iteration(int n) {
  for (int i = 0; i < n; ++i) {
    Group group;
    group.run(left);
    if (failed())
      continue;
    group.wait();
  }
}
// CHECK: :[[@LINE-4]]:7: warning: 'group' is destroyed here while its task may still be running

void ends_the_program() {
  Group group;
  group.run(left);
  if (failed())
    die();
  group.wait();
}

void joins_the_other_group() {
  Group first, second;
  first.run(left);
  second.run(right);
  first.wait();
}
// CHECK: :[[@LINE-3]]:3: warning: 'second' is destroyed while its task may still be running

void forks_after_the_join() {
  Group group;
  group.run(left);
  group.wait();
  group.run(right);
}
// CHECK: :[[@LINE-2]]:3: warning: 'group' is destroyed while its task may still be running

void matching_conditions(bool parallel) {
  Group group;
  if (parallel)
    group.run(left);
  right();
  if (parallel)
    group.wait();
}

void finish(Group &group) { group.wait(); }
void joined_by_a_helper() {
  Group group;
  group.run(left);
  right();
  finish(group);
}

struct Waiter {
  Group &group;
  ~Waiter() { group.wait(); }
};
void joined_by_a_guard() {
  Group group;
  Waiter waiter{group};
  group.run(left);
  if (failed())
    return;
  right();
}

void joined_by_its_destructor() {
  JoiningGroup group;
  group.run(left);
  right();
}

void escapes() {
  Group group;
  group.run(left);
  give_away(group);
}

void borrowed(Group &group) { group.run(left); }

void borrowed_and_joined_on_one_path(Group &group) {
  group.run(left);
  if (failed())
    return;
  right();
  group.wait();
}
// CHECK: :[[@LINE-4]]:5: warning: this return skips the join, and leaves a task of 'group' running; call 'wait' on every path
// CHECK: :[[@LINE-7]]:3: note: the task is started here
// CHECK: :[[@LINE-4]]:3: note: other paths join it here

void enclosing_barrier() {
#pragma omp parallel
#pragma omp single
  {
#pragma omp task
    left();
    right();
  }
}
