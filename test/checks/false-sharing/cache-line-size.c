// RUN: %check forkjoin-false-sharing %s --check-prefix=DEFAULT
// RUN: %check forkjoin-false-sharing %s --check-prefix=LONG \
// RUN:   --config='{CheckOptions: {forkjoin-false-sharing.CacheLineSize: 128}}'

#include <omp.h>

void count(int *half, int *one, int *two, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    const int me = omp_get_thread_num();
    half[me * 8] += i;
    // DEFAULT: :[[@LINE-1]]:5: warning: workers write slots of 'half' that are 32 bytes apart, {{.*}} align the slots to 64 bytes
    // DEFAULT-NEXT: :[[@LINE-5]]:1: note: iterations run concurrently here
    // LONG: :[[@LINE-3]]:5: warning: workers write slots of 'half' that are 32 bytes apart, {{.*}} align the slots to 128 bytes
    one[me * 16] += i;
    // LONG: :[[@LINE-1]]:5: warning: workers write slots of 'one' that are 64 bytes apart
    two[me * 32] += i;
  }
}
