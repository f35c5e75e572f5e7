// StrictMode adds contention for every element, and scatters.
// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access,forkjoin-dangling-capture,forkjoin-false-sharing %s \
// RUN:   --config='{CheckOptions: {forkjoin.StrictMode: true}}'

#include <omp.h>

#include <atomic>
#include <mutex>
int work(int);

void critical_for_each_element(int sum, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
#pragma omp critical
    // CHECK: :[[@LINE-1]]:1: warning: 'omp critical' is locked for every element{{.*}}[forkjoin-shared-accumulator]
    sum += i;
  }
}

void directive_for_each_element(int sum, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
#pragma omp atomic
    sum += i;
    // CHECK: :[[@LINE-1]]:5: warning: 'sum' is updated atomically for every element{{.*}}[forkjoin-shared-accumulator]
  }
}

void atomic_for_each_element(std::atomic<int> &sum, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    sum += i;
    // CHECK: :[[@LINE-1]]:5: warning: 'sum' is updated atomically for every element{{.*}}[forkjoin-shared-accumulator]
}

void mutex_for_each_element(std::mutex &mutex, int sum, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    const std::lock_guard lock(mutex);
    // CHECK: :[[@LINE-1]]:27: warning: 'mutex' is locked for every element{{.*}}[forkjoin-shared-accumulator]
    sum += i;
  }
}

void once_for_each_thread(std::atomic<int> &sum, int n) {
#pragma omp parallel
  {
    int part = 0;
#pragma omp for
    for (int i = 0; i < n; ++i)
      part += i;
    sum += part;
  }
}

void only_on_a_rare_path(std::atomic<int> &failures, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    if (work(i) < 0)
      ++failures;
}

void flag_is_only_read(std::atomic<bool> &stop, int *out, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    out[i] = stop.load();
}

void atomic_of_its_own(std::atomic<int> *counts, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    ++counts[i];
}

void scatter(int *out, const int *place, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    out[place[i]] = i;
    // CHECK: :[[@LINE-1]]:5: warning: the element of 'out' that is written comes from data, and two iterations race if it repeats{{.*}}[forkjoin-overlapping-access]
}

void gather(int *out, const int *in, const int *place, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    out[i] = in[place[i]];
}

void scatter_within_own_row(int **out, const int *place, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    out[i][place[i]] = i;
}
