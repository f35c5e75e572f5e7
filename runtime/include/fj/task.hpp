#ifndef FJ_TASK_HPP
#define FJ_TASK_HPP

#include <fj/annotations.h>
#include <fj/detail/async/task_bodies.hpp>
#include <fj/detail/async/task_promise.hpp>
#include <fj/future.hpp>
#include <fj/pool.hpp>

#include <chrono>
#include <coroutine>
#include <type_traits>
#include <utility>

namespace fj {

/// A lightweight task: a coroutine that runs on a pool's workers once it is
/// spawned or awaited. It can await another task, a future, sleep_for() and
/// yield(), none of which holds a worker. It must not block.
///
/// After a cancellation, each of these awaits throws fj::cancelled.
template <class T = void> class [[nodiscard]] FJ_COROUTINE task {
  static_assert(!detail::is_asynchronous<T>,
                "fj: a task cannot return a future or a task; co_await it");
  static_assert(!std::is_reference_v<T>,
                "fj: a task cannot return a reference");

public:
  using value_type = T;
  using promise_type = detail::task_promise<T>;

  task() = default;
  task(task &&other) noexcept : frame_(std::exchange(other.frame_, nullptr)) {}
  task &operator=(task other) noexcept {
    std::swap(frame_, other.frame_);
    return *this;
  }
  ~task() {
    if (frame_)
      frame_.destroy();
  }

private:
  friend promise_type;
  friend class detail::task_promise_base;
  friend class detail::fiber_for<T>;
  friend struct detail::task_awaiter<T>;

  explicit task(std::coroutine_handle<promise_type> frame) noexcept
      : frame_(frame) {}

  void require_frame() const {
    if (!frame_)
      detail::throw_misuse("fj: the task is empty or has been started");
  }

  std::coroutine_handle<promise_type> frame_;
};

/// Starts a task on a pool, whose destructor will wait for it.
template <class T> FJ_NONBLOCKING future<T> spawn(pool &on, task<T> root) {
  return detail::fiber_for<T>::spawn(detail::scheduler_of(on), std::move(root));
}

/// Starts it on the current pool, or on the common pool if there is none.
template <class T> FJ_NONBLOCKING future<T> spawn(task<T> root) {
  return detail::fiber_for<T>::spawn(detail::current_or_common_scheduler(),
                                     std::move(root));
}

/// These take a coroutine lambda, uncalled, and keep its captures alive.
template <detail::task_body Body> FJ_FORK auto spawn(pool &on, Body body) {
  return fj::spawn(on, detail::run_owned(std::move(body)));
}
template <detail::task_body Body> FJ_FORK auto spawn(Body body) {
  return fj::spawn(detail::run_owned(std::move(body)));
}

/// To be awaited. The time counts from this call.
template <class Rep, class Period>
FJ_NONBLOCKING detail::sleep_request
sleep_for(std::chrono::duration<Rep, Period> time) {
  return {detail::deadline_after(detail::clamped(time))};
}

/// To be awaited. Lets the work that is queued on this worker run first.
FJ_NONBLOCKING inline detail::yield_request yield() noexcept { return {}; }

} // namespace fj

#endif // FJ_TASK_HPP
