#ifndef FJ_ACCUMULATORS_HPP
#define FJ_ACCUMULATORS_HPP

#include <fj/annotations.h>
#include <fj/detail/job.hpp>
#include <fj/detail/thread_cache.hpp>

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

namespace fj {

/// A value for each thread that asks for one, on cache lines of its own. It
/// works in any pool, and outside one. Read the values after the join.
template <class Value> class FJ_PER_WORKER per_worker {
public:
  per_worker() : initial_() {}
  /// Each value starts as a copy of `initial`.
  explicit per_worker(Value initial) : initial_(std::move(initial)) {}
  per_worker(const per_worker &) = delete;
  per_worker &operator=(const per_worker &) = delete;
  ~per_worker() {
    for (const std::atomic<slot *> &segment : segments_)
      delete[] segment.load();
  }

  /// The calling thread's value. During a join this thread may run other
  /// tasks, which get the same one.
  [[nodiscard]] FJ_NONBLOCKING Value &local() {
    const std::uint32_t number = detail::thread_number();
    const std::uint32_t size = std::bit_floor(number);
    std::atomic<slot *> &segment =
        segments_[static_cast<std::size_t>(std::countr_zero(size))];
    slot *slots = segment.load();
    if (slots == nullptr) [[unlikely]]
      slots = allocate(segment, size);
    std::optional<Value> &value = slots[number - size].value;
    return value ? *value : value.emplace(initial_);
  }

  /// Calls visit(value) for each value that local() has made.
  template <class Visit> void for_each(Visit &&visit) const {
    std::size_t size = 1;
    for (const std::atomic<slot *> &segment : segments_) {
      slot *const slots = segment.load();
      for (std::size_t i = 0; slots != nullptr && i < size; ++i)
        if (std::optional<Value> &value = slots[i].value)
          visit(*value);
      size *= 2;
    }
  }

  /// Folds the values in no fixed order; the initial value if there are none.
  template <class Combine> [[nodiscard]] Value combine(Combine &&fold) const {
    std::optional<Value> total;
    for_each([&](const Value &value) {
      total = total ? Value(fold(std::move(*total), value)) : value;
    });
    return std::move(total).value_or(initial_);
  }

private:
  // Given two alignas, GCC keeps the last and not the larger.
  struct alignas(alignof(Value) > detail::cache_line
                     ? alignof(Value)
                     : detail::cache_line) slot {
    std::optional<Value> value;
  };

  static slot *allocate(std::atomic<slot *> &segment, std::size_t size) {
    slot *const fresh = new slot[size];
    slot *existing = nullptr;
    if (segment.compare_exchange_strong(existing, fresh))
      return fresh;
    delete[] fresh;
    return existing;
  }

  // Segment k holds 2^k slots, so no slot ever moves. Linux allows 2^22
  // threads.
  std::array<std::atomic<slot *>, 23> segments_{};
  Value initial_;
};

/// A counter that many tasks can add to without fighting over a cache line.
class FJ_THREAD_SAFE striped_counter {
public:
  FJ_NONBLOCKING void add(std::int64_t amount = 1) {
    // Relaxed: pairs with nothing; a join orders the additions before value().
    stripes_[detail::thread_number() % stripes_.size()].count.fetch_add(
        amount, std::memory_order_relaxed);
  }

  /// Exact once the tasks that add to it have been joined.
  [[nodiscard]] FJ_NONBLOCKING std::int64_t value() const noexcept {
    std::uint64_t total = 0; // Stripes of either sign may overflow on the way.
    for (const stripe &each : stripes_)
      total += static_cast<std::uint64_t>(each.count.load());
    return static_cast<std::int64_t>(total);
  }

private:
  struct alignas(detail::cache_line) stripe {
    std::atomic<std::int64_t> count{0};
  };

  std::array<stripe, 32> stripes_{};
};

} // namespace fj

#endif // FJ_ACCUMULATORS_HPP
