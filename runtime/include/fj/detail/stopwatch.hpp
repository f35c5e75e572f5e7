#ifndef FJ_DETAIL_STOPWATCH_HPP
#define FJ_DETAIL_STOPWATCH_HPP

#include <chrono>

namespace fj::detail {

/// What a profile reads its times from. Tests have one that they move by hand.
class stopwatch {
public:
  virtual void start() noexcept = 0;
  /// The time since start().
  virtual std::chrono::nanoseconds stop() noexcept = 0;

protected:
  ~stopwatch() = default;
};

} // namespace fj::detail

#endif // FJ_DETAIL_STOPWATCH_HPP
