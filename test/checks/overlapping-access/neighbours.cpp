// Stores that reach further than the element that they mean.
// RUN: %check forkjoin-overlapping-access,forkjoin-shared-accumulator %s

void fixed_strides(char *rgb, char *rgba, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    *reinterpret_cast<int *>(rgb + 3 * i) = i;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'rgb'
    *reinterpret_cast<int *>(rgba + 4 * i) = i;
  }
}

struct Compact {
  void put(int at, unsigned value) {
    auto *word = reinterpret_cast<unsigned *>(bytes + at * width);
    *word = value | (*word & mask);
    // CHECK: :[[@LINE-1]]:5: warning: {{.*}}'masked'
  }
  void tag(int at, unsigned value) {
    *reinterpret_cast<unsigned *>(bytes + at * width) = value;
  }
  char *bytes;
  int width;
  unsigned mask;
};

void strides_of_any_size(Compact &masked, Compact &records, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    masked.put(i, 1);
    records.tag(i, 1);
  }
}

struct Position {
  int word, bit;
};

static Position position_of(int id) {
  if (id == 0)
    return {0, 0};
  return {id / 8, id % 8};
}

void bits_by_id(char *bits, char *bytes, const int *ids, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    const Position at = position_of(ids[i]);
    bits[at.word] |= 1 << at.bit;
    // CHECK: :[[@LINE-1]]:5: warning: {{.*}}'bits'
    bytes[ids[i]] |= 1;
  }
}
