// RUN: %check forkjoin-lock-across-join %s

#include <fj/annotations.h>
#include <mutex>

namespace jobs {
template <class F> FJ_PARALLEL_FOR void for_each_index(int, F) {}
template <class F> FJ_ISOLATE void isolate(F) {}
} // namespace jobs

struct Table {
  std::mutex mutex;
  int cells[1000];
};

void one_table(int n, Table &table) {
  jobs::for_each_index(n, [&](int) {
    std::lock_guard hold(table.mutex);
    jobs::for_each_index(1000, [&](int j) { ++table.cells[j]; });
    // CHECK: :[[@LINE-1]]:5: warning: 'table.mutex' is held while this worker waits, and it may meanwhile run another task that locks it, which deadlocks; release it first, or use 'jobs::isolate'
    // CHECK: :[[@LINE-3]]:21: note: 'table.mutex' is locked here
    // CHECK: :[[@LINE-5]]:3: note: iterations run concurrently here
  });
}

void isolated(int n, Table &table) {
  jobs::for_each_index(n, [&](int) {
    std::lock_guard hold(table.mutex);
    jobs::isolate([&] {
      jobs::for_each_index(1000, [&](int j) { ++table.cells[j]; });
    });
  });
}

void a_table_each(int n, Table *tables) {
  jobs::for_each_index(n, [&](int i) {
    std::lock_guard hold(tables[i].mutex);
    jobs::for_each_index(1000, [&](int j) { ++tables[i].cells[j]; });
  });
}

void not_on_a_worker(Table &table) {
  std::lock_guard hold(table.mutex);
  jobs::for_each_index(1000, [&](int j) { ++table.cells[j]; });
}

void once_is_a_lock_too(int n, std::once_flag &once, Table &table) {
  jobs::for_each_index(n, [&](int) {
    std::call_once(once, [&] {
      jobs::for_each_index(1000, [&](int j) { table.cells[j] = j; });
      // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'once' is held while this worker waits
    });
  });
}
