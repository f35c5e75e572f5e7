// The life of an executor's threads.
#include "executor_core.hpp"

#include "../bell.hpp"
#include "../fatal.hpp"
#include "../sanitizer.hpp"
#include "spin.hpp"

#include <fj/managed_block.hpp>

#include <algorithm>
#include <memory>
#include <system_error>

namespace fj::detail {

// On success the lock has been released, and the core may be gone.
bool executor_core::try_dispatch(step &posted, lock_type &lock) {
  bell *sleeper = nullptr;
  if (thread_slot *const idle = idle_.pop_back()) {
    show_release(&idle->mailbox);
    idle->mailbox.store(&posted);
    if (idle->asleep.load())
      sleeper = &bell::of(idle);
  } else if (counts_.threads == options_.max_threads) {
    return false;
  } else {
    try {
      start_thread(posted);
    } catch (const std::system_error &) {
      if (counts_.threads == 0)
        throw;
      return false; // The system's limit acts as max_threads does.
    }
  }
  ++counts_.active;
  lock.unlock();
  if (sleeper != nullptr)
    sleeper->ring();
  return true;
}

void executor_core::start_thread(step &first) {
  const auto entry = [](void *argument) -> void * {
    const std::unique_ptr<thread_slot> self(
        static_cast<thread_slot *>(argument));
    self->home.serve(*self);
    return nullptr;
  };
  auto slot = std::make_unique<thread_slot>(*this);
  slot->mailbox.store(&first);
  slot->thread.start(entry, slot.get(), thread_traits_, threads_started_);
  static_cast<void>(slot.release());
  ++threads_started_;
  ++counts_.threads;
}

void executor_core::serve(thread_slot &self) noexcept {
  this_thread().started_by_runtime = true;
  this_thread().executor = this;
  lock_type lock(mutex_); // Waits until start_thread() is done with the slot.
  step *task = self.mailbox.exchange(nullptr);
  lock.unlock();
  while (task != nullptr) {
    task = run(self, *task);
    if (task == nullptr && !self.retired)
      task = await_task(self);
  }
  self.predecessor.join();
}

// Returns the next task, if one was queued.
step *executor_core::run(thread_slot &self, step &task) noexcept {
  lock_type lock(mutex_, std::defer_lock);
  if (!task.claim()) {
    task.release();
    spin_then_lock(lock);
    return next_or_idle(self);
  }

  const bool periodic = is_periodic(task);
  const auto start = bell::clock::now();
  const verdict result = task.perform(periodic);
  origin.check_after_task();
  const auto time = bell::clock::now() - start;
  spin_then_lock(lock);
  record(result, time);

  if (periodic && result == verdict::succeeded) {
    if (!shut_down_.load() && task.unclaim()) {
      auto &timed = static_cast<timed_step &>(task);
      timed.plan_next_run();
      set_alarm(timed);
      return next_or_idle(self);
    }
    ++counts_.cancellations;
    lock.unlock();
    task.discard();
    task.store_cancellation();
    spin_then_lock(lock);
  }

  // Whoever gets the result must find this thread free for the next task, so
  // both change under one lock, unless a continuation will keep it busy.
  const state::audience present = task.mark_ready();
  const bool stays_busy = state::may_run_user_code(present);
  step *const next = stays_busy ? nullptr : next_or_idle(self);
  lock.unlock();
  task.announce(present);
  origin.check_after_task();
  task.release();
  if (!stays_busy)
    return next;
  spin_then_lock(lock);
  return next_or_idle(self);
}

void executor_core::record(verdict result,
                           std::chrono::nanoseconds time) noexcept {
  ++counts_.computations;
  counts_.computation_time += time;
  counts_.longest_computation = std::max(counts_.longest_computation, time);
  if (result == verdict::failed)
    ++counts_.failures;
  else if (result == verdict::cancelled)
    ++counts_.cancellations;
}

step *executor_core::next_or_idle(thread_slot &self) noexcept {
  if (step *const next = dequeue())
    return next;
  --counts_.active;
  if (shut_down_.load() || (options_.keep_alive.count() == 0 &&
                            counts_.threads > options_.core_threads))
    retire(self);
  else
    idle_.push_back(self);
  return nullptr;
}

// Null once the thread has retired.
step *executor_core::await_task(thread_slot &self) noexcept {
  const auto has_mail = [&] { return self.mailbox.load() != nullptr; };
  if (!spin_until(has_mail)) {
    self.asleep.store(true);
    auto deadline = bell::clock::now() + clamped(options_.keep_alive);
    for (;;) {
      bell::of(&self).wait([&] { return has_mail() || shut_down_.load(); },
                           deadline);
      if (has_mail())
        break;
      const std::scoped_lock lock(mutex_);
      if (has_mail())
        break;
      if (shut_down_.load() || counts_.threads > options_.core_threads) {
        self.unlink();
        retire(self);
        return nullptr;
      }
      // No thread is added while this one is idle, so it stays in the core.
      deadline = bell::clock::time_point::max();
    }
    self.asleep.store(false);
  }
  show_acquire(&self.mailbox);
  return self.mailbox.exchange(nullptr);
}

// Each thread joins the one that retired before it, and join() joins the last.
void executor_core::retire(thread_slot &self) noexcept {
  self.retired = true;
  self.predecessor = std::exchange(last_retired_, self.thread);
  --counts_.threads;
  signal_if_terminated();
}

bool executor_core::terminated() const noexcept {
  return shut_down_.load() && counts_.threads == 0 && counts_.delayed == 0;
}

void executor_core::signal_if_terminated() noexcept {
  if (terminated())
    terminated_.notify_all();
}

bool executor_core::await_termination(std::chrono::nanoseconds timeout) {
  const blocking_scope stand_in;
  lock_type lock(mutex_);
  return terminated_.wait_for(lock, timeout, [this] { return terminated(); });
}

void executor_core::join() noexcept {
  if (this_thread().executor == this)
    fatal("an executor cannot be destroyed by one of its own tasks");
  const blocking_scope stand_in;
  lock_type lock(mutex_);
  terminated_.wait(lock, [this] { return terminated(); });
  lock.unlock();
  last_retired_.join();
}

} // namespace fj::detail
