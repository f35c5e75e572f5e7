// Putting workers to sleep without losing a wake-up.
//
// A sleeper publishes its state, sets every deque's alarm, and looks for work
// once more. A producer publishes its job, then looks at its alarm or at the
// states. One of the two must see the other.
//
// An idle worker keeps watch, so while there is one, nobody sets an alarm or
// wakes anyone. In return it owes a wake-up: it either falls asleep as above,
// or wakes the next watcher before it runs a job. So does a worker that is
// woken in a join. test/runtime/models has a model.
#include "barrier.hpp"
#include "scheduler.hpp"

#include <algorithm>

namespace fj::detail {

bool scheduler::anyone_is(worker_state wanted) const noexcept {
  return std::ranges::any_of(workers(), [wanted](const auto &each) {
    return each->state.load() == wanted;
  });
}

void scheduler::wake_one(work_kind kind) noexcept {
  if (sleepers_.load() == 0)
    return;
  // A watcher does not pass its duty on to those who take only callbacks.
  if (kind != work_kind::callback && anyone_is(worker_state::idle))
    return;
  const auto wake_any = [this](worker_state from) {
    for (const auto &each : workers())
      if (wake(*each, from))
        return true;
    return false;
  };
  if (wake_any(worker_state::asleep) || kind == work_kind::submitted)
    return;
  if (wake_any(worker_state::joining) || kind == work_kind::forked)
    return;
  wake_any(worker_state::calling);
}

bool scheduler::wake(worker &sleeper, worker_state from) noexcept {
  if (from == worker_state::asleep) {
    if (!claim_asleep(sleeper, worker_state::idle))
      return false;
    bell::of(&sleeper).ring();
    return true;
  }
  if (sleeper.state.load() != from ||
      !sleeper.state.compare_exchange_strong(from, worker_state::running))
    return false;
  sleeper.join_bell.load()->ring();
  return true;
}

bool scheduler::claim_asleep(worker &sleeper, worker_state to) noexcept {
  worker_state expected = worker_state::asleep;
  if (sleeper.state.load() != expected)
    return false;
  activity.add(); // First, since the worker may fall asleep again at once.
  if (!sleeper.state.compare_exchange_strong(expected, to)) {
    activity.count_down();
    return false;
  }
  sleepers_.fetch_sub(1);
  return true;
}

worker *scheduler::borrow_worker() noexcept {
  const auto regular = workers().first(options.parallelism);
  for (const auto &each : regular)
    if (claim_asleep(*each, worker_state::running))
      return each.get();
  for (const auto &each : regular) {
    worker_state expected = worker_state::idle;
    if (each->state.compare_exchange_strong(expected, worker_state::running)) {
      wake_one(work_kind::forked); // Its thread may have owed this.
      return each.get();
    }
  }
  return nullptr;
}

void scheduler::fall_asleep(worker &self, worker_state from) noexcept {
  sleepers_.fetch_add(1);
  if (!self.state.compare_exchange_strong(from, worker_state::asleep)) {
    sleepers_.fetch_sub(1); // A caller has borrowed it.
    return;
  }
  set_alarms();
  // A caller may have borrowed this worker already, and will not see the work.
  if ((has_work(work_kind::submitted) || is_surplus(self)) &&
      !wake(self, worker_state::asleep))
    wake_one(work_kind::forked);
  activity.count_down();
}

// Returns whether the worker now owes a wake-up.
bool scheduler::sleep_in_wait(worker &self, latch &pending,
                              work_kind accepted) noexcept {
  const bool forks = accepted == work_kind::forked;
  bell &join_bell = bell::of(&pending);
  self.join_bell.store(&join_bell);
  sleepers_.fetch_add(1);
  self.state.store(forks ? worker_state::joining : worker_state::calling);
  if (forks)
    set_alarms();
  const bool saw_work = has_work(accepted);
  if (!saw_work)
    join_bell.wait([&] {
      return self.state.load() == worker_state::running ||
             !pending.request_ring();
    });
  const bool woken =
      self.state.exchange(worker_state::running) == worker_state::running;
  sleepers_.fetch_sub(1);
  return woken || saw_work;
}

void scheduler::set_alarms() noexcept {
  // A thief that has just finished its task is about to keep watch.
  constexpr int spins_for_a_watcher = 16;
  for (int spin = 0;; ++spin) {
    if (anyone_is(worker_state::idle))
      return;
    if (spin == spins_for_a_watcher || !anyone_is(worker_state::running))
      break;
    cpu_relax();
  }
  for (const auto &each : workers())
    each->set_alarm();
  // Any worker but a running one will fence before its next push.
  if (has_process_barrier_ && anyone_is(worker_state::running))
    process_barrier();
}

// False if the thread should end.
bool scheduler::await_wake(worker &self) noexcept {
  if (self.state.load() == worker_state::benched && !await_duty(self))
    return false;
  bell::of(&self).wait([&] {
    return self.state.load() == worker_state::idle || stopping_.load();
  });
  return !stopping_.load();
}

} // namespace fj::detail
