#ifndef FJ_FUTURE_HPP
#define FJ_FUTURE_HPP

#include <fj/annotations.h>
#include <fj/detail/async/combinators.hpp>
#include <fj/detail/async/future_traits.hpp>
#include <fj/detail/async/state.hpp>
#include <fj/detail/async/step.hpp>
#include <fj/detail/async/timer.hpp>
#include <fj/errors.hpp>
#include <fj/pool.hpp>

#include <chrono>
#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace fj {

/// A result that comes later, and is taken once. Dropping a future neither
/// waits nor cancels; an exception that nobody took goes to the handler.
///
/// A continuation consumes its future. It runs on the pool or executor that it
/// names, or else in the thread that completes the future (the caller's, if it
/// is complete already). Only on an executor may it block.
template <class T> class [[nodiscard]] future {
  static_assert(!detail::is_asynchronous<T>,
                "fj: a future cannot hold a future or a task; use chain() to "
                "continue with a future, and fj::spawn() to start a task");
  static_assert(!std::is_reference_v<T>,
                "fj: a future cannot hold a reference");

public:
  using value_type = T;

  future() = default;

  /// False once the result is taken or the future is consumed. Taking it again
  /// throws std::logic_error, as does waiting for a consumed future.
  [[nodiscard]] FJ_NONBLOCKING bool valid() const noexcept {
    return state_ && !taken_;
  }
  [[nodiscard]] FJ_NONBLOCKING bool ready() const { return shared().ready(); }

  /// Waits, then returns the value or throws the exception. A pool worker that
  /// waits here is in a managed block.
  FJ_JOIN FJ_BLOCKING T get() {
    untaken().wait();
    return take();
  }

  /// As get(), or throws fj::timed_out and leaves the future as it was.
  template <class Rep, class Period>
  FJ_JOIN FJ_BLOCKING T get_for(std::chrono::duration<Rep, Period> timeout) {
    if (!untaken().wait_for(detail::clamped(timeout)))
      throw timed_out();
    return take();
  }

  FJ_JOIN FJ_BLOCKING void wait() const { shared().wait(); }

  /// Returns whether the future is ready.
  template <class Rep, class Period>
  [[nodiscard]] FJ_JOIN FJ_BLOCKING bool
  wait_for(std::chrono::duration<Rep, Period> timeout) const {
    return shared().wait_for(detail::clamped(timeout));
  }

  /// Skips whatever this future waits for that has not started, which fails it
  /// with fj::cancelled. A body that is running is asked to stop, and waited
  /// for. It may be called while another thread waits.
  FJ_NONBLOCKING void cancel() noexcept {
    if (state_)
      state_->cancel();
  }

  /// Says that the result is dropped on purpose. The work goes on.
  FJ_DETACH void detach() noexcept { state_.reset(); }

  /// A future of `body(value)`. A failure passes by.
  template <class Body> FJ_CONTINUATION auto map(Body body) && {
    return map_at({}, std::move(body));
  }
  template <class Body> FJ_CONTINUATION auto map(pool &on, Body body) && {
    return map_at(detail::venue(on), std::move(body));
  }
  template <class Body> FJ_OFFLOAD auto map(executor &on, Body body) && {
    return map_at(detail::venue(on), std::move(body));
  }

  /// As map(), for a body that returns a future: the result is that future's.
  template <class Body> FJ_CONTINUATION auto chain(Body body) && {
    return chain_at({}, std::move(body));
  }
  template <class Body> FJ_CONTINUATION auto chain(pool &on, Body body) && {
    return chain_at(detail::venue(on), std::move(body));
  }
  template <class Body> FJ_OFFLOAD auto chain(executor &on, Body body) && {
    return chain_at(detail::venue(on), std::move(body));
  }

  /// A future of `body(value, other value)`. It fails as fj::all does.
  template <class U, class Body>
  FJ_CONTINUATION auto combine(future<U> other, Body body) && {
    return combine_at({}, other, std::move(body));
  }
  template <class U, class Body>
  FJ_CONTINUATION auto combine(pool &on, future<U> other, Body body) && {
    return combine_at(detail::venue(on), other, std::move(body));
  }
  template <class U, class Body>
  FJ_OFFLOAD auto combine(executor &on, future<U> other, Body body) && {
    return combine_at(detail::venue(on), other, std::move(body));
  }

  /// Replaces a failure with `body(std::exception_ptr)`. A value passes by.
  template <class Body> FJ_CONTINUATION future recover(Body body) && {
    return recover_at({}, std::move(body));
  }
  template <class Body> FJ_CONTINUATION future recover(pool &on, Body body) && {
    return recover_at(detail::venue(on), std::move(body));
  }
  template <class Body> FJ_OFFLOAD future recover(executor &on, Body body) && {
    return recover_at(detail::venue(on), std::move(body));
  }

  /// A future of `on_value(value)` or of `on_error(std::exception_ptr)`.
  template <class OnValue, class OnError>
  FJ_CONTINUATION auto handle(OnValue on_value, OnError on_error) && {
    return handle_at({}, std::move(on_value), std::move(on_error));
  }
  template <class OnValue, class OnError>
  FJ_CONTINUATION auto handle(pool &on, OnValue on_value, OnError on_error) && {
    return handle_at(detail::venue(on), std::move(on_value),
                     std::move(on_error));
  }
  template <class OnValue, class OnError>
  FJ_OFFLOAD auto handle(executor &on, OnValue on_value, OnError on_error) && {
    return handle_at(detail::venue(on), std::move(on_value),
                     std::move(on_error));
  }

  /// If the result is late, cancels the work, does not wait for it, and fails
  /// with fj::timed_out.
  template <class Rep, class Period>
  FJ_NONBLOCKING future
  with_timeout(std::chrono::duration<Rep, Period> timeout) && {
    return future(detail::limit_time(consume(), detail::clamped(timeout), {}));
  }

  /// The same, but the result is then `fallback`.
  template <class Rep, class Period, class Fallback = T>
  FJ_NONBLOCKING future with_timeout(std::chrono::duration<Rep, Period> timeout,
                                     Fallback &&fallback) && {
    detail::state_handle ready = detail::make_ready<T>(
        [&]() -> T { return std::forward<Fallback>(fallback); });
    return future(detail::limit_time(consume(), detail::clamped(timeout),
                                     std::move(ready)));
  }

private:
  template <class U> friend class future;
  friend struct detail::future_access;

  explicit future(detail::state_handle state) noexcept
      : state_(std::move(state)) {}

  [[nodiscard]] detail::state &shared() const {
    if (!state_)
      detail::throw_misuse("fj: the future is empty or has been consumed");
    return *state_;
  }
  [[nodiscard]] detail::state &untaken() const {
    if (taken_)
      detail::throw_misuse("fj: the future's result has been taken already");
    return shared();
  }
  detail::state_handle consume() {
    static_cast<void>(untaken());
    return std::move(state_);
  }
  T take() {
    taken_ = true;
    return state_->template take<T>();
  }

  template <class Body>
  auto then(detail::venue where, detail::trigger when, Body body) {
    using result =
        std::remove_cvref_t<std::invoke_result_t<Body &, detail::state &>>;
    return future<result>(detail::continue_with<result>(
        consume(), std::move(where), when, std::move(body)));
  }

  template <class Body> auto map_at(detail::venue where, Body body) {
    return then(std::move(where), detail::trigger::value,
                [body = std::move(body)](detail::state &input) mutable {
                  return detail::call_with_value<T>(body, input);
                });
  }

  template <class Body> auto chain_at(detail::venue where, Body body) {
    using inner = decltype(detail::call_with_value<T>(body, *state_));
    static_assert(detail::is_future<inner>,
                  "fj: the body of chain() must return a future; use map()");
    auto outer =
        then(std::move(where), detail::trigger::value,
             [body = std::move(body)](detail::state &input) mutable {
               return detail::call_with_value<T>(body, input).consume();
             });
    return inner(detail::flatten(outer.consume()));
  }

  template <class U, class Body>
  auto combine_at(detail::venue where, future<U> &other, Body body) {
    return detail::future_access::gather(*this, other)
        .map_at(std::move(where),
                [body = std::move(body)](detail::state_list inputs) mutable {
                  return std::apply(body, detail::take_all<T, U>(inputs));
                });
  }

  template <class Body> future recover_at(detail::venue where, Body body) {
    return then(std::move(where), detail::trigger::error,
                [body = std::move(body)](detail::state &input) mutable -> T {
                  return body(input.take_error());
                });
  }

  template <class OnValue, class OnError>
  auto handle_at(detail::venue where, OnValue on_value, OnError on_error) {
    using result =
        std::common_type_t<decltype(detail::call_with_value<T>(on_value,
                                                               *state_)),
                           std::invoke_result_t<OnError &, std::exception_ptr>>;
    return then(
        std::move(where), detail::trigger::either,
        [on_value = std::move(on_value), on_error = std::move(on_error)](
            detail::state &input) mutable -> result {
          if (input.failed())
            return on_error(input.take_error());
          return detail::call_with_value<T>(on_value, input);
        });
  }

  detail::state_handle state_;
  bool taken_ = false; // The state stays, for the sake of a racing cancel().
};

