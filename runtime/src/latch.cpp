#include <fj/detail/latch.hpp>

#include "barrier.hpp"
#include "bell.hpp"
#include "process.hpp"
#include "sanitizer.hpp"

namespace fj::detail {

void latch_watchers::announce() noexcept {
  if (barrier_passed_.load())
    return;
  announced_.store(true);
  if (process().has_barrier.load())
    process_barrier();
  barrier_passed_.store(true);
}

void latch::count_down() noexcept {
  show_release(&word_);
  if (word_.fetch_sub(one) == (one | ring_requested))
    bell::of(this).ring();
}

void latch::ring() const noexcept { bell::of(this).ring(); }

bool latch::done() const noexcept {
  if (!is_zero())
    return false;
  show_acquire(&word_);
  return true;
}

bool latch::request_ring() noexcept {
  // Not a second load: restart() may have wiped the request by then.
  if (word_.fetch_or(ring_requested) >= one)
    return true;
  show_acquire(&word_);
  return false;
}

void latch::block() noexcept {
  bell::of(this).wait([this] { return done() || !request_ring(); });
}

} // namespace fj::detail
