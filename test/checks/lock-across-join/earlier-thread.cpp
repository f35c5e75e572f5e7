// RUN: %check forkjoin-lock-across-join %s

#include <memory>
#include <mutex>
#include <thread>

class Loader {
public:
  void load(int page) {
    std::lock_guard hold(mutex);
    if (offset == page)
      return;
    offset = page;
    if (thread.joinable())
      thread.join();
    // CHECK: :[[@LINE-1]]:7: warning: 'mutex' is held while waiting for a thread that locks it too
    thread = std::thread([this] {
      std::lock_guard hold(mutex);
      offset %= 16;
    });
  }

private:
  std::mutex mutex;
  std::thread thread;
  int offset;
};

class PoliteLoader {
public:
  void load() {
    std::lock_guard hold(mutex);
    if (busy)
      return;
    busy = true;
    if (thread.joinable())
      thread.join();
    thread = std::thread([this] {
      std::lock_guard hold(mutex);
      busy = false;
    });
  }

private:
  std::mutex mutex;
  std::thread thread;
  bool busy;
};

class BehindPointers {
  std::mutex mutex;
  std::unique_ptr<std::thread> locking, idle;

public:
  void start() {
    locking = std::make_unique<std::thread>([this] { std::lock_guard hold(mutex); });
    idle = std::make_unique<std::thread>([] {});
  }
  void stop() {
    std::lock_guard hold(mutex);
    idle->join();
    locking->join();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'mutex' is held while waiting
  }
};
