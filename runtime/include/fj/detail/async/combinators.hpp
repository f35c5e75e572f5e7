// States that wait for other states, and run no body of their own.
#ifndef FJ_DETAIL_ASYNC_COMBINATORS_HPP
#define FJ_DETAIL_ASYNC_COMBINATORS_HPP

#include <fj/detail/async/state.hpp>

#include <chrono>
#include <vector>

namespace fj::detail {

/// The value of `outer` is a state_handle; the result has that one's outcome.
state_handle flatten(state_handle outer);

/// The result's value is `inputs` again, every one of them successful.
state_handle when_all(std::vector<state_handle> inputs);

state_handle when_any(std::vector<state_handle> inputs);

/// `fallback` is ready; without one, the result fails with fj::timed_out.
state_handle limit_time(state_handle input, std::chrono::nanoseconds timeout,
                        state_handle fallback);

} // namespace fj::detail

#endif // FJ_DETAIL_ASYNC_COMBINATORS_HPP
