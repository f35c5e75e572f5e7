// RUN: %check-fix forkjoin-dangling-capture %s

#include <fj/fj.hpp>

void render(int);

void loops(int frames) {
  fj::task_group group;
  for (int frame = 0; frame < frames; ++frame)
    group.run([&] { render(frame + frames); });
  // FIXED: group.run([&, frame] { render(frame + frames); });
  for (int frame = 0; frame < frames; ++frame) {
    int twice = 2 * frame;
    group.run([&frames, &twice] { render(twice + frames); });
    // FIXED: group.run([&frames, twice] {
  }
  group.wait();
}
