// A copy of {fmt} among the project's own headers is still a library.
// RUN: rm -rf %t && mkdir %t && cp -r /usr/include/fmt %t
// RUN: %check forkjoin-escaping-exception,forkjoin-logging-in-task,forkjoin-blocking-call,forkjoin-shared-accumulator,forkjoin-overlapping-access %s -- -I%t -DFMT_HEADER_ONLY

#include <fmt/format.h>
#include <future>
#include <stdexcept>
#include <tbb/parallel_for.h>

void name_all(std::string *names, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    names[i] = fmt::format("frame {:04}", i);
}

void check_all(const int *sizes, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    if (sizes[i] < 0)
      throw std::domain_error(fmt::format("size {}", sizes[i]));
  // CHECK: :[[@LINE-1]]:7: warning: an exception can leave
}

void print_all(const int *sizes, int n) {
  tbb::parallel_for(0, n, [&](int i) { fmt::print("{}\n", sizes[i]); });
  // CHECK: :[[@LINE-1]]:40: warning: {{.*}}[forkjoin-logging-in-task]
}

void save_all(FILE *file, const int *sizes, int n) {
  tbb::parallel_for(0, n, [&](int i) { fmt::print(file, "{}\n", sizes[i]); });
  // CHECK: :[[@LINE-1]]:40: warning: {{.*}}[forkjoin-blocking-call]
}

long count();
void print_too_early() {
  long total = 0;
  auto counted = std::async(std::launch::async, [&] { total = count(); });
  // CHECK: :[[@LINE-1]]:55: warning: 'total'
  fmt::print("{}\n", total);
  counted.get();
}

std::string format_too_early(std::atomic<int> &step) {
  long total = 0;
  char unit[] = "rows";
  auto counted = std::async(std::launch::async, [&] { total = count(), ++step; });
  // CHECK: :[[@LINE-1]]:55: warning: 'total'
  return fmt::format("{} {} at {}", total, unit, step);
}

void open(const char *path);
void open_all(int n) {
  char shared[64];
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    char own[64] = {};
    fmt::format_to(own, "frame{}", i);
    open(own);
    fmt::format_to(shared, "frame{}", i);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}'shared'
  }
}
