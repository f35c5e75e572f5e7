#ifndef FJ_MANUAL_CLOCK_HPP
#define FJ_MANUAL_CLOCK_HPP

#include <fj/annotations.h>
#include <fj/detail/async/timer.hpp>

#include <chrono>
#include <cstddef>

namespace fj {

/// For tests. While it lives, time stands still for every sleep, delay, period
/// and with_timeout() in the process. Waits that block a thread keep real time.
class FJ_THREAD_SAFE manual_clock {
public:
  /// Throws std::logic_error if there is one already.
  manual_clock();
  manual_clock(const manual_clock &) = delete;
  manual_clock &operator=(const manual_clock &) = delete;
  /// Time runs on from where it stands.
  ~manual_clock();

  /// Returns once the timers that fall due have fired, earliest first. Throws
  /// std::out_of_range if the clock would be more than 300 years ahead.
  template <class Rep, class Period>
  FJ_NONBLOCKING void advance(std::chrono::duration<Rep, Period> time) {
    detail::advance_clock(detail::clamped(time));
  }

  /// How many timers are set.
  [[nodiscard]] FJ_NONBLOCKING std::size_t pending() const;
};

} // namespace fj

#endif // FJ_MANUAL_CLOCK_HPP
