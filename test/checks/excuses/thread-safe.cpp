// RUN: %both-ways %s %fj

#include <fj/annotations.h>

struct FJ_THREAD_SAFE Declared {
  void add(int amount) { sum += amount; } // EXCUSED
  long sum;
};
struct Plain {
  void add(int amount) { sum += amount; } // RACES
  long sum;
};

void add_all(Declared &declared, Plain &plain, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    declared.add(i);
    plain.add(i);
  }
}
