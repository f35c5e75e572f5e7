#ifndef FJ_DETAIL_LATCH_HPP
#define FJ_DETAIL_LATCH_HPP

#include <atomic>
#include <cstdint>

namespace fj::detail {

/// Moves the cost of a fence from the thread that finishes some latches to the
/// rare other thread that waits for them.
class latch_watchers {
public:
  /// Afterwards, each finish_unfenced() is either visible, or will ring.
  void announce() noexcept;

  [[nodiscard]] bool any() const noexcept {
    // Relaxed: pairs with the process_barrier() in announce().
    std::atomic_signal_fence(std::memory_order_seq_cst);
    return announced_.load(std::memory_order_relaxed);
  }

private:
  std::atomic<bool> announced_{false};
  std::atomic<bool> barrier_passed_{false};
};

/// Counts unfinished work. A waiter may destroy it the moment it is done, even
/// while the last count_down() is still returning.
class latch {
public:
  constexpr explicit latch(std::uint32_t count) noexcept : word_(count * one) {}

  void add() noexcept { word_.fetch_add(one); }
  /// add() for a latch that is done, and that no other thread adds to.
  void restart() noexcept {
    // Relaxed: published with the work that it counts.
    word_.store(one, std::memory_order_relaxed);
  }
  void count_down() noexcept;

  /// count_down() for a count of one, in a process that has a barrier. The
  /// latch must outlive the call, and waiters on other threads announce
  /// themselves.
  void finish_unfenced(const latch_watchers &watchers) noexcept {
    // Release: pairs with the load in is_zero().
    word_.store(0, std::memory_order_release);
    if (watchers.any()) [[unlikely]]
      ring();
  }

  /// For inline code. The library uses done(), which ThreadSanitizer sees even
  /// if the library is not instrumented.
  [[nodiscard]] bool is_zero() const noexcept { return word_.load() < one; }
  [[nodiscard]] bool done() const noexcept;

  /// Asks the last count_down() to ring this latch's bell. False if it is done.
  [[nodiscard]] bool request_ring() noexcept;

  /// Sleeps until it is done, running nothing meanwhile.
  void block() noexcept;

private:
  [[gnu::cold]] void ring() const noexcept;

  static constexpr std::uint32_t ring_requested = 1;
  static constexpr std::uint32_t one = 2;

  std::atomic<std::uint32_t> word_;
};

} // namespace fj::detail

#endif // FJ_DETAIL_LATCH_HPP
