#ifndef FJ_SRC_WORKER_HPP
#define FJ_SRC_WORKER_HPP

#include "bell.hpp"
#include "job_queue.hpp"
#include "native_thread.hpp"
#include "process.hpp"

#include <fj/detail/deque.hpp>
#include <fj/detail/scheduling.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <random>

namespace fj::detail {

enum class worker_state : std::uint8_t {
  running, ///< Held by its own thread, or by a caller of pool::invoke.
  idle,    ///< Its thread is watching for work. A caller may take it.
  asleep,  ///< Its thread waits to be made idle. A caller may take it.
  joining, ///< Asleep in a join; wakes for forked work.
  calling, ///< Asleep in a wait during which it only takes callbacks.
  benched, ///< A spare that is not needed now.
  vacant,  ///< A spare without a thread.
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

/// The right to run one task at a time. Only the thread that made the state
/// `running` may use the deque's owner side and the plain fields.
struct worker : deque {
  worker(scheduler &owner, std::size_t position, bool may_bias,
         worker_state initial)
      : deque(may_bias, first_ticket(process_epoch())), home(owner),
        index(position), state(initial), random(position + 1) {}

  scheduler &home;
  const std::size_t index;
  native_thread thread;
  job_queue backlog; ///< Submitted jobs.

  alignas(cache_line) std::atomic<worker_state> state;
  std::atomic<bell *> join_bell{nullptr}; ///< Where it is joining or calling.
  std::atomic<bool> blocked{false};       ///< In a managed block.

  alignas(cache_line) std::atomic<std::uint64_t> steals{0};
  std::minstd_rand random;
  unsigned jobs_started = 0;
  unsigned nested_waits = 0;
};

inline worker *current_worker() noexcept {
  return static_cast<worker *>(this_thread().own_deque());
}

} // namespace fj::detail

#endif // FJ_SRC_WORKER_HPP
