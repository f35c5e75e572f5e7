// Putting workers to sleep without losing a wake-up.
//
// A sleeper enters its set, then takes a last look for work, which leaves no
// deque on offer (offers.cpp). A producer publishes its job, then looks at its
// offer or at the sets of sleepers. One of the two must see the other.
//
// An idle worker keeps watch, so while there is one, nobody withdraws an offer
// or wakes anyone. In return it owes a wake-up: it either falls asleep as
// above, or wakes the next watcher before it runs a job. So does a worker that
// is woken in a join. test/runtime/models has a model.
#include "scheduler.hpp"

namespace fj::detail {

void scheduler::wake_one(work_kind kind) noexcept {
  // The sleepers first: their sets change less often than that of the idle.
  if (kind != work_kind::callback) {
    if (asleep_.empty() && (kind == work_kind::submitted || joining_.empty()))
      return;
    // A watcher does not pass its duty on to those who take only callbacks.
    if (!idle_.empty())
      return;
  }
  if (worker *const sleeper = take_first(asleep_)) {
    wake(*sleeper);
    return;
  }
  if (kind == work_kind::submitted)
    return;
  worker *waiter = take_first(joining_);
  if (waiter == nullptr && kind == work_kind::callback)
    waiter = take_first(calling_);
  if (waiter != nullptr)
    waiter->join_bell.load()->ring();
}

worker *scheduler::take_first(worker_set &from, std::size_t end) noexcept {
  for (std::size_t index = 0; (index = from.find()) < end;)
    if (from.take(index))
      return workers_[index].get();
  return nullptr;
}

// For a worker that the caller has taken out of asleep_, or off the bench.
void scheduler::wake(worker &sleeper) noexcept {
  activity.add();
  idle_.insert(sleeper.index);
  bell::of(&sleeper).ring();
}

worker *scheduler::borrow_worker() noexcept {
  if (worker *const sleeper = take_first(asleep_, options.parallelism)) {
    activity.add();
    return sleeper;
  }
  worker *const watcher = take_first(idle_, options.parallelism);
  if (watcher != nullptr)
    wake_one(work_kind::forked); // Its thread may have owed this.
  return watcher;
}

// For a worker that the caller holds, and gives up.
void scheduler::fall_asleep(worker &self) noexcept {
  asleep_.insert(self.index);
  if (last_look_finds(work_kind::submitted, self) || is_surplus(self)) {
    // A caller may have borrowed this worker already, and will not see the
    // work.
    if (asleep_.take(self.index))
      wake(self);
    else
      wake_one(work_kind::forked);
  }
  activity.count_down();
}

// Returns whether the worker now owes a wake-up.
bool scheduler::sleep_in_wait(worker &self, latch &pending,
                              work_kind accepted) noexcept {
  worker_set &waiters = accepted == work_kind::forked ? joining_ : calling_;
  bell &join_bell = bell::of(&pending);
  self.join_bell.store(&join_bell);
  withdraw_own_offers(self);
  waiters.insert(self.index);
  const bool saw_work = last_look_finds(accepted, self);
  if (!saw_work)
    join_bell.wait([&] {
      return !waiters.contains(self.index) || !pending.request_ring();
    });
  const bool woken = !waiters.take(self.index);
  return woken || saw_work;
}

bool scheduler::last_look_finds(work_kind accepted,
                                const worker &self) noexcept {
  if (has_queued(accepted))
    return true;
  if (accepted == work_kind::callback || !idle_.empty())
    return false;
  return !withdraw_all_offers(work_kind::forked, self) ||
         (accepted == work_kind::submitted &&
          !withdraw_all_offers(work_kind::submitted, self));
}

// False if the thread should end.
bool scheduler::await_wake(worker &self) noexcept {
  if (self.duty.load() == worker_duty::benched && !await_duty(self))
    return false;
  bell::of(&self).wait(
      [&] { return idle_.contains(self.index) || stopping_.load(); });
  return !stopping_.load();
}

} // namespace fj::detail
