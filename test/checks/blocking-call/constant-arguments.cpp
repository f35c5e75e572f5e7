// RUN: %check forkjoin-blocking-call %s

// Constant arguments of class type exclude a branch, as numbers do.

#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <fj/loops.hpp>
#include <fstream>
#include <optional>
#include <string_view>
#include <thread>

using namespace std::chrono_literals;

void pause_for(std::chrono::milliseconds delay = 0ms) {
  if (delay > 0ms)
    std::this_thread::sleep_for(delay);
}
void pause_by_count(std::chrono::milliseconds delay = {}) {
  if (delay.count() != 0)
    std::this_thread::sleep_for(delay);
}
void dump(int value, const std::string &path = "") {
  if (!path.empty())
    std::ofstream(path) << value;
}
void pause_if_named(std::string_view name = {}) {
  if (!name.empty())
    std::this_thread::sleep_for(1ms);
}
void pause_if_given(std::optional<int> delay = std::nullopt) {
  if (delay)
    std::this_thread::sleep_for(*delay * 1ms);
}
void retry(int times) {
  for (int attempt = 0; attempt < times; ++attempt)
    std::this_thread::sleep_for(1ms);
}
struct Inbox {
  bool has_mail(std::chrono::milliseconds patience) {
    std::unique_lock guard(mutex);
    return arrived.wait_for(guard, patience, [&] { return count > 0; });
  }
  std::mutex mutex;
  std::condition_variable arrived;
  int count;
};

void all_excluded(Inbox &inbox, int n) {
  fj::parallel_for(0, n, [&](int i) {
    pause_for();
    pause_for(0s);
    pause_by_count();
    dump(i);
    pause_if_named();
    pause_if_named("");
    pause_if_given();
    retry(0);
    inbox.has_mail(0ms);
  });
}

void none_excluded(Inbox &inbox, int n) {
  fj::parallel_for(0, n, [&](int i) {
    pause_for(1s);
    pause_by_count(5ms);
    dump(i, "out");
    pause_if_named("slow");
    pause_if_given(5);
    retry(1);
    inbox.has_mail(5ms);
  });
}
// CHECK: :[[@LINE-9]]:5: warning: 'pause_for' sleeps on a pool worker, which stalls every other user of the pool
// CHECK: :[[@LINE-9]]:5: warning: 'pause_by_count' sleeps on a pool worker, which stalls every other user of the pool
// CHECK: :[[@LINE-9]]:5: warning: 'dump' waits for file I/O on a pool worker, which stalls every other user of the pool
// CHECK: :[[@LINE-9]]:5: warning: 'pause_if_named' sleeps on a pool worker, which stalls every other user of the pool
// CHECK: :[[@LINE-9]]:5: warning: 'pause_if_given' sleeps on a pool worker, which stalls every other user of the pool
// CHECK: :[[@LINE-9]]:5: warning: 'retry' sleeps on a pool worker, which stalls every other user of the pool
// CHECK: :[[@LINE-9]]:5: warning: 'Inbox::has_mail' waits for a signal from another thread on a pool worker, which stalls every other user of the pool

struct Logger {
  void warn(int code) { std::fprintf(stream, "%d\n", code); }
  std::FILE *stream = stderr;
};
struct Archive {
  void store(int code) { std::fprintf(stream, "%d\n", code); }
  std::FILE *stream;
};
void logs_and_stores(Logger &log, Archive &archive, int n) {
  fj::parallel_for(0, n, [&](int i) {
    log.warn(i);
    archive.store(i);
  });
}
// CHECK: :[[@LINE-3]]:5: warning: 'Archive::store' waits for file I/O on a pool worker, which stalls every other user of the pool
