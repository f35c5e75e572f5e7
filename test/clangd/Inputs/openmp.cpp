#include <omp.h>

struct Grid {
  int width, height;
  double *cells;
  double &at(int x, int y) { return cells[y * width + x]; }
};

double relax(Grid &from, Grid &to) {
  double change = 0, largest = 0;
#pragma omp parallel default(shared)
  {
#pragma omp for collapse(2) reduction(+ : change) nowait
    for (int y = 1; y < from.height - 1; ++y)
      for (int x = 1; x < from.width - 1; ++x) {
        to.at(x, y) = (from.at(x - 1, y) + from.at(x + 1, y)) / 2;
        change += to.at(x, y) - from.at(x, y);
        largest = to.at(x, y) > largest ? to.at(x, y) : largest;
      }
#pragma omp barrier
#pragma omp critical(first)
    if (omp_get_thread_num() == 0)
      to.cells[0] = change;
  }
  return change + largest;
}

long count(int depth) {
  if (depth < 2)
    return 1;
  long left, right;
#pragma omp task shared(left) depend(out : left) if (depth > 3)
  left = count(depth - 1);
#pragma omp task shared(right)
  right = count(depth - 2);
#pragma omp taskwait
  return left + right;
}
