#ifndef FJ_SCOPE_HPP
#define FJ_SCOPE_HPP

#include <fj/annotations.h>
#include <fj/future.hpp>
#include <fj/task.hpp>

#include <type_traits>
#include <utility>

namespace fj {

/// The children of a with_scope(). Children may add more.
class FJ_THREAD_SAFE scope {
public:
  scope(const scope &) = delete;
  scope &operator=(const scope &) = delete;

  /// Starts a child on the scope's pool.
  FJ_NONBLOCKING void spawn(task<> child);

  /// Takes a coroutine lambda, uncalled, and keeps its captures alive.
  template <detail::task_body Body> FJ_FORK void spawn(Body body) {
    spawn(detail::run_owned(std::move(body)));
  }

  /// Cancels the children, present and future, but not the body. That is no
  /// failure: with_scope() still returns the body's value.
  FJ_NONBLOCKING void cancel() noexcept;

private:
  template <class Scope, class Body>
  friend std::invoke_result_t<Body &, Scope &> detail::run_scope(Body body);

  scope();

  /// These return the outcome of the whole scope.
  template <class T> future<T> run_body(task<T> body) {
    future<T> started = fj::spawn(std::move(body));
    return detail::future_access::wrap<T>(
        watch_body(detail::future_access::consume(started)));
  }
  detail::state_handle watch_body(detail::state_handle body) noexcept;

  detail::scheduler &home_;
  detail::state_handle outcome_; // Until run_body().
  detail::state_ref members_;
};

/// Runs `body(scope)`, and ends when it and all its children have. The first
/// failure among them cancels the rest, and is the result. Children can outlive
/// the body's own locals: declare what they share before this call.
template <detail::task_body<scope &> Body>
std::invoke_result_t<Body &, scope &> with_scope(Body body) {
  return detail::run_scope<scope>(std::move(body));
}

} // namespace fj

#endif // FJ_SCOPE_HPP
