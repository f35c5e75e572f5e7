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

int visits;

void walkUnderALock(std::forward_list<int> &seen, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    for (int round = 0; round < 2; ++round) {
#pragma omp critical
      for (auto at = seen.cbegin(); at != seen.cend();)
        at++;
      ++visits;
      // CHECK: :[[@LINE-1]]:9: warning: 'visits' is modified
#pragma omp critical
      seen.push_front(i);
    }
  }
}
