// RUN: %check forkjoin-logging-in-task %s

#include <cstdio>
#include <cstdlib>
#include <fj/annotations.h>
#include <iostream>
#include <omp.h>
#include <sstream>
#include <syslog.h>

double work(int);
FJ_LOGS void record(int);

#define LOG(...)                                                               \
  do {                                                                         \
    std::fprintf(stderr, __VA_ARGS__);                                         \
  } while (0)

void every_element(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    std::cout << work(i) << std::endl;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: output is written for every element, so the workers queue on its lock and their lines mix; log a sample, or a summary after the join
    // CHECK: :[[@LINE-4]]:1: note: iterations run concurrently here
    std::cout << "the same mistake\n";
  }
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    LOG("%d\n", i);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: output is written
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    syslog(LOG_INFO, "%d", i);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: output is written
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    record(i);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: output is written
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
#pragma omp critical
    std::printf("%d\n", i);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: output is written
  }
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    if (work(i) < 0)
      std::abort();
    std::puts("fine");
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: output is written
  }
}

void errors_and_samples(int n, bool verbose) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    if (i % 1000 == 0)
      std::putchar('.');
    if (verbose)
      std::clog << i;
    try {
      if (work(i) >= 0)
        continue;
      std::cerr << "negative: " << i;
    } catch (...) {
      std::cerr << "failed: " << i;
    }
  }
}

void once_per_thread(int n) {
#pragma omp parallel
  {
    std::printf("thread %d\n", omp_get_thread_num());
#pragma omp for
    for (int i = 0; i < n; ++i)
      work(i);
  }
}

void a_handful_of_jobs() {
#pragma omp parallel for
  for (int i = 0; i < 4; ++i)
    std::printf("%f\n", work(i));
}

static void show(std::ostream &out, int i) { out << i << '\n'; }

void the_stream_decides(int n, std::string *texts) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    show(std::cout, i);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: output is written
    // CHECK: :[[@LINE-7]]:46: note: it is written here
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    std::ostringstream text;
    show(text, i);
    texts[i] = text.str();
  }
}

struct Logger {
  void info(int i) const { std::clog << i; }
  void debug(int i) const {
    if (level < 3)
      return;
    std::clog << i;
  }
  int level;
};

struct Line {
  ~Line() { std::cerr << text.str(); }
  std::ostringstream text;
};

void loggers(int n, const Logger &logger) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    logger.info(i);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: output is written
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    logger.debug(i);
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    Line().text << i;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: output is written
}

void loops_that_may_not_run(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    while (work(i) < 0)
      std::puts("retrying");
}
