// Which workers may have jobs to steal, so that nobody scans the rest.
//
// A worker goes on offer when it gets a job, and stays there while it is busy.
// Only a worker on its way to sleep withdraws an offer, and it then looks once
// more, so a job is always on offer or about to be. Each withdrawal undoes one
// offer, so together they cost no more than the offers did.
#include "sanitizer.hpp"
#include "scheduler.hpp"

#include <limits>

namespace fj::detail {

// The jobs must have been published with a fence.
void scheduler::offer(worker &self, work_kind kind) noexcept {
  worker_set &on_offer = offers_of(kind);
  const bool fresh = !on_offer.contains(self.index);
  if (fresh)
    on_offer.insert(self.index);
  // Nobody sleeps beside a deque on offer unless another owes the wake-up.
  if (fresh || kind == work_kind::submitted)
    wake_one(kind);
}

// False if the worker has jobs, and so stays on offer.
bool scheduler::withdraw_offer(worker &from, work_kind kind) noexcept {
  if (from.holds(kind))
    return false;
  if (!offers_of(kind).take(from.index))
    return true;
  if (kind == work_kind::forked)
    from.fence_pushes();
  if (!from.holds(kind))
    return true;
  offers_of(kind).insert(from.index);
  return false;
}

void scheduler::withdraw_own_offers(worker &self) noexcept {
  self.lower_limit();
  withdraw_offer(self, work_kind::forked);
  withdraw_offer(self, work_kind::submitted);
}

// False if it found a job. It goes the way that `self` will then look.
bool scheduler::withdraw_all_offers(work_kind kind,
                                    const worker &self) noexcept {
  for (;;) {
    const std::size_t index = offers_of(kind).find_around(self.index + 1);
    if (index == worker_set::none)
      return true;
    if (!withdraw_offer(*workers_[index], kind))
      return false;
  }
}

// The next worker on offer, if it has jobs; if not, the cursor moves past it.
worker *scheduler::next_victim(const worker &self, victim_cursor &cursor,
                               work_kind kind) noexcept {
  std::size_t &start = cursor.of(kind);
  std::size_t index = offers_of(kind).find_around(start);
  if (index == self.index)
    index = offers_of(kind).find_around(index + 1);
  if (index == worker_set::none || index == self.index)
    return nullptr;
  worker &victim = *workers_[index];
  const bool has_jobs = victim.holds(kind);
  start = has_jobs ? index : index + 1;
  return has_jobs ? &victim : nullptr;
}

job *scheduler::steal(worker &self, work_kind kind) noexcept {
  worker *const victim = next_victim(self, self.victims, kind);
  if (victim == nullptr)
    return nullptr;
  show_acquire(&victim->backlog); // Its mutex was made by another thread.
  job *const stolen = kind == work_kind::forked
                          ? victim->steal()
                          : take_half(self, victim->backlog,
                                      std::numeric_limits<std::size_t>::max());
  // Thieves that went on from the same place would stay in a herd.
  self.victims.of(kind) = self.random() % worker_count_.load();
  // Relaxed: pairs with nothing; only this worker writes the count.
  if (stolen != nullptr)
    self.steals.store(self.steals.load() + 1, std::memory_order_relaxed);
  return stolen;
}

} // namespace fj::detail
