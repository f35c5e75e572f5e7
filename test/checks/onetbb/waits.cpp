// RUN: %check forkjoin-blocking-call,forkjoin-nested-parallelism,forkjoin-lock-across-join,forkjoin-logging-in-task,forkjoin-pool-in-hot-path %s

#include <cstdio>
#include <mutex>
#include <tbb/collaborative_call_once.h>
#include <tbb/concurrent_queue.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>
#include <tbb/spin_mutex.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>
#include <unistd.h>
#include <vector>

using Range = tbb::blocked_range<int>;

double work(int);

void queues(int n, tbb::concurrent_bounded_queue<int> &queue, int *out) {
  tbb::parallel_for(0, n, [&](int i) { queue.pop(out[i]); });
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'tbb::concurrent_bounded_queue::pop' waits on a queue
  tbb::parallel_for(0, n, [&](int i) { queue.try_pop(out[i]); });
}

void arenas(tbb::task_arena &arena) {
  arena.enqueue([] { sleep(1); });
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'sleep' sleeps on a pool worker
  arena.execute([] { sleep(1); });
}

void two_runtimes(int n, double **a) {
  tbb::parallel_for(0, n, [&](int i) {
#pragma omp parallel for
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}} runs OpenMP workers inside a parallel loop of oneTBB
    for (int j = 0; j < n; ++j)
      a[i][j] = 0;
  });
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    tbb::parallel_sort(a[i], a[i] + n);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'tbb::parallel_sort' runs oneTBB workers inside a parallel loop of OpenMP
}

void one_scheduler(int n, double **a, tbb::task_arena &arena) {
  tbb::parallel_for(0, n, [&](int i) { tbb::parallel_sort(a[i], a[i] + n); });
  tbb::parallel_for(0, n, [&](int i) { arena.execute([i] { work(i); }); });
}

void perfect_nest_of_ranges(int n, double **a) {
  tbb::parallel_for(Range(0, n), [&](const Range &rows) {
    for (int i = rows.begin(); i != rows.end(); ++i)
      tbb::parallel_for(0, n, [&](int j) { a[i][j] = 0; });
      // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: these parallel loops are perfectly nested, {{.*}} with 'tbb::blocked_range2d'
  });
}

void scoped_locks(int n, tbb::spin_mutex &mutex) {
  const auto take = [&](int) { tbb::spin_mutex::scoped_lock hold(mutex); };
  tbb::spin_mutex::scoped_lock hold(mutex);
  tbb::parallel_for(0, n, take);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'mutex' is held while waiting for a parallel loop that locks it too
  hold.release();
  tbb::parallel_for(0, n, take);
}

class Index {
public:
  void sort_locked() {
    std::lock_guard hold(mutex_);
    tbb::parallel_sort(keys_);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: '{{.*}}mutex_' is held while this worker waits, {{.*}}, or use 'tbb::this_task_arena::isolate'
  }
  void sort_isolated() {
    std::lock_guard hold(mutex_);
    tbb::this_task_arena::isolate([&] { tbb::parallel_sort(keys_); });
  }
  void sort_together() {
    tbb::collaborative_call_once(sorted_, [&] { tbb::parallel_sort(keys_); });
  }

private:
  std::mutex mutex_;
  tbb::collaborative_once_flag sorted_;
  std::vector<int> keys_;
};

void stealing(int n, Index &index) {
  tbb::parallel_for(0, n, [&](int) { index.sort_locked(); });
  tbb::parallel_for(0, n, [&](int) { index.sort_isolated(); });
  tbb::parallel_for(0, n, [&](int) { index.sort_together(); });
}

void logging(int n) {
  tbb::parallel_for(Range(0, n), [](const Range &part) {
    for (int i = part.begin(); i != part.end(); ++i)
      std::printf("%f\n", work(i));
      // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: output is written for every element
  });
  tbb::parallel_for(Range(0, n), [](const Range &part) {
    std::printf("from %d\n", part.begin());
  });
}

void made_in_a_loop(int n) {
  for (int i = 0; i < n; ++i) {
    tbb::task_arena arena(4);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: a 'tbb::task_arena' is made in every iteration
    tbb::task_group group;
    arena.execute([&] { group.run_and_wait([i] { work(i); }); });
  }
}
