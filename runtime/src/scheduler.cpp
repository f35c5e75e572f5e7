// Where jobs go, and the order in which a worker looks for them.
#include "scheduler.hpp"

#include "barrier.hpp"
#include "profile/profiler.hpp"

#include <fj/managed_block.hpp>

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

void join(latch &pending, profiler::join_kind kind) noexcept {
  const thread_state &thread = this_thread();
  if (thread.profile != nullptr)
    thread.profile->join(pending, kind);
  else if (pending.done())
    return;
  else if (auto *const self = static_cast<worker *>(thread.own_deque()))
    self->home.help_until(*self, pending, work_kind::forked);
  else
    pending.block();
}

} // namespace

void finish_push(deque &own) noexcept {
  auto &self = static_cast<worker &>(own);
  // Without memory for a larger deque, the newest job runs at once.
  while (!self.make_room())
    if (job *const newest = pop(self))
      self.home.run(*newest);
  self.home.offer(self, work_kind::forked);
}

bool finish_pop(deque &own) noexcept {
  const bool won = own.finish_pop();
  if (own.try_bias())
    finish_push(own);
  return won;
}

std::uint64_t fork_from_outside(job &forked, latch &pending, deque *fallback) {
  if (profiler *const profile = this_thread().profile)
    profile->fork(forked, pending);
  else
    (fallback != nullptr ? scheduler_of(*fallback)
                         : scheduler_of(common_pool()))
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
  target.offer(*self, work_kind::submitted);
}

void wait(latch &pending) noexcept {
  join(pending, profiler::join_kind::group);
}

void wait_for_fork(latch &pending, std::uint64_t ticket) noexcept {
  if (!same_epoch(ticket, first_ticket(process_epoch())) && !pending.done())
    stop_at_inherited_task();
  join(pending, profiler::join_kind::handle);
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
    borrowed->begin_tasks();
    thread_state &caller = this_thread();
    caller.set_deque(borrowed);
    root.run(root);
    caller.set_deque(nullptr);
    if (origin.inherited())
      return; // The root called fork(2), and this is the child.
    borrowed->end_tasks();
    fall_asleep(*borrowed);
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
  victim_cursor cursor{self.index + 1, self.index + 1};
  for (;;) {
    const bool needed = sees_work(self, cursor) || is_surplus(self);
    if (!needed && waiting.pause())
      continue;
    if (!idle_.take(self.index))
      return;
    if (!needed) {
      withdraw_own_offers(self);
      fall_asleep(self);
      return;
    }
    self.begin_tasks();
    self.victims = cursor;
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
    cursor = self.victims;
    self.end_tasks();
    idle_.insert(self.index);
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

bool scheduler::has_queued(work_kind accepted) const noexcept {
  return callbacks_.size() != 0 ||
         (accepted >= work_kind::forked && outside_forks_.size() != 0) ||
         (accepted == work_kind::submitted && submissions_.size() != 0);
}

// Writes nothing that is shared, so that the worker can stay idle meanwhile.
bool scheduler::sees_work(const worker &self, victim_cursor &cursor) noexcept {
  return has_queued(work_kind::submitted) || self.holds(work_kind::forked) ||
         self.holds(work_kind::submitted) ||
         next_victim(self, cursor, work_kind::forked) != nullptr ||
         next_victim(self, cursor, work_kind::submitted) != nullptr;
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

job *scheduler::take_half(worker &self, job_queue &from,
                          std::size_t limit) noexcept {
  job *const oldest = from.pop_half(self.backlog, limit);
  // A worker on its way to sleep may have missed the jobs as they moved.
  if (oldest != nullptr && self.backlog.size() != 0)
    offer(self, work_kind::submitted);
  return oldest;
}

} // namespace fj::detail
