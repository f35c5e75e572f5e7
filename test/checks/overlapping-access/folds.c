// Stores at a key that depend on what was there.
// RUN: %check forkjoin-overlapping-access %s

void maximum(const int *key, const int *value, int *top, int *capped, int cap, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    if (value[i] > top[key[i]])
      top[key[i]] = value[i];
    // CHECK: :[[@LINE-1]]:7: warning: {{.*}}'top'
    if (capped[key[i]] > cap)
      capped[key[i]] = cap;
  }
}

void cell_lists(const int *cell, int *head, int *next, int *inverse, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    next[i] = head[cell[i]];
    head[cell[i]] = i;
    // CHECK: :[[@LINE-1]]:5: warning: {{.*}}'head'
    inverse[cell[i]] = i;
  }
}

struct walker {
  int cell, region;
};
void place(struct walker *, int seed);

void keys_from_own_state(int *visits, const int *cell_of, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    struct walker own;
    place(&own, i);
    const int cell = cell_of[own.region];
    if (cell == own.cell && (cell_of[cell] ? own.region : own.cell))
      ++visits[cell];
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'visits'
  }
}
