#ifndef FJ_DETAIL_ASYNC_FIBER_HPP
#define FJ_DETAIL_ASYNC_FIBER_HPP

#include <fj/detail/async/state.hpp>
#include <fj/detail/async/timer.hpp>

#include <coroutine>
#include <cstdint>

namespace fj::detail {

/// A spawned task, with the tasks that it is awaiting in turn.
///
/// An await only notes what is to happen next; the fiber acts on it after the
/// coroutine has suspended. So no other thread can resume a coroutine that is
/// still suspending, and the stack stays flat without relying on tail calls.
class fiber : public state, private job, private alarm {
public:
  explicit fiber(scheduler &home) noexcept;

  /// Queues the fiber. Throws only std::bad_alloc.
  void start(std::coroutine_handle<> root);

  /// Goes on with another coroutine; with a null one, the fiber ends.
  void switch_to(std::coroutine_handle<> next) noexcept {
    current_ = next;
    request_ = request::proceed;
  }
  void sleep_until(instant time) noexcept {
    deadline = time;
    request_ = request::sleep;
  }
  /// `awaited` must live until the coroutine is resumed.
  void await(state &awaited) noexcept {
    pending_ = &awaited;
    request_ = request::await;
  }
  void yield() noexcept { request_ = request::yield; }

  void throw_if_cancelled() const;

protected:
  /// Stores the root's value, or throws its exception.
  virtual void collect() = 0;
  virtual void destroy_root() noexcept = 0;

private:
  enum class request : std::uint8_t { proceed, sleep, await, yield };

  static void on_start(job &base) noexcept;
  static void on_worker(job &base) noexcept;
  static void on_awaited(job &base) noexcept;
  static void on_due(alarm &fired) noexcept;

  void drive() noexcept;
  [[nodiscard]] bool begin_sleep() noexcept;
  void begin_await() noexcept;
  void wake() noexcept;
  void finish() noexcept;
  void stop(std::vector<state_ref> &inputs) noexcept override;

  scheduler &home_;
  std::coroutine_handle<> current_;
  state *pending_ = nullptr;
  request request_ = request::proceed;
  request parked_ = request::proceed; // What stop() must undo. Under guard().
};

/// The pool that this thread works for, or else the common pool.
scheduler &current_or_common_scheduler();

} // namespace fj::detail

#endif // FJ_DETAIL_ASYNC_FIBER_HPP
