#ifndef FJ_SRC_ASYNC_FIRST_FAILURE_HPP
#define FJ_SRC_ASYNC_FIRST_FAILURE_HPP

#include <fj/detail/async/state.hpp>

#include <mutex>
#include <utility>

namespace fj::detail {

/// Picks the failure that stands for a group: the first, but a real one before
/// a cancellation. The others are dropped, and so go to their handlers.
class first_failure {
public:
  void offer(state_handle failed) noexcept {
    const bool real = !failed->was_cancelled();
    const std::scoped_lock lock(mutex_);
    if (!kept_ || (real && !kept_is_real_)) {
      std::swap(kept_, failed);
      kept_is_real_ = real;
    }
  }

  /// Null if there was none.
  state_handle take() noexcept {
    const std::scoped_lock lock(mutex_);
    return std::move(kept_);
  }

private:
  std::mutex mutex_;
  state_handle kept_;
  bool kept_is_real_ = false;
};

} // namespace fj::detail

#endif // FJ_SRC_ASYNC_FIRST_FAILURE_HPP
