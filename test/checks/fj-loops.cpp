// The loops and accumulators of fj are known from their annotations alone.
// RUN: %check 'forkjoin-*' %s
#include <fj/fj.hpp>

#include <cstdio>
#include <functional>
#include <unistd.h>

long work(int);

// Every overload runs its body as concurrent tasks.

void loops_block_bad(int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-blocking-call]
  fj::parallel_for(0, n, [](int) { sleep(1); });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-blocking-call]
  fj::parallel_for(0, n, [](int) { sleep(1); }, 64);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-blocking-call]
  fj::parallel_for(0, n, [](int, int) { sleep(1); }, {.grain = 64});
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-blocking-call]
  fj::parallel_for_2d(0, n, 0, n, [](int, int) { sleep(1); });
}

long reductions_block_bad(int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-blocking-call]
  const auto slow = [](int) { return long{sleep(1)}; };
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-blocking-call]
  const auto slow_add = [](long a, long b) { return a + b + sleep(1); };
  return fj::parallel_reduce(0, n, 0L, slow, std::plus<>()) +
         fj::parallel_reduce(0, n, 0L, work, slow_add, 64);
}

long loops_share_bad(int n) {
  long by_index = 0, by_range = 0, by_cell = 0, calls = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-shared-accumulator]
  fj::parallel_for(0, n, [&](int i) { by_index += work(i); });
  fj::parallel_for(0, n, [&](int begin, int end) {
    for (int i = begin; i < end; ++i)
      // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-shared-accumulator]
      by_range += work(i);
  });
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-shared-accumulator]
  fj::parallel_for_2d(0, n, 0, n, [&](int r, int c) { by_cell += work(r + c); });
  const long total = fj::parallel_reduce(0, n, 0L, [&](int i) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-shared-accumulator]
    ++calls;
    return work(i);
  }, std::plus<>());
  return by_index + by_range + by_cell + calls + total;
}

// The body's parameters are its own index, range or cell.

void own_elements_ok(long *out, long (*grid)[64], int n) {
  fj::parallel_for(0, n, [&](int i) { out[i] = work(i); });
  fj::parallel_for(0, n, [&](int begin, int end) {
    for (int i = begin; i < end; ++i)
      out[i] += work(i);
  });
  fj::parallel_for_2d(0, n, 0, 64, [&](int r, int c) { grid[r][c] = out[r]; });
}

void neighbour_bad(long *values, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-overlapping-access]
  fj::parallel_for(0, n - 1, [&](int i) { values[i] = values[i + 1]; });
}

void cells_share_a_row_bad(long *row_sums, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-overlapping-access]
  fj::parallel_for_2d(0, n, 0, n, [&](int r, int c) { row_sums[r] += work(c); });
}

void past_the_range_bad(long *out, int n) {
  fj::parallel_for(0, n, [&](int begin, int end) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-range-split]
    for (int i = begin; i <= end; ++i)
      out[i] = work(i);
  });
}

void nested_loops_bad(long (*grid)[64], int n) {
  fj::parallel_for(0, n, [&](int r) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-nested-parallelism]
    fj::parallel_for(0, 64, [&](int c) { grid[r][c] = work(c); });
  });
}

void logs_each_element_bad(int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-logging-in-task]
  fj::parallel_for(0, n, [](int i) { std::printf("%ld\n", work(i)); });
}

// The grain.

void task_for_each_addition_bad(long *values, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-missing-threshold]
  fj::parallel_for(0, n, [&](int i) { values[i] += 1; }, 1);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-missing-threshold]
  fj::parallel_for(0, n, [&](int i) { values[i] += 1; }, {.grain = 1});
}

long task_for_each_term_bad(const long *values, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-missing-threshold]
  return fj::parallel_reduce(0, n, 0L, [&](int i) { return values[i]; }, std::plus<>(), 1);
}

void ample_or_automatic_grain_ok(long *values, int n, std::stop_token stop) {
  fj::parallel_for(0, n, [&](int i) { values[i] += 1; }, 4096);
  fj::parallel_for(0, n, [&](int i) { values[i] += 1; }, {.grain = 4096});
  fj::parallel_for(0, n, [&](int i) { values[i] += 1; }, 0);
  fj::parallel_for(0, n, [&](int i) { values[i] += 1; }, {.stop = stop});
}

// The identity and the combiner.

long subtracts_bad(int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-non-associative-combine]
  return fj::parallel_reduce(0, n, 0L, work, std::minus<>());
}

long starts_from_ten_bad(int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-non-associative-combine]
  return fj::parallel_reduce(0, n, 10L, work, std::plus<>(), 64);
}

double narrow_identity_bad(const double *values, int n) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-non-associative-combine]
  return fj::parallel_reduce(0, n, 0, [&](int i) { return values[i]; }, std::plus<>());
}

double each_form_of_body_ok(const double *values, int n) {
  const auto onto = [&](int begin, int end, double total) {
    for (int i = begin; i < end; ++i)
      total += values[i];
    return total;
  };
  const auto range = [&](int begin, int end) { return onto(begin, end, 0); };
  const auto one = [&](int i) { return values[i]; };
  return fj::parallel_reduce(0, n, 0.0, onto, std::plus<>()) +
         fj::parallel_reduce(0, n, 0.0, range, std::plus<>()) +
         fj::parallel_reduce(0, n, 1.0, one, std::multiplies<>());
}

// Accumulators.

long accumulators_ok(int n) {
  fj::per_worker<long> sums;
  fj::striped_counter calls;
  fj::parallel_for(0, n, [&](int i) {
    sums.local() += work(i);
    calls.add();
  });
  return sums.combine(std::plus<>()) + calls.value();
}

long one_workers_value_shared_bad(int n) {
  fj::per_worker<long> sums;
  long &callers = sums.local();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[forkjoin-shared-accumulator]
  fj::parallel_for(0, n, [&](int i) { callers += work(i); });
  return callers;
}
