// What the templates, and the layers above fork/join, ask of a scheduler.
#ifndef FJ_DETAIL_SCHEDULING_HPP
#define FJ_DETAIL_SCHEDULING_HPP

#include <fj/annotations.h>
#include <fj/detail/deque.hpp>
#include <fj/detail/job.hpp>
#include <fj/detail/latch.hpp>
#include <fj/detail/thread_cache.hpp>

#include <cstddef>
#include <cstdint>
#include <exception>

namespace fj {
class pool;
} // namespace fj

namespace fj::detail {

class scheduler;

FJ_NONBLOCKING scheduler &scheduler_of(pool &owner) noexcept;
FJ_NONBLOCKING scheduler &scheduler_of(deque &own) noexcept;
/// Null outside a pool.
FJ_NONBLOCKING scheduler *current_scheduler() noexcept;
FJ_NONBLOCKING std::size_t parallelism_of(const scheduler &target) noexcept;
/// Whether this thread is in fj::profile, which then runs all that it forks.
FJ_NONBLOCKING bool is_profiled() noexcept;

// Forked work: some task will wait for it.

[[gnu::cold]] void finish_push(deque &own) noexcept;
[[gnu::cold]] bool finish_pop(deque &own) noexcept;
/// Returns a ticket, as if it had pushed the job.
[[gnu::cold]] std::uint64_t fork_from_outside(job &forked, latch &pending,
                                              deque *fallback);

/// The job will count `pending` down. Outside a pool it goes to the pool of
/// `fallback`, or else to the common pool.
inline void fork_job(job &forked, latch &pending, deque *fallback) {
  deque *const own = current_deque();
  if (own == nullptr) [[unlikely]]
    fork_from_outside(forked, pending, fallback);
  else if (!own->push(forked, own->bottom())) [[unlikely]]
    finish_push(*own);
}

/// Returns when `pending` is done. A worker runs forked jobs meanwhile, but
/// never submitted ones: wait for those inside fj::managed_block.
void wait(latch &pending) noexcept;

/// As wait(), for a stack_job. Ends the program if the job is unfinished and
/// was forked in a parent process.
void wait_for_fork(latch &pending, std::uint64_t ticket) noexcept;
[[noreturn]] void stop_at_inherited_task() noexcept;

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
