#ifndef FJ_SRC_WORKER_SET_HPP
#define FJ_SRC_WORKER_SET_HPP

#include <fj/detail/job.hpp>

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace fj::detail {

/// A lock-free set of workers' indices. One cache line holds 512, so up to that
/// many, no operation's cost depends on the size of the pool.
class worker_set {
public:
  static constexpr std::size_t none = std::numeric_limits<std::size_t>::max();

  explicit worker_set(std::size_t capacity)
      : lines_((capacity - 1) / (word_bits * line_words) + 1) {}

  [[nodiscard]] bool contains(std::size_t index) const noexcept {
    return (word(index / word_bits).load() & bit(index)) != 0;
  }

  void insert(std::size_t index) noexcept {
    word(index / word_bits).fetch_or(bit(index));
  }

  /// Removes a member. Of several threads that try, one gets true.
  [[nodiscard]] bool take(std::size_t index) noexcept {
    return contains(index) &&
           (word(index / word_bits).fetch_and(~bit(index)) & bit(index)) != 0;
  }

  // These are not atomic, but see any member that stays for the whole call.

  [[nodiscard]] bool empty() const noexcept {
    std::uint64_t members = 0;
    for (const line &each : lines_)
#pragma GCC unroll 8
      for (const std::atomic<std::uint64_t> &bits : each.words)
        members |= bits.load();
    return members == 0;
  }

  /// The first member from `start` on, or `none`.
  [[nodiscard]] std::size_t find(std::size_t start = 0) const noexcept {
    const std::size_t words = lines_.size() * line_words;
    std::uint64_t wanted = ~(bit(start) - 1);
    for (std::size_t at = start / word_bits; at < words; ++at, wanted = ~0ULL)
      if (const std::uint64_t bits = word(at).load() & wanted)
        return at * word_bits + std::countr_zero(bits);
    return none;
  }

  /// As find(), but it wraps around.
  [[nodiscard]] std::size_t find_around(std::size_t start) const noexcept {
    if (empty())
      return none;
    const std::size_t found = find(start);
    return found != none ? found : find();
  }

private:
  static constexpr std::size_t word_bits = 64;
  static constexpr std::size_t line_words = cache_line / sizeof(std::uint64_t);

  struct alignas(cache_line) line {
    mutable std::array<std::atomic<std::uint64_t>, line_words> words;
  };

  static std::uint64_t bit(std::size_t index) noexcept {
    return std::uint64_t{1} << (index % word_bits);
  }
  [[nodiscard]] std::atomic<std::uint64_t> &
  word(std::size_t at) const noexcept {
    return lines_[at / line_words].words[at % line_words];
  }

  std::vector<line> lines_;
};

} // namespace fj::detail

#endif // FJ_SRC_WORKER_SET_HPP
