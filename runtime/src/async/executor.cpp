#include <fj/executor.hpp>

#include "../sanitizer.hpp"
#include "executor_core.hpp"

#include <climits>
#include <cstddef>
#include <limits>
#include <stdexcept>

namespace fj {
namespace {

void require_range(const char *option, std::size_t value, std::size_t least,
                   std::size_t most) {
  if (value < least || value > most)
    throw std::invalid_argument(
        std::string("fj: ") + option + " must be from " +
        std::to_string(least) + " to " + std::to_string(most) + ", not " +
        std::to_string(static_cast<std::ptrdiff_t>(value)));
}

executor_options validated(executor_options options) {
  constexpr std::size_t any_size = std::numeric_limits<std::ptrdiff_t>::max();
  require_range("max_threads", options.max_threads, 1, 4096);
  require_range("core_threads", options.core_threads, 0, options.max_threads);
  require_range("queue_capacity", options.queue_capacity, 0, any_size);
  // Threads start later, so this is the only chance to refuse it plainly.
  if (options.stack_size != 0)
    require_range("stack_size", options.stack_size, PTHREAD_STACK_MIN,
                  any_size);
  if (options.keep_alive.count() < 0)
    throw std::invalid_argument("fj: keep_alive must not be negative");
  return options;
}

} // namespace

executor_options fixed_threads(detail::any_size count) {
  return {.core_threads = count, .max_threads = count};
}

executor_options single_thread() { return fixed_threads(1); }

executor_options cached_threads(detail::any_size limit) {
  return {.max_threads = limit};
}

executor_options thread_per_task(detail::any_size limit) {
  return {.max_threads = limit, .keep_alive = {}, .queue_capacity = 0};
}

void unstarted_task::operator()() {
  if (!step_)
    detail::throw_misuse("fj: the task has been run or moved from");
  step_.release()->run_here();
}

void unstarted_task::cancel_step::operator()(
    detail::step *held) const noexcept {
  held->give_up(std::make_exception_ptr(cancelled()));
}

executor::executor(executor_options options)
    : core_(new detail::executor_core(validated(std::move(options)))) {}

executor::~executor() {
  if (core_->origin.inherited()) {
    core_->retain(); // Even its destructor could wait for a thread.
    detail::show_abandoned(core_.get());
    return;
  }
  core_->shut_down(detail::executor_core::ending::all_delayed_tasks);
  core_->join();
}

void executor::shutdown() noexcept {
  if (!core_->origin.inherited())
    core_->shut_down(detail::executor_core::ending::periodic_tasks);
}

std::vector<unstarted_task> executor::shutdown_now() {
  core_->origin.require_here("executor");
  return core_->shut_down_now();
}

bool executor::wait_for_end(std::chrono::nanoseconds timeout) {
  core_->origin.require_here("executor");
  return core_->await_termination(timeout);
}

executor_metrics executor::metrics() const noexcept {
  return core_->origin.inherited() ? executor_metrics() : core_->metrics();
}

namespace detail {

venue::venue(executor &target) noexcept : threads(target.core_) {}

void timed_step::start_in(std::chrono::nanoseconds delay, repetition how,
                          std::chrono::nanoseconds period) {
  if (how != repetition::none && period.count() == 0)
    throw std::invalid_argument("fj: a task's period must be positive");
  delayed = true;
  repetition_ = how;
  period_ = period;
  due.deadline = deadline_after(delay);
  where().threads->post_delayed(*this);
}

void timed_step::plan_next_run() noexcept {
  due.deadline = repetition_ == repetition::fixed_rate
                     ? due.deadline + period_.count()
                     : deadline_after(period_);
}

void timed_step::on_due(alarm &fired) noexcept {
  timed_step &self = static_cast<own_alarm &>(fired).owner;
  const state_ref keeps_core_alive = self.share();
  self.where().threads->post_due(self);
}

} // namespace detail
} // namespace fj
