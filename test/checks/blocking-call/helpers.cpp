// RUN: %check forkjoin-blocking-call %s

#include <fj/annotations.h>
#include <functional>
#include <stdio.h>
#include <unistd.h>

namespace jobs {
template <class F> FJ_PARALLEL_FOR void for_each_index(int, F f) { f(0); }
template <class F> FJ_MANAGED_BLOCK void compensated(F) {}
template <class F> FJ_OFFLOAD void on_io_thread(F) {}
} // namespace jobs
using namespace jobs;

FJ_BLOCKING int query(int key);
FJ_NONBLOCKING inline void trace() { usleep(1); }

static void pause_briefly() { usleep(10); }
static void pace() { pause_briefly(); }

void chain(int n) {
  for_each_index(n, [](int) { pace(); });
  // CHECK: :[[@LINE-1]]:31: warning: 'pace' sleeps on a pool worker, {{.*}}, or wrap it in 'jobs::compensated'
  // CHECK: :[[@LINE-2]]:3: note: iterations run concurrently here
  // CHECK: :[[@LINE-6]]:22: note: 'pause_briefly' is called here
  // CHECK: :[[@LINE-8]]:31: note: 'usleep' sleeps here
}

void annotated(int n) {
  for_each_index(n, [](int i) { query(i); });
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'query' blocks on a pool worker
  for_each_index(n, [](int) { trace(); });
  for_each_index(n, [](int i) { compensated([i] { query(i); }); });
  for_each_index(n, [](int i) { on_io_thread([i] { query(i); }); });
  query(0);
}

void a_managed_block_covers_only_its_own_thread(int n) {
  compensated([n] {
    for_each_index(n, [](int i) { query(i); });
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'query' blocks
  });
}

struct Lookup {
  void operator()(int i) const { query(i); }
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'query' blocks
};

static auto sleeper(int time) {
  return [time](auto) { usleep(time); };
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'usleep' sleeps
}

static void look_up_in(int table, int key) {
  query(table + key);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'query' blocks
}

void kinds_of_body(int n) {
  for_each_index(n, Lookup{});
  for_each_index(n, sleeper(3));
  for_each_index(n, std::bind(look_up_in, 7, std::placeholders::_1));
  std::function<void(int)> erased = [](int) { sleep(1); };
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'sleep' sleeps
  for_each_index(n, erased);
}

struct Pacer {
  ~Pacer() { usleep(10); }
};

void destructor(int n) {
  for_each_index(n, [](int) { Pacer pacer; });
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: {{.*}}Pacer{{.*}} sleeps
}

static void solve(int i, bool pauses, FILE *dump = nullptr) {
  if (pauses)
    usleep(i);
  if (dump)
    fwrite(&i, sizeof i, 1, dump);
}

void guards(int n) {
  for_each_index(n, [](int i) { solve(i, false); });
  for_each_index(n, [](int i) { solve(i, true); });
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'solve' sleeps
}

struct Source {
  virtual int get(int key) = 0;
};
struct Remote : Source {
  int get(int key) override { return query(key); }
};
struct Computed : Source {
  int get(int key) override { return key; }
};

void overrides(int n, Source &any) {
  for_each_index(n, [&](int i) { any.get(i); });
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: '{{.*}}get' blocks
  Computed computed;
  Source &known = computed;
  for_each_index(n, [&](int i) { known.get(i); });
}

static int setting() {
  static const int loaded = query(0);
  return loaded;
}

void loaded_once(int n, int *out) {
  for_each_index(n, [&](int i) { out[i] = setting(); });
}
