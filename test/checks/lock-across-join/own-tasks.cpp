// RUN: %check forkjoin-lock-across-join %s

#include <fj/annotations.h>
#include <future>
#include <mutex>
#include <shared_mutex>
#include <thread>
#include <vector>

template <class F> FJ_PARALLEL_FOR void for_each_index(int, F) {}
template <class F> FJ_ISOLATE void isolate(F) {}
struct Group {
  FJ_JOIN ~Group();
  template <class F> FJ_FORK void run(F) {}
  FJ_JOIN void wait();
};

void work();
std::mutex mutex;
int count;

static void bump() {
  std::lock_guard hold(mutex);
  ++count;
}

void held_over_a_loop(int n) {
  std::lock_guard hold(mutex);
  for_each_index(n, [](int) { bump(); });
  // CHECK: :[[@LINE-1]]:3: warning: 'mutex' is held while waiting for a parallel loop that locks it too, which can deadlock; release it before the wait
  // CHECK: :[[@LINE-3]]:19: note: 'mutex' is locked here
  // CHECK: :[[@LINE-3]]:31: note: 'bump' is called here
  // CHECK: :[[@LINE-10]]:19: note: the parallel loop locks it here
}

void released_first(int n) {
  std::unique_lock hold(mutex);
  hold.unlock();
  for_each_index(n, [](int) { bump(); });
}

void taken_afterwards(int n) {
  std::unique_lock hold(mutex, std::defer_lock);
  for_each_index(n, [](int) { bump(); });
  hold.lock();
}

void tasks_do_not_need_it(int n, int *out) {
  std::lock_guard hold(mutex);
  std::mutex other;
  for_each_index(n, [&](int i) {
    std::lock_guard inner(other);
    out[i] = 0;
  });
}

void tasks_only_try(int n) {
  std::lock_guard hold(mutex);
  for_each_index(n, [](int) {
    if (mutex.try_lock())
      mutex.unlock();
  });
}

void isolation_does_not_help_own_tasks(int n) {
  std::lock_guard hold(mutex);
  isolate([n] { for_each_index(n, [](int) { bump(); }); });
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'mutex' is held
}

void readers_and_writers(int n, std::shared_mutex &table) {
  std::shared_lock reading(table);
  for_each_index(n, [&](int) { std::shared_lock hold(table); });
  for_each_index(n, [&](int) { std::unique_lock hold(table); });
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'table' is held
}

void recursive_only_in_one_thread(int n, std::recursive_mutex &again) {
  std::lock_guard outer(again);
  for_each_index(n, [&](int) { std::lock_guard hold(again); });
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'again' is held
}

void held_over_the_fork_only() {
  Group group;
  {
    std::lock_guard hold(mutex);
    group.run(bump);
  }
  group.wait();
}

void joined_by_a_destructor() {
  std::lock_guard hold(mutex);
  Group group;
  // CHECK: :[[@LINE-1]]:9: warning: 'mutex' is held
  group.run(bump);
}

void guard_dies_before_the_group() {
  Group group;
  std::lock_guard hold(mutex);
  group.run(bump);
}

void future_of_a_thread() {
  auto done = std::async(std::launch::async, bump);
  std::lock_guard hold(mutex);
  done.get();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'mutex' is held
}

void threads_in_a_vector(int n) {
  std::vector<std::thread> threads;
  for (int i = 0; i < n; ++i)
    threads.emplace_back(bump);
  std::lock_guard hold(mutex);
  for (std::thread &thread : threads)
    thread.join();
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'mutex' is held
}

struct Guard {
  explicit Guard(std::mutex &held) : held(held) { held.lock(); }
  ~Guard() { held.unlock(); }
  std::mutex &held;
};

void own_guard(int n) {
  {
    Guard hold(mutex);
    for_each_index(n, [](int) { bump(); });
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'mutex' is held
  }
  for_each_index(n, [](int) { bump(); });
}

class Service {
public:
  void start() { thread_ = std::thread(&Service::serve, this); }
  void stop_while_locked() {
    std::lock_guard hold(mutex_);
    stopping_ = true;
    thread_.join();
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: '{{.*}}mutex_' is held
  }
  void stop() {
    {
      std::lock_guard hold(mutex_);
      stopping_ = true;
    }
    thread_.join();
  }

private:
  void serve() {
    for (;; work()) {
      std::lock_guard hold(mutex_);
      if (stopping_)
        return;
    }
  }

  std::mutex mutex_;
  std::thread thread_;
  bool stopping_ = false;
};
