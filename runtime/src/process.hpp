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

/// What one copy of the library shows the others. Every version of fj must keep
/// the first two fields.
struct library_copy {
  unsigned version;
  unsigned layout; ///< Differs between builds whose objects differ in size.
  process_state *state;
  thread_state &(*this_thread)() noexcept;
};

/// This copy's pointer to the first copy; null until it has looked.
[[gnu::visibility(
    "hidden")]] extern std::atomic<const library_copy *> first_copy;
[[gnu::cold, gnu::visibility("hidden")]] const library_copy &
find_first_copy() noexcept;

[[gnu::visibility("hidden")]] inline const library_copy &leader() noexcept {
  const library_copy *const known = first_copy.load();
  return known != nullptr ? *known : find_first_copy();
}

inline process_state &process() noexcept { return *leader().state; }
inline thread_state &this_thread() noexcept { return leader().this_thread(); }

} // namespace fj::detail

#endif // FJ_SRC_PROCESS_HPP
