// What a future points to. Nothing but the value's storage is a template.
#ifndef FJ_DETAIL_ASYNC_STATE_HPP
#define FJ_DETAIL_ASYNC_STATE_HPP

#include <fj/detail/handler.hpp>
#include <fj/detail/job.hpp>
#include <fj/detail/scheduling.hpp>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace fj::detail {

class state;

struct release_state {
  void operator()(state *held) const noexcept;
};
struct abandon_state {
  void operator()(state *held) const noexcept;
};

/// Keeps a state alive.
using state_ref = std::unique_ptr<state, release_state>;
/// The one right to a state's outcome. If it is dropped, an exception that is
/// or comes to be in the state goes to the handler.
using state_handle = std::unique_ptr<state, abandon_state>;

/// An outcome that is set once: by whoever wins claim(), who stores it and then
/// calls publish(). A new state has one reference, which is for its handle.
class state {
public:
  explicit state(shared_handler handler) noexcept
      : state(std::move(handler), process_epoch()) {}
  state(const state &) = delete;
  state &operator=(const state &) = delete;
  virtual ~state();

  void retain() noexcept { references_.fetch_add(1); }
  void release() noexcept;
  [[nodiscard]] state_ref share() noexcept {
    retain();
    return state_ref(this);
  }
  [[nodiscard]] const shared_handler &handler() const noexcept {
    return handler_;
  }

  // For the producer, who must hold a reference.

  [[nodiscard]] bool claim() noexcept {
    return (flags_.fetch_or(claimed) & claimed) == 0;
  }
  /// Undoes claim(), unless the state has been cancelled.
  [[nodiscard]] bool unclaim() noexcept;
  [[nodiscard]] bool stop_requested() const noexcept {
    return (flags_.load() & stopping) != 0;
  }
  void store_error(std::exception_ptr error) noexcept {
    error_ = std::move(error);
  }
  void store_cancellation() noexcept;
  /// Takes over the outcome of a state that is ready.
  void store_outcome_of(state &source) noexcept;
  void publish() noexcept { announce(mark_ready()); }

  /// The two halves of publish(). The first may be called under a lock.
  using audience = std::uint32_t;
  [[nodiscard]] audience mark_ready() noexcept;
  void announce(audience present) noexcept;
  [[nodiscard]] static bool may_run_user_code(audience present) noexcept {
    return (present & (listened_to | abandoned)) != 0;
  }

  // For the holder of the handle.

  [[nodiscard]] bool ready() const noexcept;
  /// Runs `listener` when the state is ready, which may be at once.
  void listen(job &listener) noexcept;
  void wait() noexcept;
  [[nodiscard]] bool wait_for(std::chrono::nanoseconds timeout) noexcept;
  /// Asks this state's producer to stop, and every one that it waits for.
  void cancel() noexcept;
  void abandon() noexcept;

  // Once it is ready.

  [[nodiscard]] bool failed() const noexcept { return bool(error_); }
  /// For one that failed: whether it was with fj::cancelled.
  [[nodiscard]] bool was_cancelled() const noexcept {
    return !count_exception(nullptr, error_);
  }
  [[nodiscard]] std::exception_ptr take_error() noexcept {
    return std::exchange(error_, nullptr);
  }
  /// Throws the exception, if there is one.
  template <class T> T take() {
    if (failed())
      std::rethrow_exception(take_error());
    if constexpr (!std::is_void_v<T>)
      return std::move(*static_cast<T *>(value_owner().stored_value()));
  }

protected:
  /// With an epoch of 0, a child process can complete the state too.
  state(shared_handler handler, std::uint32_t epoch) noexcept
      : flags_(epoch << epoch_shift), handler_(std::move(handler)) {}

  /// Called once, by cancel(). Adds the states that must be cancelled in turn;
  /// a recursive call would overflow the stack on a long chain.
  virtual void stop(std::vector<state_ref> &inputs) noexcept = 0;
  virtual void *stored_value() noexcept { return nullptr; }

  /// For a derived class's own fields. States share these, so never hold two.
  [[nodiscard]] std::mutex &guard() const noexcept;

private:
  static constexpr std::uint32_t claimed = 1;
  static constexpr std::uint32_t published = 2;
  static constexpr std::uint32_t stopping = 4;
  static constexpr std::uint32_t listened_to = 8;
  static constexpr std::uint32_t slept_on = 16;
  static constexpr std::uint32_t abandoned = 32;
  static constexpr unsigned epoch_shift = 8;
  static constexpr std::uint32_t epoch_bits = ~0U << epoch_shift;

  /// Whether its producer was left behind in a parent process.
  [[nodiscard]] bool inherited() const noexcept;
  state &value_owner() noexcept { return donor_ ? *donor_ : *this; }
  bool wait_until(std::chrono::steady_clock::time_point deadline) noexcept;
  void report_error() noexcept;

  std::atomic<std::uint32_t> flags_;
  std::atomic<std::uint32_t> references_{1};
  job *listener_ = nullptr;
  std::exception_ptr error_;
  state_ref donor_; // Holds the value, if another state produced it.
  const shared_handler handler_;
};

inline void release_state::operator()(state *held) const noexcept {
  held->release();
}

inline void abandon_state::operator()(state *held) const noexcept {
  held->abandon();
  held->release();
}

/// Adds room for a value to a kind of state.
template <class T, class State> class with_value : public State {
public:
  using State::State;

  template <class Make> void store_result_of(Make &&make) {
    value_.emplace(make());
  }

private:
  void *stored_value() noexcept override { return std::addressof(*value_); }

  std::optional<T> value_;
};

template <class State> class with_value<void, State> : public State {
public:
  using State::State;

  template <class Make> void store_result_of(Make &&make) { make(); }
};

/// A state that is completed from outside. Cancelling it completes it.
class promised_state : public state {
public:
  explicit promised_state(shared_handler handler) noexcept
      : state(std::move(handler), 0) {}

  /// False if it was complete already.
  bool fail(std::exception_ptr error) noexcept;

private:
  void stop(std::vector<state_ref> &inputs) noexcept override;
};

/// The handler of the pool that this thread works for; null outside a pool.
shared_handler current_handler() noexcept;

[[noreturn]] void throw_misuse(const char *message);

} // namespace fj::detail

#endif // FJ_DETAIL_ASYNC_STATE_HPP
