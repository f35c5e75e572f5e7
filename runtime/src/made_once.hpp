#ifndef FJ_SRC_MADE_ONCE_HPP
#define FJ_SRC_MADE_ONCE_HPP

#include "sanitizer.hpp"

#include <atomic>
#include <memory>
#include <mutex>

namespace fj::detail {

/// An object that is made on first use and never destroyed, so that static
/// destructors and detached threads may use it. Unlike a local static, it can
/// be made again in a child process, and ThreadSanitizer sees its ordering.
template <class T> class made_once {
public:
  /// `make` returns a new T. If it throws, the next call tries again.
  template <class Make> T &get(Make make) {
    if (made_.load() == nullptr) [[unlikely]] {
      const std::scoped_lock lock(mutex_);
      if (made_.load() == nullptr) {
        T *const fresh = make();
        show_release(&made_);
        made_.store(fresh);
      }
    }
    show_acquire(&made_);
    return *made_.load();
  }

  /// For a process with one thread, where the mutex may have no owner left.
  void forget() noexcept {
    std::construct_at(&mutex_);
    if (T *const old = made_.exchange(nullptr))
      show_abandoned(old);
  }

private:
  std::atomic<T *> made_{nullptr};
  std::mutex mutex_;
};

} // namespace fj::detail

#endif // FJ_SRC_MADE_ONCE_HPP
