#ifndef FJ_SRC_PROFILE_LEAF_HISTOGRAM_HPP
#define FJ_SRC_PROFILE_LEAF_HISTOGRAM_HPP

#include <fj/profile.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <cstdint>

namespace fj::detail {

/// Any number of times in fixed room, by their leading six bits.
class leaf_histogram {
public:
  void add(std::chrono::nanoseconds time) noexcept {
    const auto value = static_cast<std::uint64_t>(time.count());
    const unsigned shift = std::bit_width(value / (2 * steps));
    ++counts_[shift * steps + (value >> shift)];
    shortest_ = total_++ == 0 ? time : std::min(shortest_, time);
    longest_ = std::max(longest_, time);
  }

  [[nodiscard]] profile_report::leaf_times summary() const noexcept {
    return {total_, shortest_, percentile(50), percentile(90), longest_};
  }

private:
  static constexpr std::uint64_t steps = 32; // In each doubling.

  [[nodiscard]] std::chrono::nanoseconds
  percentile(unsigned percent) const noexcept {
    std::uint64_t bucket = 0;
    for (std::uint64_t seen = counts_[0]; seen * 100 < total_ * percent;)
      seen += counts_[++bucket];
    const std::uint64_t shift = std::max<std::uint64_t>(bucket / steps, 1) - 1;
    const std::uint64_t middle =
        ((2 * (bucket - shift * steps) + 1) << shift) / 2;
    return std::clamp(std::chrono::nanoseconds(middle), shortest_, longest_);
  }

  std::array<std::uint64_t, 64 * steps> counts_{};
  std::uint64_t total_ = 0;
  std::chrono::nanoseconds shortest_{};
  std::chrono::nanoseconds longest_{};
};

} // namespace fj::detail

#endif // FJ_SRC_PROFILE_LEAF_HISTOGRAM_HPP
