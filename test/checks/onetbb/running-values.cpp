// One body of a reduction may be given several chunks in turn.
// RUN: %check forkjoin-non-associative-combine %s

#include <functional>
#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

using Range = tbb::blocked_range<int>;

long lambdas(int n) {
  const auto drops = [](const Range &part, long) -> long { return part.size(); };
  const auto keeps = [](const Range &part, long before) -> long { return before + part.size(); };
  return tbb::parallel_reduce(Range(0, n), 0L, keeps, std::plus<long>()) +
         tbb::parallel_deterministic_reduce(Range(0, n), 0L, drops, std::plus<long>()) +
         tbb::parallel_reduce(Range(0, n), 0L, drops, std::plus<long>());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this body drops the result
}

struct Restarts {
  long sum = 0;
  Restarts() = default;
  Restarts(Restarts &, tbb::split) {}
  void operator()(const Range &part) {
    sum = 0;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: this body drops the result
    for (int i = part.begin(); i < part.end(); ++i)
      sum += i;
  }
  void join(const Restarts &other) { sum += other.sum; }
};

struct Continues {
  long sum = 0;
  Continues() = default;
  Continues(Continues &, tbb::split) {}
  void operator()(const Range &part) {
    long own = sum;
    for (int i = part.begin(); i < part.end(); ++i)
      own += i;
    sum = own;
  }
  void join(const Continues &other) { sum += other.sum; }
};

long objects(int n) {
  Restarts restarts;
  Continues continues;
  tbb::parallel_reduce(Range(0, n), restarts);
  tbb::parallel_reduce(Range(0, n), continues);
  return restarts.sum + continues.sum;
}
