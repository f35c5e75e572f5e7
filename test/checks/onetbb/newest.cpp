// Newer headers move classes between version namespaces, which must change no
// finding.
// REQUIRES: newest-tbb
// RUN: %check forkjoin-blocking-call,forkjoin-nested-parallelism,forkjoin-lock-across-join,forkjoin-logging-in-task,forkjoin-pool-in-hot-path %S/waits.cpp -- %newest-tbb
// RUN: %check forkjoin-* %S/pipelines-and-graphs.cpp -- %newest-tbb
// RUN: %check forkjoin-* %s -- %newest-tbb

#include <oneapi/tbb/blocked_nd_range.h>
#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_reduce.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#include <oneapi/tbb/version.h>
#include <unistd.h>

static_assert(TBB_VERSION_MAJOR >= 2023, "the system's headers were found");

using Box = oneapi::tbb::blocked_nd_range<int, 2>;
using Range = oneapi::tbb::blocked_range<int>;

int work(int);

long boxes(int n, int **a) {
  long total = 0;
  oneapi::tbb::enumerable_thread_specific<long> partial;
  oneapi::tbb::parallel_for(Box({0, n}, {0, n}), [&](const Box &box) {
    for (int i = box.dim(0).begin(); i != box.dim(0).end(); ++i)
      for (int j = box.dim(1).begin(); j != box.dim(1).end(); ++j) {
        a[i][j] = work(i + j);
        partial.local() += a[i][j];
        total += a[i][j];
        // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'total' is modified by every iteration {{.*}} [forkjoin-shared-accumulator]
      }
  });
  return total;
}

void enqueued_into_a_group(oneapi::tbb::task_arena &arena, int n) {
  oneapi::tbb::task_group group;
  for (int i = 0; i < n; ++i)
    arena.enqueue([i] { usleep(i); }, group);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'usleep' sleeps {{.*}} [forkjoin-blocking-call]
  arena.wait_for(group);
}

int read_after_wait_for(oneapi::tbb::task_arena &arena) {
  int result = 0;
  oneapi::tbb::task_group group;
  arena.enqueue([&] { result = work(0); }, group);
  const int own = work(1);
  arena.wait_for(group);
  return result + own;
}

void never_waited_for(int n) {
  oneapi::tbb::task_group group;
  for (int i = 0; i < n; ++i)
    group.run([i] { work(i); });
}
// CHECK: :{{[0-9]+}}:{{[0-9]+}}: warning: {{.*}}'group'{{.*}} [forkjoin-unjoined-task]

int subtracts(int n) {
  return oneapi::tbb::parallel_reduce(
      Range(0, n), 0,
      [](const Range &part, int sum) {
        for (int i = part.begin(); i != part.end(); ++i)
          sum += work(i);
        return sum;
      },
      [](int left, int right) { return left - right; });
      // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} [forkjoin-non-associative-combine]
}
