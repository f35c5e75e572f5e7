#ifndef FJ_DETAIL_STACK_JOB_HPP
#define FJ_DETAIL_STACK_JOB_HPP

#include <fj/detail/job.hpp>
#include <fj/detail/latch.hpp>
#include <fj/detail/scheduling.hpp>

#include <atomic>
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

  /// Offers the job to the current pool, or else to the common pool.
  void fork() {
    deque *const own = current_deque();
    if (own == nullptr) [[unlikely]] {
      mark_absent();
      ticket = fork_from_outside(*this, pending, nullptr);
      return;
    }
    // Relaxed: published by push().
    holder.store(own, std::memory_order_relaxed);
    const std::uint64_t index = own->bottom();
    ticket = index + 1;
    if (!own->push(*this, index)) [[unlikely]]
      finish_push(*own);
  }

  /// True if the job was this worker's newest, and is now the caller's to run.
  /// It remembers its place, because to read that from the deque would chain
  /// every fork and join to the one before.
  [[nodiscard]] bool take_back() noexcept {
    deque *const own = own_cache.own_deque;
    // Relaxed: pairs with nothing. If this worker ran the job, it sees its own
    // store; if a thief did, the pop fails.
    if (holder.load(std::memory_order_relaxed) != own) [[unlikely]]
      return false;
    const std::uint64_t index = ticket - 1;
    if (ticket != own->bottom()) [[unlikely]]
      return false;
    if (own->begin_pop(index)) [[likely]]
      return true;
    return finish_pop(*own);
  }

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
    self.mark_absent();
    try {
      ::new (&self.result) returned<result_type>(std::in_place, self.body);
    } catch (...) {
      count_current_exception();
      ::new (&self.error) std::exception_ptr(std::current_exception());
      self.failed = true;
    }
    self.pending.count_down();
  }

  // Not null, which is the deque of a thread outside a pool.
  // Relaxed: as in take_back().
  void mark_absent() noexcept { holder.store(this, std::memory_order_relaxed); }

  latch pending{1};
  std::uint32_t failed = false;     // This wide, so that one store sets both.
  std::atomic<const void *> holder; // The deque that the job waits in.
  std::uint64_t ticket; // Its bottom() after the push, and 0 once joined.
  Body body;
  union {
    returned<result_type> result;
    std::exception_ptr error;
  };
};

} // namespace fj::detail

#endif // FJ_DETAIL_STACK_JOB_HPP
