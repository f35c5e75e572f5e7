// Tasks that lead to one wait far below them are one finding.
// RUN: %check forkjoin-blocking-call %s

unsigned sleep(unsigned);

static void pause(void) { sleep(1); }
static void retry(void) { pause(); }
static void fetch(void) { retry(); }
static void pixel(void) { fetch(); }

void filters(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    pixel();
  // CHECK: :[[@LINE-1]]:5: warning: 'pixel' sleeps
  // CHECK: :[[@LINE+3]]:5: note: another task gets there from here
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    pixel();
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    retry();
  // CHECK: :[[@LINE-1]]:5: warning: 'retry' sleeps
}
