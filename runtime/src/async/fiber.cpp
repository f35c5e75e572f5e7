#include <fj/detail/async/fiber.hpp>

#include <fj/cancelled.hpp>
#include <fj/pool.hpp>

namespace fj::detail {

fiber::fiber(scheduler &home) noexcept
    : state(handler_of(home)), job{&on_start}, alarm(&on_due), home_(home) {}

void fiber::start(std::coroutine_handle<> root) {
  current_ = root;
  retain();
  detail::retain(home_);
  try {
    submit(home_, *this);
  } catch (...) {
    detail::release(home_);
    release();
    throw;
  }
}

void fiber::throw_if_cancelled() const {
  if (stop_requested())
    throw cancelled();
}

void fiber::on_start(job &base) noexcept {
  auto &self = static_cast<fiber &>(base);
  if (!self.stop_requested()) {
    self.drive();
    return;
  }
  count_cancellation(&self.home_);
  self.store_cancellation();
  self.finish();
}

void fiber::on_worker(job &base) noexcept {
  static_cast<fiber &>(base).drive();
}

// Returning from the switch means that another thread may have the fiber.
void fiber::drive() noexcept {
  while (current_) {
    current_.resume();
    switch (request_) {
    case request::proceed:
      break;
    case request::sleep:
      if (begin_sleep())
        return;
      break;
    case request::await:
      begin_await();
      return;
    case request::yield:
      wake();
      return;
    }
  }
  try {
    collect();
  } catch (...) {
    std::exception_ptr error = std::current_exception();
    count_exception(&home_, error);
    store_error(std::move(error));
  }
  finish();
}

// False if the fiber has been cancelled, and must go on.
bool fiber::begin_sleep() noexcept {
  const std::scoped_lock lock(guard());
  if (stop_requested())
    return false;
  parked_ = request::sleep;
  arm(*this);
  return true;
}

void fiber::on_due(alarm &fired) noexcept {
  static_cast<fiber &>(fired).wake();
}

void fiber::begin_await() noexcept {
  bool stopped = false;
  {
    const std::scoped_lock lock(guard());
    parked_ = request::await;
    stopped = stop_requested();
  }
  if (stopped)
    pending_->cancel();
  run = &on_awaited;
  pending_->listen(*this);
}

void fiber::on_awaited(job &base) noexcept {
  auto &self = static_cast<fiber &>(base);
  {
    const std::scoped_lock lock(self.guard());
    self.parked_ = request::proceed;
  }
  self.wake();
}

void fiber::wake() noexcept {
  run = &on_worker;
  submit(home_, *this);
}

void fiber::finish() noexcept {
  destroy_root(); // The parameters die before anyone is told.
  publish();
  detail::release(home_);
  release();
}

void fiber::stop(std::vector<state_ref> &inputs) noexcept {
  std::unique_lock lock(guard());
  if (parked_ == request::await) {
    inputs.push_back(pending_->share());
  } else if (parked_ == request::sleep && disarm(*this)) {
    lock.unlock();
    wake();
  }
}

scheduler &current_or_common_scheduler() {
  scheduler *const current = current_scheduler();
  return current != nullptr ? *current : scheduler_of(common_pool());
}

} // namespace fj::detail
