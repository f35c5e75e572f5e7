// All of the runtime's global state.
//
// A process may hold many copies of this library, one in each module that links
// it statically. They all use the state of the first, so no other file may have
// a mutable static or thread-local variable.
#ifndef FJ_SRC_PROCESS_HPP
#define FJ_SRC_PROCESS_HPP

#include "bell.hpp"
#include "made_once.hpp"
#include "thread_state.hpp"

#include <fj/detail/job.hpp>

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>

namespace fj {
class pool;
} // namespace fj

namespace fj::detail {

class timer;
struct thread_numbers;

struct process_state {
  struct alignas(cache_line) padded_mutex {
    std::mutex mutex;
  };

  static constexpr unsigned bell_index_bits = 12;

  std::atomic<thread_state &(*)() noexcept> this_thread{nullptr};
  std::uint32_t forks = 0; ///< How many calls of fork(2) led to this process.
  std::atomic<bool> handles_forks{false};
  std::atomic<bool> has_barrier{false}; ///< Some pool relies on it.
  made_once<pool> common;
  made_once<timer> only_timer;

  std::mutex numbers_mutex;
  thread_numbers *numbers = nullptr;

  alignas(cache_line) std::array<bell, 1U << bell_index_bits> bells;
  /// A prime count, since addresses are multiples of a power of two.
  std::array<padded_mutex, 251> state_guards;
};

/// This copy's pointer to the first copy's state; null until it has looked.
[[gnu::visibility("hidden")]] extern std::atomic<process_state *> known_process;
[[gnu::cold, gnu::visibility("hidden")]] process_state &find_process() noexcept;

inline process_state &process() noexcept {
  process_state *const known = known_process.load();
  return known != nullptr ? *known : find_process();
}

inline thread_state &this_thread() noexcept {
  return process().this_thread.load()();
}

} // namespace fj::detail

#endif // FJ_SRC_PROCESS_HPP
