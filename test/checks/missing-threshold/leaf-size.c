// RUN: %check forkjoin-missing-threshold %s --check-prefix=FOUR
// RUN: %check forkjoin-missing-threshold %s --check-prefixes=FOUR,HUNDRED \
// RUN:   --config='{CheckOptions: {forkjoin-missing-threshold.MinimumLeafSize: 1000}}'
// RUN: %check forkjoin-missing-threshold %s --check-prefix=ONE \
// RUN:   --config='{CheckOptions: {forkjoin-missing-threshold.MinimumLeafSize: 4}}'

#define SPLIT_ABOVE(limit)                                                     \
  void above_##limit(long *p, long n) {                                        \
    if (n <= limit) {                                                          \
      for (long i = 0; i < n; ++i)                                             \
        ++p[i];                                                                \
      return;                                                                  \
    }                                                                          \
    _Pragma("omp task") above_##limit(p, n / 2);                               \
    above_##limit(p + n / 2, n - n / 2);                                       \
  }

SPLIT_ABOVE(1)
// ONE: warning: 'above_1' keeps forking down to a size of 2,
// FOUR: warning: 'above_1' keeps forking down to a size of 2,

SPLIT_ABOVE(4)
// FOUR: warning: 'above_4' keeps forking down to a size of 5,

SPLIT_ABOVE(100)
// HUNDRED: warning: 'above_100' keeps forking down to a size of 101,

SPLIT_ABOVE(4096)
