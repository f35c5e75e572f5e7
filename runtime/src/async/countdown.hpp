#ifndef FJ_SRC_ASYNC_COUNTDOWN_HPP
#define FJ_SRC_ASYNC_COUNTDOWN_HPP

#include "../sanitizer.hpp"

#include <atomic>
#include <cstddef>

namespace fj::detail {

/// Finds the last of a group to finish, who then sees what the others wrote.
class countdown {
public:
  explicit countdown(std::size_t count) noexcept : count_(count) {}

  void add() noexcept { count_.fetch_add(1); }

  /// True for the last.
  [[nodiscard]] bool count_down() noexcept {
    show_release(&count_);
    if (count_.fetch_sub(1) != 1)
      return false;
    show_acquire(&count_);
    return true;
  }

private:
  std::atomic<std::size_t> count_;
};

} // namespace fj::detail

#endif // FJ_SRC_ASYNC_COUNTDOWN_HPP
