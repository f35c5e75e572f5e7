// Bodies that lead to one throw far below them are one finding.
// RUN: %check forkjoin-escaping-exception %s

struct Failure {};
bool is_broken();

static void fail() {
  if (is_broken())
    throw Failure();
}
static void allocate() { fail(); }
static void grow() { allocate(); }
static void append() { grow(); }

void passes(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    append();
  // CHECK: :[[@LINE-1]]:5: warning: an exception can leave
  // CHECK: :[[@LINE+3]]:5: note: it can leave another body here
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    append();
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    allocate();
  // CHECK: :[[@LINE-1]]:5: warning: an exception can leave
}
