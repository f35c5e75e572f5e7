#ifndef FJ_EXECUTOR_HPP
#define FJ_EXECUTOR_HPP

#include <fj/annotations.h>
#include <fj/detail/async/step.hpp>
#include <fj/detail/async/timed_step.hpp>
#include <fj/errors.hpp>
#include <fj/future.hpp>
#include <fj/pool.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace fj {

/// What submit() does when every thread is busy and the queue is full.
enum class when_full : std::uint8_t {
  reject,        ///< Throws fj::rejected.
  run_in_caller, ///< Runs the task before it returns.
  drop_newest,   ///< Returns a future that has failed with fj::rejected.
  drop_oldest,   ///< Fails the oldest queued task so, or else the new one.
};

struct executor_options {
  /// Threads that stay when idle. Each starts when a task first needs it.
  detail::any_size core_threads = 0;
  /// 1 to 4096. Tasks queue only once this many threads are busy.
  detail::any_size max_threads = 256;
  /// How long a thread beyond the core may be idle.
  std::chrono::milliseconds keep_alive{60'000};
  /// May be 0. Delayed tasks were accepted earlier, and can exceed it.
  detail::any_size queue_capacity = 1 << 20;
  when_full on_full = when_full::reject;
  /// These three mean what they do in pool_options.
  std::string name{};
  detail::any_size stack_size = 0;
  std::function<void(std::exception_ptr)> on_unobserved_exception{};
};

/// Up to `count` threads, which stay.
executor_options fixed_threads(detail::any_size count);
/// One thread, so tasks run one at a time, in order.
executor_options single_thread();
/// Reuses an idle thread or starts one, and lets it go after an idle minute.
executor_options cached_threads(detail::any_size limit = 256);
/// A new thread for each task, and no queue.
executor_options thread_per_task(detail::any_size limit = 4096);

/// `parallelism` is max_threads, `spares` are the threads beyond the core, and
/// a computation is one run of a task on one of the executor's threads.
struct executor_metrics : pool_metrics {
  std::size_t threads = 0;
  std::size_t delayed = 0;      ///< Tasks that are not due yet.
  std::uint64_t rejections = 0; ///< Tasks refused or dropped.
};

/// A task that shutdown_now() handed back. If it is destroyed without having
/// run, its future fails with fj::cancelled.
class unstarted_task {
public:
  /// Runs it in this thread, and completes its future. A periodic task runs
  /// once more and ends. Throws std::logic_error on a second call.
  FJ_BLOCKING void operator()();

private:
  friend class detail::executor_core;

  struct cancel_step {
    void operator()(detail::step *held) const noexcept;
  };

  explicit unstarted_task(detail::step &held) noexcept : step_(&held) {}

  std::unique_ptr<detail::step, cancel_step> step_;
};

/// Threads for work that blocks. A body may take a std::stop_token, which its
/// future's cancel() and shutdown_now() trigger.
class FJ_POOL executor {
public:
  /// Throws std::invalid_argument for an option out of range.
  explicit executor(executor_options options = {});
  executor(const executor &) = delete;
  executor &operator=(const executor &) = delete;

  /// Shuts down, cancels the tasks that are not due yet, and waits for the
  /// others.
  FJ_JOIN FJ_BLOCKING ~executor();

  /// Runs a copy of `body`. Throws fj::rejected after a shutdown, and
  /// std::system_error if there is no thread and none can be created.
  template <class Body>
  FJ_OFFLOAD future<detail::submitted_result<Body>> submit(Body &&body) {
    return detail::future_access::wrap<detail::submitted_result<Body>>(
        detail::start_submitted(detail::venue(*this),
                                std::forward<Body>(body)));
  }

  /// As submit(), after a delay during which it holds no thread.
  template <class Rep, class Period, class Body>
  FJ_OFFLOAD future<detail::submitted_result<Body>>
  schedule(std::chrono::duration<Rep, Period> delay, Body &&body) {
    return start_timed(detail::clamped(delay), detail::repetition::none, {},
                       std::forward<Body>(body));
  }

  /// Runs `body` after `delay`, and then once a period. Runs never overlap;
  /// late ones follow each other until they have caught up. The future fails
  /// when the series ends: with what `body` threw, or with fj::cancelled after
  /// a cancellation or a shutdown. The period must be positive.
  template <class Rep1, class Period1, class Rep2, class Period2, class Body>
  FJ_OFFLOAD future<void>
  schedule_at_fixed_rate(std::chrono::duration<Rep1, Period1> delay,
                         std::chrono::duration<Rep2, Period2> period,
                         Body &&body) {
    return start_periodic(detail::clamped(delay),
                          detail::repetition::fixed_rate,
                          detail::clamped(period), std::forward<Body>(body));
  }

  /// The same, but each run starts `pause` after the last one ended.
  template <class Rep1, class Period1, class Rep2, class Period2, class Body>
  FJ_OFFLOAD future<void>
  schedule_with_fixed_delay(std::chrono::duration<Rep1, Period1> delay,
                            std::chrono::duration<Rep2, Period2> pause,
                            Body &&body) {
    return start_periodic(detail::clamped(delay),
                          detail::repetition::fixed_delay,
                          detail::clamped(pause), std::forward<Body>(body));
  }

  /// Refuses new tasks and ends periodic ones. The others still run.
  FJ_NONBLOCKING void shutdown() noexcept;

  /// Refuses new tasks, asks running ones to stop, and returns the others:
  /// first the queue, oldest first, and then those that were not due.
  FJ_NONBLOCKING std::vector<unstarted_task> shutdown_now();

  /// True once it has been shut down and has no task left.
  template <class Rep, class Period>
  [[nodiscard]] FJ_JOIN FJ_BLOCKING bool
  await_termination(std::chrono::duration<Rep, Period> timeout) {
    return wait_for_end(detail::clamped(timeout));
  }

  [[nodiscard]] FJ_NONBLOCKING executor_metrics metrics() const noexcept;

private:
  friend struct detail::venue;

  template <class Body>
  future<detail::submitted_result<Body>>
  start_timed(std::chrono::nanoseconds delay, detail::repetition repeats,
              std::chrono::nanoseconds period, Body &&body) {
    detail::state_handle handle = detail::make_submitted<detail::timed_step>(
        detail::venue(*this), std::forward<Body>(body));
    static_cast<detail::timed_step &>(*handle).start_in(delay, repeats, period);
    return detail::future_access::wrap<detail::submitted_result<Body>>(
        std::move(handle));
  }

  template <class Body>
  future<void> start_periodic(std::chrono::nanoseconds delay,
                              detail::repetition repeats,
                              std::chrono::nanoseconds period, Body &&body) {
    static_assert(std::is_void_v<detail::submitted_result<Body>>,
                  "fj: a periodic task must return void");
    return start_timed(delay, repeats, period, std::forward<Body>(body));
  }

  bool wait_for_end(std::chrono::nanoseconds timeout);

  detail::shared<detail::executor_core> core_; // Futures may outlive this.
};

} // namespace fj

#endif // FJ_EXECUTOR_HPP
