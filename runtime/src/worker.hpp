#ifndef FJ_SRC_WORKER_HPP
#define FJ_SRC_WORKER_HPP

#include "bell.hpp"
#include "job_queue.hpp"
#include "native_thread.hpp"
#include "process.hpp"
#include "sanitizer.hpp"

#include <fj/detail/deque.hpp>
#include <fj/detail/scheduling.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <random>

namespace fj::detail {

/// A worker that accepts one kind of work accepts the kinds above it too.
enum class work_kind : std::uint8_t {
  callback,  ///< Another pool's worker waits for it. Refusing could deadlock.
  forked,    ///< A join waits for it.
  submitted, ///< May be long and unrelated, so a waiting worker leaves it.
};

enum class worker_duty : std::uint8_t {
  on_duty,
  benched, ///< A spare that is not needed now.
  vacant,  ///< A spare without a thread.
};

/// Where a thief looks next.
struct victim_cursor {
  std::size_t &of(work_kind kind) noexcept {
    return kind == work_kind::forked ? deques : backlogs;
  }

  std::size_t deques;
  std::size_t backlogs;
};

// A deque's indices start with the low bits of the epoch, so a job's ticket
// tells which process forked it, at no cost to the fork.
inline constexpr unsigned ticket_epoch_shift = 57;

constexpr std::uint64_t first_ticket(std::uint32_t epoch) noexcept {
  return (std::uint64_t{epoch % 16} << ticket_epoch_shift) + 1;
}

constexpr bool same_epoch(std::uint64_t ticket, std::uint64_t other) noexcept {
  return ticket >> ticket_epoch_shift == other >> ticket_epoch_shift;
}

/// The right to run one task at a time. A thread gains it by taking the worker
/// out of the idle or the sleeping set, and only that thread may use the
/// deque's owner side and the plain fields.
struct worker : deque {
  worker(scheduler &owner, std::size_t position, bool may_bias,
         worker_duty initial)
      : deque(may_bias, first_ticket(process_epoch())), home(owner),
        index(position), duty(initial), random(position + 1) {}

  [[nodiscard]] bool holds(work_kind kind) const noexcept {
    return (kind == work_kind::forked ? size() : backlog.size()) != 0;
  }

  /// Each holder calls these around its tasks.
  void begin_tasks() noexcept {
    show_acquire(&active);
    // Relaxed: pairs with nothing; only the metrics read it.
    active.store(true, std::memory_order_relaxed);
  }
  void end_tasks() noexcept {
    lower_limit(); // So that to withdraw its offer takes no barrier.
    // Relaxed: as above.
    active.store(false, std::memory_order_relaxed);
    show_release(&active);
  }

  scheduler &home;
  const std::size_t index;
  native_thread thread;
  job_queue backlog; ///< Submitted jobs.

  alignas(cache_line) std::atomic<worker_duty> duty;
  std::atomic<bool> active{false};
  std::atomic<bool> blocked{false};       ///< In a managed block.
  std::atomic<bell *> join_bell{nullptr}; ///< Where it is joining or calling.
  std::atomic<std::uint64_t> steals{0};
  std::minstd_rand random;
  victim_cursor victims{index + 1, index + 1};
  unsigned jobs_started = 0;
  unsigned nested_waits = 0;
};

inline worker *current_worker() noexcept {
  return static_cast<worker *>(this_thread().own_deque());
}

} // namespace fj::detail

#endif // FJ_SRC_WORKER_HPP
