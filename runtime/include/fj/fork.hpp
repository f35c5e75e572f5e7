#ifndef FJ_FORK_HPP
#define FJ_FORK_HPP

#include <fj/annotations.h>
#include <fj/cancelled.hpp>
#include <fj/detail/scheduling.hpp>
#include <fj/detail/stack_job.hpp>

#include <cstdint>
#include <exception>
#include <stop_token>
#include <type_traits>
#include <utility>

namespace fj {
namespace detail {

[[noreturn]] void throw_second_join();

template <class Body> struct unless_stopped {
  std::invoke_result_t<Body &> operator()() {
    if (stop.stop_requested())
      throw cancelled();
    return body();
  }

  Body body;
  std::stop_token stop;
};

} // namespace detail

/// A forked task. It lives where it was declared, and cannot move.
template <class Body> class [[nodiscard]] forked {
public:
  using result_type = std::invoke_result_t<Body &>;

  /// Use fj::fork.
  template <class From>
  forked(std::in_place_t tag, From &&body)
      : job_(tag, std::forward<From>(body)) {
    job_.fork();
  }
  forked(const forked &) = delete;
  forked &operator=(const forked &) = delete;

  /// Joins if join() was not called; an exception goes to the pool's handler.
  FJ_JOIN ~forked() {
    if (job_.ticket != 0) [[unlikely]]
      join_unobserved();
  }

  /// Returns the task's result or throws its exception. A second call throws
  /// std::logic_error.
  [[gnu::always_inline]] FJ_JOIN result_type join() {
    // Set last, so that the compiler can drop the destructor's test.
    struct mark_joined {
      std::uint64_t &ticket;
      ~mark_joined() { ticket = 0; }
    } const at_exit{job_.ticket};

    if (!job_.take_back()) [[unlikely]]
      return wait_for_result();
    try {
      return job_.body();
    } catch (...) {
      detail::count_current_exception();
      throw;
    }
  }

private:
  [[gnu::noinline, gnu::cold]] result_type wait_for_result() {
    if (job_.ticket == 0)
      detail::throw_second_join();
    detail::wait_for_fork(job_.pending, job_.ticket);
    return job_.take();
  }

  [[gnu::noinline, gnu::cold]] void join_unobserved() noexcept {
    detail::wait_for_fork(job_.pending, job_.ticket);
    if (const std::exception_ptr error = job_.discard())
      detail::report_unobserved(detail::current_scheduler(), error);
  }

  detail::stack_job<Body> job_;
};

/// Offers `body` to the other workers of the current pool, or of the common
/// pool if there is none. If nobody takes it, join() runs it.
template <class Body> FJ_FORK forked<std::decay_t<Body>> fork(Body &&body) {
  return {std::in_place, std::forward<Body>(body)};
}

/// As above, but if a stop is requested before `body` starts, it is skipped
/// and join() throws fj::cancelled.
template <class Body>
FJ_FORK forked<detail::unless_stopped<std::decay_t<Body>>>
fork(Body &&body, std::stop_token stop) {
  return {std::in_place, detail::unless_stopped<std::decay_t<Body>>{
                             std::forward<Body>(body), std::move(stop)}};
}

} // namespace fj

#endif // FJ_FORK_HPP
