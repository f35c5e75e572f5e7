// RUN: %check forkjoin-logging-in-task %s

#include <fj/annotations.h>
#include <stdio.h>

template <class F> FJ_PARALLEL_FOR void for_each_chunk(int, int, F) {}
template <class F, class G> FJ_INVOKE_ALL void both(F, G) {}
struct Group {
  template <class F> FJ_FORK void run(F) {}
  FJ_JOIN void wait();
};

double work(int);

void chunks(int n) {
  for_each_chunk(0, n, [](int begin, int end) {
    for (int i = begin; i < end; ++i)
      printf("%f\n", work(i));
      // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: output is written for every element
  });
  for_each_chunk(0, n, [](int begin, int end) {
    for (int i = begin; i < end; ++i)
      work(i);
    printf("%d to %d are done\n", begin, end);
  });
}

void a_task_per_element(int n) {
  Group group;
  for (int i = 0; i < n; ++i)
    group.run([i] { printf("%f\n", work(i)); });
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: output is written
  group.wait();
}

void single_tasks() {
  both([] { printf("%f\n", work(0)); }, [] { printf("%f\n", work(1)); });
}
