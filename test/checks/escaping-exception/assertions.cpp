// RUN: %check forkjoin-escaping-exception %s
// RUN: %check forkjoin-escaping-exception %s --check-prefixes=CHECK,STRICT --config='{CheckOptions: {forkjoin.StrictMode: true}}'

[[noreturn]] inline void fatal() { throw 1; }
#define CHECK(holds)                                                           \
  do {                                                                         \
    if (!(holds))                                                              \
      fatal();                                                                 \
  } while (false)
#define FAIL_IF(fails)                                                         \
  if (fails)                                                                   \
  fatal()

void only_an_assertion(int *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    CHECK(a[i] >= 0);
  // STRICT: :[[@LINE-1]]:5: warning: an exception can leave
}

void and_bad_input(int *a, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    FAIL_IF(a[i] > 9);
    // CHECK: :[[@LINE-1]]:5: warning: an exception can leave
    CHECK(a[i] >= 0);
  }
}

namespace std {
struct out_of_range {};
} // namespace std

struct Point {
  int x, y;
  int &operator[](int axis) {
    if (axis > 1)
      throw std::out_of_range();
    return axis ? y : x;
  }
  void read(int field) {
    if (field > 1)
      throw std::out_of_range();
  }
};

void subscripts(Point *a, int axis, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    a[i][axis] = 0;
  // STRICT: :[[@LINE-1]]:5: warning: an exception can leave
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    a[i].read(axis);
  // CHECK: :[[@LINE-1]]:5: warning: an exception can leave
}
