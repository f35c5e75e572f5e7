// RUN: %check forkjoin-blocking-call %s

#include <atomic>
#include <condition_variable>
#include <fstream>
#include <future>
#include <latch>
#include <semaphore>
#include <sstream>
#include <thread>

using namespace std::chrono_literals;

double work(int);

void sleeps(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    std::this_thread::sleep_for(1ms);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'std::this_thread::sleep_for' sleeps
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    std::this_thread::sleep_for(0ms);
    std::this_thread::yield();
  }
}

static int parse(std::istream &in) {
  int value;
  in >> value;
  return value;
}

void streams(int n, std::ifstream *files, const std::string *texts, int *out) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    out[i] = parse(*files);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'parse' waits for file I/O
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    std::istringstream in(texts[i]);
    out[i] = parse(in);
  }
}

void signals(int n, std::counting_semaphore<8> &slots, std::latch &start,
             std::atomic<int> &flag, std::thread *threads) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    slots.acquire();
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'std::counting_semaphore::acquire' waits for a signal
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    start.wait();
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'std::latch::wait' waits for a signal
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    flag.wait(0);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: '{{.*}}wait' waits for a signal
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    threads[i].join();
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'std::thread::join' waits for a thread
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    if (slots.try_acquire())
      slots.release();
    start.count_down();
    flag.notify_all();
  }
}

class Mailbox {
public:
  int take() {
    std::unique_lock hold(mutex_);
    filled_.wait(hold, [this] { return count_ > 0; });
    return count_--;
  }
  void put() {
    std::lock_guard hold(mutex_);
    ++count_;
    filled_.notify_one();
  }

private:
  std::mutex mutex_;
  std::condition_variable filled_;
  int count_ = 0;
};

void queues(int n, Mailbox &box) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    box.take();
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Mailbox::take' waits for a signal
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    box.put();
}

template <class Future> bool is_ready(const Future &future) {
  return future.wait_for(0s) == std::future_status::ready;
}

void futures(int n, std::future<int> *own, std::shared_future<int> &common,
             int *out) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    out[i] = own[i].get();
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'std::future::get' waits for a future
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    if (is_ready(own[i]))
      out[i] = own[i].get();
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    if (own[i].wait_for(0s) != std::future_status::ready)
      continue;
    out[i] = own[i].get();
  }
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    if (is_ready(own[i]))
      out[i] = common.get();
      // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'std::shared_future::get' waits for a future
}

void waited_for_beforehand(int n, std::shared_future<int> &common, int *out) {
  common.wait();
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    out[i] = common.get();
}

void bodies_that_own_a_thread() {
  auto first = std::async(std::launch::async,
                          [] { std::this_thread::sleep_for(1s); });
  std::jthread second([] { std::this_thread::sleep_for(1s); });
  work(0);
}

void deferred_runs_in_place(int n, double *out) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    out[i] = std::async(std::launch::deferred, work, i).get();
}
