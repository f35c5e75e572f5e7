#include <fj/scope.hpp>

#include "countdown.hpp"
#include "first_failure.hpp"
#include "junction.hpp"

namespace fj {
namespace detail {
namespace {

/// The children are the junction's inputs. The body is apart from them, since
/// scope::cancel() spares it.
class scope_state final : public junction, private job {
public:
  explicit scope_state(shared_handler handler) noexcept
      : junction(std::move(handler)), job{&on_body_ended} {}

  void add_child(scheduler &home, task<> child) {
    if (inputs_cancelled()) {
      count_cancellation(&home);
      return;
    }
    auto place = std::make_unique<branch>();
    future<void> started = fiber_for<void>::spawn(home, std::move(child));
    remaining_.add();
    watch(std::move(place), future_access::consume(started));
  }

  void add_body(state_handle body) noexcept {
    retain();
    state &added = *body;
    bool too_late = false;
    {
      const std::scoped_lock lock(guard());
      body_ = std::move(body);
      too_late = failing_;
    }
    if (too_late)
      added.cancel();
    added.listen(*this);
  }

private:
  void arrive(state_handle child, std::size_t) noexcept override {
    if (child->failed() && !(inputs_cancelled() && child->was_cancelled()))
      fail(std::move(child));
    leave();
  }

  static void on_body_ended(job &base) noexcept {
    auto &self = static_cast<scope_state &>(base);
    state_handle body = self.take_body();
    if (body->failed())
      self.fail(std::move(body));
    else
      self.result_ = std::move(body);
    self.leave();
    self.release();
  }

  state_handle take_body() noexcept {
    const std::scoped_lock lock(guard());
    return std::move(body_);
  }

  void fail(state_handle failed) noexcept {
    failure_.offer(std::move(failed));
    std::vector<state_ref> members;
    stop(members);
    for (; !members.empty(); members.pop_back())
      members.back()->cancel();
  }

  void leave() noexcept {
    if (!remaining_.count_down())
      return;
    const state_handle failed = failure_.take();
    store_outcome_of(failed ? *failed : *result_);
    publish();
  }

  void stop(std::vector<state_ref> &inputs) noexcept override {
    junction::stop(inputs);
    const std::scoped_lock lock(guard());
    if (!std::exchange(failing_, true) && body_)
      inputs.push_back(body_->share());
  }

  countdown remaining_{1}; // The children and the body.
  first_failure failure_;
  state_handle body_; // These two are under guard().
  bool failing_ = false;
  state_handle result_;
};

scope_state &members_of(const state_ref &members) noexcept {
  return static_cast<scope_state &>(*members);
}

} // namespace
} // namespace detail

scope::scope()
    : home_(detail::current_or_common_scheduler()),
      outcome_(new detail::scope_state(detail::handler_of(home_))),
      members_(outcome_->share()) {}

void scope::spawn(task<> child) {
  detail::members_of(members_).add_child(home_, std::move(child));
}

void scope::cancel() noexcept { detail::members_of(members_).cancel_inputs(); }

detail::state_handle scope::watch_body(detail::state_handle body) noexcept {
  detail::members_of(members_).add_body(std::move(body));
  return std::move(outcome_);
}

} // namespace fj
