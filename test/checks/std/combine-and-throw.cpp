// RUN: %check forkjoin-non-associative-combine,forkjoin-escaping-exception %s

#include <algorithm>
#include <execution>
#include <numeric>
#include <vector>

using std::execution::par;
using Numbers = std::vector<double>;

double subtracts(Numbers &v) {
  return std::reduce(par, v.begin(), v.end(), 0.0, std::minus<>());
}
// CHECK: :[[@LINE-2]]:10: warning: this combiner is not associative{{.*}} [forkjoin-non-associative-combine]

double in_order(Numbers &v) {
  return std::accumulate(v.begin(), v.end(), 0.0, std::minus<>());
}

double initial_value_used_once(Numbers &v) {
  return std::reduce(par, v.begin(), v.end(), 100.0);
}

double int_for_doubles(Numbers &v) {
  return std::reduce(par, v.begin(), v.end(), 0);
}
// CHECK: :[[@LINE-2]]:10: warning: this initial value's type is narrower than the values that are combined{{.*}} [forkjoin-non-associative-combine]

int counts_doubles(Numbers &v) {
  return std::transform_reduce(par, v.begin(), v.end(), 0, std::plus<>(),
                               [](double x) { return x > 0 ? 1 : 0; });
}

double sum_of_differences(Numbers &v, Numbers &w) {
  return std::transform_reduce(par, v.begin(), v.end(), w.begin(), 0.0,
                               std::plus<>(), std::minus<>());
}

double operations_swapped(Numbers &v, Numbers &w) {
  return std::transform_reduce(par, v.begin(), v.end(), w.begin(), 0.0,
                               std::minus<>(), std::plus<>());
}
// CHECK: :[[@LINE-3]]:10: warning: this combiner is not associative{{.*}} [forkjoin-non-associative-combine]

void scans(Numbers &v) {
  std::inclusive_scan(par, v.begin(), v.end(), v.begin(), std::minus<>());
}
// CHECK: :[[@LINE-2]]:3: warning: this combiner is not associative{{.*}} [forkjoin-non-associative-combine]

void validate(double x) {
  if (x < 0)
    throw x;
}

void throws(Numbers &v) {
  std::for_each(par, v.begin(), v.end(), [](double x) { validate(x); });
}
// CHECK: :[[@LINE-2]]:57: warning: an exception can leave the body of 'std::for_each'{{.*}} [forkjoin-escaping-exception]

void without_a_policy(Numbers &v) {
  std::for_each(v.begin(), v.end(), [](double x) { validate(x); });
}

void catches(Numbers &v) {
  std::for_each(par, v.begin(), v.end(), [](double &x) {
    try {
      validate(x);
    } catch (double) {
      x = 0;
    }
  });
}

void comparison_throws(Numbers &v) {
  std::sort(par, v.begin(), v.end(), [](double a, double b) {
    validate(a);
    return a < b;
  });
}
// CHECK: :[[@LINE-4]]:5: warning: an exception can leave the body of 'std::sort'{{.*}} [forkjoin-escaping-exception]
