// What the templates, and the layers above fork/join, ask of a scheduler.
#ifndef FJ_DETAIL_SCHEDULING_HPP
#define FJ_DETAIL_SCHEDULING_HPP

#include <fj/annotations.h>
#include <fj/detail/deque.hpp>
#include <fj/detail/job.hpp>
#include <fj/detail/latch.hpp>

#include <cstddef>
#include <exception>

namespace fj {
class pool;
} // namespace fj

namespace fj::detail {

class scheduler;

/// The deque of the worker that this thread is; null outside a pool.
[[gnu::tls_model("initial-exec"),
  gnu::visibility("default")]] inline constinit thread_local deque *own_deque =
    nullptr;

FJ_NONBLOCKING scheduler &scheduler_of(pool &owner) noexcept;
/// Null outside a pool.
FJ_NONBLOCKING scheduler *current_scheduler() noexcept;
FJ_NONBLOCKING std::size_t parallelism_of(const scheduler &target) noexcept;

// Forked work: some task will wait for it.

[[gnu::cold]] void finish_push(deque &own) noexcept;
[[gnu::cold]] bool finish_pop(deque &own) noexcept;
[[gnu::cold]] void fork_from_outside(job &forked, scheduler *target);

/// Outside a pool the job goes to `fallback`, or else to the common pool.
inline void fork_job(job &forked, scheduler *fallback = nullptr) {
  deque *const own = own_deque;
  if (own == nullptr) [[unlikely]]
    fork_from_outside(forked, fallback);
  else if (!own->push(forked, own->bottom())) [[unlikely]]
    finish_push(*own);
}

/// Returns when `pending` is done. A worker runs forked jobs meanwhile, but
/// never submitted ones: wait for those inside fj::managed_block.
void wait(latch &pending) noexcept;

/// Runs `root`, which counts `pending` down, in `target` and waits for it.
void run_in(scheduler &target, job &root, latch &pending);

// Submitted work: no task need wait for it.

/// Queues a job, first in first out: on the caller's backlog if it is a worker
/// of `target`, and otherwise on the global queue. Throws only std::bad_alloc.
FJ_NONBLOCKING void submit(scheduler &target, job &submitted);

/// The pool's destructor waits for a release() to match each retain(). They
/// cover work that is in no queue yet, such as a suspended coroutine.
FJ_NONBLOCKING void retain(scheduler &target) noexcept;
FJ_NONBLOCKING void release(scheduler &target) noexcept;

// Outcomes. With a null scheduler nothing is counted, and the handler is the
// default one, which prints to standard error.

/// Counts fj::cancelled as a cancellation, and anything else as a failure.
/// Returns whether it was a failure.
FJ_NONBLOCKING bool count_exception(scheduler *target,
                                    const std::exception_ptr &error) noexcept;
FJ_NONBLOCKING void count_cancellation(scheduler *target) noexcept;

/// Passes anything but fj::cancelled to the pool's handler.
FJ_NONBLOCKING void report_unobserved(scheduler *target,
                                      const std::exception_ptr &error) noexcept;

/// count_exception() for the current pool and the exception being handled.
[[gnu::cold]] void count_current_exception() noexcept;

} // namespace fj::detail

#endif // FJ_DETAIL_SCHEDULING_HPP
