#ifndef FJ_SRC_ASYNC_SPIN_HPP
#define FJ_SRC_ASYNC_SPIN_HPP

#include "../barrier.hpp"

#include <chrono>
#include <mutex>
#include <sched.h>

namespace fj::detail {

/// Watches a condition for about as long as a sleep and a wake-up would take.
/// False if it is time to sleep.
template <class Condition> bool spin_until(Condition condition) noexcept {
  constexpr unsigned spins = 32;
  for (unsigned round = 0; round < spins; ++round) {
    if (condition())
      return true;
    cpu_relax();
  }
  // By the clock, since on a busy machine one yield can take milliseconds.
  using clock = std::chrono::steady_clock;
  const auto deadline = clock::now() + std::chrono::microseconds(20);
  do {
    sched_yield();
    if (condition())
      return true;
  } while (clock::now() < deadline);
  return false;
}

/// For a mutex that is held for much less time than a sleep on it would take.
inline void spin_then_lock(std::unique_lock<std::mutex> &lock) noexcept {
  constexpr unsigned longest_pause = 128;
  for (unsigned pause = 4; pause <= longest_pause; pause *= 2) {
    if (lock.try_lock())
      return;
    for (unsigned round = 0; round < pause; ++round)
      cpu_relax();
  }
  lock.lock();
}

} // namespace fj::detail

#endif // FJ_SRC_ASYNC_SPIN_HPP
