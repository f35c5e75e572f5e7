#ifndef FJ_TASK_GROUP_HPP
#define FJ_TASK_GROUP_HPP

#include <fj/annotations.h>
#include <fj/detail/scheduling.hpp>
#include <fj/detail/siblings.hpp>
#include <fj/detail/task_set.hpp>

#include <stop_token>
#include <utility>

namespace fj {

/// Any number of tasks, bound to a scope. Tasks may add to their own group.
class FJ_THREAD_SAFE task_group {
public:
  // NOLINTNEXTLINE(modernize-use-equals-default): or {} would zero the slots.
  task_group() noexcept {}
  /// A stop request on `stop` acts as cancel() does.
  explicit task_group(std::stop_token stop) noexcept : fate_(std::move(stop)) {}
  task_group(const task_group &) = delete;
  task_group &operator=(const task_group &) = delete;

  /// Waits; an exception that wait() has not thrown goes to the pool's handler.
  [[gnu::always_inline]] FJ_JOIN ~task_group() {
    if (!tasks_.joined() || fate_.failure()) [[unlikely]]
      join_unobserved();
  }

  /// Forks a copy of `body` in the current pool. Outside a pool, that is the
  /// one in which the group was made, or else the common pool.
  template <class Body> FJ_FORK void run(Body &&body) {
    tasks_.fork(fate_, std::forward<Body>(body));
  }

  /// Waits for every task. Then throws the first exception, or fj::cancelled
  /// if a task was skipped. Either way the group can be used again.
  [[gnu::always_inline]] FJ_JOIN void wait() {
    tasks_.join();
    fate_.conclude();
  }

  /// Runs `body` in place as one more task of the group, then waits.
  template <class Body> FJ_RUN_AND_JOIN void run_and_wait(Body &&body) {
    fate_.run(body);
    wait();
  }

  /// Skips the tasks that have not started, from now until wait() returns.
  FJ_NONBLOCKING void cancel() noexcept { fate_.cancel(); }

  /// True after a cancellation or a failure. Long tasks can poll it.
  [[nodiscard]] FJ_NONBLOCKING bool stop_requested() const noexcept {
    return fate_.stop_requested();
  }

private:
  [[gnu::noinline]] void join_unobserved() noexcept {
    tasks_.join();
    if (fate_.failure())
      detail::report_unobserved(tasks_.home(), fate_.failure());
  }

  detail::siblings fate_;
  detail::task_set tasks_;
};

} // namespace fj

#endif // FJ_TASK_GROUP_HPP
