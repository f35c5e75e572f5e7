// Each way to start and join tasks in fj is known from its annotations alone.
// RUN: %check 'forkjoin-*' %s
#include <fj/fj.hpp>

#include <mutex>
#include <unistd.h>

long work(int);
void use(long);

// Every body is a task on a worker.

void fork_blocks_bad() {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-blocking-call]
  auto task = fj::fork([] { sleep(1); });
  use(work(0));
  task.join();
}

void stoppable_fork_blocks_bad(std::stop_token stop) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-blocking-call]
  auto task = fj::fork([] { sleep(1); }, stop);
  use(work(0));
  task.join();
}

void invoke_all_blocks_bad() {
  fj::invoke_all([] { use(work(0)); }, [] { use(work(1)); },
                 // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-blocking-call]
                 [] { sleep(1); });
}

void group_blocks_bad() {
  fj::task_group group;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-blocking-call]
  group.run([] { sleep(1); });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-blocking-call]
  group.run_and_wait([] { sleep(2); });
}

void invoke_blocks_bad(fj::pool &pool) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-blocking-call]
  pool.invoke([] { sleep(1); });
}

void managed_block_ok(fj::pool &pool) {
  pool.invoke([] { fj::managed_block([] { sleep(1); }); });
}

void managed_block_ends_bad(fj::pool &pool) {
  pool.invoke([] {
    fj::managed_block([] { sleep(1); });
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-blocking-call]
    sleep(2);
  });
}

void queries_do_not_block_ok(fj::pool &pool) {
  fj::task_group group;
  for (int i = 0; i < 8; ++i)
    group.run([&] {
      if (pool.metrics().queued > pool.parallelism() || group.stop_requested())
        group.cancel();
      use(work(0));
    });
  group.wait();
}

// Tasks run beside each other and their parent, until the join.

long fork_races_with_parent_bad() {
  long total = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-shared-accumulator]
  auto task = fj::fork([&] { total += work(0); });
  total += work(1);
  task.join();
  return total;
}

long join_orders_ok() {
  long total = 0;
  auto task = fj::fork([&] { total += work(0); });
  const long own = work(1);
  task.join();
  return total += own;
}

long destructors_join_ok() {
  long first = 0, second = 0;
  {
    auto task = fj::fork([&] { first = work(0); });
    fj::task_group group;
    group.run([&] { second = work(1); });
    use(work(2));
  }
  return first + second;
}

long invoke_all_races_bad() {
  long total = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-shared-accumulator]
  fj::invoke_all([&] { total += work(0); },
                 [&] { total += work(1); });
  return total;
}

long invoke_all_returns_ok() {
  const auto [first, second] =
      fj::invoke_all([] { return work(0); }, [] { return work(1); });
  return first + second;
}

long run_and_wait_races_bad() {
  long total = 0;
  fj::task_group group;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-shared-accumulator]
  group.run([&] { total += work(0); });
  group.run_and_wait([&] { total += work(1); });
  return total;
}

long run_and_wait_joins_ok() {
  long first = 0, second = 0;
  fj::task_group group;
  group.run([&] { first = work(0); });
  group.run_and_wait([&] { second = work(1); });
  return first + second;
}

long invoke_waits_ok(fj::pool &pool) {
  long total = 0;
  pool.invoke([&] { total += work(0); });
  pool.invoke([&] { total += work(1); });
  return total;
}

long managed_block_still_races_bad() {
  long total = 0;
  fj::task_group group;
  for (int i = 0; i < 8; ++i)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-shared-accumulator]
    group.run([&, i] { fj::managed_block([&] { total += work(i); }); });
  group.wait();
  return total;
}

void capture_changes_bad() {
  fj::task_group group;
  for (int i = 0; i < 8; ++i)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-dangling-capture]
    group.run([&] { use(work(i)); });
  group.wait();
}

void capture_dies_before_group_bad() {
  fj::task_group group;
  long result = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-dangling-capture]
  group.run([&] { result = work(0); });
  use(work(1));
}

// The order of forks and joins.

long fork_fork_join_bad() {
  auto left = fj::fork([] { return work(0); });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-fork-fork-join]
  auto right = fj::fork([] { return work(1); });
  return left.join() + right.join();
}

long joined_at_once_bad() {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-fork-fork-join]
  auto left = fj::fork([] { return work(0); });
  const long first = left.join();
  return first + work(1);
}

void group_only_waits_bad() {
  fj::task_group group;
  group.run([] { use(work(0)); });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-fork-fork-join]
  group.run([] { use(work(1)); });
  group.wait();
}

long fib_bad(int n) {
  if (n < 2)
    return n;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-missing-threshold]
  auto left = fj::fork([=] { return fib_bad(n - 1); });
  const long right = fib_bad(n - 2);
  return left.join() + right;
}

long fib_ok(int n) {
  if (n < 20)
    return work(n);
  auto left = fj::fork([=] { return fib_ok(n - 1); });
  const long right = fib_ok(n - 2);
  return left.join() + right;
}

void lock_across_join_bad(std::mutex &mutex) {
  const std::lock_guard held(mutex);
  auto task = fj::fork([&] { const std::lock_guard inner(mutex); });
  use(work(0));
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-lock-across-join]
  task.join();
}

// Pools.

void waits_for_another_pool_bad(fj::pool &outer, fj::pool &inner) {
  outer.invoke([&] {
    fj::parallel_for(0, 600, [&](int i) {
      // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-nested-parallelism]
      inner.invoke([i] { use(work(i)); });
    });
  });
}

void enters_its_own_pool_ok(fj::pool &pool) {
  pool.invoke([&] { pool.invoke([] { use(work(0)); }); });
}

void enters_the_common_pool_ok() {
  fj::common_pool().invoke(
      [] { fj::common_pool().invoke([] { use(work(0)); }); });
}

void pool_for_each_request_bad(int requests) {
  for (int i = 0; i < requests; ++i) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-pool-in-hot-path]
    fj::pool pool(4);
    pool.invoke([i] { use(work(i)); });
  }
}

void one_pool_ok(int requests) {
  fj::pool pool({.parallelism = 4, .name = "requests"});
  for (int i = 0; i < requests; ++i)
    pool.invoke([i] { use(work(i)); });
}
