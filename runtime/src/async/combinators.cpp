#include <fj/detail/async/combinators.hpp>

#include "countdown.hpp"
#include "first_failure.hpp"
#include "junction.hpp"
#include "notify.hpp"

#include <fj/detail/async/fiber.hpp>
#include <fj/detail/async/timer.hpp>
#include <fj/errors.hpp>

#include <atomic>
#include <stdexcept>

namespace fj::detail {
namespace {

class flattened final : public junction {
public:
  using junction::junction;

private:
  static constexpr std::size_t inner_index = 1;

  void arrive(state_handle input, std::size_t index) noexcept override {
    if (index == inner_index || input->failed()) {
      store_outcome_of(*input);
      publish();
    } else {
      watch(std::move(inner_), input->take<state_handle>());
    }
  }

  std::unique_ptr<branch> inner_ = std::make_unique<branch>(inner_index);
};

class gathered final : public junction {
public:
  gathered(shared_handler handler, std::size_t count)
      : junction(std::move(handler)), arrived_(count), remaining_(count) {
    if (count == 0)
      publish();
  }

private:
  void arrive(state_handle input, std::size_t index) noexcept override {
    if (input->failed()) {
      failure_.offer(std::move(input));
      cancel_inputs();
    } else {
      arrived_[index] = std::move(input);
    }
    if (!remaining_.count_down())
      return;
    if (const state_handle failed = failure_.take()) {
      store_outcome_of(*failed);
      arrived_.clear();
    }
    publish();
  }

  void *stored_value() noexcept override { return &arrived_; }

  std::vector<state_handle> arrived_;
  countdown remaining_;
  first_failure failure_;
};

class raced final : public junction {
public:
  raced(shared_handler handler, std::size_t count) noexcept
      : junction(std::move(handler)), remaining_(count) {}

private:
  void arrive(state_handle input, std::size_t) noexcept override {
    if (!input->failed()) {
      if (claim()) {
        has_winner_.store(true);
        store_outcome_of(*input);
        failure_.take(); // Too late to be the result, so it is reported now.
        cancel_inputs();
        publish();
      }
    } else {
      failure_.offer(std::move(input));
      if (has_winner_.load())
        failure_.take();
    }
    if (remaining_.count_down() && claim()) {
      store_outcome_of(*failure_.take());
      publish();
    }
  }

  countdown remaining_;
  std::atomic<bool> has_winner_{false};
  first_failure failure_;
};

/// The alarm, while it is set, holds a reference to this state and to the pool.
class time_limited final : public junction, private alarm {
public:
  time_limited(shared_handler handler, state_handle fallback)
      : junction(std::move(handler)), alarm(&on_due),
        home_(current_or_common_scheduler()), fallback_(std::move(fallback)) {}

  void expire_in(std::chrono::nanoseconds timeout) {
    deadline = deadline_after(timeout);
    retain();
    detail::retain(home_);
    arm(*this);
  }

private:
  void arrive(state_handle input, std::size_t) noexcept override {
    if (!claim())
      return;
    if (disarm(*this))
      drop_references();
    store_outcome_of(*input);
    publish();
  }

  static void on_due(alarm &fired) noexcept {
    auto &self = static_cast<time_limited &>(fired);
    if (self.claim()) {
      // The result is on time even if the pool is busy, and no continuation
      // can hold up the timer.
      const diversion to_pool(self.home_);
      if (self.fallback_)
        self.store_outcome_of(*self.fallback_);
      else
        self.store_error(std::make_exception_ptr(timed_out()));
      self.cancel_inputs();
      self.publish();
    }
    self.drop_references();
  }

  void drop_references() noexcept {
    detail::release(home_);
    release();
  }

  scheduler &home_;
  state_handle fallback_;
};

state_handle watch_each(junction *made, std::vector<state_handle> inputs) {
  state_handle handle(made);
  for (std::size_t index = 0; index < inputs.size(); ++index)
    made->watch(std::make_unique<junction::branch>(index),
                std::move(inputs[index]));
  return handle;
}

shared_handler handler_for(const std::vector<state_handle> &inputs) noexcept {
  for (const state_handle &input : inputs)
    if (input->handler())
      return input->handler();
  return nullptr;
}

} // namespace

state_handle flatten(state_handle outer) {
  auto place = std::make_unique<junction::branch>();
  auto *const made = new flattened(outer->handler());
  made->watch(std::move(place), std::move(outer));
  return state_handle(made);
}

state_handle when_all(std::vector<state_handle> inputs) {
  auto *const made = new gathered(handler_for(inputs), inputs.size());
  return watch_each(made, std::move(inputs));
}

state_handle when_any(std::vector<state_handle> inputs) {
  if (inputs.empty())
    throw std::invalid_argument("fj: any() needs at least one future");
  auto *const made = new raced(handler_for(inputs), inputs.size());
  return watch_each(made, std::move(inputs));
}

state_handle limit_time(state_handle input, std::chrono::nanoseconds timeout,
                        state_handle fallback) {
  if (input->ready())
    return input;
  auto place = std::make_unique<junction::branch>();
  auto *const made = new time_limited(input->handler(), std::move(fallback));
  state_handle handle(made);
  made->expire_in(timeout);
  made->watch(std::move(place), std::move(input));
  return handle;
}

} // namespace fj::detail
