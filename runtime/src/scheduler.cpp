// Where jobs go, and the order in which a worker looks for them.
#include "scheduler.hpp"

#include "barrier.hpp"
#include "sanitizer.hpp"

#include <fj/managed_block.hpp>

#include <algorithm>
#include <limits>
#include <optional>
#include <sched.h>
#include <utility>

namespace fj::detail {
namespace {

// A worker with a backlog still serves the global queue once in this many jobs.
constexpr unsigned fairness_period = 31;
constexpr std::size_t global_batch = 32;

// Each job that a waiting worker takes deepens its stack.
constexpr unsigned max_nested_waits = 64;

// About a microsecond. A thief that is this close to the end of a short task
// finishes it sooner than a steal could move part of it to another core.
constexpr unsigned spins_before_helping = 64;

/// Spins, then yields, for about as long as a sleep and a wake-up would take.
class patience {
public:
  /// False once it is time to sleep.
  bool pause() noexcept {
    if (rounds_ == spins + yields)
      return false;
    if (rounds_++ < spins)
      cpu_relax();
    else
      sched_yield();
    return true;
  }

private:
  static constexpr unsigned spins = 128;
  static constexpr unsigned yields = 128;

  unsigned rounds_ = 0;
};

job *pop(worker &self) noexcept {
  if (self.size() == 0)
    return nullptr;
  job *const newest = self.newest();
  const bool won = self.begin_pop(self.bottom() - 1) || finish_pop(self);
  return won ? newest : nullptr;
}

} // namespace

void finish_push(deque &own) noexcept {
  auto &self = static_cast<worker &>(own);
  // Without memory for a larger deque, the newest job runs at once.
  while (!self.make_room())
    if (job *const newest = pop(self))
      self.home.run(*newest);
  if (self.take_alarm())
    self.home.wake_one(work_kind::forked);
}

bool finish_pop(deque &own) noexcept {
  const bool won = own.finish_pop();
  if (own.try_bias())
    finish_push(own);
  return won;
}

std::uint64_t fork_from_outside(job &forked, latch &, deque *fallback) {
  (fallback != nullptr ? scheduler_of(*fallback) : scheduler_of(common_pool()))
      .post(forked, work_kind::forked);
  return first_ticket(process_epoch());
}

void submit(scheduler &target, job &submitted) {
  worker *const self = current_worker();
  if (self == nullptr || &self->home != &target) {
    target.post(submitted, work_kind::submitted);
    return;
  }
  self->backlog.push(submitted);
  target.wake_one(work_kind::submitted);
}

void wait(latch &pending) noexcept {
  if (pending.done())
    return;
  if (worker *const self = current_worker())
    self->home.help_until(*self, pending, work_kind::forked);
  else
    pending.block();
}

void wait_for_fork(latch &pending, std::uint64_t ticket) noexcept {
  if (!same_epoch(ticket, first_ticket(process_epoch())) && !pending.done())
    stop_at_inherited_task();
  wait(pending);
}

void scheduler::run(job &found) const noexcept {
  found.run(found);
  origin.check_after_task();
}

void scheduler::post(job &posted, work_kind kind) {
  origin.require_here("pool");
  // The job may finish, and its owner destroy the pool, before this returns.
  activity.add();
  try {
    (kind == work_kind::callback ? callbacks_
     : kind == work_kind::forked ? outside_forks_
                                 : submissions_)
        .push(posted);
  } catch (...) {
    activity.count_down();
    throw;
  }
  wake_one(kind);
  activity.count_down();
}

void scheduler::invoke(job &root, latch &pending) {
  if (worker *const foreign = current_worker()) {
    post(root, work_kind::callback);
    foreign->home.help_until(*foreign, pending, work_kind::callback);
    return;
  }
  // A name and a stack size are promises about the threads that run tasks.
  const bool any_thread = options.name.empty() && options.stack_size == 0;
  if (worker *const borrowed = any_thread ? borrow_worker() : nullptr) {
    show_acquire(&borrowed->state);
    thread_state &caller = this_thread();
    caller.set_deque(borrowed);
    root.run(root);
    caller.set_deque(nullptr);
    if (origin.inherited())
      return; // The root called fork(2), and this is the child.
    show_release(&borrowed->state);
    fall_asleep(*borrowed, worker_state::running);
    return;
  }
  post(root, work_kind::submitted);
  pending.block();
}

void scheduler::work(worker &self) noexcept {
  thread_state &thread = this_thread();
  thread.started_by_runtime = true;
  thread.set_deque(&self);
  while (await_wake(self))
    work_until_asleep(self);
  thread.set_deque(nullptr);
}

// Also returns if a caller has borrowed the worker, or it has been benched.
void scheduler::work_until_asleep(worker &self) noexcept {
  patience waiting;
  while (self.state.load() == worker_state::idle) {
    if (!has_work(work_kind::submitted) && !is_surplus(self)) {
      if (waiting.pause())
        continue;
      fall_asleep(self, worker_state::idle);
      return;
    }
    worker_state expected = worker_state::idle;
    if (!self.state.compare_exchange_strong(expected, worker_state::running))
      return;
    show_acquire(&self.state);
    for (bool owes_wake = true;;) {
      if (try_bench(self))
        return;
      job *const found = find_job(self, work_kind::submitted);
      if (found == nullptr)
        break;
      if (std::exchange(owes_wake, false))
        wake_one(work_kind::forked);
      run(*found);
      waiting = {};
    }
    show_release(&self.state);
    self.state.store(worker_state::idle);
  }
}

void scheduler::help_until(worker &self, latch &pending,
                           work_kind accepted) noexcept {
  // A worker always runs its own forks, unless it is calling another pool.
  const bool pops = accepted == work_kind::forked;
  if (++self.nested_waits > max_nested_waits)
    accepted = work_kind::callback;
  std::optional<blocking_scope> stand_in;
  bool owes_wake = false;
  patience waiting;
  unsigned spins_left = spins_before_helping;
  while (!pending.done()) {
    job *found = pops ? pop(self) : nullptr;
    if (found == nullptr && spins_left != 0) {
      --spins_left;
      cpu_relax();
      continue;
    }
    if (found == nullptr)
      found = find_job(self, accepted);
    if (found != nullptr) {
      if (std::exchange(owes_wake, false))
        wake_one(work_kind::forked);
      run(*found);
      waiting = {};
    } else if (!waiting.pause()) {
      if (accepted == work_kind::callback && !stand_in)
        stand_in.emplace();
      owes_wake = sleep_in_wait(self, pending, accepted);
      waiting = {};
    }
  }
  if (owes_wake)
    wake_one(work_kind::forked);
  --self.nested_waits;
}

bool scheduler::has_work(work_kind accepted) const noexcept {
  if (callbacks_.size() != 0)
    return true;
  if (accepted == work_kind::callback)
    return false;
  const bool any = accepted == work_kind::submitted;
  return outside_forks_.size() != 0 || (any && submissions_.size() != 0) ||
         std::ranges::any_of(workers(), [any](const auto &each) {
           return each->size() != 0 || (any && each->backlog.size() != 0);
         });
}

job *scheduler::find_job(worker &self, work_kind accepted) noexcept {
  const bool forks = accepted >= work_kind::forked;
  const bool any = accepted == work_kind::submitted;
  job *found = any ? pop(self) : nullptr;
  if (found == nullptr)
    found = callbacks_.pop();
  if (found == nullptr && any)
    found = find_submitted(self);
  if (found == nullptr && forks)
    found = steal(self, work_kind::forked);
  if (found == nullptr && forks)
    found = outside_forks_.pop();
  if (found == nullptr && any)
    found = steal(self, work_kind::submitted);
  return found;
}

job *scheduler::find_submitted(worker &self) noexcept {
  job *found = nullptr;
  if (++self.jobs_started % fairness_period == 0) {
    found = outside_forks_.pop();
    if (found == nullptr)
      found = submissions_.pop();
  } else if (self.jobs_started % fairness_period == fairness_period / 2) {
    found = submissions_.pop();
  }
  if (found == nullptr)
    found = self.backlog.pop();
  return found != nullptr ? found : take_half(self, submissions_, global_batch);
}

job *scheduler::steal(worker &self, work_kind kind) noexcept {
  const auto victims = workers();
  std::size_t next = self.random() % victims.size();
  for (std::size_t tried = 0; tried < victims.size(); ++tried) {
    worker &victim = *victims[next];
    next = next + 1 == victims.size() ? 0 : next + 1;
    if (&victim == &self)
      continue;
    show_acquire(&victim);
    job *const stolen =
        kind == work_kind::forked
            ? victim.steal()
            : take_half(self, victim.backlog,
                        std::numeric_limits<std::size_t>::max());
    if (stolen != nullptr) {
      // Relaxed: pairs with nothing; only this worker writes the count.
      self.steals.store(self.steals.load() + 1, std::memory_order_relaxed);
      return stolen;
    }
  }
  return nullptr;
}

job *scheduler::take_half(worker &self, job_queue &from,
                          std::size_t limit) noexcept {
  job *const oldest = from.pop_half(self.backlog, limit);
  // A worker on its way to sleep may have missed the jobs as they moved.
  if (oldest != nullptr && self.backlog.size() != 0)
    wake_one(work_kind::submitted);
  return oldest;
}

} // namespace fj::detail
