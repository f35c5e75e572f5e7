// Boost makes an empty function from a pointer to a class that it never defines.
// RUN: %check forkjoin-shared-accumulator %s

#include <boost/function.hpp>

void fit(boost::function<double(double)> weigh = 0);

void all(int n, int total) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    fit();
    total += i;
    // CHECK: :[[@LINE-1]]:5: warning: 'total' is modified
  }
}
