#include <fj/detail/async/step.hpp>

#include "executor_core.hpp"

#include <fj/cancelled.hpp>

namespace fj::detail {

shared_handler venue::handler() const noexcept {
  if (workers != nullptr)
    return handler_of(*workers);
  return threads ? threads->handler : nullptr;
}

step::step(venue where, shared_handler handler) noexcept
    : state(std::move(handler)), job{&on_worker}, where_(std::move(where)) {}

void step::start() {
  retain();
  try {
    post();
  } catch (...) {
    release();
    throw;
  }
}

void step::post() {
  if (where_.workers != nullptr)
    submit(*where_.workers, *this);
  else
    where_.threads->post(*this);
}

void step::start_after(state_handle input, trigger when) noexcept {
  retain();
  if (where_.workers != nullptr)
    detail::retain(*where_.workers);
  run = &on_input;
  trigger_ = when;
  awaits_input_ = true;
  input_ = std::move(input);
  input_->listen(*this);
}

void step::on_input(job &base) noexcept {
  auto &self = static_cast<step &>(base);
  scheduler *const workers = self.where_.workers;
  const bool passes_by =
      self.trigger_ ==
      (self.input_->failed() ? trigger::value : trigger::error);
  const bool moves = !passes_by && (workers != nullptr || self.where_.threads);
  bool claimed_here = false;
  {
    // From here on, stop() tries to claim the step.
    const std::scoped_lock lock(self.guard());
    self.awaits_input_ = false;
    claimed_here = (!moves || self.stop_requested()) && self.claim();
  }
  if (claimed_here) {
    if (passes_by) {
      self.store_outcome_of(*self.input_);
      self.discard();
    } else {
      self.perform();
    }
    self.publish();
    self.release();
  } else {
    self.run = &on_worker;
    std::exception_ptr refusal;
    try {
      self.post();
    } catch (...) {
      refusal = std::current_exception();
    }
    if (refusal)
      self.give_up(std::move(refusal));
  }
  if (workers != nullptr)
    detail::release(*workers);
}

void step::on_worker(job &base) noexcept {
  static_cast<step &>(base).run_here();
}

void step::run_here() noexcept {
  if (claim()) {
    if (perform() == verdict::succeeded && is_periodic(*this))
      store_cancellation();
    publish();
  } else {
    count_cancellation(where_.workers);
  }
  release();
}

verdict step::perform(bool repeats) noexcept {
  verdict result = verdict::succeeded;
  try {
    if (stop_requested())
      throw cancelled();
    if (stop_.stop_possible() && where_.threads) {
      const std::stop_callback relay(where_.threads->abort_token(),
                                     [this] { stop_.request_stop(); });
      call_body();
    } else {
      call_body();
    }
  } catch (...) {
    std::exception_ptr error = std::current_exception();
    result = count_exception(where_.workers, error) ? verdict::failed
                                                    : verdict::cancelled;
    store_error(std::move(error));
  }
  if (!repeats || result != verdict::succeeded)
    discard();
  return result;
}

void step::give_up(std::exception_ptr reason) noexcept {
  if (claim()) {
    discard();
    store_error(std::move(reason));
    publish();
  }
  release();
}

void step::discard() noexcept {
  destroy_body();
  input_.reset();
}

void step::stop(std::vector<state_ref> &inputs) noexcept {
  {
    const std::scoped_lock lock(guard());
    if (awaits_input_) {
      inputs.push_back(input_->share());
      return;
    }
  }
  if (!claim()) {
    stop_.request_stop();
    return;
  }
  // A pool's queue keeps the step, which does nothing when its turn comes.
  if (where_.threads && where_.threads->withdraw(*this))
    release();
  discard();
  store_cancellation();
  publish();
}

} // namespace fj::detail
