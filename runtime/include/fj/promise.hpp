#ifndef FJ_PROMISE_HPP
#define FJ_PROMISE_HPP

#include <fj/annotations.h>
#include <fj/errors.hpp>
#include <fj/future.hpp>

#include <exception>
#include <memory>
#include <type_traits>
#include <utility>

namespace fj {

/// Completes a future by hand, from a callback for example. Many threads may
/// race to do so: the first wins. Cancelling the future completes it too.
template <class T> class FJ_THREAD_SAFE promise {
public:
  /// An exception that nobody sees goes to the current pool's handler.
  promise() : promise(detail::current_handler()) {}
  /// It goes to the handler of `home` instead.
  explicit promise(pool &home) : promise(detail::venue(home).handler()) {}
  explicit promise(executor &home) : promise(detail::venue(home).handler()) {}

  promise(promise &&) noexcept = default;
  promise &operator=(promise other) noexcept {
    std::swap(state_, other.state_);
    std::swap(handle_, other.handle_);
    return *this;
  }

  /// A future that is still waiting fails with fj::broken_promise.
  FJ_NONBLOCKING ~promise() {
    if (state_ && !handle_ && !state_->ready())
      shared().fail(std::make_exception_ptr(broken_promise()));
  }

  /// Throws std::logic_error on a second call.
  FJ_NONBLOCKING future<T> get_future() {
    if (!handle_)
      detail::throw_misuse("fj: the promise's future has been taken already");
    return detail::future_access::wrap<T>(std::move(handle_));
  }

  /// These return false, and do nothing, if the future is complete already.
  /// If storing the value throws, the future fails with that exception.
  template <class From = T>
    requires std::is_convertible_v<From, T>
  FJ_NONBLOCKING bool set_value(From &&value) {
    return complete([&]() -> T { return std::forward<From>(value); });
  }
  FJ_NONBLOCKING bool set_value()
    requires std::is_void_v<T>
  {
    return complete([] {});
  }
  FJ_NONBLOCKING bool set_exception(std::exception_ptr error) {
    if (!error)
      detail::throw_misuse("fj: set_exception() needs an exception");
    const detail::state_ref alive = shared().share();
    return shared().fail(std::move(error));
  }

private:
  using state_type = detail::with_value<T, detail::promised_state>;

  explicit promise(detail::shared_handler handler)
      : handle_(new state_type(std::move(handler))), state_(handle_->share()) {}

  state_type &shared() const {
    if (!state_)
      detail::throw_misuse("fj: the promise has been moved from");
    return static_cast<state_type &>(*state_);
  }

  template <class Make> bool complete(Make make) {
    state_type &target = shared();
    // Whoever learns of the result may destroy this promise at once.
    const detail::state_ref alive = target.share();
    if (!target.claim())
      return false;
    try {
      target.store_result_of(make);
    } catch (...) {
      target.store_error(std::current_exception());
    }
    target.publish();
    return true;
  }

  detail::state_handle handle_; // Until get_future().
  detail::state_ref state_;
};

} // namespace fj

#endif // FJ_PROMISE_HPP
