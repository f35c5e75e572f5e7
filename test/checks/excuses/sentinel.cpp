// RUN: %both-ways %s

#include <vector>

static void mark(std::vector<int> &marks, unsigned long at) {
  ++marks[at]; // EXCUSED
}

void mark_all(std::vector<int> &marks, std::vector<int> &first, int n) {
  const unsigned long nowhere = -1;
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    mark(marks, nowhere);
    ++first[0]; // RACES
  }
}
