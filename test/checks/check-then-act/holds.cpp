// Decisions that span two holds of a lock.
// RUN: %check forkjoin-check-then-act %s

#include <atomic>
#include <map>
#include <mutex>
#include <vector>

using Guard = std::lock_guard<std::mutex>;
int work(int);

class Store {
public:
  bool empty() {
    Guard hold(mutex);
    return stack.empty();
  }
  void pop() {
    if (empty())
      return;
    Guard hold(mutex);
    stack.pop_back();
    // CHECK: :[[@LINE-1]]:5: warning: 'stack' is changed because of what was seen
  }
  void drain(std::vector<int> &into) {
    if (empty())
      return;
    Guard hold(mutex);
    into.swap(stack);
  }
  void fill(int key) {
    {
      Guard hold(mutex);
      if (cache.count(key))
        return;
    }
    const int value = work(key);
    Guard hold(mutex);
    cache.emplace(key, value);
  }
  void reserve_and_give_back(int bytes) {
    {
      Guard hold(mutex);
      if (used + bytes > 99)
        return;
      used += bytes;
    }
    if (work(bytes)) {
      Guard hold(mutex);
      used -= bytes;
    }
  }
  void make_table() {
    if (table)
      return;
    Guard hold(mutex);
    table = new int[9];
    // CHECK: :[[@LINE-1]]:5: warning: 'table' is set because it was empty before 'mutex' was taken
  }
  void make_table_once() {
    if (table)
      return;
    Guard hold(mutex);
    if (!table)
      table = new int[9];
  }

private:
  std::mutex mutex;
  std::vector<int> stack;
  std::map<int, int> cache;
  int used, *table;
};

std::mutex door;
int guests;

void admit() {
  door.lock();
  const bool full = guests >= 100;
  door.unlock();
  if (full)
    return;
  Guard hold(door);
  ++guests;
  // CHECK: :[[@LINE-1]]:5: warning: 'guests' is changed because of what was seen
}

void relax(const int *target, std::atomic<int> *distance, std::atomic<int> *own, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    const int found = work(i);
    if (found < distance[target[i]])
      distance[target[i]] = found;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'distance' is read and then changed in two atomic steps
    if (found < own[i])
      own[i] = found;
  }
}
