// A second step that is right whatever has happened since, and one that is not.
// RUN: %check forkjoin-check-then-act,forkjoin-inconsistent-lock %s

#include <map>
#include <mutex>
#include <shared_mutex>
#include <vector>

int *make(int key);

class Registry {
  std::shared_mutex mutex;
  std::map<int, int *> items;

  int *find(int key) {
    std::shared_lock hold(mutex);
    const auto found = items.find(key);
    return found == items.end() ? nullptr : found->second;
  }

public:
  int *looksAgain(int key) {
    {
      std::shared_lock hold(mutex);
      if (const auto found = items.find(key); found != items.end())
        return found->second;
    }
    std::unique_lock hold(mutex);
    int *&slot = items[key];
    if (!slot)
      slot = make(key);
    return slot;
  }
  int *overwrites(int key) {
    {
      std::shared_lock hold(mutex);
      if (const auto found = items.find(key); found != items.end())
        return found->second;
    }
    std::unique_lock hold(mutex);
    return items[key] = make(key);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'items' is changed because of what was seen
  }
};

class Account {
  std::mutex mutex;
  long balance = 0;

public:
  long get() { std::lock_guard hold(mutex); return balance; }
  void set(long to) { std::lock_guard hold(mutex); balance = to; }
  // CHECK-DAG: warning: 'balance' is changed because of what was seen
  void deposit(long amount) { set(get() + amount); }
  void copyTo(Account &other) { other.set(get() + 1); }
};

class Table {
  std::shared_mutex resizing;
  std::mutex stripes[8];
  std::vector<int> slots, totals;

public:
  void grow(int size) {
    std::unique_lock hold(resizing);
    slots.resize(size);
    totals.resize(size);
  }
  void add(int at) {
    std::shared_lock hold(resizing);
    std::lock_guard stripe(stripes[at % 8]);
    ++slots[at];
  }
  void total(int at) {
    std::shared_lock hold(resizing);
    ++totals[at];
    // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: 'totals' is written without
  }
};
