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

/// Halves a range down to the grain, so that the shape of the tree depends on
/// the size and the grain alone.
template <class Leaf, class Combine> class range_splitter {
public:
  using value_type = std::invoke_result_t<Leaf &, offsets>;

  range_splitter(Leaf &leaf, Combine &combine, std::uint64_t grain,
                 std::stop_token stop, offsets &failed) noexcept
      : leaf_(leaf), combine_(combine), grain_(grain), failed_(failed),
        fate_(std::move(stop)) {}

  value_type run(std::uint64_t size) {
    std::optional<value_type> result = visit({0, size});
    fate_.conclude();
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): or conclude() threw.
    return std::move(*result);
  }

private:
  /// Empty if any part of the range failed or was skipped.
  std::optional<value_type> visit(offsets range) noexcept {
    if (fate_.skip())
      return std::nullopt;
    try {
      if (range.end - range.begin <= grain_)
        return leaf_(range);
      const std::uint64_t middle = range.begin + (range.end - range.begin) / 2;
      auto upper = fj::fork(
          [this, middle, end = range.end] { return visit({middle, end}); });
      std::optional<value_type> left = visit({range.begin, middle});
      std::optional<value_type> right = upper.join();
      if (left && right)
        return combine_(std::move(*left), std::move(*right));
    } catch (...) {
      if (fate_.record_exception())
        failed_ = range;
    }
    return std::nullopt;
  }

  Leaf &leaf_;
  Combine &combine_;
  std::uint64_t grain_;
  offsets &failed_;
  siblings fate_;
};

} // namespace fj::detail

#endif // FJ_DETAIL_RANGE_SPLITTER_HPP