/// Runs a copy of `body` on a worker, where it must not block. It may take a
/// std::stop_token, which the future's cancel() triggers.
template <class Body>
FJ_FORK future<detail::submitted_result<Body>> submit(pool &on, Body &&body) {
  return detail::future_access::wrap<detail::submitted_result<Body>>(
      detail::start_submitted(detail::venue(on), std::forward<Body>(body)));
}

template <class T>
FJ_NONBLOCKING future<std::decay_t<T>> make_ready_future(T &&value) {
  return detail::future_access::wrap<std::decay_t<T>>(
      detail::make_ready<std::decay_t<T>>(
          [&]() -> std::decay_t<T> { return std::forward<T>(value); }));
}

FJ_NONBLOCKING inline future<void> make_ready_future() {
  return detail::future_access::wrap<void>(detail::make_ready<void>([] {}));
}

/// A future of every value, in order; of nothing, if they are void. The first
/// failure cancels the rest, and is the result once they have ended.
template <class T> FJ_NONBLOCKING auto all(std::vector<future<T>> futures) {
  return detail::future_access::wrap<detail::state_list>(
             detail::when_all(detail::future_access::consume_each(futures)))
      .map([]([[maybe_unused]] detail::state_list inputs) {
        if constexpr (!std::is_void_v<T>) {
          std::vector<T> values;
          values.reserve(inputs.size());
          for (const detail::state_handle &input : inputs)
            values.push_back(input->take<T>());
          return values;
        }
      });
}

/// The same for a fixed set. The value is a tuple, which leaves out the voids.
template <class... T> FJ_NONBLOCKING auto all(future<T>... futures) {
  return detail::future_access::gather(futures...)
      .map([](detail::state_list inputs) {
        return detail::take_all<T...>(inputs);
      });
}

/// A future of the first value to come, which cancels the rest and does not
/// wait for them. If all fail, it has the first failure. Throws
/// std::invalid_argument if there are none.
template <class T>
FJ_NONBLOCKING future<T> any(std::vector<future<T>> futures) {
  return detail::future_access::wrap<T>(
      detail::when_any(detail::future_access::consume_each(futures)));
}

template <class T, std::same_as<T>... Same>
FJ_NONBLOCKING future<T> any(future<T> first, future<Same>... rest) {
  return detail::future_access::wrap<T>(
      detail::when_any(detail::future_access::consume_all(first, rest...)));
}

} // namespace fj

#endif // FJ_FUTURE_HPP
