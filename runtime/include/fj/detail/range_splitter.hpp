// The recursion behind every loop and reduction.
#ifndef FJ_DETAIL_RANGE_SPLITTER_HPP
#define FJ_DETAIL_RANGE_SPLITTER_HPP

#include <fj/detail/siblings.hpp>
#include <fj/fork.hpp>

#include <cstdint>
#include <optional>
#include <stop_token>
#include <type_traits>
#include <utility>

namespace fj::detail {

/// A half-open range of distances from a loop's first index.
struct offsets {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
};

struct grain_size {
  std::uint64_t iterations = 1;
  /// Whether a stolen range is cut finer. If not, the shape of the tree depends
  /// on the size and the grain alone.
  bool adapts = false;

  /// A steal shows that the load is uneven, and costs more than a few forks.
  [[nodiscard]] grain_size after_steal(std::uint64_t size) const noexcept {
    constexpr std::uint64_t fewest_tasks = 8;
    const std::uint64_t finer = (size - 1) / fewest_tasks + 1;
    return {adapts && finer < iterations ? finer : iterations, adapts};
  }
};

/// Halves a range down to the grain. Thieves keep reading it, so it shares no
/// cache line with the frames around it.
template <class Leaf, class Combine> class alignas(cache_line) range_splitter {
public:
  using value_type = std::invoke_result_t<Leaf &, offsets>;

  range_splitter(Leaf leaf, Combine combine, std::stop_token stop,
                 offsets &failed) noexcept
      : fate_(std::move(stop)), leaf_(leaf), combine_(combine),
        failed_(failed) {}

  value_type run(std::uint64_t size, grain_size grain) {
    std::optional<value_type> result = visit({0, size}, grain);
    fate_.conclude();
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): or conclude() threw.
    return std::move(*result);
  }

private:
  /// Empty if any part of the range failed or was skipped.
  std::optional<value_type> visit(offsets range, grain_size grain) noexcept {
    if (fate_.skip())
      return std::nullopt;
    try {
      if (range.end - range.begin <= grain.iterations)
        return leaf_(range);
      const std::uint64_t middle = range.begin + (range.end - range.begin) / 2;
      auto upper = fj::fork(
          [this, middle, end = range.end, grain, owner = current_deque()] {
            return visit({middle, end}, current_deque() == owner
                                            ? grain
                                            : grain.after_steal(end - middle));
          });
      std::optional<value_type> left = visit({range.begin, middle}, grain);
      std::optional<value_type> right = upper.join();
      if (left && right)
        return combine_(std::move(*left), std::move(*right));
    } catch (...) {
      if (fate_.record_exception())
        failed_ = range;
    }
    return std::nullopt;
  }

  siblings fate_;
  Leaf leaf_;
  Combine combine_;
  offsets &failed_;
};

} // namespace fj::detail

#endif // FJ_DETAIL_RANGE_SPLITTER_HPP
