// A copy would be stale, or would lose a write.
// RUN: %tidy -load %plugin --checks=-*,forkjoin-dangling-capture --export-fixes=%t.yaml %s -- -std=c++20 %fj | FileCheck %s
// RUN: not grep ReplacementText %t.yaml

#include <fj/fj.hpp>

void render(int), fill(int *);

void loops(int frames) {
  fj::task_group group;
  int frame = 0;
  const auto written_before = [&] { render(frame); };
  for (; frame < frames; ++frame)
    group.run(written_before);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this task refers to 'frame'
  for (int round = 0; round < frames; ++round) {
    int result = 0;
    group.run([&] { fill(&result); });
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this task refers to 'result'
  }
  group.wait();
}
