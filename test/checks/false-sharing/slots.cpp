// Slots for each worker: their spacing, and how often they are written.
// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access,forkjoin-dangling-capture,forkjoin-false-sharing %s

#include <fj/annotations.h>
#include <omp.h>

#include <atomic>
#include <thread>
#include <vector>

FJ_WORKER_INDEX int worker();
template <class Body> FJ_PARALLEL_FOR void parallel_for(int, Body) {}
int work(int);
void use(long);

void slot_for_each_thread(const int *a, int n) {
  long sums[64] = {};
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    sums[omp_get_thread_num()] += a[i];
    // CHECK: :[[@LINE-1]]:5: warning: workers write slots of 'sums' that are 8 bytes apart{{.*}}[forkjoin-false-sharing]
}

void cyclic_loop_by_hand(const int *a, long *sums, int n) {
#pragma omp parallel
  {
    const int me = omp_get_thread_num(), team = omp_get_num_threads();
    for (int i = me; i < n; i += team)
      sums[me] += a[i];
      // CHECK: :[[@LINE-1]]:7: warning: workers write slots of 'sums' that are 8 bytes apart{{.*}}[forkjoin-false-sharing]
  }
}

void reference_to_slot(const int *a, std::vector<long> &sums, int n) {
#pragma omp parallel
  {
    long &mine = sums[omp_get_thread_num()];
#pragma omp for
    for (int i = 0; i < n; ++i)
      mine += a[i];
      // CHECK: :[[@LINE-1]]:7: warning: workers write slots of 'sums' that are 8 bytes apart{{.*}}[forkjoin-false-sharing]
  }
}

static void add_all(long *target, const int *a, int n) {
  for (int i = 0; i < n; ++i)
    *target += a[i];
    // CHECK: :[[@LINE-1]]:5: warning: workers write slots of 'sums' that are 8 bytes apart{{.*}}[forkjoin-false-sharing]
}
void loop_in_helper(const int *a, long *sums, int n) {
#pragma omp parallel
  add_all(sums + omp_get_thread_num(), a, n);
}

void one_write_at_the_end(const int *a, long *sums, int n) {
#pragma omp parallel
  {
    long sum = 0;
#pragma omp for
    for (int i = 0; i < n; ++i)
      sum += a[i];
    sums[omp_get_thread_num()] = sum;
  }
}

struct alignas(64) Aligned {
  long sum;
};
struct Padded {
  long sum;
  char padding[56];
};
void padded_slots(const int *a, Aligned *aligned, std::vector<Padded> &padded,
                  long (*rows)[8], long *spread, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    const int me = omp_get_thread_num();
    aligned[me].sum += a[i];
    padded[me].sum += a[i];
    rows[me][0] += a[i];
    spread[me * 8] += a[i];
  }
}

struct alignas(16) TooSmall {
  long sum;
};
void padding_too_small(const int *a, TooSmall *slots, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    slots[omp_get_thread_num()].sum += a[i];
    // CHECK: :[[@LINE-1]]:5: warning: workers write slots of 'slots[].sum' that are 16 bytes apart{{.*}}[forkjoin-false-sharing]
}

void stride_too_small(const int *a, int *slots, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    slots[omp_get_thread_num() * 2] += a[i];
    // CHECK: :[[@LINE-1]]:5: warning: workers write slots of 'slots' that are 8 bytes apart{{.*}}[forkjoin-false-sharing]
}

void only_the_array_is_aligned(const int *a, int n) {
  alignas(64) long sums[64] = {};
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    sums[omp_get_thread_num()] += a[i];
    // CHECK: :[[@LINE-1]]:5: warning: workers write slots of 'sums' that are 8 bytes apart{{.*}}[forkjoin-false-sharing]
}

void stride_known_at_run_time(const int *a, int *slots, int stride, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    slots[omp_get_thread_num() * stride] += a[i];
}

