// RUN: %check forkjoin-fork-fork-join %s

#include <fj/annotations.h>

struct Group {
  template <class F> FJ_FORK void run(F) {}
  template <class F> FJ_RUN_AND_JOIN void run_and_wait(F) {}
  FJ_JOIN void wait();
};
template <class F, class G> FJ_INVOKE_ALL void invoke(F, G) {}
struct FJ_POOL Pool {
  struct Future {
    FJ_JOIN void get();
  };
  template <class F> FJ_FORK Future submit(F) { return {}; }
};
void left(), middle(), right(), piece(int);
bool more();

void both_halves() {
  Group group;
  group.run(left);
  group.run(right);
  group.wait();
}
// CHECK: :[[@LINE-3]]:3: warning: the parent forks every piece and then only waits, which wastes a fork and its own thread; run this last piece in place with 'run_and_wait'
// CHECK: :[[@LINE-5]]:3: note: another piece is forked here
// CHECK: :[[@LINE-4]]:3: note: the parent waits here

void last_in_place() {
  Group group;
  group.run(left);
  group.run_and_wait(right);
}

void three_pieces() {
  Group group;
  group.run(left);
  group.run(middle);
  group.run(right);
  group.wait();
}
// CHECK: :[[@LINE-3]]:3: warning: the parent forks every piece and then only waits

void work_before_the_join() {
  Group group;
  group.run(left);
  group.run(middle);
  right();
  group.wait();
}

void bookkeeping_is_no_work(int &forks) {
  Group group;
  group.run(left);
  group.run(right);
  forks = 2;
  group.wait();
}
// CHECK: :[[@LINE-4]]:3: warning: the parent forks every piece and then only waits

void joined_before_the_local_half() {
  Group group;
  group.run(left);
  group.wait();
  right();
}
// CHECK: :[[@LINE-4]]:3: warning: this task is joined before the parent does anything else, so nothing runs in parallel; do the parent's share before the join, or call it directly
// CHECK: :[[@LINE-4]]:3: note: the parent waits here

void joined_in_every_iteration(int n) {
  Group group;
  for (int i = 0; i < n; ++i) {
    group.run([i] { piece(i); });
    group.wait();
  }
}
// CHECK: :[[@LINE-4]]:5: warning: this task is joined before the parent does anything else

void one_join_after_a_loop(int n) {
  Group group;
  for (int i = 0; i < n; ++i)
    group.run([i] { piece(i); });
  group.wait();
}

void a_group_for_each_piece() {
  Group first, second;
  first.run(left);
  second.run(right);
  first.wait();
  second.wait();
}
// CHECK: :[[@LINE-4]]:3: warning: the parent forks every piece and then only waits

template <class F> void spawn(Group &group, F body) { group.run(body); }

void through_a_wrapper() {
  Group group;
  spawn(group, [] { left(); });
  spawn(group, [] { right(); });
  group.wait();
}
// CHECK: :[[@LINE-3]]:3: warning: the parent forks every piece and then only waits

struct Stage {
  Group group;
  void step() {
    group.run(left);
    group.run(right);
    group.wait();
  }
};
// CHECK: :[[@LINE-4]]:5: warning: the parent forks every piece and then only waits

void invoke_all() { invoke(left, right); }

void hand_over(Pool &pool) { pool.submit(left).get(); }

void different_pools(Pool &cpu, Pool &disk) {
  auto first = cpu.submit(left);
  auto second = disk.submit(right);
  first.get();
  second.get();
}

void crawl(Group &group) {
  if (more())
    group.run([&group] { crawl(group); });
}
void seed() {
  Group group;
  group.run([&] { crawl(group); });
  group.wait();
}
