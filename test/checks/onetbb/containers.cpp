// A concurrent container guards its structure, but not its elements.
// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access %s

#include <tbb/concurrent_queue.h>
#include <tbb/concurrent_unordered_map.h>
#include <tbb/concurrent_vector.h>

using Map = tbb::concurrent_unordered_map<int, long>;

void safe(Map &map, tbb::concurrent_vector<long> &list, tbb::concurrent_queue<int> &queue, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    map[i] += map.count(i + 1);
    map.emplace(n + i, i);
    list[i] += list.size();
    *list.push_back(i) += 1;
    int item;
    queue.try_pop(item);
  }
}

void unsafe(Map &totals, Map &live, tbb::concurrent_vector<long> &list, tbb::concurrent_queue<int> &queue, int n) {
  int item;
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    totals[0] += i;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'totals'
    live.unsafe_erase(i);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'live'
    list[0] += i;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'list'
    queue.try_pop(item);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}'item'
  }
}
