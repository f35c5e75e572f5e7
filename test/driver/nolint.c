// The command reads every form of NOLINT as clang-tidy does.
// RUN: %check forkjoin-shared-accumulator %s
// RUN: %exits 1 %s -- -fopenmp | FileCheck %s --implicit-check-not=error:

long a, b, c, d, e, f, h, j, k, l;

#define ADD(total) total += i

#define ADD_QUIETLY(total) total += i // NOLINT

void add(int size) {
#pragma omp parallel for
  for (int i = 0; i < size; ++i) {
    a += i; // NOLINT
    b += i; // NOLINT(bugprone-other, forkjoin-shared-accumulator)
    // NOLINTNEXTLINE(forkjoin-*)
    c += i;
    // NOLINTBEGIN(forkjoin-shared-accumulator)
    d += i;
    e += i;
    // NOLINTEND(forkjoin-shared-accumulator)
    ADD(f); // NOLINT
    ADD_QUIETLY(l);
    h += i; // NOLINT(forkjoin-blocking-call)
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: {{warning|error}}: 'h'
    // NOLINTNEXTLINE

    j += i;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: {{warning|error}}: 'j'
    ADD(k);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: {{warning|error}}: 'k'
  }
}
