// Whose lock it is, and which parts it covers.
// RUN: %check forkjoin-inconsistent-lock %s

#include <mutex>
#include <thread>
#include <vector>

using Guard = std::lock_guard<std::mutex>;

class Cache {
public:
  struct Counts {
    int hits, misses;
  };
  void hit() {
    Guard hold(mutex);
    ++counts.hits;
    order.push_back(1);
  }
  Counts snapshot() { return counts; }
  // CHECK: :[[@LINE-1]]:30: warning: 'counts.hits' is read without 'mutex'
  int first() { return order[0]; }
  // CHECK: :[[@LINE-1]]:24: warning: 'order' is read without 'mutex'

private:
  std::mutex mutex;
  Counts counts;
  std::vector<int> order;
};

class Slots {
public:
  void set(int at) {
    Guard hold(mutex);
    slots[at] = 1;
  }
  int size() { return slots.size(); }

private:
  std::mutex mutex;
  std::vector<int> slots;
};

struct Account {
  std::mutex mutex;
  int balance;
  void pay(Account &to) {
    Guard hold(mutex);
    --balance;
    ++to.balance;
    // CHECK: :[[@LINE-1]]:7: warning: 'balance' is written without 'mutex'
  }
  void pay_well(Account &to) {
    std::scoped_lock hold(mutex, to.mutex);
    --balance;
    ++to.balance;
  }
  void hope() {
    std::unique_lock hold(mutex, std::try_to_lock);
    balance = 0;
    // CHECK: :[[@LINE-1]]:5: warning: 'balance' is written without 'mutex'
  }
  struct Session {
    explicit Session(Account &of) : of(of), hold(of.mutex) {}
    void clear() { of.balance = 0; }
    Account &of;
    std::unique_lock<std::mutex> hold;
  };
};

std::mutex items;
struct Item {
  int uses, age;
};
void pin(Item &it) {
  Guard hold(items);
  ++it.uses;
  it.age = 0;
}
void unpin(Item &it) {
  Guard hold(items);
  --it.uses;
}
void touch(Item &it) {
  ++it.age;
  ++it.uses;
  // CHECK: :[[@LINE-1]]:5: warning: 'uses' is written without 'items'
}

class DoubleBuffer {
public:
  void start() {
    writer = std::thread([this] {
      for (;;) {
        {
          Guard hold(mutex);
          front.swap(back);
        }
        back.clear();
      }
    });
  }
  void add() { front.push_back(1); }
  // CHECK: :[[@LINE-1]]:16: warning: 'front' is written without 'mutex'

private:
  std::mutex mutex;
  std::thread writer;
  std::vector<int> front, back;
};

// The lock is for the parallel phase.
struct Symbol {
  std::mutex mutex;
  int rank, uses;
};
void resolve(Symbol **symbols, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    Guard hold(symbols[i]->mutex);
    symbols[i]->rank = i;
    ++symbols[i]->uses;
  }
}
int rank_of(Symbol &symbol) { return symbol.rank; }
void count(Symbol **symbols, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; ++i)
    ++symbols[i]->uses;
  // CHECK: :[[@LINE-1]]:7: warning: 'uses' is written without 'mutex'
}

// Only the setters lock, against each other.
class Labels {
public:
  void set() {
    Guard hold(mutex);
    a = b = c = d = 1;
  }
  int first() { return a; }
  int second() { return b; }
  int third() { return c; }
  void bump() { ++d; }
  // CHECK: :[[@LINE-1]]:19: warning: 'd' is written without 'mutex'

private:
  std::mutex mutex;
  int a, b, c, d;
};

// A name alone makes no evidence.
void acquire_global_lock();
int phase;
void begin() {
  acquire_global_lock();
  phase = 1;
}
int current_phase() { return phase; }

class Borrower {
public:
  void fail() {
    Guard hold(*lent);
    failed = true;
    gate.count = 1;
  }
  void pass() {
    Guard hold(*lent);
    failed = gate.count;
  }
  bool has_failed() { return failed; }
  void forgive() { failed = false; }
  // CHECK: :[[@LINE-1]]:20: warning: 'failed' is written without 'lent'
  void restart() { gate.init(); }

private:
  struct Gate {
    void init() { count = 0; }
    int count;
  };
  std::mutex *lent;
  Gate gate;
  bool failed;
};

struct Index {
  int lookUp(int key);
};

class Store {
public:
  void open() {
    Guard hold(mutex);
    index = new Index;
    cache = new Index;
    spare = new Index;
  }
  void close() {
    Guard hold(mutex);
    index = spare = nullptr;
  }
  void swapCache(Index *fresh) {
    Guard hold(mutex);
    cache = fresh;
  }
  int find(int key) { return index->lookUp(key); }
  int findCached(int key) { return cache->lookUp(key); }
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: 'cache' is read without 'mutex'
  int findIfOpen(int key) { return spare ? spare->lookUp(key) : 0; }
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: 'spare' is read without 'mutex'

private:
  std::mutex mutex;
  Index *index, *cache, *spare;
};

// A once-flag is no lock that a reader could take.
std::once_flag loaded;
bool allowsOldFormats;
void allowOldFormats() {
  std::call_once(loaded, [] { allowsOldFormats = true; });
}
bool accepts(int version) { return version > 2 || allowsOldFormats; }
