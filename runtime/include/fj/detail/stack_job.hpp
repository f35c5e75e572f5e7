#ifndef FJ_DETAIL_STACK_JOB_HPP
#define FJ_DETAIL_STACK_JOB_HPP

#include <fj/detail/job.hpp>
#include <fj/detail/latch.hpp>
#include <fj/detail/scheduling.hpp>

#include <cstdint>
#include <exception>
#include <new>
#include <type_traits>
#include <utility>

namespace fj::detail {

/// Holds what a body returned, be it a value, a reference or nothing.
template <class Result> struct returned {
  template <class Body> returned(std::in_place_t, Body &body) : value(body()) {}
  Result take() { return std::forward<Result>(value); }

  Result value;
};

template <> struct returned<void> {
  template <class Body> returned(std::in_place_t, Body &body) { body(); }
  void take() {}
};

/// A job in the frame of the task that waits for it. The outcome stays raw
/// memory unless the scheduler runs the job, so a join that takes it back pays
/// nothing for it. After a run, call take() or discard(), once.
template <class Body> struct stack_job : job {
  using result_type = std::invoke_result_t<Body &>;

  template <class From>
  stack_job(std::in_place_t, From &&from)
      : job{&execute}, body(std::forward<From>(from)) {}
  stack_job(const stack_job &) = delete;
  stack_job &operator=(const stack_job &) = delete;
  ~stack_job() {} // NOLINT(modernize-use-equals-default): it has a union.

  result_type take() {
    if (failed)
      std::rethrow_exception(discard());
    struct cleanup {
      stack_job &self;
      ~cleanup() { self.result.~returned(); }
    } const at_exit{*this};
    return result.take();
  }

  /// Returns the exception, if the body threw one.
  std::exception_ptr discard() noexcept {
    if (!failed) {
      result.~returned();
      return nullptr;
    }
    std::exception_ptr thrown = std::move(error);
    error.~exception_ptr();
    return thrown;
  }

  static void execute(job &base) noexcept {
    auto &self = static_cast<stack_job &>(base);
    try {
      ::new (&self.result) returned<result_type>(std::in_place, self.body);
    } catch (...) {
      count_current_exception();
      ::new (&self.error) std::exception_ptr(std::current_exception());
      self.failed = true;
    }
    self.pending.count_down();
  }

  latch pending{1};
  bool failed = false;
  bool joined = false;       // Only the waiting task touches this.
  std::uint16_t padding = 0; // Lets one store set all four.
  Body body;
  union {
    returned<result_type> result;
    std::exception_ptr error;
  };
};

} // namespace fj::detail

#endif // FJ_DETAIL_STACK_JOB_HPP
