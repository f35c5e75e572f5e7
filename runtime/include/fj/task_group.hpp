#ifndef FJ_TASK_GROUP_HPP
#define FJ_TASK_GROUP_HPP

#include <fj/annotations.h>
#include <fj/detail/job.hpp>
#include <fj/detail/latch.hpp>
#include <fj/detail/scheduling.hpp>
#include <fj/detail/siblings.hpp>

#include <stop_token>
#include <type_traits>
#include <utility>

namespace fj {

/// Any number of tasks, bound to a scope. Tasks may add to their own group.
class FJ_THREAD_SAFE task_group {
public:
  task_group() = default;
  /// A stop request on `stop` acts as cancel() does.
  explicit task_group(std::stop_token stop) noexcept : fate_(std::move(stop)) {}
  task_group(const task_group &) = delete;
  task_group &operator=(const task_group &) = delete;

  /// Waits; an exception that wait() has not thrown goes to the pool's handler.
  FJ_JOIN ~task_group() {
    detail::wait(pending_);
    if (fate_.failure())
      detail::report_unobserved(home_, fate_.failure());
  }

  /// Forks a copy of `body` in the current pool. Outside a pool, that is the
  /// one in which the group was made, or else the common pool.
  template <class Body> FJ_FORK void run(Body &&body) {
    auto *const added =
        new member<std::decay_t<Body>>(*this, std::forward<Body>(body));
    pending_.add();
    try {
      detail::fork_job(*added, home_);
    } catch (...) {
      added->retire();
      throw;
    }
  }

  /// Waits for every task. Then throws the first exception, or fj::cancelled
  /// if a task was skipped. Either way the group can be used again.
  FJ_JOIN void wait() {
    detail::wait(pending_);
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
  template <class Body> struct member : detail::job {
    template <class From>
    member(task_group &owner, From &&from)
        : job{&execute}, group(owner), body(std::forward<From>(from)) {}

    static void execute(job &base) noexcept {
      auto &self = static_cast<member &>(base);
      self.group.fate_.run(self.body);
      self.retire();
    }

    // The captures die before the waiter may go on.
    void retire() noexcept {
      detail::latch &pending = group.pending_;
      delete this;
      pending.count_down();
    }

    task_group &group;
    Body body;
  };

  detail::scheduler *home_ = detail::current_scheduler();
  detail::latch pending_{0};
  detail::siblings fate_;
};

} // namespace fj

#endif // FJ_TASK_GROUP_HPP
