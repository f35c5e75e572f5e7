// The one timer behind sleeps, delays, periods and timeouts.
#ifndef FJ_DETAIL_ASYNC_TIMER_HPP
#define FJ_DETAIL_ASYNC_TIMER_HPP

#include <fj/detail/async/list.hpp>

#include <chrono>
#include <cstdint>

namespace fj::detail {

/// Nanoseconds on the timer's clock.
using instant = std::uint64_t;

/// Brings any duration into the range from zero to a century, rounding up.
template <class Rep, class Period>
constexpr std::chrono::nanoseconds
clamped(std::chrono::duration<Rep, Period> time) noexcept {
  constexpr std::chrono::years century(100);
  const std::chrono::duration<double> seconds = time;
  if (seconds > century)
    return century;
  return seconds.count() > 0 ? std::chrono::ceil<std::chrono::nanoseconds>(time)
                             : std::chrono::nanoseconds(0);
}

struct alarm : list_node {
  using action = void (*)(alarm &) noexcept;

  explicit alarm(action when_due) noexcept : fire(when_due) {}

  action fire; ///< Runs on the timer's thread, so it only passes work on.
  instant deadline = 0;
};

/// Starts the timer if need be, so it may throw std::system_error.
instant deadline_after(std::chrono::nanoseconds delay);

/// The alarm fires once, unless disarm() returns true first.
void arm(alarm &set) noexcept;
[[nodiscard]] bool disarm(alarm &set) noexcept;

void advance_clock(std::chrono::nanoseconds time);

} // namespace fj::detail

#endif // FJ_DETAIL_ASYNC_TIMER_HPP
