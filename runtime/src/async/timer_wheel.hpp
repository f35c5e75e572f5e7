#ifndef FJ_SRC_ASYNC_TIMER_WHEEL_HPP
#define FJ_SRC_ASYNC_TIMER_WHEEL_HPP

#include <fj/detail/async/list.hpp>
#include <fj/detail/async/timer.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <limits>

namespace fj::detail {

inline constexpr instant never = std::numeric_limits<instant>::max();

/// Alarms in the order of their deadlines, exact to the nanosecond, at constant
/// cost and with no allocation. To remove one, unlink it.
///
/// An alarm is filed under the highest six-bit digit in which its deadline
/// differs from the time reached. When time reaches a slot, the alarms in it
/// agree with it in that digit too, and move to a lower level.
class timer_wheel {
public:
  void insert(alarm &added) noexcept {
    if (added.deadline <= reached_) {
      due_.push_back(added);
      return;
    }
    const unsigned height =
        (std::bit_width(added.deadline ^ reached_) - 1) / digit_bits;
    const unsigned digit = (added.deadline >> (height * digit_bits)) % base;
    level &row = levels_[height];
    slot &place = row.slots[digit];
    row.occupied |= std::uint64_t{1} << digit;
    if (added.deadline < place.earliest)
      place.earliest = added.deadline;
    place.alarms.push_back(added);
  }

  /// Removes the earliest alarm, if it is due.
  alarm *pop_due(instant now) noexcept {
    while (due_.empty()) {
      level *const row = lowest_level();
      if (row == nullptr || row->first().earliest > now)
        return nullptr;
      slot &place = row->first();
      row->occupied &= row->occupied - 1;
      reached_ = place.earliest;
      place.earliest = never;
      while (alarm *const moved = place.alarms.pop_front())
        insert(*moved);
    }
    return due_.pop_front();
  }

  /// No alarm is due before this. The one that was may have been removed.
  [[nodiscard]] instant next_deadline() noexcept {
    if (!due_.empty())
      return reached_;
    level *const row = lowest_level();
    return row != nullptr ? row->first().earliest : never;
  }

private:
  static constexpr unsigned digit_bits = 6;
  static constexpr unsigned base = 1U << digit_bits;

  struct slot {
    list<alarm> alarms;
    instant earliest = never;
  };

  struct level {
    slot &first() noexcept { return slots[std::countr_zero(occupied)]; }

    std::uint64_t occupied = 0;
    std::array<slot, base> slots;
  };

  level *lowest_level() noexcept {
    for (level &row : levels_)
      if (row.occupied != 0)
        return &row;
    return nullptr;
  }

  instant reached_ = 0;
  list<alarm> due_;
  std::array<level, (64 + digit_bits - 1) / digit_bits> levels_;
};

} // namespace fj::detail

#endif // FJ_SRC_ASYNC_TIMER_WHEEL_HPP
