// States whose outcome comes from running a body: tasks and continuations.
#ifndef FJ_DETAIL_ASYNC_STEP_HPP
#define FJ_DETAIL_ASYNC_STEP_HPP

#include <fj/detail/async/list.hpp>
#include <fj/detail/async/state.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <type_traits>
#include <utility>

namespace fj {
class executor;
} // namespace fj

namespace fj::detail {

class executor_core;

/// Where a body runs. With neither member, in the thread that makes it due.
struct venue {
  venue() = default;
  explicit venue(pool &target) noexcept : workers(&scheduler_of(target)) {}
  explicit venue(executor &target) noexcept;

  /// Null if there is no member, or it uses the default handler.
  [[nodiscard]] shared_handler handler() const noexcept;

  scheduler *workers = nullptr;
  shared<executor_core> threads;
};

/// The outcomes of its input for which a continuation runs. Others pass by it.
enum class trigger : std::uint8_t { value, error, either };

enum class verdict : std::uint8_t { succeeded, failed, cancelled };

/// From its start, a step has a reference for whatever will run it. The methods
/// that say they "consume" the step drop that reference.
class step : public state, public job, public list_node {
public:
  step(venue where, shared_handler handler) noexcept;

  /// Throws what the venue throws if it refuses the step.
  void start();
  void start_after(state_handle input, trigger when) noexcept;

  /// Calls the body of a claimed step, or skips it if a stop was requested.
  /// Nothing is published. If `repeats`, a body that succeeds is kept.
  verdict perform(bool repeats = false) noexcept;
  /// Consumes the step, and runs it in this thread.
  void run_here() noexcept;
  /// Consumes the step, and fails it without running it.
  void give_up(std::exception_ptr reason) noexcept;
  /// Destroys the body and the input, which happens before anyone is told.
  void discard() noexcept;

  [[nodiscard]] state &input() noexcept { return *input_; }
  [[nodiscard]] std::stop_token token() const noexcept {
    return stop_.get_token();
  }
  [[nodiscard]] const venue &where() const noexcept { return where_; }
  void provide_token() { stop_ = {}; }

  bool delayed = false; ///< It is a timed_step. Constant once it has started.

protected:
  virtual void call_body() = 0;
  virtual void destroy_body() noexcept = 0;

private:
  static void on_input(job &base) noexcept;
  static void on_worker(job &base) noexcept;
  void post();
  void stop(std::vector<state_ref> &inputs) noexcept override;

  trigger trigger_ = trigger::either;
  bool awaits_input_ = false; // Under guard().
  const venue where_;
  state_handle input_;
  std::stop_source stop_{std::nostopstate};
};

/// `Body` is called with the step.
template <class T, class Body, class Step = step>
class step_for final : public with_value<T, Step> {
public:
  template <class... From>
  step_for(venue where, shared_handler handler, From &&...from)
      : with_value<T, Step>(std::move(where), std::move(handler)),
        body_(std::in_place, std::forward<From>(from)...) {}

private:
  void call_body() override {
    this->store_result_of([this]() -> T { return (*body_)(*this); });
  }
  void destroy_body() noexcept override { body_.reset(); }

  std::optional<Body> body_;
};

/// Adapts a submitted body, which may take a std::stop_token.
template <class Body> struct submitted_body {
  static constexpr bool takes_token = !std::is_invocable_v<Body &>;

  decltype(auto) operator()(step &self) {
    if constexpr (takes_token)
      return body(self.token());
    else
      return body();
  }

  Body body;
};

template <class Body>
using submitted_result = std::remove_cvref_t<
    std::invoke_result_t<submitted_body<std::decay_t<Body>> &, step &>>;

/// Returns a step that has not started.
template <class Step, class Body>
state_handle make_submitted(venue where, Body &&body) {
  using adapted = submitted_body<std::decay_t<Body>>;
  shared_handler handler = where.handler();
  auto *const made = new step_for<submitted_result<Body>, adapted, Step>(
      std::move(where), std::move(handler), adapted{std::forward<Body>(body)});
  state_handle handle(made);
  if constexpr (adapted::takes_token)
    made->provide_token();
  return handle;
}

template <class Body> state_handle start_submitted(venue where, Body &&body) {
  state_handle handle =
      make_submitted<step>(std::move(where), std::forward<Body>(body));
  static_cast<step &>(*handle).start();
  return handle;
}

/// Calls `body(input)` once the input is ready.
template <class T, class Body>
state_handle continue_with(state_handle input, venue where, trigger when,
                           Body body) {
  auto call = [body = std::move(body)](step &self) mutable -> T {
    return body(self.input());
  };
  shared_handler handler = where.handler();
  if (!handler)
    handler = input->handler();
  auto *const made = new step_for<T, decltype(call)>(
      std::move(where), std::move(handler), std::move(call));
  made->start_after(std::move(input), when);
  return state_handle(made);
}

} // namespace fj::detail

#endif // FJ_DETAIL_ASYNC_STEP_HPP
