// RUN: %check forkjoin-fork-fork-join,forkjoin-missing-threshold,forkjoin-range-split,forkjoin-unjoined-task %s

#include <algorithm>
#include <functional>
#include <future>
#include <numeric>
#include <thread>
#include <vector>

constexpr auto eager = std::launch::async;
int compute(int);
bool failed();
int left() { return compute(0); }
int right() { return compute(1); }

int both_halves() {
  auto x = std::async(eager, left);
  auto y = std::async(eager, right);
  return x.get() + y.get();
}
// CHECK: :[[@LINE-3]]:12: warning: the parent forks every piece and then only waits{{.*}} [forkjoin-fork-fork-join]

int one_half() {
  auto x = std::async(eager, left);
  int y = right();
  return x.get() + y;
}

int joined_at_once() { return std::async(eager, left).get() + right(); }
// CHECK: :[[@LINE-1]]:31: warning: this thread is joined before the parent does anything else{{.*}} [forkjoin-fork-fork-join]

void discarded() {
  (void)std::async(eager, left);
  right();
}
// CHECK: :[[@LINE-3]]:9: warning: the result of 'std::async' is discarded and its destructor waits{{.*}} [forkjoin-fork-fork-join]

int deferred() {
  auto x = std::async(std::launch::deferred, left);
  return x.get();
}

bool with_a_timeout() {
  auto x = std::async(eager, left);
  return x.wait_for(std::chrono::seconds(1)) == std::future_status::ready;
}

void two_threads() {
  std::thread x(left);
  std::thread y(right);
  x.join();
  y.join();
}
// CHECK: :[[@LINE-4]]:15: warning: the parent forks every piece and then only waits{{.*}} [forkjoin-fork-fork-join]

void temporary_thread() {
  std::jthread{left};
  right();
}
// CHECK: :[[@LINE-3]]:3: warning: the result of 'std::jthread' is discarded and its destructor waits{{.*}} [forkjoin-fork-fork-join]

void early_return() {
  std::thread thread(left);
  if (failed())
    return;
  right();
  thread.join();
}
// CHECK: :[[@LINE-4]]:5: warning: 'thread' is destroyed here while its thread may still be running{{.*}} [forkjoin-unjoined-task]

void early_throw() {
  std::thread thread(left);
  if (failed())
    throw 1;
  right();
  thread.join();
}
// CHECK: :[[@LINE-4]]:5: warning: an exception here destroys 'thread' while its thread may still be running; join it on every path{{.*}} [forkjoin-unjoined-task]
// CHECK: :[[@LINE-7]]:15: note: the thread is started here

void joins_itself() {
  std::jthread thread(left);
  if (failed())
    return;
  right();
}

void detached() { std::thread(left).detach(); }

std::thread returned() {
  std::thread thread(left);
  right();
  return thread;
}

void moved_to_an_owner(std::vector<std::thread> &all) {
  std::thread thread(left);
  all.push_back(std::move(thread));
}

void joined_if_started(bool wanted) {
  std::thread thread;
  if (wanted)
    thread = std::thread(left);
  right();
  if (thread.joinable())
    thread.join();
}

void list_never_joined(int n) {
  std::vector<std::thread> threads;
  for (int i = 0; i < n; ++i)
    threads.emplace_back(compute, i);
}
// CHECK: :[[@LINE-2]]:5: warning: 'threads' is destroyed while its thread may still be running{{.*}} [forkjoin-unjoined-task]

void list_joined(int n) {
  std::vector<std::thread> threads;
  for (int i = 0; i < n; ++i)
    threads.emplace_back(compute, i);
  for (auto &thread : threads)
    thread.join();
}

void list_joined_by_an_algorithm(int n) {
  std::vector<std::thread> threads;
  for (int i = 0; i < n; ++i)
    threads.emplace_back(compute, i);
  std::for_each(threads.begin(), threads.end(),
                std::mem_fn(&std::thread::join));
}

void may_throw() {
  if (failed())
    throw 1;
}

void exception_unseen() {
  auto result = std::async(eager, may_throw);
  right();
}
// CHECK: :[[@LINE-3]]:17: warning: the result of 'std::async' is never asked for, so an exception from the thread is lost; keep it, and join it{{.*}} [forkjoin-unjoined-task]
// CHECK: note: an exception is thrown here

void exception_seen() {
  auto result = std::async(eager, may_throw);
  right();
  result.get();
}

void nothing_to_see() {
  auto result = std::async(eager, left);
  right();
}

long fibonacci(int n) {
  if (n < 2)
    return n;
  auto x = std::async(eager, fibonacci, n - 1);
  long y = fibonacci(n - 2);
  return x.get() + y;
}
// CHECK: :[[@LINE-4]]:12: warning: 'fibonacci' keeps forking down to a size of 2{{.*}} [forkjoin-missing-threshold]

long cut_by_policy(int n) {
  if (n < 2)
    return n;
  auto x =
      std::async(n > 30 ? eager : std::launch::deferred, cut_by_policy, n - 1);
  long y = cut_by_policy(n - 2);
  return x.get() + y;
}

void cut_by_threads(int *p, int n, int threads) {
  if (threads <= 1)
    return std::sort(p, p + n);
  std::thread other(cut_by_threads, p, n / 2, threads / 2);
  cut_by_threads(p + n / 2, n - n / 2, threads - threads / 2);
  other.join();
  std::inplace_merge(p, p + n / 2, p + n);
}

long skips_the_middle(const long *first, const long *last) {
  if (last - first < 10000)
    return std::accumulate(first, last, 0L);
  const long *mid = first + (last - first) / 2;
  auto x = std::async(eager, skips_the_middle, mid + 1, last);
  long y = skips_the_middle(first, mid);
  return y + x.get();
}
// CHECK: :[[@LINE-4]]:12: warning: for 10000 elements, index 5000 is in no piece{{.*}} [forkjoin-range-split]

long adds_the_middle(const long *first, const long *last) {
  if (last - first < 10000)
    return std::accumulate(first, last, 0L);
  const long *mid = first + (last - first) / 2;
  auto x = std::async(eager, adds_the_middle, mid + 1, last);
  long y = adds_the_middle(first, mid);
  return y + *mid + x.get();
}