void thread_is_last_dimension(const int *key, int (*hist)[8], int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    hist[key[i]][omp_get_thread_num()]++;
    // CHECK: :[[@LINE-1]]:5: warning: workers write slots of 'hist' that are 4 bytes apart{{.*}}[forkjoin-false-sharing]
}

void thread_is_first_dimension(const int *key, int (*hist)[256], int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    hist[omp_get_thread_num()][key[i]]++;
}

void rows_on_the_heap(const int *key, std::vector<std::vector<int>> &hist,
                      int **rows, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    hist[omp_get_thread_num()][key[i]]++;
    rows[omp_get_thread_num()][0]++;
  }
}

void vector_headers(std::vector<std::vector<int>> &found, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    found[omp_get_thread_num()].push_back(i);
    // CHECK: :[[@LINE-1]]:5: warning: workers write slots of 'found' that are 24 bytes apart{{.*}}[forkjoin-false-sharing]
}

void slot_for_each_iteration(const int *a, long *sums, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < n; ++j)
      sums[i] += a[j];
}

void slots_only_read(const int *scale, int *out, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    out[i] = scale[omp_get_thread_num()];
}

void private_array(const int *a, int n) {
#pragma omp parallel
  {
    long sums[64] = {};
    for (int i = 0; i < n; ++i)
      sums[omp_get_thread_num()] += a[i];
  }
}

void written_once_on_leaving(const int *a, int *found, int n) {
#pragma omp parallel
  for (int i = 0; i < n; ++i)
    if (a[i] < 0) {
      found[omp_get_thread_num()] = i;
      break;
    }
}

void atomic_slots(std::atomic<long> *counts, int n) {
  parallel_for(n, [&](int i) {
    counts[worker()].fetch_add(i, std::memory_order_relaxed);
    // CHECK: :[[@LINE-1]]:5: warning: workers write slots of 'counts' that are 8 bytes apart{{.*}}[forkjoin-false-sharing]
  });
}

void once_for_each_chunk(const int *a, long *sums, int n) {
  parallel_for(n, [&](int begin, int end) {
    long sum = 0;
    for (int i = begin; i < end; ++i)
      sum += a[i];
    sums[worker()] += sum;
  });
}

void numbered_threads(const int *a, std::vector<long> &sums, int team, int n) {
  std::vector<std::thread> threads;
  for (int t = 0; t < team; ++t)
    threads.emplace_back([&, t] {
      for (int i = t; i < n; i += team)
        sums[t] += a[i];
        // CHECK: :[[@LINE-1]]:9: warning: workers write slots of 'sums' that are 8 bytes apart{{.*}}[forkjoin-false-sharing]
    });
  for (std::thread &thread : threads)
    thread.join();
}

static void sum_into(const int *a, int n, long &sum) {
  for (int i = 0; i < n; ++i)
    sum += a[i];
    // CHECK: :[[@LINE-1]]:5: warning: workers write slots of 'sums' that are 8 bytes apart{{.*}}[forkjoin-false-sharing]
}
void slot_passed_by_reference(const int *a, int n) {
  const unsigned team = std::thread::hardware_concurrency();
  std::vector<long> sums(team);
  std::vector<std::jthread> threads;
  for (unsigned t = 0; t < team; ++t)
    threads.emplace_back(sum_into, a + t * n, n, std::ref(sums[t]));
}

void one_iteration_for_each_thread(const int *a, long *sums, int n) {
  const int team = omp_get_max_threads();
#pragma omp parallel for
  for (int t = 0; t < team; ++t)
    for (int i = t; i < n; i += team)
      sums[t] += a[i];
      // CHECK: :[[@LINE-1]]:7: warning: workers write slots of 'sums' that are 8 bytes apart{{.*}}[forkjoin-false-sharing]
}

void short_loop_at_the_end(const int *a, long (*sums)[3]) {
#pragma omp parallel
  for (int k = 0; k < 3; ++k)
    sums[omp_get_thread_num()][k] = a[k];
}
