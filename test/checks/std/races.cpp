// Races in execution policies, futures and threads.
// RUN: %check forkjoin-shared-accumulator,forkjoin-overlapping-access,forkjoin-dangling-capture,forkjoin-false-sharing %s

#include <algorithm>
#include <atomic>
#include <barrier>
#include <condition_variable>
#include <deque>
#include <execution>
#include <future>
#include <latch>
#include <map>
#include <mutex>
#include <numeric>
#include <pthread.h>
#include <semaphore>
#include <shared_mutex>
#include <thread>
#include <vector>

int work(int);
void use(int);
using std::execution::par;

void parallel_policy(std::vector<int> &v, int sum) {
  std::for_each(par, v.begin(), v.end(), [&](int x) { sum += x; });
  // CHECK: :[[@LINE-1]]:55: warning: 'sum' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}

void serial_policy(std::vector<int> &v, int sum) {
  std::for_each(std::execution::seq, v.begin(), v.end(),
                [&](int x) { sum += x; });
  std::for_each(par, v.begin(), v.end(), [&](int &x) { x += sum; });
}

void comparator_counts(std::vector<int> &v, int count) {
  std::sort(par, v.begin(), v.end(), [&](int a, int b) {
    ++count;
    // CHECK: :[[@LINE-1]]:7: warning: 'count' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
    return a < b;
  });
}

void generator_counts(std::vector<int> &v, int next) {
  std::generate(par, v.begin(), v.end(), [&] { return next++; });
  // CHECK: :[[@LINE-1]]:55: warning: 'next' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
}

void index_from_address(std::vector<int> &v, std::vector<int> &out) {
  std::for_each(par, v.begin(), v.end(),
                [&](int &x) { out[&x - v.data()] += x; });
}

void neighbour_by_address(std::vector<int> &v) {
  std::for_each(par, v.begin() + 1, v.end(), [](int &x) { x += *(&x - 1); });
  // CHECK: :[[@LINE-1]]:59: warning: one iteration writes {{.*}} of 'v' while another reads it{{.*}}[forkjoin-overlapping-access]
}

void elements_are_keys(const std::vector<unsigned char> &bytes, int *hist) {
  std::for_each(par, bytes.begin(), bytes.end(),
                [&](unsigned char byte) { ++hist[byte]; });
                // CHECK: :[[@LINE-1]]:45: warning: iterations with equal keys update the same element of 'hist'{{.*}}[forkjoin-overlapping-access]
}

void atomic_reference(std::vector<int> &v, int sum) {
  std::for_each(par, v.begin(), v.end(),
                [&](int x) { std::atomic_ref(sum) += x; });
}

void common_lock(std::vector<int> &v, std::vector<int> &out) {
  std::mutex mutex;
  std::for_each(par, v.begin(), v.end(), [&](int x) {
    const std::scoped_lock lock(mutex);
    out.push_back(x);
  });
}

void lock_of_its_own(std::vector<int> &v, std::vector<int> &out) {
  std::for_each(par, v.begin(), v.end(), [&](int x) {
    std::mutex mutex;
    const std::lock_guard lock(mutex);
    out.push_back(x);
    // CHECK: :[[@LINE-1]]:5: warning: 'out' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  });
}

void guard_without_a_name(std::vector<int> &v, std::mutex &mutex, int sum) {
  std::for_each(par, v.begin(), v.end(), [&](int x) {
    std::lock_guard<std::mutex>{mutex};
    sum += x;
    // CHECK: :[[@LINE-1]]:5: warning: 'sum' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  });
}

void deferred_and_never_taken(std::vector<int> &v, std::mutex &mutex, int sum) {
  std::for_each(par, v.begin(), v.end(), [&](int x) {
    std::unique_lock lock(mutex, std::defer_lock);
    sum += x;
    // CHECK: :[[@LINE-1]]:5: warning: 'sum' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  });
}

void reader_takes_no_lock(std::vector<int> &v, std::mutex &mutex,
                          std::map<int, int> &cache) {
  std::for_each(par, v.begin(), v.end(), [&](int x) {
    if (cache.count(x))
      return;
    const std::lock_guard lock(mutex);
    cache[x] = work(x);
    // CHECK: :[[@LINE-1]]:5: warning: 'cache' is modified by one iteration of this parallel loop while it is read by another{{.*}}[forkjoin-shared-accumulator]
  });
}

void write_under_reader_lock(std::vector<int> &v, std::shared_mutex &mutex,
                             std::map<int, int> &cache) {
  std::for_each(par, v.begin(), v.end(), [&](int x) {
    const std::shared_lock lock(mutex);
    cache[x] = work(x);
    // CHECK: :[[@LINE-1]]:5: warning: 'cache' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
  });
}

void readers_and_writer(std::vector<int> &v, std::shared_mutex &mutex,
                        std::map<int, int> &cache) {
  std::for_each(par, v.begin(), v.end(), [&](int x) {
    {
      const std::shared_lock lock(mutex);
      if (cache.count(x))
        return;
    }
    const std::unique_lock lock(mutex);
    cache[x] = work(x);
  });
}

class SpinLock {
public:
  void lock() {
    while (flag_.test_and_set(std::memory_order_acquire)) {
    }
  }
  void unlock() { flag_.clear(std::memory_order_release); }

private:
  std::atomic_flag flag_;
};
void own_spin_lock(std::vector<int> &v, SpinLock &spin, int sum) {
  std::for_each(par, v.begin(), v.end(), [&](int x) {
    spin.lock();
    sum += x;
    spin.unlock();
    const std::lock_guard lock(spin);
    sum += x;
  });
}

template <class T> class Guarded {
public:
  template <class Visit> void with(Visit visit) {
    const std::lock_guard lock(mutex_);
    visit(value_);
  }

private:
  std::mutex mutex_;
  T value_;
};
void lock_in_callee(std::vector<int> &v, Guarded<std::vector<int>> &out) {
  std::for_each(par, v.begin(), v.end(),
                [&](int x) { out.with([x](auto &all) { all.push_back(x); }); });
}

void one_winner(std::vector<int> &v, int first, int last, int once) {
  std::atomic<bool> taken;
  std::atomic<int> left(v.size());
  std::once_flag flag;
  std::for_each(par, v.begin(), v.end(), [&](int x) {
    if (!taken.exchange(true))
      first = x;
    if (--left == 0)
      last = x;
    std::call_once(flag, [&] { once = x; });
    use(once);
  });
}

void test_then_set(std::vector<int> &v, int first) {
  std::atomic<bool> taken;
  std::for_each(par, v.begin(), v.end(), [&](int x) {
    if (!taken.load()) {
      taken = true;
      first = x;
      // CHECK: :[[@LINE-1]]:7: warning: 'first' is modified by every iteration of this parallel loop{{.*}}[forkjoin-shared-accumulator]
    }
  });
}

void async_siblings(int sum) {
  auto left = std::async(std::launch::async, [&] { sum += work(0); });
  // CHECK: :[[@LINE-1]]:52: warning: 'sum' is modified by a thread and written by its parent before the join{{.*}}[forkjoin-shared-accumulator]
  sum += work(1);
  left.get();
}

void async_deferred(int sum) {
  auto left = std::async(std::launch::deferred, [&] { sum += work(0); });
  sum += work(1);
  left.get();
}

void futures_in_vector(int n) {
  std::vector<std::future<int>> futures;
  for (int i = 0; i < n; ++i)
    futures.push_back(std::async(std::launch::async, [&] { return work(i); }));
    // CHECK: :[[@LINE-1]]:23: warning: this thread refers to 'i', whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
  for (auto &future : futures)
    use(future.get());
}

void arguments_are_copied(int n) {
  std::vector<std::future<int>> futures;
  for (int i = 0; i < n; ++i)
    futures.push_back(std::async(
        std::launch::async, [](const int &x) { return work(x); }, i));
  for (auto &future : futures)
    use(future.get());
}

std::future<int> future_outlives_parameter(int x) {
  return std::async(std::launch::async, [&] { return work(x); });
  // CHECK: :[[@LINE-1]]:10: warning: this thread refers to 'x', whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
}

void detached_thread(int x) {
  std::thread([&] { use(x); }).detach();
  // CHECK: :[[@LINE-1]]:3: warning: this thread refers to 'x', whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
}

struct Counter {
  void bump() { ++count; }
  // CHECK: :[[@LINE-1]]:19: warning: 'shared.count' is modified by one thread and written by another that may run at the same time{{.*}}[forkjoin-shared-accumulator]
  void bump_copy() { ++count; }
  int count = 0;
};
void member_function_threads(Counter &shared, Counter &copied) {
  std::jthread a(&Counter::bump, &shared), b(&Counter::bump, &shared);
  std::jthread c(&Counter::bump_copy, copied), d(&Counter::bump_copy, copied);
  use(0);
}

void result_read_before_join() {
  int result = 0;
  std::jthread thread([&] { result = work(0); });
  // CHECK: :[[@LINE-1]]:29: warning: 'result' is modified by a thread and read by its parent before the join{{.*}}[forkjoin-shared-accumulator]
  use(result);
}

void result_read_after_scope() {
  int result = 0;
  {
    std::jthread thread([&] { result = work(0); });
    use(0);
  }
  use(result);
}

void handed_over_by_promise() {
  int result = 0;
  std::promise<void> done;
  std::jthread thread([&] {
    result = work(0);
    done.set_value();
  });
  done.get_future().wait();
  use(result);
}

void handed_over_by_latch() {
  int result = 0;
  std::latch done(1);
  std::jthread thread([&] {
    result = work(0);
    done.count_down();
  });
  done.wait();
  use(result);
}

void handed_over_by_flag() {
  int result = 0;
  std::atomic<bool> done;
  std::jthread thread([&] {
    result = work(0);
    done.store(true, std::memory_order_release);
  });
  while (!done.load(std::memory_order_acquire))
    std::this_thread::yield();
  use(result);
}

void phases_by_barrier(int *a, int *b, int team) {
  std::barrier sync(team);
  std::vector<std::jthread> threads;
  for (int t = 0; t < team; ++t)
    threads.emplace_back([&, t] {
      a[t] = work(t);
      sync.arrive_and_wait();
      b[t] = a[t + 1];
    });
}

void semaphore_as_lock(int sum, int team) {
  std::binary_semaphore turn(1);
  std::vector<std::jthread> threads;
  for (int t = 0; t < team; ++t)
    threads.emplace_back([&, t] {
      turn.acquire();
      sum += t;
      turn.release();
    });
}

void stable_slots_in_deque(int n) {
  std::deque<int> results;
  std::vector<std::jthread> threads;
  for (int i = 0; i < n; ++i)
    threads.emplace_back(
        [&slot = results.emplace_back(), i] { slot = work(i); });
}

void moving_slots_in_vector(int n) {
  std::vector<int> results;
  std::vector<std::jthread> threads;
  for (int i = 0; i < n; ++i)
    threads.emplace_back(
        [&slot = results.emplace_back(), i] { slot = work(i); });
        // CHECK: :[[@LINE-1]]:18: warning: 'results' is modified before the join, while a thread may still be using it{{.*}}[forkjoin-shared-accumulator]
}

static void *read_id(void *id) {
  use(*static_cast<int *>(id));
  return nullptr;
}
void address_of_counter() {
  pthread_t threads[4];
  for (int i = 0; i < 4; ++i)
    pthread_create(&threads[i], nullptr, read_id, &i);
    // CHECK: :[[@LINE-1]]:5: warning: this thread refers to 'i', whose life may end before it is joined{{.*}}[forkjoin-dangling-capture]
  for (pthread_t thread : threads)
    pthread_join(thread, nullptr);
}

void argument_for_each_thread() {
  pthread_t threads[4];
  int ids[4];
  for (int i = 0; i < 4; ++i) {
    ids[i] = i;
    pthread_create(&threads[i], nullptr, read_id, &ids[i]);
  }
  for (pthread_t thread : threads)
    pthread_join(thread, nullptr);
}
