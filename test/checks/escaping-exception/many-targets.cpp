// What one of many overrides does is reported only if it is wrong wherever it is called.
// RUN: %check forkjoin-escaping-exception,forkjoin-blocking-call,forkjoin-nested-parallelism %s
// RUN: %check forkjoin-escaping-exception,forkjoin-blocking-call,forkjoin-nested-parallelism %s \
// RUN:   --check-prefixes=CHECK,STRICT --config='{CheckOptions: {forkjoin.StrictMode: true}}'

#include <unistd.h>

struct Codec {
  virtual void run(int *) = 0;
};
#define CODEC(name, body)                                                      \
  struct name : Codec {                                                        \
    void run(int *at) override { body; }                                       \
  };
CODEC(A, *at = 1) CODEC(B, *at = 2) CODEC(C, *at = 3) CODEC(D, *at = 4)
CODEC(Picky, if (*at) throw 1)
CODEC(Slow, sleep(*at))
CODEC(Wide, _Pragma("omp parallel for") for (int i = 0; i < 9; ++i) at[9] = at[9])

void all(Codec &any, int **rows, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    any.run(rows[i]);
  // CHECK-DAG: :[[@LINE-1]]:5: warning: 'Slow::run' sleeps
  // STRICT-DAG: :[[@LINE-2]]:5: warning: an exception can leave
  // STRICT-DAG: :[[@LINE-3]]:5: warning: a parallel region inside another
}
