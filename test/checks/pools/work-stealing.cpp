// RUN: %check 'forkjoin-*,-forkjoin-missing-threshold,-forkjoin-false-sharing' %s
// A wrapper that erases types, a deque for each worker, and groups on top.

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

class Action {
  struct Concept {
    virtual ~Concept() = default;
    virtual void act() = 0;
  };
  template <class F> struct Model : Concept {
    explicit Model(F &&given) : held(std::move(given)) {}
    void act() override { held(); }
    F held;
  };
  std::unique_ptr<Concept> erased;

public:
  Action() = default;
  template <class F> Action(F given) : erased(new Model<F>(std::move(given))) {}
  void operator()() { erased->act(); }
};

class Lane {
public:
  void put(Action action) {
    std::lock_guard hold(guard);
    actions.push_front(std::move(action));
  }
  bool take(Action &action) {
    std::lock_guard hold(guard);
    if (actions.empty())
      return false;
    action = std::move(actions.back());
    actions.pop_back();
    return true;
  }

private:
  std::mutex guard;
  std::deque<Action> actions;
};

class Thieves {
public:
  explicit Thieves(unsigned size) : lanes(size) {
    for (unsigned own = 0; own < size; ++own)
      threads.emplace_back([this, own](std::stop_token stop) {
        while (!stop.stop_requested())
          help(own);
      });
  }
  template <class F> void spawn(F work) {
    ++busy;
    lanes[turn++ % lanes.size()].put(std::move(work));
  }
  void quiesce() {
    while (busy != 0)
      help(0);
  }

private:
  void help(unsigned from) {
    Action action;
    for (unsigned step = 0; step < lanes.size(); ++step)
      if (lanes[(from + step) % lanes.size()].take(action)) {
        action();
        --busy;
        return;
      }
    std::this_thread::yield();
  }

  std::vector<Lane> lanes;
  std::atomic<unsigned> turn = 0, busy = 0;
  std::vector<std::jthread> threads;
};

class Batch {
public:
  explicit Batch(Thieves &pool) : pool(pool) {}
  template <class F> void add(F work) {
    ++left;
    pool.spawn([this, work] {
      work();
      --left;
    });
  }
  void sync() {
    while (left != 0)
      std::this_thread::yield();
  }

private:
  Thieves &pool;
  std::atomic<int> left = 0;
};

long racy(Thieves &pool, int n) {
  long total = 0;
  for (int i = 0; i < n; ++i)
    pool.spawn([&, i] { total += i; });
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}'total'
  pool.quiesce();
  return total;
}

long apart(Thieves &pool, long *out, int n) {
  for (int i = 0; i < n; ++i)
    pool.spawn([=] { out[i] += i; });
  pool.quiesce();
  return out[0];
}

long racyBatch(Thieves &pool, int n) {
  long sum = 0;
  Batch batch(pool);
  for (int i = 0; i < n; ++i)
    batch.add([&, i] { sum += i; });
  // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}'sum'
  batch.sync();
  return sum;
}

long halves(Thieves &pool) {
  long low = 0, high = 0;
  Batch batch(pool);
  batch.add([&] { low = 1; });
  batch.add([&] { high = 2; });
  batch.sync();
  return low + high;
}

// The same lane and wrapper, emptied by whoever calls flush.
class Deferred {
public:
  template <class F> void later(F work) { lane.put(std::move(work)); }
  void flush() {
    for (Action action; lane.take(action);)
      action();
  }

private:
  Lane lane;
};

long deferred(Deferred &list, int n) {
  long total = 0;
  for (int i = 0; i < n; ++i)
    list.later([&, i] { total += i; });
  list.flush();
  return total;
}
