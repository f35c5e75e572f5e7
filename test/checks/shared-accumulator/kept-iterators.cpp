// RUN: %check forkjoin-shared-accumulator %s

#include <mutex>
#include <vector>

void number(int *out, int n, std::vector<int> &early, std::vector<int> &late, std::mutex &mutex) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    std::unique_lock hold(mutex);
    auto first = early.begin(), second = late.begin();
    if (out[i] > 0) {
      first = early.insert(first, i);
      second = late.insert(second, i);
      // CHECK: :[[@LINE-1]]:16: warning: 'late' is modified by one iteration of this parallel loop while it is read by another
    }
    out[i] = *first;
    hold.unlock();
    out[i] += *second;
  }
}
