#ifndef FJ_LOOPS_HPP
#define FJ_LOOPS_HPP

#include <fj/annotations.h>
#include <fj/detail/range_splitter.hpp>
#include <fj/detail/scheduling.hpp>
#include <fj/pool.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <stop_token>
#include <type_traits>
#include <utility>

namespace fj {

/// The indices from `first` up to, but not including, `last`.
struct index_range {
  std::int64_t first = 0;
  std::int64_t last = 0;
};

struct loop_options {
  /// The most iterations in one task; 0 lets the loop choose.
  std::size_t grain = 0;
  /// A stop request skips the tasks that have not started, and the loop then
  /// throws fj::cancelled.
  std::stop_token stop{};
  /// Receives the range of the task whose exception the loop throws.
  index_range *failed_range = nullptr;
};

namespace detail {

[[noreturn]] void throw_bad_loop(const char *problem);

/// The automatic grains. That of a reduction depends on the size alone.
grain_size loop_grain(std::uint64_t size);
grain_size reduce_grain(std::uint64_t size) noexcept;

template <class Integer> std::size_t checked_grain(Integer grain) {
  if (std::cmp_less(grain, 0))
    throw_bad_loop("the grain is negative");
  return static_cast<std::size_t>(grain);
}

/// A loop's bounds, in their common type.
template <class First, class Last> class bounds {
public:
  using index = std::common_type_t<First, Last>;

  bounds(First first, Last last)
      : first_(static_cast<std::uint64_t>(first)),
        size_(static_cast<std::uint64_t>(last) - first_) {
    if (std::cmp_less(+last, +first))
      throw_bad_loop("the range is reversed");
    if (std::is_unsigned_v<index> && std::cmp_less(+first, 0))
      throw_bad_loop("the first index is negative and the last is unsigned");
  }

  [[nodiscard]] std::uint64_t size() const noexcept { return size_; }
  index operator[](std::uint64_t offset) const noexcept {
    return static_cast<index>(first_ + offset);
  }
  [[nodiscard]] index_range indices(offsets range) const noexcept {
    return {static_cast<std::int64_t>(first_ + range.begin),
            static_cast<std::int64_t>(first_ + range.end)};
  }

private:
  std::uint64_t first_;
  std::uint64_t size_;
};

/// Runs a range that is not empty. `locate` turns offsets into an index_range.
template <class Leaf, class Combine, class Locate>
auto run_range(std::uint64_t size, grain_size grain, Leaf leaf, Combine combine,
               Locate locate, const loop_options &options) {
  offsets failed;
  range_splitter splitter(leaf, combine, options.stop, failed);
  try {
    if (current_deque() != nullptr || is_profiled())
      return splitter.run(size, grain);
    return common_pool().invoke([&] { return splitter.run(size, grain); });
  } catch (...) {
    if (options.failed_range != nullptr && failed.begin != failed.end)
      *options.failed_range = locate(failed);
    throw;
  }
}

template <class Leaf, class Locate>
void run_loop(std::uint64_t size, Leaf leaf, Locate locate,
              const loop_options &options) {
  struct nothing {};
  if (size == 0)
    return;
  detail::run_range(
      size, options.grain != 0 ? grain_size{options.grain} : loop_grain(size),
      [leaf](offsets range) {
        leaf(range);
        return nothing{};
      },
      [](nothing, nothing) { return nothing{}; }, locate, options);
}

} // namespace detail

/// Calls body(i) for each i in [first, last), or body(begin, end) for ranges
/// that cover it, and waits. The first exception skips the tasks that have not
/// started. A reversed range throws std::invalid_argument.
template <std::integral First, std::integral Last, class Body>
FJ_PARALLEL_FOR void parallel_for(First first, Last last, Body &&body,
                                  FJ_GRAIN const loop_options &options = {}) {
  using index = std::common_type_t<First, Last>;
  const detail::bounds range(first, last);
  detail::run_loop(
      range.size(),
      [range, &body](detail::offsets part) {
        const index end = range[part.end];
        if constexpr (std::is_invocable_v<Body &, index>) {
          for (index i = range[part.begin]; i < end; ++i)
            body(index{i});
        } else {
          body(range[part.begin], index{end});
        }
      },
      [&](detail::offsets part) { return range.indices(part); }, options);
}

template <std::integral First, std::integral Last, class Body,
          std::integral Grain>
FJ_PARALLEL_FOR void parallel_for(First first, Last last, Body &&body,
                                  FJ_GRAIN Grain grain) {
  fj::parallel_for(first, last, body, {.grain = detail::checked_grain(grain)});
}

/// Calls body(row, column) for each cell, as one flat loop. The grain counts
/// cells, and the failed range counts rows.
template <std::integral FirstRow, std::integral LastRow,
          std::integral FirstColumn, std::integral LastColumn, class Body>
FJ_PARALLEL_FOR_2D void
parallel_for_2d(FirstRow first_row, LastRow last_row, FirstColumn first_column,
                LastColumn last_column, Body &&body,
                FJ_GRAIN const loop_options &options = {}) {
  const detail::bounds rows(first_row, last_row);
  const detail::bounds columns(first_column, last_column);
  const std::uint64_t width = columns.size();
  std::uint64_t cells = 0;
  if (__builtin_mul_overflow(rows.size(), width, &cells))
    detail::throw_bad_loop("the number of cells does not fit in 64 bits");
  detail::run_loop(
      cells,
      [rows, columns, width, &body](detail::offsets part) {
        std::uint64_t column = part.begin % width;
        std::uint64_t left = part.end - part.begin;
        for (std::uint64_t row = part.begin / width; left != 0; ++row) {
          const std::uint64_t end =
              left < width - column ? column + left : width;
          left -= end - column;
          for (auto i = columns[column], last = columns[end]; i < last; ++i)
            body(rows[row], decltype(i){i});
          column = 0;
        }
      },
      [&](detail::offsets part) {
        return rows.indices({part.begin / width, (part.end - 1) / width + 1});
      },
      options);
}

/// Combines, in index order, the values of body(i), of body(begin, end) or of
/// body(begin, end, identity). `combine` must be associative. The grouping
/// depends on the range and the grain alone, so the result has the same bits
/// for any number of workers. Otherwise as parallel_for.
template <std::integral First, std::integral Last, class Value, class Body,
          class Combine>
[[nodiscard]] FJ_PARALLEL_REDUCE FJ_DETERMINISTIC Value
parallel_reduce(First first, Last last, FJ_IDENTITY Value identity, Body &&body,
                Combine &&combine, FJ_GRAIN const loop_options &options = {}) {
  using index = std::common_type_t<First, Last>;
  const detail::bounds range(first, last);
  if (range.size() == 0)
    return identity;
  const auto join = [&combine](Value &&left, Value &&right) -> Value {
    return combine(std::move(left), std::move(right));
  };
  return detail::run_range(
      range.size(),
      options.grain != 0 ? detail::grain_size{options.grain}
                         : detail::reduce_grain(range.size()),
      [&, range](detail::offsets part) -> Value {
        const index end = range[part.end];
        if constexpr (std::is_invocable_v<Body &, index>) {
          Value partial = identity;
          for (index i = range[part.begin]; i < end; ++i)
            partial = combine(std::move(partial), body(index{i}));
          return partial;
        } else if constexpr (std::is_invocable_v<Body &, index, index>) {
          return body(range[part.begin], index{end});
        } else {
          return body(range[part.begin], index{end}, Value(identity));
        }
      },
      join, [&](detail::offsets part) { return range.indices(part); }, options);
}

template <std::integral First, std::integral Last, class Value, class Body,
          class Combine, std::integral Grain>
[[nodiscard]] FJ_PARALLEL_REDUCE FJ_DETERMINISTIC Value
parallel_reduce(First first, Last last, FJ_IDENTITY Value identity, Body &&body,
                Combine &&combine, FJ_GRAIN Grain grain) {
  return fj::parallel_reduce(first, last, std::move(identity), body, combine,
                             {.grain = detail::checked_grain(grain)});
}

} // namespace fj

#endif // FJ_LOOPS_HPP
