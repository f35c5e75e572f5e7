#ifndef FJ_DETAIL_LATCH_HPP
#define FJ_DETAIL_LATCH_HPP

#include <atomic>
#include <cstdint>

namespace fj::detail {

/// Counts unfinished work. A waiter may destroy it the moment it is done, even
/// while the last count_down() is still returning.
class latch {
public:
  constexpr explicit latch(std::uint32_t count) noexcept : word_(count * one) {}

  void add() noexcept { word_.fetch_add(one); }
  void count_down() noexcept;
  [[nodiscard]] bool done() const noexcept;

  /// Asks the last count_down() to ring this latch's bell. False if it is done.
  [[nodiscard]] bool request_ring() noexcept;

  /// Sleeps until it is done, running nothing meanwhile.
  void block() noexcept;

private:
  static constexpr std::uint32_t ring_requested = 1;
  static constexpr std::uint32_t one = 2;

  std::atomic<std::uint32_t> word_;
};

} // namespace fj::detail

#endif // FJ_DETAIL_LATCH_HPP
