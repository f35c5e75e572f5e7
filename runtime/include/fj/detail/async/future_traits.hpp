// The bridge between typed futures and untyped states.
#ifndef FJ_DETAIL_ASYNC_FUTURE_TRAITS_HPP
#define FJ_DETAIL_ASYNC_FUTURE_TRAITS_HPP

#include <fj/detail/async/combinators.hpp>
#include <fj/detail/async/state.hpp>

#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace fj {
template <class T> class future;
template <class T> class task;
} // namespace fj

namespace fj::detail {

template <class T> inline constexpr bool is_future = false;
template <class T> inline constexpr bool is_future<future<T>> = true;
template <class T> inline constexpr bool is_task = false;
template <class T> inline constexpr bool is_task<task<T>> = true;
template <class T>
inline constexpr bool is_asynchronous = is_future<T> || is_task<T>;

using state_list = std::vector<state_handle>;

struct future_access {
  template <class T> static future<T> wrap(state_handle state) noexcept {
    return future<T>(std::move(state));
  }

  template <class T> static state_handle consume(future<T> &from) {
    return from.consume();
  }

  template <class T>
  static state_list consume_each(std::vector<future<T>> &futures) {
    state_list states;
    states.reserve(futures.size());
    for (future<T> &each : futures)
      states.push_back(each.consume());
    return states;
  }

  template <class... T> static state_list consume_all(future<T> &...futures) {
    state_list states;
    states.reserve(sizeof...(T));
    (states.push_back(futures.consume()), ...);
    return states;
  }

  template <class... T> static auto gather(future<T> &...futures) {
    return wrap<state_list>(when_all(consume_all(futures...)));
  }
};

template <class T, class Make> state_handle make_ready(Make make) {
  auto *const made = new with_value<T, promised_state>(current_handler());
  state_handle handle(made);
  if (made->claim()) {
    made->store_result_of(make);
    made->publish();
  }
  return handle;
}

/// Calls `body` with the value of a state that succeeded, or with nothing.
template <class T, class Body> auto call_with_value(Body &body, state &input) {
  if constexpr (std::is_void_v<T>)
    return body();
  else
    return body(input.take<T>());
}

/// The values of states that succeeded, as a tuple without the voids.
template <class... T> auto take_all(state_list &inputs) {
  [[maybe_unused]] const auto wrapped = []<class U>(state &input,
                                                    std::type_identity<U>) {
    if constexpr (std::is_void_v<U>)
      return std::tuple<>();
    else
      return std::tuple<U>(input.take<U>());
  };
  return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    return std::tuple_cat(wrapped(*inputs[Index], std::type_identity<T>())...);
  }(std::index_sequence_for<T...>());
}

} // namespace fj::detail

#endif // FJ_DETAIL_ASYNC_FUTURE_TRAITS_HPP
