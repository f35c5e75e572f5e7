#include <fj/detail/async/timer.hpp>
#include <fj/manual_clock.hpp>

#include "../native_thread.hpp"
#include "../process.hpp"
#include "timer_wheel.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <span>
#include <stdexcept>

namespace fj {
namespace detail {

class timer {
public:
  static timer &instance() {
    return process().only_timer.get([] { return new timer; });
  }

  [[nodiscard]] instant now() const noexcept {
    const instant stopped = stopped_at_.load();
    return stopped != never ? stopped : real_time() + lead_.load();
  }

  void arm(alarm &set) noexcept {
    const std::scoped_lock lock(mutex_);
    wheel_.insert(set);
    ++pending_;
    if (set.deadline < wakes_at_) {
      wakes_at_ = set.deadline;
      changed_.notify_one();
    }
  }

  bool disarm(alarm &set) noexcept {
    const std::scoped_lock lock(mutex_);
    if (!set.linked())
      return false;
    set.unlink();
    --pending_;
    return true;
  }

  std::size_t pending() noexcept {
    const std::scoped_lock lock(mutex_);
    return pending_;
  }

  void stop_clock() {
    const std::scoped_lock lock(mutex_);
    if (stopped_at_.load() != never)
      throw std::logic_error("fj: there is a manual_clock already");
    stopped_at_.store(now());
  }

  void advance(std::chrono::nanoseconds time) {
    constexpr instant year =
        std::chrono::nanoseconds(std::chrono::years(1)).count();
    const std::scoped_lock firing(firing_mutex_);
    if (stopped_at_.load() == never)
      throw std::logic_error(
          "fj: this manual_clock belongs to the parent process");
    const instant later = stopped_at_.load() + time.count();
    if (later > real_time() + 300 * year)
      throw std::out_of_range("fj: the clock cannot be 300 years ahead");
    stopped_at_.store(later);
    fire_due();
  }

  void restart_clock() noexcept {
    const std::scoped_lock lock(mutex_);
    if (stopped_at_.load() == never)
      return; // It was stopped in a parent process.
    lead_.store(stopped_at_.load() - real_time());
    stopped_at_.store(never);
    changed_.notify_one();
  }

private:
  timer() {
    const auto entry = [](void *self) -> void * {
      this_thread().started_by_runtime = true;
      static_cast<timer *>(self)->serve();
    };
    thread_.start(entry, this, {"fj-timer"}, 0);
  }

  static instant real_time() noexcept {
    return std::chrono::nanoseconds(
               std::chrono::steady_clock::now().time_since_epoch())
        .count();
  }

  [[noreturn]] void serve() noexcept {
    for (;;) {
      sleep_until_due();
      const std::scoped_lock firing(firing_mutex_);
      fire_due();
    }
  }

  void sleep_until_due() noexcept {
    constexpr instant longest_wait = std::uint64_t{1} << 60;
    std::unique_lock lock(mutex_);
    for (;;) {
      const instant time = now();
      wakes_at_ = wheel_.next_deadline();
      if (wakes_at_ <= time)
        break;
      if (stopped_at_.load() != never)
        wakes_at_ = never;
      changed_.wait_for(lock, std::chrono::nanoseconds(
                                  std::min(wakes_at_ - time, longest_wait)));
      wakes_at_ = 0;
    }
    wakes_at_ = 0;
  }

  // Alarms fire outside the lock, in batches, so that they can set others.
  void fire_due() noexcept {
    std::array<alarm *, 64> batch{};
    std::size_t count = 0;
    do {
      {
        const std::scoped_lock lock(mutex_);
        const instant time = now();
        for (count = 0; count < batch.size(); ++count)
          if ((batch[count] = wheel_.pop_due(time)) == nullptr)
            break;
        pending_ -= count;
      }
      for (alarm *const due : std::span(batch).first(count))
        due->fire(*due);
    } while (count == batch.size());
  }

  std::mutex firing_mutex_; // Taken before mutex_.
  std::mutex mutex_;
  std::condition_variable changed_;
  timer_wheel wheel_;
  std::size_t pending_ = 0;
  instant wakes_at_ = 0; // 0 while the thread is awake.

  std::atomic<instant> stopped_at_{never};
  std::atomic<instant> lead_{0}; // Over real time, modulo 2^64.
  native_thread thread_;
};

instant deadline_after(std::chrono::nanoseconds delay) {
  return timer::instance().now() + delay.count();
}

void arm(alarm &set) noexcept { timer::instance().arm(set); }

bool disarm(alarm &set) noexcept { return timer::instance().disarm(set); }

void advance_clock(std::chrono::nanoseconds time) {
  timer::instance().advance(time);
}

} // namespace detail

manual_clock::manual_clock() { detail::timer::instance().stop_clock(); }

manual_clock::~manual_clock() { detail::timer::instance().restart_clock(); }

std::size_t manual_clock::pending() const {
  return detail::timer::instance().pending();
}

} // namespace fj
