// Coroutines that own a coroutine lambda, and so keep its captures alive.
#ifndef FJ_DETAIL_ASYNC_TASK_BODIES_HPP
#define FJ_DETAIL_ASYNC_TASK_BODIES_HPP

#include <fj/detail/async/future_traits.hpp>

#include <coroutine>
#include <type_traits>

// GCC warns about the frame of any coroutine in a header that holds a lambda.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wsubobject-linkage"
#endif

namespace fj::detail {

template <class Body, class... Arguments>
concept task_body = is_task<std::invoke_result_t<Body &, Arguments...>>;

template <task_body Body> std::invoke_result_t<Body &> run_owned(Body body) {
  co_return co_await body();
}

template <class Scope, class Body>
std::invoke_result_t<Body &, Scope &> run_scope(Body body) {
  Scope children;
  auto ended = children.run_body(run_owned([&] { return body(children); }));
  co_return co_await ended;
}

} // namespace fj::detail

#pragma GCC diagnostic pop

#endif // FJ_DETAIL_ASYNC_TASK_BODIES_HPP
