// The coroutine machinery of fj::task: its promise, and what it may await.
#ifndef FJ_DETAIL_ASYNC_TASK_PROMISE_HPP
#define FJ_DETAIL_ASYNC_TASK_PROMISE_HPP

#include <fj/annotations.h>
#include <fj/detail/async/fiber.hpp>
#include <fj/detail/async/future_traits.hpp>

#include <coroutine>
#include <exception>
#include <optional>
#include <type_traits>
#include <utility>

namespace fj::detail {

struct [[nodiscard]] sleep_request {
  instant deadline;
};
struct [[nodiscard]] yield_request {};

struct pause_awaiter : std::suspend_always {
  explicit pause_awaiter(fiber &paused) noexcept : self(paused) {}
  FJ_NONBLOCKING void await_resume() const { self.throw_if_cancelled(); }

  fiber &self;
};

/// Even a cancelled task waits for the future, whose work may use its locals.
template <class T> struct future_awaiter {
  future_awaiter(fiber &waiting, state_handle input) noexcept
      : self(waiting), awaited(std::move(input)) {}

  [[nodiscard]] FJ_NONBLOCKING bool await_ready() const noexcept {
    return awaited->ready();
  }
  void await_suspend(std::coroutine_handle<>) noexcept { self.await(*awaited); }
  FJ_NONBLOCKING T await_resume() {
    if (!awaited->failed())
      self.throw_if_cancelled();
    return awaited->template take<T>();
  }

  fiber &self;
  state_handle awaited;
};

template <class T> struct task_awaiter : std::suspend_always {
  task_awaiter(fiber &waiting, task<T> &&awaited) noexcept
      : self(waiting), child(std::move(awaited)) {}

  void await_suspend(std::coroutine_handle<> parent) noexcept {
    self.switch_to(child.frame_.promise().attach(self, parent));
  }
  T await_resume() { return child.frame_.promise().take(); }

  fiber &self;
  task<T> child;
};

class task_promise_base {
public:
  std::suspend_always initial_suspend() noexcept { return {}; }
  std::suspend_always final_suspend() noexcept {
    fiber_->switch_to(parent_);
    return {};
  }
  void unhandled_exception() noexcept { error_ = std::current_exception(); }

  // Nothing else can be awaited: it would resume the task off its pool.
  pause_awaiter await_transform(sleep_request sleep) noexcept {
    fiber_->sleep_until(sleep.deadline);
    return pause_awaiter(*fiber_);
  }
  pause_awaiter await_transform(yield_request) noexcept {
    fiber_->yield();
    return pause_awaiter(*fiber_);
  }
  template <class T> future_awaiter<T> await_transform(future<T> &awaited) {
    return {*fiber_, future_access::consume(awaited)};
  }
  template <class T> future_awaiter<T> await_transform(future<T> &&awaited) {
    return await_transform(awaited);
  }
  template <class T> task_awaiter<T> await_transform(task<T> &&awaited) {
    awaited.require_frame();
    fiber_->throw_if_cancelled();
    return {*fiber_, std::move(awaited)};
  }

protected:
  void rethrow_if_failed() {
    if (error_)
      std::rethrow_exception(std::exchange(error_, nullptr));
  }

  fiber *fiber_ = nullptr;
  std::coroutine_handle<> parent_;

private:
  std::exception_ptr error_;
};

template <class T> class task_result : public task_promise_base {
public:
  template <class From = T>
    requires std::is_convertible_v<From, T>
  void return_value(From &&value) {
    value_.emplace(std::forward<From>(value));
  }
  T take() {
    rethrow_if_failed();
    return std::move(*value_);
  }

private:
  std::optional<T> value_;
};

template <> class task_result<void> : public task_promise_base {
public:
  void return_void() noexcept {}
  void take() { rethrow_if_failed(); }
};

template <class T> class task_promise : public task_result<T> {
public:
  task<T> get_return_object() noexcept { return task<T>(frame()); }

  /// Returns the coroutine, ready to run in `owner` and to resume `parent`.
  std::coroutine_handle<> attach(fiber &owner,
                                 std::coroutine_handle<> parent) noexcept {
    this->fiber_ = &owner;
    this->parent_ = parent;
    return frame();
  }

private:
  auto frame() noexcept {
    return std::coroutine_handle<task_promise>::from_promise(*this);
  }
};

template <class T> class fiber_for final : public with_value<T, fiber> {
public:
  static future<T> spawn(scheduler &home, task<T> root) {
    root.require_frame();
    auto *const made = new fiber_for(home, std::move(root));
    state_handle handle(made);
    made->start(made->root_.frame_.promise().attach(*made, nullptr));
    return future_access::wrap<T>(std::move(handle));
  }

private:
  fiber_for(scheduler &home, task<T> root) noexcept
      : with_value<T, fiber>(home), root_(std::move(root)) {}

  void collect() override {
    this->store_result_of([this] { return root_.frame_.promise().take(); });
  }
  void destroy_root() noexcept override { root_ = {}; }

  task<T> root_;
};

} // namespace fj::detail

#endif // FJ_DETAIL_ASYNC_TASK_PROMISE_HPP
