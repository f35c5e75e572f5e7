// RUN: %check 'forkjoin-*,-forkjoin-missing-threshold,-forkjoin-false-sharing' %s
// A queue in a base class, task objects that are given ranges, and a queue for
// each key.

#include <algorithm>
#include <atomic>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

struct Sweep {
  virtual void over(int from, int to) = 0;
  int size = 1000;
  std::atomic<int> left = 0;
};

class Board {
public:
  void pin(Sweep *sweep) {
    std::lock_guard hold(guard);
    for (int from = 0; from < sweep->size; from += 16)
      pieces.push_back({sweep, from, std::min(from + 16, sweep->size)});
  }
  void await(Sweep *sweep) {
    while (sweep->left != 0)
      takeOne();
  }

protected:
  void takeOne() {
    std::unique_lock hold(guard);
    const Piece piece = pieces.back();
    pieces.pop_back();
    hold.unlock();
    piece.of->over(piece.from, piece.to);
    --piece.of->left;
  }

private:
  struct Piece {
    Sweep *of;
    int from, to;
  };
  std::mutex guard;
  std::vector<Piece> pieces;
};

class StaffedBoard : public Board {
public:
  explicit StaffedBoard(int size) {
    while (size--)
      staff.emplace_back([this] {
        while (true)
          takeOne();
      });
  }

private:
  std::vector<std::jthread> staff;
};

struct Sum : Sweep {
  void over(int from, int to) override {
    for (int i = from; i < to; ++i)
      total += i;
    // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}total'
  }
  long total = 0;
};

struct Fill : Sweep {
  void over(int from, int to) override {
    for (int i = from; i < to; ++i)
      out[i] += i;
  }
  long *out = nullptr;
};

long sweeps(Board &board, long *out) {
  Sum sum;
  board.pin(&sum);
  board.await(&sum);
  Fill fill;
  fill.out = out;
  board.pin(&fill);
  board.await(&fill);
  return sum.total + out[0];
}

class Shards {
public:
  explicit Shards(int size) : shards(size) {
    for (Shard &own : shards)
      threads.emplace_back([&own] {
        while (true) {
          std::unique_lock hold(own.guard);
          const std::function<void()> next = own.jobs.back();
          own.jobs.pop_back();
          hold.unlock();
          next();
        }
      });
  }
  void route(unsigned key, std::function<void()> job) {
    Shard &chosen = shards[key % shards.size()];
    std::lock_guard hold(chosen.guard);
    chosen.jobs.push_back(std::move(job));
  }

private:
  struct Shard {
    std::mutex guard;
    std::vector<std::function<void()>> jobs;
  };
  std::vector<Shard> shards;
  std::vector<std::jthread> threads;
};

long ofOneKey, ofAllKeys;

void keys(Shards &shards, unsigned key, unsigned n) {
  for (unsigned i = 0; i < n; ++i) {
    shards.route(key, [] { ++ofOneKey; });
    shards.route(i, [] { ++ofAllKeys; });
    // CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}'ofAllKeys'
  }
}
