// What the parent has prepared, beside what it cannot prepare.
// RUN: %check forkjoin-shared-accumulator %s

#include <vector>

struct Array {
  std::vector<float> cells;
  void set(unsigned at, float value) {
    if (at >= cells.size())
      cells.resize(at + 1);
    // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: 'empty'
    cells[at] = value;
  }
};

void fill(Array &sized, Array &empty, int n) {
  sized.cells.resize(n);
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    sized.set(i, 0);
    empty.set(i, 0);
  }
}

struct LastKey {
  int key = -1;
  void select(int wanted) {
    if (wanted != key)
      key = wanted;
    // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: 'cache'
  }
};

void lookUp(LastKey &cache, int n) {
  cache.select(0);
#pragma omp parallel for
  for (int i = 1; i < n; ++i)
    cache.select(i / 8);
}
