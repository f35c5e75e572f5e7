// RUN: %check forkjoin-inconsistent-lock %s

#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>
#include <shared_mutex>
#include <thread>
#include <vector>

class Ledger {
public:
  Ledger() { balance = 1; }
  ~Ledger() { entries.clear(); }
  void deposit(int amount) {
    std::lock_guard hold(mutex);
    book(amount * rate);
    ++visits;
  }
  void withdraw(int amount) {
    std::lock_guard hold(mutex);
    book(-amount * rate);
  }
  int last() {
    std::lock_guard hold(mutex);
    return entries.back() + balance;
  }
  void reset() { balance = 0; }
  // CHECK: :[[@LINE-1]]:18: warning: 'balance' is written without 'mutex', which guards it elsewhere; take it here too [forkjoin-inconsistent-lock]
  // CHECK: note: 'mutex' is held here, as at 2 of its 3 uses
  int constant() const { return rate; }
  int counted() const { return visits; }
  void trim_locked() { entries.pop_back(); }

private:
  void book(int amount) {
    balance += amount;
    entries.push_back(amount);
  }
  std::mutex mutex;
  std::vector<int> entries;
  int balance, rate = 2;
  std::atomic<int> visits;
};

class Journal {
public:
  void add(int line) {
    std::lock_guard hold(mutex);
    append(line);
  }
  void add_two(int line) {
    std::lock_guard hold(mutex);
    append(line);
    append(line);
  }
  void add_quickly(int line) { append(line); }
  // CHECK: :[[@LINE-1]]:32: warning: 'lines' is written below this call without 'mutex', which other callers hold

private:
  void append(int line) { lines.push_back(line); }
  std::mutex mutex;
  std::vector<int> lines;
};

class Index {
public:
  void put(int key) {
    std::unique_lock hold(mutex);
    table[key] = 1;
  }
  bool has(int key) {
    std::shared_lock hold(mutex);
    return table.count(key);
  }
  void drop(int key) {
    std::shared_lock hold(mutex);
    table.erase(key);
    // CHECK: :[[@LINE-1]]:5: warning: 'table' is written without 'mutex'
  }

private:
  std::shared_mutex mutex;
  std::map<int, int> table;
};

class Meter {
public:
  void start() {
    ticks = 0;
    worker = std::thread([this] {
      while (!done) {
        std::lock_guard hold(mutex);
        ++ticks;
      }
    });
  }
  int stop() {
    done = true;
    worker.join();
    return ticks;
  }
  int peek() const { return ticks; }
  // CHECK: :[[@LINE-1]]:29: warning: 'ticks' is read without 'mutex'

private:
  std::mutex mutex;
  std::thread worker;
  std::atomic<bool> done;
  int ticks;
};

// One lock among many uses is no rule.
class Mostly {
public:
  void a() { ++count; }
  void b() { count += 2; }
  void c() { count += 3; }
  void d() {
    std::lock_guard hold(mutex);
    count = 0;
  }

private:
  std::mutex mutex;
  int count;
};

class Lazy {
public:
  int get(int key) {
    {
      std::lock_guard hold(mutex);
      if (!table)
        table = new int[9];
    }
    return table[key];
  }

private:
  std::mutex mutex;
  int *table = nullptr;
};

class Declared {
public:
  void bump() { ++hits; }
  // CHECK: :[[@LINE-1]]:19: warning: 'hits' is written without 'mutex'
  void other() {
    std::lock_guard hold(mutex);
    ++misses;
  }

private:
  std::mutex mutex;
  int hits __attribute__((guarded_by(mutex))), misses;
};

// The writer at the head of the queue has the file to itself.
class GroupCommit {
public:
  void write(int ticket) {
    std::unique_lock hold(mutex);
    while (turn != ticket)
      changed.wait(hold);
    file = file + 1;
    hold.unlock();
    use(file);
    written += 1;
    // CHECK: :[[@LINE-1]]:5: warning: 'written' is written without 'mutex'
    hold.lock();
    ++turn;
  }
  void roll() {
    std::lock_guard hold(mutex);
    file = written;
  }

private:
  static void use(int);
  std::mutex mutex;
  std::condition_variable changed;
  int turn, file, written;
};
