// RUN: %check 'forkjoin-*,-forkjoin-missing-threshold,-forkjoin-false-sharing' %s
// No queue: all threads read one body, and claim ranges of it.

#include <algorithm>
#include <atomic>
#include <barrier>
#include <functional>
#include <thread>
#include <vector>

class Gang {
public:
  explicit Gang(int size) : gate(size + 1) {
    for (int id = 0; id < size; ++id)
      threads.emplace_back([this, id] { pull(id); });
  }
  void split(long count, const std::function<void(long, long, int)> &body) {
    current = &body;
    limit = count;
    next = 0;
    gate.arrive_and_wait();
    gate.arrive_and_wait();
  }
  void tiles(int width, int height, std::function<void(int, int)> body) {
    split(height, [&](long from, long to, int) {
      for (long y = from; y < to; ++y)
        for (int x = 0; x < width; ++x)
          body(x, y);
    });
  }

private:
  void pull(int id) {
    while (true) {
      gate.arrive_and_wait();
      for (long from; (from = next.fetch_add(64)) < limit;)
        (*current)(from, std::min(from + 64, limit), id);
      gate.arrive_and_wait();
    }
  }

  std::barrier<> gate;
  const std::function<void(long, long, int)> *current = nullptr;
  std::atomic<long> next = 0;
  long limit = 0;
  std::vector<std::thread> threads;
};

long racy(Gang &gang, const int *x, long n) {
  long total = 0;
  gang.split(n, [&](long from, long to, int) {
    for (long i = from; i < to; ++i)
      total += x[i];
    // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}'total'
  });
  return total;
}

long perWorker(Gang &gang, int *x, long *sums, long n) {
  gang.split(n, [&](long from, long to, int id) {
    for (long i = from; i < to; ++i)
      sums[id] += x[i]++;
  });
  return sums[0];
}

void pastTheEnd(Gang &gang, int *x, long n) {
  gang.split(n, [&](long from, long to, int) {
    for (long i = from; i < to; ++i)
      x[i] = x[i + 1];
    // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}overlapping-access
  });
}

int image(Gang &gang, int *pixels) {
  int lit = 0;
  gang.tiles(640, 480, [&](int x, int y) { pixels[640 * y + x] += 1; });
  gang.tiles(640, 480, [&](int x, int y) { lit += pixels[640 * y + x]; });
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}'lit'
  return lit;
}
