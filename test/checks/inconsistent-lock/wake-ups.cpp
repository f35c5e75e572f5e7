// RUN: %check forkjoin-inconsistent-lock %s

#include <atomic>
#include <condition_variable>
#include <mutex>

class Stage {
public:
  void await() {
    std::unique_lock hold(mutex);
    changed.wait(hold, [this] { return stop.load(); });
  }
  void poll() {
    std::unique_lock hold(mutex);
    other.wait_for(hold, std::chrono::seconds(1), [this] { return paused.load(); });
  }
  ~Stage() {
    stop = true;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'stop' is written without 'mutex', so a thread that is about to wait for it can miss the signal
    changed.notify_all();
  }
  void stop_under_lock() {
    std::unique_lock hold(mutex);
    stop = true;
    hold.unlock();
    changed.notify_all();
  }
  void stop_and_pass_the_lock() {
    stop = true;
    { std::lock_guard hold(mutex); }
    changed.notify_all();
  }
  void restart() {
    stop = false;
    other.notify_all();
  }
  void pause() {
    paused = true;
    other.notify_all();
  }
  bool stopped() { return stop; }

private:
  std::mutex mutex;
  std::condition_variable changed, other;
  std::atomic<bool> stop, paused;
};
