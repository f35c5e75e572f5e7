// RUN: %both-ways %s %fj

#include <fj/annotations.h>

struct FJ_POOL Pool {
  explicit Pool(int threads);
  template <class F> FJ_FORK void submit(F) {}
};

void count() {
  int alone = 0, together = 0;
  Pool one(1), two(2);
  for (int i = 0; i < 8; ++i) {
    one.submit([&] { ++alone; });    // EXCUSED
    two.submit([&] { ++together; }); // RACES
  }
}
