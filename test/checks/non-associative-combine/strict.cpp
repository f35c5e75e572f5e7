// RUN: %check forkjoin-non-associative-combine %s
// RUN: %check forkjoin-non-associative-combine %s --check-prefixes=CHECK,STRICT \
// RUN:   --config='{CheckOptions: {forkjoin-non-associative-combine.StrictMode: true}}'

#include <fj/loops.hpp>

template <class T, class F, class C>
FJ_PARALLEL_REDUCE T reduce(int, FJ_IDENTITY T identity, F body, C combine) {
  return combine(identity, body(0));
}

double subtracts(const double *v, int n) {
  return reduce(n, 0.0, [=](int i) { return v[i]; }, std::minus<>());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this combiner is not associative
}

double adds_doubles(const double *v, int n) {
  return reduce(n, 0.0, [=](int i) { return v[i]; }, std::plus<>());
  // STRICT: :[[@LINE-1]]:{{.*}} warning: floating-point sums are grouped differently from run to run
}

long adds_integers(const long *v, int n) {
  return reduce(n, 0L, [=](int i) { return v[i]; }, std::plus<>());
}

double largest(const double *v, int n) {
  return reduce(
      n, v[0], [=](int i) { return v[i]; },
      [](double a, double b) { return a < b ? b : a; });
}

double fixed_grouping(const double *v, int n) {
  return fj::parallel_reduce(0, n, 0.0, [=](int i) { return v[i]; }, std::plus<>());
}
