// RUN: %check forkjoin-blocking-call,forkjoin-shared-accumulator %s

#include <fj/annotations.h>

template <class Body> FJ_PARALLEL_FOR void each(int count, Body body) { body(count); }
struct Row {};
FJ_BLOCKING Row operator%(Row, int);

void suppressed_ok(int &total) {
  each(8, [&](int i) { total += i; }); // NOLINT(forkjoin-shared-accumulator)
  // NOLINTNEXTLINE(forkjoin-*)
  each(8, [&](int i) { total += i; });
  // NOLINTBEGIN
  each(8, [&](int i) { total += i; });
  // NOLINTEND
}

void another_check_suppressed_bad(int &total) {
  each(8, [&](int i) { total += i; }); // NOLINT(forkjoin-blocking-call)
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} [forkjoin-shared-accumulator]
}

// Clang's diagnostics take a percent sign for the start of a placeholder.
void percent_in_name_bad() {
  each(8, [](int i) { Row{} % i; });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}}operator%{{.*}} [forkjoin-blocking-call]
}
