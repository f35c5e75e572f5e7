// RUN: %check forkjoin-fork-fork-join,forkjoin-missing-threshold,forkjoin-range-split,forkjoin-unjoined-task,forkjoin-non-associative-combine,forkjoin-escaping-exception %s

#include <fj/async.hpp>
#include <fj/fj.hpp>

int left(), right();
bool failed();

int both_halves() {
  auto x = fj::fork(left);
  auto y = fj::fork(right);
  return y.join() + x.join();
}
// CHECK: :[[@LINE-3]]:12: warning: the parent forks every piece and then only waits{{.*}} [forkjoin-fork-fork-join]

int joined_before_the_local_half() {
  auto x = fj::fork(left);
  return x.join() + right();
}
// CHECK: :[[@LINE-3]]:12: warning: this task is joined before the parent does anything else{{.*}} [forkjoin-fork-fork-join]

int joined_after_the_local_half() {
  auto x = fj::fork(left);
  int y = right();
  return x.join() + y;
}

int hand_over(fj::pool &pool) { return fj::submit(pool, left).get(); }

void joined_by_its_destructor() {
  fj::task_group group;
  group.run(left);
  right();
}

void may_throw() {
  if (failed())
    throw 1;
}

void exception_unseen(fj::pool &pool) { (void)fj::submit(pool, may_throw); }
// CHECK: :[[@LINE-1]]:47: warning: the result of 'fj::submit' is never asked for{{.*}} [forkjoin-unjoined-task]

void detached(fj::pool &pool) { fj::submit(pool, may_throw).detach(); }

void grain_of_one(double *v, int n) {
  fj::parallel_for(0, n, [=](int i) { v[i] *= 2; }, 1);
}
// CHECK: :[[@LINE-2]]:3: warning: 'fj::parallel_for' splits down to a grain of 1{{.*}} [forkjoin-missing-threshold]

void grain_option_of_one(double *v, int n) {
  fj::parallel_for(0, n, [=](int i) { v[i] *= 2; }, {.grain = 1});
}
// CHECK: :[[@LINE-2]]:3: warning: 'fj::parallel_for' splits down to a grain of 1{{.*}} [forkjoin-missing-threshold]

void automatic_grain(double *v, int n) {
  fj::parallel_for(0, n, [=](int i) { v[i] *= 2; });
}

void past_the_end(double *v, int n) {
  fj::parallel_for(0, n, [=](int begin, int end) {
    for (int i = begin; i <= end; ++i)
      v[i] = 0;
  });
}
// CHECK: :[[@LINE-4]]:5: warning: this loop runs past the end of its subrange{{.*}} [forkjoin-range-split]

long subtracts(const long *v, int n) {
  return fj::parallel_reduce(
      0, n, 0L, [=](int i) { return v[i]; },
      [](long a, long b) { return a - b; });
}
// CHECK: :[[@LINE-2]]:7: warning: this combiner is not associative{{.*}} [forkjoin-non-associative-combine]

void exception_carried_to_the_join(int n) {
  fj::parallel_for(0, n, [](int) { may_throw(); });
}
