// Spare workers, which stand in for blocked ones.
#include "scheduler.hpp"

#include <fj/managed_block.hpp>

#include <algorithm>
#include <exception>

namespace fj::detail {

blocking_scope::blocking_scope() noexcept {
  worker *const self = current_worker();
  if (self == nullptr || self->blocked.exchange(true))
    return;
  blocked_ = self;
  self->home.begin_blocking();
}

blocking_scope::~blocking_scope() {
  if (blocked_ == nullptr || blocked_->home.origin.inherited())
    return;
  blocked_->home.end_blocking();
  blocked_->blocked.store(false);
}

void scheduler::begin_blocking() noexcept {
  const std::scoped_lock lock(spares_mutex_);
  if (++blocked_ > spares_on_duty_.load() && !enlist_spare())
    ++events.blocks_at_cap;
}

void scheduler::end_blocking() noexcept {
  {
    const std::scoped_lock lock(spares_mutex_);
    if (--blocked_ >= spares_on_duty_.load())
      return;
  }
  // A spare that is awake notices by itself that it is not needed.
  for (std::size_t index = options.parallelism;
       (index = asleep_.find(index)) != worker_set::none; ++index)
    if (asleep_.take(index)) {
      wake(*workers_[index]);
      return;
    }
}

bool scheduler::enlist_spare() noexcept {
  const auto find = [this](worker_duty wanted) -> worker * {
    for (const auto &spare : workers().subspan(options.parallelism))
      if (spare->duty.load() == wanted)
        return spare.get();
    return nullptr;
  };
  worker *spare = find(worker_duty::benched);
  if (spare == nullptr) {
    spare = find(worker_duty::vacant);
    if (spare == nullptr && workers().size() == workers_.size())
      return false;
    try {
      if (spare == nullptr)
        spare = &add_worker(worker_duty::vacant);
      spare->thread.join();
      start_thread(*spare);
    } catch (const std::exception &) {
      return false; // The system's limit acts as the cap does.
    }
  }
  ++spares_on_duty_;
  spare->duty.store(worker_duty::on_duty);
  wake(*spare);
  return true;
}

bool scheduler::is_surplus(const worker &self) const noexcept {
  return is_spare(self) && spares_on_duty_.load() > blocked_.load();
}

bool scheduler::try_bench(worker &self) noexcept {
  if (!is_surplus(self) || self.size() != 0)
    return false;
  {
    const std::scoped_lock lock(spares_mutex_);
    if (!is_surplus(self))
      return false;
    --spares_on_duty_;
    self.end_tasks();
    self.duty.store(worker_duty::benched);
  }
  // It may owe a wake-up, and may leave a backlog behind.
  wake_one(work_kind::forked);
  activity.count_down();
  return true;
}

// False if the spare was not needed in time, and has retired.
bool scheduler::await_duty(worker &self) noexcept {
  const auto called = [&] {
    return self.duty.load() != worker_duty::benched || stopping_.load();
  };
  const std::chrono::milliseconds for_ever = std::chrono::years(100);
  bell::of(&self).wait(called,
                       bell::clock::now() +
                           std::min(options.spare_keep_alive, for_ever));
  const std::scoped_lock lock(spares_mutex_);
  if (called())
    return true;
  if (never_destroyed)
    self.thread.detach(); // Nobody might ever join it.
  self.duty.store(worker_duty::vacant);
  return false;
}

} // namespace fj::detail
