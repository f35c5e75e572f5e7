// How tasks enter an executor, and how they leave it without running.
#include "executor_core.hpp"

#include "../bell.hpp"
#include "spin.hpp"

#include <fj/managed_block.hpp>

#include <algorithm>

namespace fj::detail {
namespace {

constexpr const char *after_shutdown = "fj: the executor has been shut down";

void drop(step &dropped) noexcept {
  dropped.give_up(std::make_exception_ptr(
      rejected("fj: the task was dropped, because the executor was full")));
}

} // namespace

executor_core::executor_core(executor_options options)
    : handler(share_handler(std::move(options.on_unobserved_exception))),
      options_(std::move(options)),
      thread_traits_{options_.name.empty() ? "fj-exec" : options_.name,
                     options_.stack_size} {}

void executor_core::post(step &posted) {
  origin.require_here("executor");
  lock_type lock(mutex_, std::defer_lock);
  spin_then_lock(lock);
  if (shut_down_.load()) {
    ++counts_.rejections;
    throw rejected(after_shutdown);
  }
  if (try_dispatch(posted, lock))
    return;
  if (counts_.queued < options_.queue_capacity)
    enqueue(posted);
  else
    overflow(posted, lock);
}

void executor_core::overflow(step &posted, lock_type &lock) {
  if (options_.on_full == when_full::run_in_caller) {
    lock.unlock();
    managed_block([&] { posted.run_here(); });
    return;
  }
  ++counts_.rejections;
  if (options_.on_full == when_full::reject)
    throw rejected("fj: the executor's threads are busy and its queue is full");
  step *victim = &posted;
  if (options_.on_full == when_full::drop_oldest) {
    enqueue(posted);
    victim = dequeue();
  }
  lock.unlock();
  drop(*victim);
}

void executor_core::enqueue(step &waiting) noexcept {
  queue_.push_back(waiting);
  ++counts_.queued;
}

step *executor_core::dequeue() noexcept {
  step *const oldest = queue_.pop_front();
  if (oldest != nullptr)
    --counts_.queued;
  return oldest;
}

void executor_core::post_delayed(timed_step &posted) {
  origin.require_here("executor");
  const std::scoped_lock lock(mutex_);
  if (shut_down_.load()) {
    ++counts_.rejections;
    throw rejected(after_shutdown);
  }
  posted.retain();
  set_alarm(posted);
}

void executor_core::set_alarm(timed_step &waiting) noexcept {
  delayed_.push_back(waiting);
  ++counts_.delayed;
  waiting.waits_for_alarm = true;
  arm(waiting.due);
}

// False if the alarm is firing, in which case post_due() is on its way.
bool executor_core::try_unset_alarm(timed_step &waiting) noexcept {
  if (!disarm(waiting.due))
    return false;
  waiting.unlink();
  --counts_.delayed;
  waiting.waits_for_alarm = false;
  signal_if_terminated();
  return true;
}

void executor_core::post_due(timed_step &due) noexcept {
  std::exception_ptr no_thread;
  lock_type lock(mutex_);
  due.unlink();
  --counts_.delayed;
  due.waits_for_alarm = false;
  try {
    if (!try_dispatch(due, lock))
      enqueue(due);
    return;
  } catch (...) {
    no_thread = std::current_exception();
  }
  ++counts_.rejections;
  signal_if_terminated();
  lock.unlock();
  due.give_up(std::move(no_thread));
}

bool executor_core::withdraw(step &waiting) noexcept {
  const std::scoped_lock lock(mutex_);
  ++counts_.cancellations;
  if (waiting.delayed) {
    auto &timed = static_cast<timed_step &>(waiting);
    if (timed.waits_for_alarm)
      return try_unset_alarm(timed);
  }
  if (!waiting.linked())
    return false;
  waiting.unlink();
  --counts_.queued;
  return true;
}

void executor_core::refuse_new_tasks() noexcept {
  shut_down_.store(true);
  idle_.for_each([](thread_slot &idle) { bell::of(&idle).ring(); });
  signal_if_terminated();
}

void executor_core::shut_down(ending ended) noexcept {
  list<alarm> stopped; // Through the alarms: withdraw() reads the other link.
  {
    const std::scoped_lock lock(mutex_);
    refuse_new_tasks();
    delayed_.for_each([&](step &each) {
      auto &timed = static_cast<timed_step &>(each);
      if ((timed.repeats() || ended == ending::all_delayed_tasks) &&
          try_unset_alarm(timed)) {
        ++counts_.cancellations;
        stopped.push_back(timed.due);
      }
    });
  }
  while (alarm *const each = stopped.pop_front())
    static_cast<timed_step::own_alarm *>(each)->owner.give_up(
        std::make_exception_ptr(cancelled()));
}

std::vector<unstarted_task> executor_core::shut_down_now() {
  std::vector<unstarted_task> unstarted;
  {
    const std::scoped_lock lock(mutex_);
    unstarted.reserve(counts_.queued + counts_.delayed);
    refuse_new_tasks();
    while (step *const oldest = dequeue())
      unstarted.push_back(unstarted_task(*oldest));
    delayed_.for_each([&](step &each) {
      if (try_unset_alarm(static_cast<timed_step &>(each)))
        unstarted.push_back(unstarted_task(each));
    });
  }
  abort_.request_stop();
  return unstarted;
}

executor_metrics executor_core::metrics() noexcept {
  const std::scoped_lock lock(mutex_);
  executor_metrics now = counts_;
  now.parallelism = options_.max_threads;
  now.spares =
      now.threads - std::min<std::size_t>(now.threads, options_.core_threads);
  now.running = now.active;
  return now;
}

} // namespace fj::detail
