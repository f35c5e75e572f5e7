// RUN: %check forkjoin-nested-parallelism %s --check-prefix=DEFAULT
// RUN: %check forkjoin-nested-parallelism %s \
// RUN:   --config='{CheckOptions: {forkjoin.StrictMode: true}}'
// DEFAULT-NOT: note:

#include <fj/annotations.h>

namespace jobs {
template <class F> FJ_PARALLEL_FOR void for_each_index(int, F) {}
template <class F, class G> FJ_INVOKE_ALL void both(F, G) {}
} // namespace jobs

void ragged(int rows, const int *lengths, int **a) {
  jobs::for_each_index(rows, [&](int i) {
    jobs::for_each_index(lengths[i], [&](int j) { a[i][j] = 0; });
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'jobs::for_each_index' is nested inside a parallel loop; make sure that the outer level leaves workers idle
  });
}

void divide_and_conquer(int *first, int count) {
  if (count < 1000) {
    for (int i = 0; i < count; ++i)
      first[i] = 0;
    return;
  }
  const int half = count / 2;
  jobs::both([=] { divide_and_conquer(first, half); },
             [=] { divide_and_conquer(first + half, count - half); });
}
