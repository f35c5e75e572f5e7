#ifndef FJ_DETAIL_ASYNC_TIMED_STEP_HPP
#define FJ_DETAIL_ASYNC_TIMED_STEP_HPP

#include <fj/detail/async/step.hpp>
#include <fj/detail/async/timer.hpp>

#include <chrono>
#include <cstdint>

namespace fj::detail {

enum class repetition : std::uint8_t { none, fixed_rate, fixed_delay };

/// A step that joins an executor's queue when its alarm fires.
class timed_step : public step {
public:
  struct own_alarm : alarm {
    explicit own_alarm(timed_step &of) noexcept : alarm(&on_due), owner(of) {}
    timed_step &owner;
  };

  using step::step;

  /// Throws std::invalid_argument if it repeats with no period.
  void start_in(std::chrono::nanoseconds delay, repetition how,
                std::chrono::nanoseconds period);

  [[nodiscard]] bool repeats() const noexcept {
    return repetition_ != repetition::none;
  }
  /// Moves the deadline to that of the next run.
  void plan_next_run() noexcept;

  own_alarm due{*this};
  bool waits_for_alarm = false; ///< Under the executor's lock.

private:
  static void on_due(alarm &fired) noexcept;

  repetition repetition_ = repetition::none;
  std::chrono::nanoseconds period_{};
};

inline bool is_periodic(const step &each) noexcept {
  return each.delayed && static_cast<const timed_step &>(each).repeats();
}

} // namespace fj::detail

#endif // FJ_DETAIL_ASYNC_TIMED_STEP_HPP
