// RUN: %check forkjoin-non-associative-combine %s

#include <fj/annotations.h>

template <class T, class F, class C>
FJ_PARALLEL_REDUCE T reduce(int, FJ_IDENTITY T identity, F body, C combine) {
  return combine(identity, body(0));
}

long subtracts(const long *v, int n) {
  return reduce(
      n, 0L, [=](int i) { return v[i]; }, [](long a, long b) { return a - b; });
}
// CHECK: :[[@LINE-2]]:43: warning: this combiner is not associative, so the result depends on how the input is split; add the partial results, and subtract once at the end
// CHECK: :[[@LINE-4]]:10: note: partial results are combined here

long adds(const long *v, int n) {
  return reduce(
      n, 0L, [=](int i) { return v[i]; }, [](long a, long b) { return a + b; });
}

double divides(const double *v, int n) {
  return reduce(
      n, 1.0, [=](int i) { return v[i]; },
      [](double a, double b) { return a / b; });
}
// CHECK: :[[@LINE-2]]:7: warning: this combiner is not associative

double multiplies(const double *v, int n) {
  return reduce(
      n, 1.0, [=](int i) { return v[i]; },
      [](double a, double b) { return a * b; });
}

double averages(const double *v, int n) {
  return reduce(
      n, 0.0, [=](int i) { return v[i]; },
      [](double a, double b) { return (a + b) / 2; });
}
// CHECK: :[[@LINE-2]]:7: warning: this combiner is not associative

double averages_by_a_factor(const double *v, int n) {
  return reduce(
      n, 0.0, [=](int i) { return v[i]; },
      [](double a, double b) { return 0.5 * (a + b); });
}
// CHECK: :[[@LINE-2]]:7: warning: this combiner is not associative

long folds_squares(const long *v, int n) {
  return reduce(
      n, 0L, [=](int i) { return v[i]; },
      [](long a, long b) { return a + b * b; });
}
// CHECK: :[[@LINE-2]]:7: warning: this combiner is not associative

long hashes(const long *v, int n) {
  return reduce(
      n, 0L, [=](int i) { return v[i]; },
      [](long a, long b) { return a * 31 + b; });
}
// CHECK: :[[@LINE-2]]:7: warning: this combiner is not associative

long distance(const long *v, int n) {
  return reduce(
      n, 0L, [=](int i) { return v[i]; },
      [](long a, long b) { return a > b ? a - b : b - a; });
}
// CHECK: :[[@LINE-2]]:7: warning: this combiner is not associative

long difference(long a, long b) { return a - b; }
long named_combiner(const long *v, int n) {
  return reduce(n, 0L, [=](int i) { return v[i]; }, difference);
}
// CHECK: :[[@LINE-2]]:10: warning: this combiner is not associative, so the result depends on how the input is split; add the partial results, and subtract once at the end
// CHECK: :[[@LINE-5]]:6: note: the combiner is defined here

struct Minus {
  long operator()(long a, long b) const { return a -= b; }
};
long functor(const long *v, int n) {
  return reduce(n, 0L, [=](int i) { return v[i]; }, Minus());
}
// CHECK: :[[@LINE-2]]:53: warning: this combiner is not associative

// These subtract or divide, and are associative all the same.
double either_event(const double *v, int n) {
  return reduce(
      n, 0.0, [=](int i) { return v[i]; },
      [](double a, double b) { return a + b - a * b; });
}

long modular_sum(const long *v, int n) {
  return reduce(
      n, 0L, [=](int i) { return v[i]; },
      [](long a, long b) { return a + b >= 97 ? a + b - 97 : a + b; });
}

long modular_product(const long *v, int n) {
  return reduce(
      n, 1L, [=](int i) { return v[i]; },
      [](long a, long b) { return a * b % 1000000007; });
}

long first_found(const long *v, int n) {
  return reduce(
      n, -1L, [=](int i) { return v[i]; },
      [](long a, long b) { return a >= 0 ? a : b; });
}

struct Mean {
  double sum;
  long count;
};

Mean averages_a_member(const Mean *v, int n) {
  return reduce(
      n, Mean{}, [=](int i) { return v[i]; },
      [](Mean a, Mean b) {
        return Mean{(a.sum + b.sum) / 2, a.count + b.count};
      });
}
// CHECK: :[[@LINE-4]]:7: warning: this combiner is not associative

Mean sum_and_count(const Mean *v, int n) {
  return reduce(
      n, Mean{}, [=](int i) { return v[i]; },
      [](Mean a, Mean b) { return Mean{a.sum + b.sum, a.count + b.count}; });
}

long sum_from_ten(const long *v, int n) {
  return reduce(
      n, 10L, [=](int i) { return v[i]; },
      [](long a, long b) { return a + b; });
}
// CHECK: :[[@LINE-4]]:10: warning: this value is no identity of the combiner, yet every piece starts from it; use the identity, and apply this value once at the end
// CHECK: :[[@LINE-3]]:7: note: the combiner is defined here

long product_from_zero(const long *v, int n) {
  return reduce(
      n, 0L, [=](int i) { return v[i]; }, [](long a, long b) { return a * b; });
}
// CHECK: :[[@LINE-3]]:10: warning: this value is no identity of the combiner

long minimum_from_zero(const long *v, int n) {
  return reduce(
      n, 0L, [=](int i) { return v[i]; },
      [](long a, long b) { return a < b ? a : b; });
}
// CHECK: :[[@LINE-4]]:10: warning: this value is no identity of the combiner

long minimum_from_the_top(const long *v, int n) {
  return reduce(
      n, __LONG_MAX__, [=](int i) { return v[i]; },
      [](long a, long b) { return a < b ? a : b; });
}

long maximum_from_an_element(const long *v, int n) {
  return reduce(
      n, v[0], [=](int i) { return v[i]; },
      [](long a, long b) { return a < b ? b : a; });
}

long mask_from_zero(const long *v, int n) {
  return reduce(
      n, 0L, [=](int i) { return v[i]; }, [](long a, long b) { return a & b; });
}
// CHECK: :[[@LINE-3]]:10: warning: this value is no identity of the combiner

long mask_from_ones(const long *v, int n) {
  return reduce(
      n, ~0L, [=](int i) { return v[i]; },
      [](long a, long b) { return a & b; });
}

bool all_from_false(const bool *v, int n) {
  return reduce(
      n, false, [=](int i) { return v[i]; },
      [](bool a, bool b) { return a && b; });
}
// CHECK: :[[@LINE-4]]:10: warning: this value is no identity of the combiner

bool all_from_true(const bool *v, int n) {
  return reduce(
      n, true, [=](int i) { return v[i]; },
      [](bool a, bool b) { return a && b; });
}

double int_for_doubles(const double *v, int n) {
  return reduce(
      n, 0, [=](int i) { return v[i]; },
      [](double a, double b) { return a + b; });
}
// CHECK: :[[@LINE-4]]:10: warning: this initial value's type is narrower than the values that are combined, so every partial result is cut down to it; give it their type
// CHECK: :[[@LINE-3]]:7: note: the combiner is defined here

double double_for_doubles(const double *v, int n) {
  return reduce(
      n, 0.0, [=](int i) { return v[i]; },
      [](double a, double b) { return a + b; });
}

int counts_doubles(const double *v, int n) {
  return reduce(
      n, 0, [=](int i) { return v[i] > 0 ? 1 : 0; },
      [](int a, int b) { return a + b; });
}
