#include <fj/detail/async/state.hpp>

#include "../bell.hpp"
#include "../process.hpp"
#include "../sanitizer.hpp"
#include "notify.hpp"
#include "spin.hpp"

#include <fj/cancelled.hpp>
#include <fj/managed_block.hpp>

#include <stdexcept>

namespace fj::detail {

state::~state() = default;

void state::release() noexcept {
  show_release(&references_);
  // The holder of the only reference needs no read-modify-write.
  if (references_.load() != 1 && references_.fetch_sub(1) != 1)
    return;
  show_acquire(&references_);
  delete this;
}

bool state::unclaim() noexcept {
  show_release(&flags_);
  std::uint32_t flags = flags_.load();
  while ((flags & stopping) == 0)
    if (flags_.compare_exchange_weak(flags, flags & ~claimed))
      return true;
  return false;
}

void state::store_cancellation() noexcept {
  error_ = std::make_exception_ptr(cancelled());
}

void state::store_outcome_of(state &source) noexcept {
  if (source.failed())
    error_ = source.take_error();
  else
    donor_ = source.value_owner().share();
}

state::audience state::mark_ready() noexcept {
  show_release(&flags_);
  const audience present = flags_.fetch_or(published);
  show_acquire(&flags_);
  return present;
}

void state::announce(audience present) noexcept {
  if ((present & slept_on) != 0)
    bell::of(this).ring();
  if ((present & listened_to) != 0)
    notify(*listener_);
  else if ((present & abandoned) != 0)
    report_error();
}

bool state::ready() const noexcept {
  if ((flags_.load() & published) == 0)
    return false;
  show_acquire(&flags_);
  return true;
}

void state::listen(job &listener) noexcept {
  if (!ready()) {
    if (inherited())
      stop_at_inherited_task();
    listener_ = &listener;
    show_release(&flags_);
    if ((flags_.fetch_or(listened_to) & published) == 0)
      return;
    show_acquire(&flags_);
  }
  notify(listener);
}

void state::wait() noexcept {
  if (ready())
    return;
  if (inherited())
    stop_at_inherited_task();
  wait_until(bell::clock::time_point::max());
}

bool state::wait_for(std::chrono::nanoseconds timeout) noexcept {
  return ready() ||
         (timeout.count() != 0 && wait_until(bell::clock::now() + timeout));
}

bool state::wait_until(bell::clock::time_point deadline) noexcept {
  const auto is_ready = [this] { return ready(); };
  // The result may hang on a listener that this very thread has put off.
  while (!ready() && run_postponed()) {
  }
  if (spin_until(is_ready))
    return true;
  const blocking_scope stand_in;
  flags_.fetch_or(slept_on);
  return bell::of(this).wait(is_ready, deadline) || ready();
}

void state::cancel() noexcept {
  std::vector<state_ref> inputs;
  state_ref next = share();
  for (;;) {
    if (!next->inherited() &&
        (next->flags_.fetch_or(stopping) & (stopping | published)) == 0)
      next->stop(inputs);
    if (inputs.empty())
      return;
    next = std::move(inputs.back());
    inputs.pop_back();
  }
}

void state::abandon() noexcept {
  if (ready() || (flags_.fetch_or(abandoned) & published) != 0) {
    show_acquire(&flags_);
    report_error();
  }
}

bool state::inherited() const noexcept {
  const std::uint32_t epoch = flags_.load() & epoch_bits;
  return epoch != 0 && epoch != process_epoch() << epoch_shift;
}

void state::report_error() noexcept {
  if (failed())
    report_to(handler_, take_error());
}

std::mutex &state::guard() const noexcept {
  auto &guards = process().state_guards;
  return guards[reinterpret_cast<std::uintptr_t>(this) % guards.size()].mutex;
}

bool promised_state::fail(std::exception_ptr error) noexcept {
  if (!claim())
    return false;
  store_error(std::move(error));
  publish();
  return true;
}

void promised_state::stop(std::vector<state_ref> &) noexcept {
  fail(std::make_exception_ptr(cancelled()));
}

shared_handler current_handler() noexcept {
  const scheduler *const current = current_scheduler();
  return current != nullptr ? handler_of(*current) : nullptr;
}

void throw_misuse(const char *message) { throw std::logic_error(message); }

} // namespace fj::detail
