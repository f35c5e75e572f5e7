// RUN: %check forkjoin-blocking-call %s

#include <future>

void hand_over(std::promise<int> &);

void run(int *out, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    std::promise<int> own;
    auto result = own.get_future();
    own.set_value(i);
    out[i] = result.get();
  }
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    std::promise<int> own;
    auto result = own.get_future();
    if (out[i] > 0)
      own.set_value(i);
    else
      hand_over(own);
    out[i] = result.get();
    // CHECK: :[[@LINE-1]]:14: warning: 'std::future::get' waits for a future
  }
}

int compute(int);

void packaged(int *out, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    std::packaged_task<int(int)> job(compute);
    auto result = job.get_future();
    job(i);
    out[i] = result.get();
  }
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    std::packaged_task<int(int)> job(compute);
    auto result = job.get_future();
    if (out[i] > 0)
      job(i);
    out[i] = result.get();
    // CHECK: :[[@LINE-1]]:14: warning: 'std::future::get' waits for a future
  }
}
