// To walk a list is not to wait for it.
// RUN: %check forkjoin-shared-accumulator %s

#include <forward_list>

void walk(std::forward_list<int> &seen, int total, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    for (auto at = seen.cbegin(); at != seen.cend(); ++at) {
    }
    total += i;
    // CHECK: :[[@LINE-1]]:5: warning: 'total' is modified
    seen.push_front(i);
    // CHECK: :[[@LINE-1]]:5: warning: 'seen' is modified
  }
}
