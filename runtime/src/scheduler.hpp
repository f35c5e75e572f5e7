// docs/fj-internals.md explains how the parts fit together.
#ifndef FJ_SRC_SCHEDULER_HPP
#define FJ_SRC_SCHEDULER_HPP

#include "child_process.hpp"
#include "job_queue.hpp"
#include "worker.hpp"
#include "worker_set.hpp"

#include <fj/detail/handler.hpp>
#include <fj/detail/latch.hpp>
#include <fj/pool.hpp>

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

namespace fj::detail {

/// Totals that only slow paths touch.
struct alignas(cache_line) event_counts {
  std::atomic<std::uint64_t> failures{0};
  std::atomic<std::uint64_t> cancellations{0};
  std::atomic<std::uint64_t> blocks_at_cap{0};
  std::atomic<std::uint64_t> computations{0};
  std::atomic<std::chrono::nanoseconds::rep> computation_time{0};
  std::atomic<std::chrono::nanoseconds::rep> longest_computation{0};
};

class scheduler {
public:
  // lifetime.cpp
  explicit scheduler(pool_options chosen);
  scheduler(const scheduler &) = delete;
  scheduler &operator=(const scheduler &) = delete;
  ~scheduler();

  // scheduler.cpp
  void post(job &posted, work_kind kind);
  void invoke(job &root, latch &pending);
  void run(job &found) const noexcept;
  void help_until(worker &self, latch &pending, work_kind accepted) noexcept;

  // offers.cpp
  void offer(worker &self, work_kind kind) noexcept;

  // sleep.cpp
  void wake_one(work_kind kind) noexcept;

  // spares.cpp
  void begin_blocking() noexcept;
  void end_blocking() noexcept;

  // metrics.cpp
  [[nodiscard]] pool_metrics metrics() const noexcept;

  const shared_handler handler; ///< Moved out of the options.
  const pool_options options;
  const birthplace origin;
  bool never_destroyed = false; ///< Set before any task runs.
  event_counts events;

  /// Counts the workers that are awake or in a task, and the outside threads
  /// that are using the pool. When it is done, no work is left anywhere.
  alignas(cache_line) latch activity{0};

private:
  [[nodiscard]] std::span<const std::unique_ptr<worker>>
  workers() const noexcept {
    return {workers_.data(), worker_count_.load()};
  }
  [[nodiscard]] bool is_spare(const worker &self) const noexcept {
    return self.index >= options.parallelism;
  }
  worker_set &offers_of(work_kind kind) noexcept {
    return kind == work_kind::forked ? offered_deques_ : offered_backlogs_;
  }

  // lifetime.cpp
  worker &add_worker(worker_duty initial);
  void start_thread(worker &self);
  void stop_threads() noexcept;

  // scheduler.cpp
  void work(worker &self) noexcept;
  void work_until_asleep(worker &self) noexcept;
  [[nodiscard]] bool has_queued(work_kind accepted) const noexcept;
  bool sees_work(const worker &self, victim_cursor &cursor) noexcept;
  job *find_job(worker &self, work_kind accepted) noexcept;
  job *find_submitted(worker &self) noexcept;
  job *take_half(worker &self, job_queue &from, std::size_t limit) noexcept;

  // offers.cpp
  bool withdraw_offer(worker &from, work_kind kind) noexcept;
  void withdraw_own_offers(worker &self) noexcept;
  bool withdraw_all_offers(work_kind kind, const worker &self) noexcept;
  worker *next_victim(const worker &self, victim_cursor &cursor,
                      work_kind kind) noexcept;
  job *steal(worker &self, work_kind kind) noexcept;

  // sleep.cpp
  worker *take_first(worker_set &from,
                     std::size_t end = worker_set::none) noexcept;
  void wake(worker &sleeper) noexcept;
  worker *borrow_worker() noexcept;
  void fall_asleep(worker &self) noexcept;
  bool sleep_in_wait(worker &self, latch &pending, work_kind accepted) noexcept;
  bool last_look_finds(work_kind accepted, const worker &self) noexcept;
  bool await_wake(worker &self) noexcept;

  // spares.cpp
  [[nodiscard]] bool is_surplus(const worker &self) const noexcept;
  bool enlist_spare() noexcept;
  bool try_bench(worker &self) noexcept;
  bool await_duty(worker &self) noexcept;

  alignas(cache_line) const bool has_process_barrier_;
  std::vector<std::unique_ptr<worker>> workers_; // Sized once; spares go last.
  std::atomic<std::size_t> worker_count_{0};
  std::atomic<bool> stopping_{false};

  // A worker that is on duty and in none of these four is running.
  worker_set idle_{workers_.size()};    // Its thread is watching for work.
  worker_set asleep_{workers_.size()};  // Its thread waits for it to be idle.
  worker_set joining_{workers_.size()}; // Asleep in a join; wakes for forks.
  worker_set calling_{workers_.size()}; // The same, but only for callbacks.

  worker_set offered_deques_{workers_.size()};
  worker_set offered_backlogs_{workers_.size()};

  job_queue callbacks_;
  job_queue outside_forks_;
  job_queue submissions_;

  alignas(cache_line) std::mutex spares_mutex_; // Guards changes to these two.
  std::atomic<std::size_t> blocked_{0};
  std::atomic<std::size_t> spares_on_duty_{0};

  const thread_traits thread_traits_;
};

} // namespace fj::detail

#endif // FJ_SRC_SCHEDULER_HPP
